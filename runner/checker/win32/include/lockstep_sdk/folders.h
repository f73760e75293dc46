// Folders, and what they hold.
#pragma once

#include "files.h"

#define FILE_ATTRIBUTE_READONLY 0x1
#define FILE_ATTRIBUTE_HIDDEN 0x2
#define FILE_ATTRIBUTE_SYSTEM 0x4
#define FILE_ATTRIBUTE_DIRECTORY 0x10
#define INVALID_FILE_ATTRIBUTES ((DWORD)-1)
#define FILE_LIST_DIRECTORY 0x1
#define FILE_NOTIFY_CHANGE_FILE_NAME 0x1
#define FILE_NOTIFY_CHANGE_DIR_NAME 0x2
#define FILE_ACTION_ADDED 1
#define FILE_ACTION_MODIFIED 3

typedef struct _FILE_NOTIFY_INFORMATION {
    DWORD NextEntryOffset, Action, FileNameLength;
    WCHAR FileName[1];
} FILE_NOTIFY_INFORMATION, *PFILE_NOTIFY_INFORMATION;

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define LOCKSTEP_FIND_DATA(character)                            \
    DWORD dwFileAttributes;                                      \
    FILETIME ftCreationTime, ftLastAccessTime, ftLastWriteTime;  \
    DWORD nFileSizeHigh, nFileSizeLow, dwReserved0, dwReserved1; \
    character cFileName[MAX_PATH], cAlternateFileName[14];
// NOLINTEND(bugprone-macro-parentheses)

typedef struct _WIN32_FIND_DATAA {
    LOCKSTEP_FIND_DATA(CHAR)
} WIN32_FIND_DATAA, *PWIN32_FIND_DATAA, *LPWIN32_FIND_DATAA;

typedef struct _WIN32_FIND_DATAW {
    LOCKSTEP_FIND_DATA(WCHAR)
} WIN32_FIND_DATAW, *PWIN32_FIND_DATAW, *LPWIN32_FIND_DATAW;

typedef LOCKSTEP_BY_CHARSET(WIN32_FIND_DATA) WIN32_FIND_DATA, *PWIN32_FIND_DATA, *LPWIN32_FIND_DATA;

LOCKSTEP_BEGIN_C
HANDLE FindFirstFileA(LPCSTR pattern, LPWIN32_FIND_DATAA found) LOCKSTEP_LABEL(FindFirstFileA);
HANDLE FindFirstFileW(LPCWSTR pattern, LPWIN32_FIND_DATAW found) LOCKSTEP_LABEL(FindFirstFileW);
#define FindFirstFile LOCKSTEP_BY_CHARSET(FindFirstFile)
BOOL FindNextFileA(HANDLE search, LPWIN32_FIND_DATAA found) LOCKSTEP_LABEL(FindNextFileA);
BOOL FindNextFileW(HANDLE search, LPWIN32_FIND_DATAW found) LOCKSTEP_LABEL(FindNextFileW);
#define FindNextFile LOCKSTEP_BY_CHARSET(FindNextFile)
BOOL FindClose(HANDLE search) LOCKSTEP_LABEL(FindClose);
BOOL CreateDirectoryA(LPCSTR path, LPSECURITY_ATTRIBUTES security) LOCKSTEP_LABEL(CreateDirectoryA);
BOOL CreateDirectoryW(LPCWSTR path, LPSECURITY_ATTRIBUTES security)
    LOCKSTEP_LABEL(CreateDirectoryW);
#define CreateDirectory LOCKSTEP_BY_CHARSET(CreateDirectory)
DWORD GetFileAttributesA(LPCSTR path) LOCKSTEP_LABEL(GetFileAttributesA);
DWORD GetFileAttributesW(LPCWSTR path) LOCKSTEP_LABEL(GetFileAttributesW);
#define GetFileAttributes LOCKSTEP_BY_CHARSET(GetFileAttributes)
DWORD GetCurrentDirectoryA(DWORD capacity, LPSTR path) LOCKSTEP_LABEL(GetCurrentDirectoryA);
DWORD GetCurrentDirectoryW(DWORD capacity, LPWSTR path) LOCKSTEP_LABEL(GetCurrentDirectoryW);
#define GetCurrentDirectory LOCKSTEP_BY_CHARSET(GetCurrentDirectory)
BOOL SetCurrentDirectoryA(LPCSTR path) LOCKSTEP_LABEL(SetCurrentDirectoryA);
BOOL SetCurrentDirectoryW(LPCWSTR path) LOCKSTEP_LABEL(SetCurrentDirectoryW);
#define SetCurrentDirectory LOCKSTEP_BY_CHARSET(SetCurrentDirectory)
BOOL ReadDirectoryChangesW(HANDLE folder, LPVOID changes, DWORD size, BOOL is_deep, DWORD filter,
                           LPDWORD read, LPOVERLAPPED overlapped,
                           LPOVERLAPPED_COMPLETION_ROUTINE routine)
    LOCKSTEP_LABEL(ReadDirectoryChangesW);
LOCKSTEP_END_C
