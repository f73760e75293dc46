// printf's formats, in the dialect of glibc or of Microsoft.
#pragma once

#include <cstdarg>
#include <string>
#include <string_view>

/// Declares `arguments` as the variable arguments after `last`, until the end of the block.
#define LOCKSTEP_ARGUMENTS(arguments, last)   \
    ::lockstep::checker::Arguments arguments; \
    va_start((arguments).list, last)

namespace lockstep::checker {

struct Arguments {
    Arguments() = default;
    explicit Arguments(va_list original) { va_copy(list, original); }
    Arguments(const Arguments&) = delete;
    Arguments& operator=(const Arguments&) = delete;
    ~Arguments() { va_end(list); }

    template <class T>
    T next() {
        return va_arg(list, T);
    }

    va_list list;
};

/// Takes a size prefix such as `hh` or `I64` from the front of `format`.
struct SizePrefix {
    explicit SizePrefix(std::string_view& format);

    std::size_t integer_bytes = sizeof(int);
    bool is_short = false;  ///< h: narrow text
    bool is_long = false;   ///< l or w: wide text, or a double for scanf
    bool is_long_double = false;
};

/// The format and every string that it prints are checked reads.
std::string format_text(const char* format, va_list arguments);
std::wstring format_text(const wchar_t* format, va_list arguments);

struct Scanned {
    int result;          ///< what scanf returns
    std::size_t length;  ///< of the text that matched
    bool ran_out;        ///< the text ended before the format did
};

/// With `takes_capacities`, as scanf_s does, a size follows each buffer.
Scanned scan_text(const char* text, const char* format, va_list arguments, bool takes_capacities);
Scanned scan_text(const char* text, const wchar_t* format, va_list arguments,
                  bool takes_capacities);

}  // namespace lockstep::checker
