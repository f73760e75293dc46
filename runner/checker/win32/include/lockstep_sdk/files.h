// Files, pipes, their overlapped I/O, and file mappings.
#pragma once

#include "handles.h"
#include "pool.h"

#define FILE_READ_DATA 0x1
#define FILE_WRITE_DATA 0x2
#define FILE_APPEND_DATA 0x4
#define FILE_READ_ACCESS 0x1
#define FILE_WRITE_ACCESS 0x2
#define FILE_WRITE_ATTRIBUTES 0x100
#define FILE_GENERIC_READ 0x120089
#define FILE_GENERIC_WRITE 0x120116
#define FILE_ALL_ACCESS 0x1F01FF
#define FILE_SHARE_READ 0x1
#define FILE_SHARE_WRITE 0x2
#define FILE_SHARE_DELETE 0x4
#define CREATE_NEW 1
#define CREATE_ALWAYS 2
#define OPEN_EXISTING 3
#define OPEN_ALWAYS 4
#define TRUNCATE_EXISTING 5
#define FILE_ATTRIBUTE_ARCHIVE 0x20
#define FILE_ATTRIBUTE_NORMAL 0x80
#define FILE_ATTRIBUTE_TEMPORARY 0x100
#define FILE_FLAG_FIRST_PIPE_INSTANCE 0x00080000
#define FILE_FLAG_BACKUP_SEMANTICS 0x02000000
#define FILE_FLAG_DELETE_ON_CLOSE 0x04000000
#define FILE_FLAG_SEQUENTIAL_SCAN 0x08000000
#define FILE_FLAG_RANDOM_ACCESS 0x10000000
#define FILE_FLAG_NO_BUFFERING 0x20000000
#define FILE_FLAG_OVERLAPPED 0x40000000
#define FILE_FLAG_WRITE_THROUGH 0x80000000
#define FILE_BEGIN 0
#define FILE_CURRENT 1
#define FILE_END 2
#define INVALID_FILE_SIZE ((DWORD)0xFFFFFFFF)
#define INVALID_SET_FILE_POINTER ((DWORD)-1)
#define FILE_SKIP_COMPLETION_PORT_ON_SUCCESS 0x1
#define FILE_SKIP_SET_EVENT_ON_HANDLE 0x2
#define LOCKFILE_FAIL_IMMEDIATELY 0x1
#define LOCKFILE_EXCLUSIVE_LOCK 0x2

#define PIPE_ACCESS_INBOUND 0x1
#define PIPE_ACCESS_OUTBOUND 0x2
#define PIPE_ACCESS_DUPLEX 0x3
#define PIPE_WAIT 0x0
#define PIPE_NOWAIT 0x1
#define PIPE_READMODE_BYTE 0x0
#define PIPE_READMODE_MESSAGE 0x2
#define PIPE_TYPE_BYTE 0x0
#define PIPE_TYPE_MESSAGE 0x4
#define PIPE_ACCEPT_REMOTE_CLIENTS 0x0
#define PIPE_REJECT_REMOTE_CLIENTS 0x8
#define PIPE_UNLIMITED_INSTANCES 255
#define NMPWAIT_USE_DEFAULT_WAIT 0x0
#define NMPWAIT_WAIT_FOREVER 0xFFFFFFFF

#define FILE_MAP_COPY 0x1
#define FILE_MAP_WRITE 0x2
#define FILE_MAP_READ 0x4
#define FILE_MAP_ALL_ACCESS 0xF001F
#define SEC_COMMIT 0x8000000

#define ERROR_NEGATIVE_SEEK 131
#define ERROR_PIPE_NOT_CONNECTED 233
#define ERROR_PIPE_LISTENING 536
#define ERROR_FILE_INVALID 1006
#define ERROR_MAPPED_ALIGNMENT 1132

typedef void (*LPOVERLAPPED_COMPLETION_ROUTINE)(DWORD error, DWORD bytes, LPOVERLAPPED overlapped);

// The headers of a .bmp file.
#define BI_RGB 0
#pragma pack(push, 2)
typedef struct tagBITMAPFILEHEADER {
    WORD bfType;
    DWORD bfSize;
    WORD bfReserved1, bfReserved2;
    DWORD bfOffBits;
} BITMAPFILEHEADER, *PBITMAPFILEHEADER;
#pragma pack(pop)

typedef struct tagBITMAPINFOHEADER {
    DWORD biSize;
    LONG biWidth, biHeight;
    WORD biPlanes, biBitCount;
    DWORD biCompression, biSizeImage;
    LONG biXPelsPerMeter, biYPelsPerMeter;
    DWORD biClrUsed, biClrImportant;
} BITMAPINFOHEADER, *PBITMAPINFOHEADER;

