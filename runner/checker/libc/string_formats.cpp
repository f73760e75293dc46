// The printf and scanf functions that work on strings.
#include <cstdio>
#include <cstring>
#include <vector>

#include "checker/engine/failure.hpp"
#include "checker/libc/format.hpp"
#include "checker/libc/library.hpp"
#include "checker/libc/text.hpp"

namespace lockstep::checker {
namespace {

/// C's rule for snprintf: gives the length of the whole text.
int print_truncated(char* to, std::size_t capacity, const char* format, va_list arguments) {
    const std::string text = format_text(format, arguments);
    write_truncated<char>(to, capacity, text);
    return static_cast<int>(text.size());
}

/// C's rule for swprintf: gives -1 if the text was cut.
template <class Char>
int print_or_fail(Char* to, std::size_t capacity, const Char* format, va_list arguments) {
    const auto text = format_text(format, arguments);
    return write_truncated<Char>(to, capacity, text) ? static_cast<int>(text.size()) : -1;
}

/// Microsoft's rule for _snprintf: a text that fills the buffer has no terminator.
template <class Char>
int print_unterminated(Char* to, std::size_t count, const Char* format, va_list arguments) {
    const auto text = format_text(format, arguments);
    if (to == nullptr && count == 0) return static_cast<int>(text.size());
    write_text(to, Text<Char>(text).substr(0, count), text.size() < count);
    return text.size() <= count ? static_cast<int>(text.size()) : -1;
}

/// Microsoft's rule for _snprintf_s, and with a `count` of `capacity` for sprintf_s.
template <class Char>
int print_securely(Char* to, std::size_t capacity, std::size_t count, const Char* format,
                   va_list arguments) {
    const auto text = format_text(format, arguments);
    if (count != unbounded && count >= capacity) require_room(text.size() + 1, capacity);
    const bool whole = write_truncated<Char>(to, count < capacity ? count + 1 : capacity, text);
    return whole ? static_cast<int>(text.size()) : -1;
}

/// Gives the host's sscanf one conversion at a time, so that each result is a checked write.
class Scanner {
public:
    template <class Char>
    Scanner(const char* text, const Char* format, va_list arguments, bool takes_capacities)
        : text_(read_text(text)),
          whole_format_(narrow(read_text(format))),
          format_(whole_format_),
          arguments_(arguments),
          wide_by_default_(sizeof(Char) != 1 && follows_microsoft()),
          takes_capacities_(takes_capacities),
          value_(text_.size() + sizeof(long double)) {}

    Scanned run() {
        while (scan_next()) continue;
        return {ran_out_ && assigned_ == 0 ? EOF : assigned_, consumed_, ran_out_};
    }

private:
    std::string take(std::size_t count) {
        std::string front(format_.substr(0, count));
        format_.remove_prefix(front.size());
        return front;
    }

    std::size_t next_conversion() const {
        std::size_t at = format_.find('%');
        while (at != unbounded && format_.substr(at, 2) == "%%") at = format_.find('%', at + 2);
        return at;
    }

    bool scan_next() {
        const std::string literal = take(next_conversion());
        if (take(1).empty()) {
            int used = 0;
            std::sscanf(text_.data() + consumed_, (literal + "%n").c_str(), &used);
            consumed_ += used;
            return false;
        }
        const bool discards = !take(format_.substr(0, 1) == "*" ? 1 : 0).empty();
        const std::string width = take(format_.find_first_not_of("0123456789"));
        const SizePrefix size(format_);
        const bool is_set = format_.substr(0, 1) == "[";
        const std::string conversion =
            take(is_set ? format_.find(']', format_.substr(1, 1) == "^" ? 3 : 2) + 1 : 1);
        if (conversion.empty()) return false;

        const char kind = conversion.front();
        const std::size_t before = consumed_;
        if (!match(literal + "%" + width + host_prefix(kind, size) + conversion)) return false;
        if (kind == 'n') {
            const auto count = static_cast<long long>(consumed_);
            std::memcpy(value_.data(), &count, sizeof count);
        }
        if (!discards)
            assign(kind, size,
                   std::min<std::size_t>(consumed_ - before,
                                         width.empty() ? 1 : std::stoul(width.substr(0, 9))));
        return true;
    }

