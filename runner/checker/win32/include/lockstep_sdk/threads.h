// Threads, their storage and APCs, and the process that holds them.
#pragma once

#include "types.h"

#define CREATE_SUSPENDED 0x4
#define STACK_SIZE_PARAM_IS_A_RESERVATION 0x10000
#define STILL_ACTIVE ((DWORD)259)
#define MAXIMUM_SUSPEND_COUNT 127
#define MAXIMUM_PROCESSORS 64
#define TLS_MINIMUM_AVAILABLE 64
#define TLS_OUT_OF_INDEXES ((DWORD)0xFFFFFFFF)
#define FLS_OUT_OF_INDEXES ((DWORD)0xFFFFFFFF)

#define THREAD_TERMINATE 0x1
#define THREAD_SUSPEND_RESUME 0x2
#define THREAD_GET_CONTEXT 0x8
#define THREAD_SET_CONTEXT 0x10
#define THREAD_SET_INFORMATION 0x20
#define THREAD_QUERY_INFORMATION 0x40
#define THREAD_SET_LIMITED_INFORMATION 0x400
#define THREAD_QUERY_LIMITED_INFORMATION 0x800
#define THREAD_ALL_ACCESS 0x1FFFFF
#define PROCESS_ALL_ACCESS 0x1FFFFF

#define THREAD_PRIORITY_IDLE (-15)
#define THREAD_PRIORITY_LOWEST (-2)
#define THREAD_PRIORITY_BELOW_NORMAL (-1)
#define THREAD_PRIORITY_NORMAL 0
#define THREAD_PRIORITY_ABOVE_NORMAL 1
#define THREAD_PRIORITY_HIGHEST 2
#define THREAD_PRIORITY_TIME_CRITICAL 15
#define THREAD_PRIORITY_ERROR_RETURN 0x7FFFFFFF
#define THREAD_MODE_BACKGROUND_BEGIN 0x10000
#define THREAD_MODE_BACKGROUND_END 0x20000
#define NORMAL_PRIORITY_CLASS 0x20
#define IDLE_PRIORITY_CLASS 0x40
#define HIGH_PRIORITY_CLASS 0x80
#define REALTIME_PRIORITY_CLASS 0x100
#define BELOW_NORMAL_PRIORITY_CLASS 0x4000
#define ABOVE_NORMAL_PRIORITY_CLASS 0x8000

typedef struct _PROCESSOR_NUMBER {
    WORD Group;
    BYTE Number, Reserved;
} PROCESSOR_NUMBER, *PPROCESSOR_NUMBER;

typedef DWORD (*PTHREAD_START_ROUTINE)(LPVOID parameter);
typedef PTHREAD_START_ROUTINE LPTHREAD_START_ROUTINE;
typedef void (*PAPCFUNC)(ULONG_PTR parameter);
typedef void (*PFLS_CALLBACK_FUNCTION)(PVOID value);

LOCKSTEP_BEGIN_C
HANDLE CreateThread(LPSECURITY_ATTRIBUTES security, SIZE_T stack_size, LPTHREAD_START_ROUTINE start,
                    LPVOID parameter, DWORD flags, LPDWORD id) LOCKSTEP_LABEL(CreateThread);
HANDLE OpenThread(DWORD access, BOOL inherit, DWORD id) LOCKSTEP_LABEL(OpenThread);
void ExitThread(DWORD exit_code) LOCKSTEP_LABEL(ExitThread) __attribute__((__noreturn__));
BOOL TerminateThread(HANDLE thread, DWORD exit_code) LOCKSTEP_LABEL(TerminateThread);
BOOL GetExitCodeThread(HANDLE thread, LPDWORD exit_code) LOCKSTEP_LABEL(GetExitCodeThread);
DWORD SuspendThread(HANDLE thread) LOCKSTEP_LABEL(SuspendThread);
DWORD ResumeThread(HANDLE thread) LOCKSTEP_LABEL(ResumeThread);
HANDLE GetCurrentThread(void) LOCKSTEP_LABEL(GetCurrentThread);
DWORD GetCurrentThreadId(void) LOCKSTEP_LABEL(GetCurrentThreadId);
DWORD GetThreadId(HANDLE thread) LOCKSTEP_LABEL(GetThreadId);
HRESULT SetThreadDescription(HANDLE thread, PCWSTR description)
    LOCKSTEP_LABEL(SetThreadDescription);
HRESULT GetThreadDescription(HANDLE thread, PWSTR* description)
    LOCKSTEP_LABEL(GetThreadDescription);
BOOL SetThreadPriority(HANDLE thread, int priority) LOCKSTEP_LABEL(SetThreadPriority);
int GetThreadPriority(HANDLE thread) LOCKSTEP_LABEL(GetThreadPriority);
BOOL SetThreadPriorityBoost(HANDLE thread, BOOL disable) LOCKSTEP_LABEL(SetThreadPriorityBoost);
DWORD_PTR SetThreadAffinityMask(HANDLE thread, DWORD_PTR mask)
    LOCKSTEP_LABEL(SetThreadAffinityMask);