typedef struct tagRGBTRIPLE {
    BYTE rgbtBlue, rgbtGreen, rgbtRed;
} RGBTRIPLE;

typedef struct tagRGBQUAD {
    BYTE rgbBlue, rgbGreen, rgbRed, rgbReserved;
} RGBQUAD;

LOCKSTEP_BEGIN_C
HANDLE CreateFileA(LPCSTR name, DWORD access, DWORD sharing, LPSECURITY_ATTRIBUTES security,
                   DWORD disposition, DWORD flags, HANDLE pattern) LOCKSTEP_LABEL(CreateFileA);
HANDLE CreateFileW(LPCWSTR name, DWORD access, DWORD sharing, LPSECURITY_ATTRIBUTES security,
                   DWORD disposition, DWORD flags, HANDLE pattern) LOCKSTEP_LABEL(CreateFileW);
#define CreateFile LOCKSTEP_BY_CHARSET(CreateFile)
BOOL DeleteFileA(LPCSTR name) LOCKSTEP_LABEL(DeleteFileA);
BOOL DeleteFileW(LPCWSTR name) LOCKSTEP_LABEL(DeleteFileW);
#define DeleteFile LOCKSTEP_BY_CHARSET(DeleteFile)
BOOL CopyFileA(LPCSTR from, LPCSTR to, BOOL fail_if_exists) LOCKSTEP_LABEL(CopyFileA);
BOOL CopyFileW(LPCWSTR from, LPCWSTR to, BOOL fail_if_exists) LOCKSTEP_LABEL(CopyFileW);
#define CopyFile LOCKSTEP_BY_CHARSET(CopyFile)
BOOL MoveFileA(LPCSTR from, LPCSTR to) LOCKSTEP_LABEL(MoveFileA);
BOOL MoveFileW(LPCWSTR from, LPCWSTR to) LOCKSTEP_LABEL(MoveFileW);
#define MoveFile LOCKSTEP_BY_CHARSET(MoveFile)
DWORD GetFileSize(HANDLE file, LPDWORD high) LOCKSTEP_LABEL(GetFileSize);
BOOL GetFileSizeEx(HANDLE file, PLARGE_INTEGER size) LOCKSTEP_LABEL(GetFileSizeEx);
DWORD SetFilePointer(HANDLE file, LONG distance, PLONG high, DWORD origin)
    LOCKSTEP_LABEL(SetFilePointer);
BOOL SetFilePointerEx(HANDLE file, LARGE_INTEGER distance, PLARGE_INTEGER position, DWORD origin)
    LOCKSTEP_LABEL(SetFilePointerEx);
BOOL SetEndOfFile(HANDLE file) LOCKSTEP_LABEL(SetEndOfFile);
BOOL FlushFileBuffers(HANDLE file) LOCKSTEP_LABEL(FlushFileBuffers);
BOOL LockFile(HANDLE file, DWORD from_low, DWORD from_high, DWORD size_low, DWORD size_high)
    LOCKSTEP_LABEL(LockFile);
BOOL LockFileEx(HANDLE file, DWORD flags, DWORD reserved, DWORD size_low, DWORD size_high,
                LPOVERLAPPED from) LOCKSTEP_LABEL(LockFileEx);
BOOL UnlockFile(HANDLE file, DWORD from_low, DWORD from_high, DWORD size_low, DWORD size_high)
    LOCKSTEP_LABEL(UnlockFile);
BOOL UnlockFileEx(HANDLE file, DWORD reserved, DWORD size_low, DWORD size_high, LPOVERLAPPED from)
    LOCKSTEP_LABEL(UnlockFileEx);

BOOL ReadFile(HANDLE file, LPVOID bytes, DWORD size, LPDWORD read, LPOVERLAPPED overlapped)
    LOCKSTEP_LABEL(ReadFile);
BOOL WriteFile(HANDLE file, LPCVOID bytes, DWORD size, LPDWORD written, LPOVERLAPPED overlapped)
    LOCKSTEP_LABEL(WriteFile);
BOOL ReadFileEx(HANDLE file, LPVOID bytes, DWORD size, LPOVERLAPPED overlapped,
                LPOVERLAPPED_COMPLETION_ROUTINE routine) LOCKSTEP_LABEL(ReadFileEx);
BOOL WriteFileEx(HANDLE file, LPCVOID bytes, DWORD size, LPOVERLAPPED overlapped,
                 LPOVERLAPPED_COMPLETION_ROUTINE routine) LOCKSTEP_LABEL(WriteFileEx);
