// Win32's own string functions, and those of strsafe.h. Every code page is UTF-8.
#include <algorithm>
#include <array>

#include "checker/engine/failure.hpp"
#include "checker/libc/format.hpp"
#include "checker/libc/text.hpp"
#include "checker/memory/heap.hpp"
#include "checker/win32/everyday/everyday.hpp"
#include "checker/win32/include/strsafe.h"

namespace lockstep::checker {
namespace {

/// As in a dictionary: case only breaks ties, with small letters first.
template <class Char>
int collate(const Char* left, const Char* right, Case letter_case) {
    if (left == nullptr || right == nullptr) return (left != nullptr) - (right != nullptr);
    const int order = compare_text(left, right, unbounded, Case::ignored);
    return order != 0 ? order : -compare_text(left, right, unbounded, letter_case);
}

template <class Char>
int print_briefly(Char* to, const Char* format, va_list arguments) {
    constexpr std::size_t capacity = 1024;
    const auto text = format_text(format, arguments);
    write_truncated<Char>(to, capacity, text);
    return static_cast<int>(std::min(text.size(), capacity - 1));
}

std::string describe_error(DWORD error) {
    constexpr std::array<std::pair<DWORD, const char*>, 10> known{{
        {ERROR_SUCCESS, "Success"},
        {ERROR_FILE_NOT_FOUND, "File not found"},
        {ERROR_ACCESS_DENIED, "Access denied"},
        {ERROR_INVALID_HANDLE, "Invalid handle"},
        {ERROR_NOT_ENOUGH_MEMORY, "Not enough memory"},
        {ERROR_INVALID_PARAMETER, "Invalid parameter"},
        {ERROR_ALREADY_EXISTS, "Already exists"},
        {ERROR_NOT_OWNER, "Not the owner"},
        {ERROR_TOO_MANY_POSTS, "Too many posts"},
        {ERROR_TIMEOUT, "Timeout"},
    }};
    for (const auto& [code, text] : known) {
        if (code == error) return std::string(text) + ".\r\n";
    }
    return printed("Error %u.\r\n", error);
}

template <class Char>
DWORD format_message(DWORD flags, DWORD error, Char* to, DWORD capacity) {
    if ((flags & FORMAT_MESSAGE_FROM_SYSTEM) == 0)
        unsupported("FormatMessage with a text of the program's own");
    const auto text = convert_to<Char>(describe_error(error));
    if ((flags & FORMAT_MESSAGE_ALLOCATE_BUFFER) != 0) {
        void* const block =
            heap_allocate(std::max<std::size_t>(capacity, text.size() + 1) * sizeof(Char));
        if (block == nullptr) return 0;
        store_result(reinterpret_cast<void**>(to), block);
        to = static_cast<Char*>(block);
    } else if (text.size() >= capacity) {
        return fail_with<DWORD>(ERROR_INSUFFICIENT_BUFFER);
    }
    write_text<Char>(to, text);
    return static_cast<DWORD>(text.size());
}

/// A negative size stands for the whole text with its terminator.
template <class From, class To>
int convert(const From* from, int from_size, To* to, int to_size) {
    if (from == nullptr || from_size == 0 || to_size < 0) return fail_with(ERROR_INVALID_PARAMETER);
    const std::size_t size = from_size < 0 ? read_text(from).size() + 1 : from_size;
    check_read(from, size * sizeof(From));
    const auto text = convert_to<To>(narrow(Text<From>(from, size)));
    const auto needed = static_cast<int>(text.size());
    if (to_size == 0) return needed;
    write_text(to, Text<To>(text).substr(0, to_size), false);
    return needed <= to_size ? needed : fail_with(ERROR_INSUFFICIENT_BUFFER);
}

template <class Char>
HRESULT write_safely(Char* to, std::size_t capacity, std::size_t offset, Text<Char> text) {
    if (offset >= capacity || capacity > STRSAFE_MAX_CCH) return STRSAFE_E_INVALID_PARAMETER;
    return write_truncated(to + offset, capacity - offset, text) ? S_OK
                                                                 : STRSAFE_E_INSUFFICIENT_BUFFER;
}

template <class Char>
HRESULT measure_safely(const Char* text, std::size_t capacity, std::size_t* length) {
    const std::size_t found = text == nullptr ? capacity : read_text(text, capacity).size();
    store_result(length, found < capacity ? found : 0);
    return found < capacity ? S_OK : STRSAFE_E_INVALID_PARAMETER;
}

}  // namespace

LOCKSTEP_EXPORT int lstrlenA(const char* text) {
    enter_everyday("lstrlen");
    return text == nullptr ? 0 : static_cast<int>(read_text(text).size());
}

LOCKSTEP_EXPORT int lstrlenW(const wchar_t* text) {
    enter_everyday("lstrlen");
    return text == nullptr ? 0 : static_cast<int>(read_text(text).size());
}

LOCKSTEP_EXPORT char* lstrcpyA(char* to, const char* from) {
    enter_everyday("lstrcpy");
    return write_text(to, read_text(from));
}

LOCKSTEP_EXPORT wchar_t* lstrcpyW(wchar_t* to, const wchar_t* from) {
    enter_everyday("lstrcpy");
    return write_text(to, read_text(from));
}

LOCKSTEP_EXPORT char* lstrcpynA(char* to, const char* from, int capacity) {
    enter_everyday("lstrcpyn");
    if (capacity > 0) write_text(to, read_text(from, capacity - 1));
    return to;
}

LOCKSTEP_EXPORT wchar_t* lstrcpynW(wchar_t* to, const wchar_t* from, int capacity) {
    enter_everyday("lstrcpyn");
    if (capacity > 0) write_text(to, read_text(from, capacity - 1));
    return to;
}

LOCKSTEP_EXPORT char* lstrcatA(char* to, const char* from) {
    enter_everyday("lstrcat");
    write_text(to + read_text(to).size(), read_text(from));
    return to;
}

LOCKSTEP_EXPORT wchar_t* lstrcatW(wchar_t* to, const wchar_t* from) {
    enter_everyday("lstrcat");
    write_text(to + read_text(to).size(), read_text(from));
    return to;
}

LOCKSTEP_EXPORT int lstrcmpA(const char* left, const char* right) {
    enter_everyday("lstrcmp");
    return collate(left, right, Case::matters);
}

LOCKSTEP_EXPORT int lstrcmpW(const wchar_t* left, const wchar_t* right) {
    enter_everyday("lstrcmp");
    return collate(left, right, Case::matters);
}

LOCKSTEP_EXPORT int lstrcmpiA(const char* left, const char* right) {
    enter_everyday("lstrcmpi");
    return collate(left, right, Case::ignored);
}

LOCKSTEP_EXPORT int lstrcmpiW(const wchar_t* left, const wchar_t* right) {
    enter_everyday("lstrcmpi");
    return collate(left, right, Case::ignored);
}

LOCKSTEP_EXPORT int wsprintfA(char* to, const char* format, ...) {
    enter_everyday("wsprintf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print_briefly(to, format, arguments.list);
}

LOCKSTEP_EXPORT int wsprintfW(wchar_t* to, const wchar_t* format, ...) {
    enter_everyday("wsprintf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print_briefly(to, format, arguments.list);
}

LOCKSTEP_EXPORT int wvsprintfA(char* to, const char* format, va_list arguments) {
    enter_everyday("wvsprintf");
    return print_briefly(to, format, arguments);
}

LOCKSTEP_EXPORT int wvsprintfW(wchar_t* to, const wchar_t* format, va_list arguments) {
    enter_everyday("wvsprintf");
    return print_briefly(to, format, arguments);
}

LOCKSTEP_EXPORT DWORD FormatMessageA(DWORD flags, LPCVOID /*source*/, DWORD message,
                                     DWORD /*language*/, char* buffer, DWORD size,
                                     va_list* /*arguments*/) {
    enter_everyday("FormatMessage");
    return format_message(flags, message, buffer, size);
}

LOCKSTEP_EXPORT DWORD FormatMessageW(DWORD flags, LPCVOID /*source*/, DWORD message,
                                     DWORD /*language*/, wchar_t* buffer, DWORD size,
                                     va_list* /*arguments*/) {
    enter_everyday("FormatMessage");
    return format_message(flags, message, buffer, size);
}

LOCKSTEP_EXPORT int MultiByteToWideChar(UINT /*code_page*/, DWORD /*flags*/, LPCCH from,
                                        int from_size, LPWSTR to, int to_size) {
    enter_everyday("MultiByteToWideChar");
    return convert(from, from_size, to, to_size);
}

LOCKSTEP_EXPORT int WideCharToMultiByte(UINT /*code_page*/, DWORD /*flags*/, LPCWCH from,
                                        int from_size, LPSTR to, int to_size,
                                        LPCCH /*default_character*/, LPBOOL used_default) {
    enter_everyday("WideCharToMultiByte");
    store_result(used_default, FALSE);
    return convert(from, from_size, to, to_size);
}

LOCKSTEP_EXPORT HRESULT StringCchCopyA(char* to, std::size_t capacity, const char* from) {
    enter_everyday("StringCchCopy");
    return write_safely(to, capacity, 0, read_text(from, capacity));
}

LOCKSTEP_EXPORT HRESULT StringCchCopyW(wchar_t* to, std::size_t capacity, const wchar_t* from) {
    enter_everyday("StringCchCopy");
    return write_safely(to, capacity, 0, read_text(from, capacity));
}

LOCKSTEP_EXPORT HRESULT StringCchCopyNA(char* to, std::size_t capacity, const char* from,
                                        std::size_t count) {
    enter_everyday("StringCchCopyN");
    return write_safely(to, capacity, 0, read_text(from, std::min(count, capacity)));
}

LOCKSTEP_EXPORT HRESULT StringCchCopyNW(wchar_t* to, std::size_t capacity, const wchar_t* from,
                                        std::size_t count) {
    enter_everyday("StringCchCopyN");
    return write_safely(to, capacity, 0, read_text(from, std::min(count, capacity)));
}

LOCKSTEP_EXPORT HRESULT StringCchCatA(char* to, std::size_t capacity, const char* from) {
    enter_everyday("StringCchCat");
    return write_safely(to, capacity, read_text(to, capacity).size(), read_text(from, capacity));
}

LOCKSTEP_EXPORT HRESULT StringCchCatW(wchar_t* to, std::size_t capacity, const wchar_t* from) {
    enter_everyday("StringCchCat");
    return write_safely(to, capacity, read_text(to, capacity).size(), read_text(from, capacity));
}

LOCKSTEP_EXPORT HRESULT StringCchLengthA(const char* text, std::size_t capacity,
                                         std::size_t* length) {
    enter_everyday("StringCchLength");
    return measure_safely(text, capacity, length);
}

LOCKSTEP_EXPORT HRESULT StringCchLengthW(const wchar_t* text, std::size_t capacity,
                                         std::size_t* length) {
    enter_everyday("StringCchLength");
    return measure_safely(text, capacity, length);
}

LOCKSTEP_EXPORT HRESULT StringCchPrintfA(char* to, std::size_t capacity, const char* format, ...) {
    enter_everyday("StringCchPrintf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return write_safely<char>(to, capacity, 0, format_text(format, arguments.list));
}

LOCKSTEP_EXPORT HRESULT StringCchPrintfW(wchar_t* to, std::size_t capacity, const wchar_t* format,
                                         ...) {
    enter_everyday("StringCchPrintf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return write_safely<wchar_t>(to, capacity, 0, format_text(format, arguments.list));
}

LOCKSTEP_EXPORT HRESULT StringCchVPrintfA(char* to, std::size_t capacity, const char* format,
                                          va_list arguments) {
    enter_everyday("StringCchVPrintf");
    return write_safely<char>(to, capacity, 0, format_text(format, arguments));
}

LOCKSTEP_EXPORT HRESULT StringCchVPrintfW(wchar_t* to, std::size_t capacity, const wchar_t* format,
                                          va_list arguments) {
    enter_everyday("StringCchVPrintf");
    return write_safely<wchar_t>(to, capacity, 0, format_text(format, arguments));
}

LOCKSTEP_EXPORT BOOL CharToOemA(LPCSTR from, LPSTR to) {
    enter_everyday("CharToOem");
    write_text<char>(to, narrow(read_text(from)));
    return TRUE;
}

LOCKSTEP_EXPORT BOOL CharToOemW(LPCWSTR from, LPSTR to) {
    enter_everyday("CharToOem");
    write_text<char>(to, narrow(read_text(from)));
    return TRUE;
}

}  // namespace lockstep::checker
