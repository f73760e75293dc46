// The debug runtime. Its assertions are always on; its heap checks are the model's own.
#pragma once

#include <assert.h>

#include "lockstep_sdk/crt.h"

#define _ASSERT(condition) assert(condition)
#define _ASSERTE(condition) assert(condition)
#define _ASSERT_EXPR(condition, message) assert(condition)

#define _CRTDBG_ALLOC_MEM_DF 0x1
#define _CRTDBG_CHECK_ALWAYS_DF 0x4
#define _CRTDBG_LEAK_CHECK_DF 0x20
#define _CRTDBG_REPORT_FLAG (-1)
#define _CrtSetDbgFlag(flags) ((int)0)
#define _CrtSetReportMode(type, mode) ((int)0)
#define _CrtSetReportHook(hook) ((void)(hook))
#define _CrtSetReportFile(type, file) ((void*)0)
#define _CrtDumpMemoryLeaks() ((int)0)
#define _CrtCheckMemory() ((int)1)
#define _CrtDbgBreak() __debugbreak()
#define _NORMAL_BLOCK 1
#define _CrtSetBreakAlloc(number) ((int)0)
#define _CrtMemCheckpoint(state) ((void)(state))
#define _CrtMemDifference(difference, before, after) ((int)0)
#define _CrtMemDumpStatistics(state) ((void)(state))

// As in a release build, there is nothing in it to read.
typedef struct _CrtMemState {
    char unused;
} _CrtMemState;