    static bool is_real(char kind) { return std::strchr("aAeEfFgG", kind) != nullptr; }
    static bool is_text(char kind) { return std::strchr("cs[", kind) != nullptr; }

    static const char* host_prefix(char kind, const SizePrefix& size) {
        if (is_real(kind)) return size.is_long_double ? "L" : size.is_long ? "l" : "";
        if (std::strchr("diouxXn", kind) != nullptr) return "ll";
        if (kind != 'p' && !is_text(kind)) unsupported("this conversion of sscanf");
        return "";
    }

    bool match(const std::string& directive) {
        int used = -1;
        const int result =
            std::sscanf(text_.data() + consumed_, (directive + "%n").c_str(), value_.data(), &used);
        ran_out_ = result == EOF;
        consumed_ += std::max(used, 0);
        return used >= 0;
    }

    void assign(char kind, const SizePrefix& size, std::size_t characters) {
        std::size_t bytes = kind == 'p' ? sizeof(void*) : size.integer_bytes;
        if (is_real(kind)) bytes = size.is_long_double ? sizeof(long double) : size.is_long ? 8 : 4;
        if (is_text(kind)) {
            const std::string_view text(value_.data(),
                                        kind == 'c' ? characters : std::strlen(value_.data()) + 1);
            const bool wide = size.is_long || (wide_by_default_ && !size.is_short);
            return wide ? assign_text<wchar_t>(widen(text)) : assign_text<char>(text);
        }
        write_text<char>(arguments_.next<char*>(), {value_.data(), bytes}, false);
        if (kind != 'n') ++assigned_;
    }

    /// `text` includes its terminator, if it is to have one.
    template <class Char>
    void assign_text(Text<Char> text) {
        Char* const target = arguments_.next<Char*>();
        if (takes_capacities_ && text.size() > arguments_.next<unsigned>()) {
            write_text<Char>(target, {});
            format_ = {};
            return;
        }
        write_text(target, text, false);
        ++assigned_;
    }

