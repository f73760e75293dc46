// Stands in for a stdafx.h or pch.h that did not come with the program.
#pragma once

#include <stdio.h>
#include <time.h>

#include "../conio.h"
#include "../process.h"
#include "../tchar.h"
#include "../windows.h"

#ifdef __cplusplus
#include <iostream>
#include <string>
#include <vector>
#endif
