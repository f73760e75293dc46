// Old names from the C runtime and the SDK. Programs often have their own of these names, so only
// one that uses a name without declaring it gets this header.
#pragma once

#include "../process.h"

#ifndef __MINGW32__
#define itoa _itoa
#define ltoa _ltoa
#define strlwr _strlwr
#define strrev _strrev
#define strupr _strupr
#endif

typedef unsigned char byte, boolean;
typedef void* handle_t;

LOCKSTEP_BEGIN_C
char* gets(char* to);
#ifndef __MINGW32__
int getpid(void) __THROW;
#endif
LOCKSTEP_END_C