DWORD SetThreadIdealProcessor(HANDLE thread, DWORD processor)
    LOCKSTEP_LABEL(SetThreadIdealProcessor);
BOOL GetThreadIdealProcessorEx(HANDLE thread, PPROCESSOR_NUMBER processor)
    LOCKSTEP_LABEL(GetThreadIdealProcessorEx);

void Sleep(DWORD milliseconds) LOCKSTEP_LABEL(Sleep);
DWORD SleepEx(DWORD milliseconds, BOOL alertable) LOCKSTEP_LABEL(SleepEx);
BOOL SwitchToThread(void) LOCKSTEP_LABEL(SwitchToThread);
DWORD QueueUserAPC(PAPCFUNC function, HANDLE thread, ULONG_PTR parameter)
    LOCKSTEP_LABEL(QueueUserAPC);

DWORD TlsAlloc(void) LOCKSTEP_LABEL(TlsAlloc);
BOOL TlsFree(DWORD index) LOCKSTEP_LABEL(TlsFree);
LPVOID TlsGetValue(DWORD index) LOCKSTEP_LABEL(TlsGetValue);
BOOL TlsSetValue(DWORD index, LPVOID value) LOCKSTEP_LABEL(TlsSetValue);
DWORD FlsAlloc(PFLS_CALLBACK_FUNCTION callback) LOCKSTEP_LABEL(FlsAlloc);
BOOL FlsFree(DWORD index) LOCKSTEP_LABEL(FlsFree);
PVOID FlsGetValue(DWORD index) LOCKSTEP_LABEL(FlsGetValue);
BOOL FlsSetValue(DWORD index, PVOID value) LOCKSTEP_LABEL(FlsSetValue);

HANDLE GetCurrentProcess(void) LOCKSTEP_LABEL(GetCurrentProcess);
DWORD GetCurrentProcessId(void) LOCKSTEP_LABEL(GetCurrentProcessId);
void ExitProcess(UINT exit_code) LOCKSTEP_LABEL(ExitProcess) __attribute__((__noreturn__));
BOOL TerminateProcess(HANDLE process, UINT exit_code) LOCKSTEP_LABEL(TerminateProcess);
BOOL SetPriorityClass(HANDLE process, DWORD priority_class) LOCKSTEP_LABEL(SetPriorityClass);
DWORD GetPriorityClass(HANDLE process) LOCKSTEP_LABEL(GetPriorityClass);
BOOL GetProcessAffinityMask(HANDLE process, PDWORD_PTR own, PDWORD_PTR machine)
    LOCKSTEP_LABEL(GetProcessAffinityMask);
BOOL SetProcessAffinityMask(HANDLE process, DWORD_PTR mask) LOCKSTEP_LABEL(SetProcessAffinityMask);
BOOL GetThreadTimes(HANDLE thread, LPFILETIME created, LPFILETIME exited, LPFILETIME in_kernel,
                    LPFILETIME in_user) LOCKSTEP_LABEL(GetThreadTimes);
BOOL GetProcessTimes(HANDLE process, LPFILETIME created, LPFILETIME exited, LPFILETIME in_kernel,
                     LPFILETIME in_user) LOCKSTEP_LABEL(GetProcessTimes);
void FreeLibraryAndExitThread(HMODULE module, DWORD code) LOCKSTEP_LABEL(FreeLibraryAndExitThread)
    __attribute__((__noreturn__));
BOOL GetThreadPriorityBoost(HANDLE thread, PBOOL is_disabled)
    LOCKSTEP_LABEL(GetThreadPriorityBoost);
BOOL SetProcessPriorityBoost(HANDLE process, BOOL disable) LOCKSTEP_LABEL(SetProcessPriorityBoost);
BOOL GetProcessPriorityBoost(HANDLE process, PBOOL is_disabled)
    LOCKSTEP_LABEL(GetProcessPriorityBoost);
DWORD GetProcessIdOfThread(HANDLE thread) LOCKSTEP_LABEL(GetProcessIdOfThread);
DWORD GetProcessId(HANDLE process) LOCKSTEP_LABEL(GetProcessId);
LOCKSTEP_END_C

// In a 32-bit program a mask is a DWORD.
#ifdef __cplusplus
template <class Mask, class = decltype(static_cast<LPDWORD>(static_cast<Mask*>(nullptr)))>
LOCKSTEP_INLINE BOOL GetProcessAffinityMask(HANDLE process, Mask* own, Mask* machine) {
    DWORD_PTR whole[2] = {};
    const BOOL got = GetProcessAffinityMask(process, &whole[0], &whole[1]);
    *own = (DWORD)whole[0];
    *machine = (DWORD)whole[1];
    return got;
}
#endif