    std::string_view text_;
    std::string whole_format_;
    std::string_view format_;
    Arguments arguments_;
    bool wide_by_default_;
    bool takes_capacities_;
    std::vector<char> value_;
    std::size_t consumed_ = 0;
    int assigned_ = 0;
    bool ran_out_ = false;
};

}  // namespace

Scanned scan_text(const char* text, const char* format, va_list arguments, bool takes_capacities) {
    return Scanner(text, format, arguments, takes_capacities).run();
}

Scanned scan_text(const char* text, const wchar_t* format, va_list arguments,
                  bool takes_capacities) {
    return Scanner(text, format, arguments, takes_capacities).run();
}

LOCKSTEP_EXPORT int lockstep_sprintf(char* to, const char* format, ...) {
    enter_pure("sprintf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print_truncated(to, unbounded, format, arguments.list);
}

LOCKSTEP_EXPORT int lockstep_vsprintf(char* to, const char* format, va_list arguments) {
    enter_pure("vsprintf");
    return print_truncated(to, unbounded, format, arguments);
}

LOCKSTEP_EXPORT int lockstep_snprintf(char* to, std::size_t capacity, const char* format, ...) {
    enter_pure("snprintf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print_truncated(to, capacity, format, arguments.list);
}

LOCKSTEP_EXPORT int lockstep_vsnprintf(char* to, std::size_t capacity, const char* format,
                                       va_list arguments) {
    enter_pure("vsnprintf");
    return print_truncated(to, capacity, format, arguments);
}

LOCKSTEP_EXPORT int lockstep_swprintf(wchar_t* to, std::size_t capacity, const wchar_t* format,
                                      ...) {
    enter_pure("swprintf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print_or_fail(to, capacity, format, arguments.list);
}

LOCKSTEP_EXPORT int lockstep_vswprintf(wchar_t* to, std::size_t capacity, const wchar_t* format,
                                       va_list arguments) {
    enter_pure("vswprintf");
    return print_or_fail(to, capacity, format, arguments);
}

LOCKSTEP_EXPORT int lockstep__snprintf(char* to, std::size_t count, const char* format, ...) {
    enter_pure("_snprintf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print_unterminated(to, count, format, arguments.list);
}

LOCKSTEP_EXPORT int lockstep__vsnprintf(char* to, std::size_t count, const char* format,
                                        va_list arguments) {
    enter_pure("_vsnprintf");
    return print_unterminated(to, count, format, arguments);
}

LOCKSTEP_EXPORT int lockstep__snwprintf(wchar_t* to, std::size_t count, const wchar_t* format,
                                        ...) {
    enter_pure("_snwprintf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print_unterminated(to, count, format, arguments.list);
}

LOCKSTEP_EXPORT int lockstep_sprintf_s(char* to, std::size_t capacity, const char* format, ...) {
    enter_pure("sprintf_s");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print_securely(to, capacity, capacity, format, arguments.list);
}

LOCKSTEP_EXPORT int lockstep_vsprintf_s(char* to, std::size_t capacity, const char* format,
                                        va_list arguments) {
    enter_pure("vsprintf_s");
    return print_securely(to, capacity, capacity, format, arguments);
}

LOCKSTEP_EXPORT int lockstep_swprintf_s(wchar_t* to, std::size_t capacity, const wchar_t* format,
                                        ...) {
    enter_pure("swprintf_s");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print_securely(to, capacity, capacity, format, arguments.list);
}

LOCKSTEP_EXPORT int lockstep_vswprintf_s(wchar_t* to, std::size_t capacity, const wchar_t* format,
                                         va_list arguments) {
    enter_pure("vswprintf_s");
    return print_securely(to, capacity, capacity, format, arguments);
}

LOCKSTEP_EXPORT int lockstep__snprintf_s(char* to, std::size_t capacity, std::size_t count,
                                         const char* format, ...) {
    enter_pure("_snprintf_s");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print_securely(to, capacity, count, format, arguments.list);
}

LOCKSTEP_EXPORT int lockstep__vsnprintf_s(char* to, std::size_t capacity, std::size_t count,
                                          const char* format, va_list arguments) {
    enter_pure("_vsnprintf_s");
    return print_securely(to, capacity, count, format, arguments);
}

LOCKSTEP_EXPORT int lockstep__snwprintf_s(wchar_t* to, std::size_t capacity, std::size_t count,
                                          const wchar_t* format, ...) {
    enter_pure("_snwprintf_s");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print_securely(to, capacity, count, format, arguments.list);
}

LOCKSTEP_EXPORT int lockstep__vsnwprintf_s(wchar_t* to, std::size_t capacity, std::size_t count,
                                           const wchar_t* format, va_list arguments) {
    enter_pure("_vsnwprintf_s");
    return print_securely(to, capacity, count, format, arguments);
}

LOCKSTEP_EXPORT int lockstep_sscanf(const char* text, const char* format, ...) {
    enter_pure("sscanf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return Scanner(text, format, arguments.list, false).run().result;
}

LOCKSTEP_EXPORT int lockstep_vsscanf(const char* text, const char* format, va_list arguments) {
    enter_pure("vsscanf");
    return Scanner(text, format, arguments, false).run().result;
}

LOCKSTEP_EXPORT int lockstep_sscanf_s(const char* text, const char* format, ...) {
    enter_pure("sscanf_s");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return Scanner(text, format, arguments.list, true).run().result;
}

LOCKSTEP_EXPORT int lockstep_swscanf(const wchar_t* text, const wchar_t* format, ...) {
    enter_pure("swscanf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return Scanner(narrow(read_text(text)).c_str(), format, arguments.list, false).run().result;
}

LOCKSTEP_EXPORT int lockstep_swscanf_s(const wchar_t* text, const wchar_t* format, ...) {
    enter_pure("swscanf_s");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return Scanner(narrow(read_text(text)).c_str(), format, arguments.list, true).run().result;
}

LOCKSTEP_ALIAS(__isoc99_swscanf, swscanf);
LOCKSTEP_ALIAS(__isoc23_swscanf, swscanf);
LOCKSTEP_ALIAS(__isoc99_sscanf, sscanf);
LOCKSTEP_ALIAS(__isoc99_vsscanf, vsscanf);
LOCKSTEP_ALIAS(__isoc23_sscanf, sscanf);
LOCKSTEP_ALIAS(__isoc23_vsscanf, vsscanf);

}  // namespace lockstep::checker
