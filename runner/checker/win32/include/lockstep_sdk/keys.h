// The state of keys.
#pragma once

#include "types.h"

LOCKSTEP_BEGIN_C
SHORT GetAsyncKeyState(int key) LOCKSTEP_LABEL(GetAsyncKeyState);
SHORT GetKeyState(int key) LOCKSTEP_LABEL(GetKeyState);
LOCKSTEP_END_C
