// The message queues of threads. There are no windows.
#pragma once

#include "types.h"

#define WM_NULL 0x0
#define WM_CLOSE 0x10
#define WM_QUIT 0x12
#define WM_USER 0x400
#define WM_APP 0x8000
#define PM_NOREMOVE 0x0
#define PM_REMOVE 0x1
#define PM_NOYIELD 0x2
#define QS_POSTMESSAGE 0x8
#define QS_TIMER 0x10
#define QS_SENDMESSAGE 0x40
#define QS_ALLPOSTMESSAGE 0x100
#define QS_ALLEVENTS 0x4BF
#define QS_ALLINPUT 0x4FF
#define MWMO_WAITALL 0x1
#define MWMO_ALERTABLE 0x2
#define MWMO_INPUTAVAILABLE 0x4

typedef struct tagMSG {
    HWND hwnd;
    UINT message;
    WPARAM wParam;
    LPARAM lParam;
    DWORD time;
    POINT pt;
} MSG, *PMSG, *LPMSG;

LOCKSTEP_BEGIN_C
BOOL PostThreadMessageA(DWORD thread, UINT message, WPARAM first, LPARAM second)
    LOCKSTEP_LABEL(PostThreadMessageA);
BOOL PostThreadMessageW(DWORD thread, UINT message, WPARAM first, LPARAM second)
    LOCKSTEP_LABEL(PostThreadMessageW);
#define PostThreadMessage LOCKSTEP_BY_CHARSET(PostThreadMessage)
void PostQuitMessage(int exit_code) LOCKSTEP_LABEL(PostQuitMessage);
BOOL GetMessageA(LPMSG message, HWND window, UINT lowest, UINT highest) LOCKSTEP_LABEL(GetMessageA);
BOOL GetMessageW(LPMSG message, HWND window, UINT lowest, UINT highest) LOCKSTEP_LABEL(GetMessageW);
#define GetMessage LOCKSTEP_BY_CHARSET(GetMessage)
BOOL PeekMessageA(LPMSG message, HWND window, UINT lowest, UINT highest, UINT flags)
    LOCKSTEP_LABEL(PeekMessageA);
BOOL PeekMessageW(LPMSG message, HWND window, UINT lowest, UINT highest, UINT flags)
    LOCKSTEP_LABEL(PeekMessageW);
#define PeekMessage LOCKSTEP_BY_CHARSET(PeekMessage)
BOOL WaitMessage(void) LOCKSTEP_LABEL(WaitMessage);
BOOL TranslateMessage(const MSG* message) LOCKSTEP_LABEL(TranslateMessage);
LRESULT DispatchMessageA(const MSG* message) LOCKSTEP_LABEL(DispatchMessageA);
LRESULT DispatchMessageW(const MSG* message) LOCKSTEP_LABEL(DispatchMessageW);
#define DispatchMessage LOCKSTEP_BY_CHARSET(DispatchMessage)
DWORD MsgWaitForMultipleObjects(DWORD count, const HANDLE* handles, BOOL wait_all,
                                DWORD milliseconds, DWORD mask)
    LOCKSTEP_LABEL(MsgWaitForMultipleObjects);
DWORD MsgWaitForMultipleObjectsEx(DWORD count, const HANDLE* handles, DWORD milliseconds,
                                  DWORD mask, DWORD flags)
    LOCKSTEP_LABEL(MsgWaitForMultipleObjectsEx);
LOCKSTEP_END_C