BOOL GetOverlappedResult(HANDLE file, LPOVERLAPPED overlapped, LPDWORD bytes, BOOL wait)
    LOCKSTEP_LABEL(GetOverlappedResult);
BOOL GetOverlappedResultEx(HANDLE file, LPOVERLAPPED overlapped, LPDWORD bytes, DWORD milliseconds,
                           BOOL alertable) LOCKSTEP_LABEL(GetOverlappedResultEx);
BOOL HasOverlappedIoCompleted(const OVERLAPPED* overlapped)
    LOCKSTEP_LABEL(HasOverlappedIoCompleted);
BOOL CancelIo(HANDLE file) LOCKSTEP_LABEL(CancelIo);
BOOL CancelIoEx(HANDLE file, LPOVERLAPPED overlapped) LOCKSTEP_LABEL(CancelIoEx);
BOOL CancelSynchronousIo(HANDLE thread) LOCKSTEP_LABEL(CancelSynchronousIo);
BOOL SetFileCompletionNotificationModes(HANDLE file, UCHAR modes)
    LOCKSTEP_LABEL(SetFileCompletionNotificationModes);

PTP_IO CreateThreadpoolIo(HANDLE file, PTP_WIN32_IO_CALLBACK callback, PVOID context,
                          PTP_CALLBACK_ENVIRON environment) LOCKSTEP_LABEL(CreateThreadpoolIo);
void StartThreadpoolIo(PTP_IO io) LOCKSTEP_LABEL(StartThreadpoolIo);
void CancelThreadpoolIo(PTP_IO io) LOCKSTEP_LABEL(CancelThreadpoolIo);
void WaitForThreadpoolIoCallbacks(PTP_IO io, BOOL cancel_pending)
    LOCKSTEP_LABEL(WaitForThreadpoolIoCallbacks);
void CloseThreadpoolIo(PTP_IO io) LOCKSTEP_LABEL(CloseThreadpoolIo);
BOOL BindIoCompletionCallback(HANDLE file, LPOVERLAPPED_COMPLETION_ROUTINE routine, ULONG flags)
    LOCKSTEP_LABEL(BindIoCompletionCallback);

BOOL CreatePipe(PHANDLE reader, PHANDLE writer, LPSECURITY_ATTRIBUTES security, DWORD size)
    LOCKSTEP_LABEL(CreatePipe);
HANDLE CreateNamedPipeA(LPCSTR name, DWORD open_mode, DWORD pipe_mode, DWORD most_instances,
                        DWORD out_size, DWORD in_size, DWORD timeout,
                        LPSECURITY_ATTRIBUTES security) LOCKSTEP_LABEL(CreateNamedPipeA);
HANDLE CreateNamedPipeW(LPCWSTR name, DWORD open_mode, DWORD pipe_mode, DWORD most_instances,
                        DWORD out_size, DWORD in_size, DWORD timeout,
                        LPSECURITY_ATTRIBUTES security) LOCKSTEP_LABEL(CreateNamedPipeW);
#define CreateNamedPipe LOCKSTEP_BY_CHARSET(CreateNamedPipe)
BOOL ConnectNamedPipe(HANDLE pipe, LPOVERLAPPED overlapped) LOCKSTEP_LABEL(ConnectNamedPipe);
BOOL DisconnectNamedPipe(HANDLE pipe) LOCKSTEP_LABEL(DisconnectNamedPipe);
BOOL WaitNamedPipeA(LPCSTR name, DWORD milliseconds) LOCKSTEP_LABEL(WaitNamedPipeA);
BOOL WaitNamedPipeW(LPCWSTR name, DWORD milliseconds) LOCKSTEP_LABEL(WaitNamedPipeW);
#define WaitNamedPipe LOCKSTEP_BY_CHARSET(WaitNamedPipe)
BOOL PeekNamedPipe(HANDLE pipe, LPVOID bytes, DWORD size, LPDWORD read, LPDWORD available,
                   LPDWORD left_in_message) LOCKSTEP_LABEL(PeekNamedPipe);
BOOL SetNamedPipeHandleState(HANDLE pipe, LPDWORD mode, LPDWORD count, LPDWORD timeout)
    LOCKSTEP_LABEL(SetNamedPipeHandleState);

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
BOOL FlushViewOfFile(LPCVOID view, SIZE_T size) LOCKSTEP_LABEL(FlushViewOfFile);
BOOL UnmapViewOfFile(LPCVOID view) LOCKSTEP_LABEL(UnmapViewOfFile);
LOCKSTEP_END_C
