// Win32's own string functions.
#pragma once

#include <stdarg.h>

#include "types.h"

#define CP_ACP 0
#define CP_OEMCP 1
#define CP_UTF8 65001
#define MB_PRECOMPOSED 0x1
#define MB_ERR_INVALID_CHARS 0x8
#define WC_ERR_INVALID_CHARS 0x80
#define FORMAT_MESSAGE_MAX_WIDTH_MASK 0xFF
#define FORMAT_MESSAGE_ALLOCATE_BUFFER 0x100
#define FORMAT_MESSAGE_IGNORE_INSERTS 0x200
#define FORMAT_MESSAGE_FROM_STRING 0x400
#define FORMAT_MESSAGE_FROM_HMODULE 0x800
#define FORMAT_MESSAGE_FROM_SYSTEM 0x1000
#define FORMAT_MESSAGE_ARGUMENT_ARRAY 0x2000
#define LANG_NEUTRAL 0x0
#define LANG_ENGLISH 0x9
#define SUBLANG_NEUTRAL 0x0
#define SUBLANG_DEFAULT 0x1
#define SUBLANG_ENGLISH_US 0x1
#define LANG_USER_DEFAULT 0x400
#define LANG_SYSTEM_DEFAULT 0x800
#define MAKELANGID(primary, sublanguage) ((WORD)(sublanguage) << 10 | (WORD)(primary))

LOCKSTEP_BEGIN_C
int lstrlenA(LPCSTR text) LOCKSTEP_LABEL(lstrlenA);
int lstrlenW(LPCWSTR text) LOCKSTEP_LABEL(lstrlenW);
#define lstrlen LOCKSTEP_BY_CHARSET(lstrlen)
LPSTR lstrcpyA(LPSTR to, LPCSTR from) LOCKSTEP_LABEL(lstrcpyA);
LPWSTR lstrcpyW(LPWSTR to, LPCWSTR from) LOCKSTEP_LABEL(lstrcpyW);
#define lstrcpy LOCKSTEP_BY_CHARSET(lstrcpy)
LPSTR lstrcpynA(LPSTR to, LPCSTR from, int capacity) LOCKSTEP_LABEL(lstrcpynA);
LPWSTR lstrcpynW(LPWSTR to, LPCWSTR from, int capacity) LOCKSTEP_LABEL(lstrcpynW);
#define lstrcpyn LOCKSTEP_BY_CHARSET(lstrcpyn)
LPSTR lstrcatA(LPSTR to, LPCSTR from) LOCKSTEP_LABEL(lstrcatA);
LPWSTR lstrcatW(LPWSTR to, LPCWSTR from) LOCKSTEP_LABEL(lstrcatW);
#define lstrcat LOCKSTEP_BY_CHARSET(lstrcat)
int lstrcmpA(LPCSTR left, LPCSTR right) LOCKSTEP_LABEL(lstrcmpA);
int lstrcmpW(LPCWSTR left, LPCWSTR right) LOCKSTEP_LABEL(lstrcmpW);
#define lstrcmp LOCKSTEP_BY_CHARSET(lstrcmp)
int lstrcmpiA(LPCSTR left, LPCSTR right) LOCKSTEP_LABEL(lstrcmpiA);
int lstrcmpiW(LPCWSTR left, LPCWSTR right) LOCKSTEP_LABEL(lstrcmpiW);
#define lstrcmpi LOCKSTEP_BY_CHARSET(lstrcmpi)
int wsprintfA(LPSTR buffer, LPCSTR format, ...) LOCKSTEP_LABEL(wsprintfA);
int wsprintfW(LPWSTR buffer, LPCWSTR format, ...) LOCKSTEP_LABEL(wsprintfW);
#define wsprintf LOCKSTEP_BY_CHARSET(wsprintf)
int wvsprintfA(LPSTR buffer, LPCSTR format, va_list arguments) LOCKSTEP_LABEL(wvsprintfA);
int wvsprintfW(LPWSTR buffer, LPCWSTR format, va_list arguments) LOCKSTEP_LABEL(wvsprintfW);
#define wvsprintf LOCKSTEP_BY_CHARSET(wvsprintf)
DWORD FormatMessageA(DWORD flags, LPCVOID source, DWORD message, DWORD language, LPSTR buffer,
                     DWORD size, va_list* arguments) LOCKSTEP_LABEL(FormatMessageA);
DWORD FormatMessageW(DWORD flags, LPCVOID source, DWORD message, DWORD language, LPWSTR buffer,
                     DWORD size, va_list* arguments) LOCKSTEP_LABEL(FormatMessageW);
#define FormatMessage LOCKSTEP_BY_CHARSET(FormatMessage)
int MultiByteToWideChar(UINT code_page, DWORD flags, LPCCH from, int from_size, LPWSTR to,
                        int to_size) LOCKSTEP_LABEL(MultiByteToWideChar);
int WideCharToMultiByte(UINT code_page, DWORD flags, LPCWCH from, int from_size, LPSTR to,
                        int to_size, LPCCH default_character, LPBOOL used_default)
    LOCKSTEP_LABEL(WideCharToMultiByte);
BOOL CharToOemA(LPCSTR from, LPSTR to) LOCKSTEP_LABEL(CharToOemA);
BOOL CharToOemW(LPCWSTR from, LPSTR to) LOCKSTEP_LABEL(CharToOemW);
#define CharToOem LOCKSTEP_BY_CHARSET(CharToOem)
LOCKSTEP_END_C
