// Snapshots of the threads.
#pragma once

#include "windows.h"

#define TH32CS_SNAPTHREAD 0x4

typedef struct tagTHREADENTRY32 {
    DWORD dwSize, cntUsage, th32ThreadID, th32OwnerProcessID;
    LONG tpBasePri, tpDeltaPri;
    DWORD dwFlags;
} THREADENTRY32, *PTHREADENTRY32, *LPTHREADENTRY32;

LOCKSTEP_BEGIN_C
HANDLE CreateToolhelp32Snapshot(DWORD flags, DWORD process)
    LOCKSTEP_LABEL(CreateToolhelp32Snapshot);
BOOL Thread32First(HANDLE snapshot, LPTHREADENTRY32 entry) LOCKSTEP_LABEL(Thread32First);
BOOL Thread32Next(HANDLE snapshot, LPTHREADENTRY32 entry) LOCKSTEP_LABEL(Thread32Next);
LOCKSTEP_END_C
