// Calls that the model lacks. They are declared so that a program which has them on some other path
// still compiles; a schedule that reaches one is inconclusive.
#pragma once

#include "pool.h"

#define FILE_SHARE_READ 0x1
#define FILE_SHARE_WRITE 0x2
#define CREATE_NEW 1
#define CREATE_ALWAYS 2
#define OPEN_EXISTING 3
#define OPEN_ALWAYS 4
#define FILE_ATTRIBUTE_NORMAL 0x80
#define FILE_FLAG_OVERLAPPED 0x40000000
#define FILE_MAP_WRITE 0x2
#define FILE_MAP_READ 0x4
#define FILE_MAP_ALL_ACCESS 0xF001F
#define MB_OK 0x0
#define MB_ICONERROR 0x10
#define MB_ICONINFORMATION 0x40

typedef BOOL (*PHANDLER_ROUTINE)(DWORD event);
typedef void (*PFIBER_START_ROUTINE)(LPVOID parameter);
typedef PFIBER_START_ROUTINE LPFIBER_START_ROUTINE;

LOCKSTEP_BEGIN_C
HANDLE CreateFileA(LPCSTR name, DWORD access, DWORD sharing, LPSECURITY_ATTRIBUTES security,
                   DWORD disposition, DWORD flags, HANDLE pattern) LOCKSTEP_LABEL(CreateFileA);
HANDLE CreateFileW(LPCWSTR name, DWORD access, DWORD sharing, LPSECURITY_ATTRIBUTES security,
                   DWORD disposition, DWORD flags, HANDLE pattern) LOCKSTEP_LABEL(CreateFileW);
#define CreateFile LOCKSTEP_BY_CHARSET(CreateFile)
BOOL ReadFile(HANDLE file, LPVOID bytes, DWORD size, LPDWORD read, LPOVERLAPPED overlapped)
    LOCKSTEP_LABEL(ReadFile);
BOOL GetOverlappedResult(HANDLE file, LPOVERLAPPED overlapped, LPDWORD bytes, BOOL wait)
    LOCKSTEP_LABEL(GetOverlappedResult);
BOOL CancelIo(HANDLE file) LOCKSTEP_LABEL(CancelIo);
BOOL CancelIoEx(HANDLE file, LPOVERLAPPED overlapped) LOCKSTEP_LABEL(CancelIoEx);
HANDLE CreateFileMappingA(HANDLE file, LPSECURITY_ATTRIBUTES security, DWORD protection,
                          DWORD size_high, DWORD size_low, LPCSTR name)
    LOCKSTEP_LABEL(CreateFileMappingA);
HANDLE CreateFileMappingW(HANDLE file, LPSECURITY_ATTRIBUTES security, DWORD protection,
                          DWORD size_high, DWORD size_low, LPCWSTR name)
    LOCKSTEP_LABEL(CreateFileMappingW);
#define CreateFileMapping LOCKSTEP_BY_CHARSET(CreateFileMapping)
HANDLE OpenFileMappingA(DWORD access, BOOL inherit, LPCSTR name) LOCKSTEP_LABEL(OpenFileMappingA);
HANDLE OpenFileMappingW(DWORD access, BOOL inherit, LPCWSTR name) LOCKSTEP_LABEL(OpenFileMappingW);
#define OpenFileMapping LOCKSTEP_BY_CHARSET(OpenFileMapping)
LPVOID MapViewOfFile(HANDLE mapping, DWORD access, DWORD offset_high, DWORD offset_low, SIZE_T size)
    LOCKSTEP_LABEL(MapViewOfFile);
BOOL UnmapViewOfFile(LPCVOID view) LOCKSTEP_LABEL(UnmapViewOfFile);

PTP_IO CreateThreadpoolIo(HANDLE file, PTP_WIN32_IO_CALLBACK callback, PVOID context,
                          PTP_CALLBACK_ENVIRON environment) LOCKSTEP_LABEL(CreateThreadpoolIo);
void StartThreadpoolIo(PTP_IO io) LOCKSTEP_LABEL(StartThreadpoolIo);
void CancelThreadpoolIo(PTP_IO io) LOCKSTEP_LABEL(CancelThreadpoolIo);
void WaitForThreadpoolIoCallbacks(PTP_IO io, BOOL cancel_pending)
    LOCKSTEP_LABEL(WaitForThreadpoolIoCallbacks);
void CloseThreadpoolIo(PTP_IO io) LOCKSTEP_LABEL(CloseThreadpoolIo);

LPVOID ConvertThreadToFiber(LPVOID parameter) LOCKSTEP_LABEL(ConvertThreadToFiber);
LPVOID CreateFiber(SIZE_T stack_size, LPFIBER_START_ROUTINE start, LPVOID parameter)
    LOCKSTEP_LABEL(CreateFiber);
void SwitchToFiber(LPVOID fiber) LOCKSTEP_LABEL(SwitchToFiber);
void DeleteFiber(LPVOID fiber) LOCKSTEP_LABEL(DeleteFiber);

HMODULE LoadLibraryA(LPCSTR name) LOCKSTEP_LABEL(LoadLibraryA);
HMODULE LoadLibraryW(LPCWSTR name) LOCKSTEP_LABEL(LoadLibraryW);
#define LoadLibrary LOCKSTEP_BY_CHARSET(LoadLibrary)
HMODULE GetModuleHandleA(LPCSTR name) LOCKSTEP_LABEL(GetModuleHandleA);
HMODULE GetModuleHandleW(LPCWSTR name) LOCKSTEP_LABEL(GetModuleHandleW);
#define GetModuleHandle LOCKSTEP_BY_CHARSET(GetModuleHandle)
FARPROC GetProcAddress(HMODULE module, LPCSTR name) LOCKSTEP_LABEL(GetProcAddress);
BOOL FreeLibrary(HMODULE module) LOCKSTEP_LABEL(FreeLibrary);
void FreeLibraryWhenCallbackReturns(PTP_CALLBACK_INSTANCE instance, HMODULE module)
    LOCKSTEP_LABEL(FreeLibraryWhenCallbackReturns);
HANDLE OpenProcess(DWORD access, BOOL inherit, DWORD id) LOCKSTEP_LABEL(OpenProcess);
BOOL SetConsoleCtrlHandler(PHANDLER_ROUTINE handler, BOOL add)
    LOCKSTEP_LABEL(SetConsoleCtrlHandler);
int MessageBoxA(HWND owner, LPCSTR text, LPCSTR caption, UINT type) LOCKSTEP_LABEL(MessageBoxA);
int MessageBoxW(HWND owner, LPCWSTR text, LPCWSTR caption, UINT type) LOCKSTEP_LABEL(MessageBoxW);
#define MessageBox LOCKSTEP_BY_CHARSET(MessageBox)
LOCKSTEP_END_C
