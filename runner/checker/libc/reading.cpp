// stdio's input, from a file or from the keyboard.
#include <cwchar>

#include "base/text.hpp"
#include "checker/engine/failure.hpp"
#include "checker/libc/format.hpp"
#include "checker/libc/keyboard.hpp"
#include "checker/libc/library.hpp"
#include "checker/libc/streams.hpp"
#include "checker/libc/text.hpp"

namespace lockstep::checker {
namespace {

/// No call of scanf reads further than this.
constexpr std::size_t longest_scan = 4096;

/// What one call reads from.
class Source {
public:
    explicit Source(const FILE* stream)
        : file_(OpenFile::step_on(stream)), is_keyboard_(stream == stdin && file_ == nullptr) {}
    explicit Source(int descriptor)
        : file_(OpenFile::step_on(descriptor)), is_keyboard_(descriptor == 0 && file_ == nullptr) {}

    std::string_view peek(std::size_t most, std::string_view skipped = "") const {
        if (file_ != nullptr) return file_->peek(most);
        return is_keyboard_ ? await_input(skipped).substr(0, most) : std::string_view();
    }

    void consume(std::size_t size) const {
        if (file_ != nullptr) return file_->consume(size);
        consume_input(size);
    }

    /// For a call that has read all that there was, and wanted more.
    void note_end() const {
        if (file_ != nullptr) file_->has_ended = file_->may_read;
    }

    int get() const {
        if (is_keyboard_) return read_key();
        const std::string_view next = peek(1);
        consume(next.size());
        return next.empty() ? EOF : static_cast<unsigned char>(next.front());
    }

    void unget(int character) const {
        if (is_keyboard_) return unread_key();
        if (file_ == nullptr || file_->position == 0) unsupported("ungetc before any read");
        --file_->position;
        file_->has_ended = false;
        if (peek(1).front() != static_cast<char>(character))
            unsupported("ungetc of another character than was read");
    }

    std::size_t read(char* to, std::size_t size) const {
        const std::string_view bytes = peek(size);
        write_text<char>(to, bytes, false);
        consume(bytes.size());
        return bytes.size();
    }

    /// With its newline, if that comes within `most` bytes.
    std::string_view line(std::size_t most) const {
        const std::string_view bytes = peek(most);
        const std::size_t end = bytes.find('\n');
        if (end == unbounded && bytes.size() < most) note_end();
        const std::string_view found = bytes.substr(0, end == unbounded ? end : end + 1);
        consume(found.size());
        return found;
    }

    template <class Char>
    int scan(const Char* format, va_list arguments, bool takes_capacities) const {
        const bool takes_blanks = starts_with(narrow(read_text(format)), "%c");
        const std::string text(peek(longest_scan, takes_blanks ? "" : " \t\n"));
        const Scanned scanned = scan_text(text.c_str(), format, arguments, takes_capacities);
        consume(scanned.ran_out ? text.size() : scanned.length);
        if (scanned.ran_out || scanned.length == text.size()) note_end();
        return scanned.result;
    }

private:
    OpenFile* file_;
    bool is_keyboard_;
};

wint_t as_wide(int character) {
    if (character >= 0x80) unsupported("reading wide characters beyond ASCII");
    return character == EOF ? WEOF : static_cast<wint_t>(character);
}

template <class Char>
Char* get_line(Char* to, std::size_t capacity) {
    std::string_view line = Source(stdin).line(unbounded);
    if (line.empty()) return nullptr;
    if (line.back() == '\n') line.remove_suffix(1);
    const auto text = convert_to<Char>(line);
    require_room(text.size() + 1, capacity);
    return write_text<Char>(to, text);
}

template <class Char>
Char* get_line(Char* to, int capacity, const FILE* stream) {
    if (capacity <= 0) return nullptr;
    const std::string_view line = Source(stream).line(static_cast<std::size_t>(capacity) - 1);
    return line.empty() && capacity > 1 ? nullptr : write_text<Char>(to, convert_to<Char>(line));
}

}  // namespace

LOCKSTEP_EXPORT int lockstep_getchar() {
    enter_pure("getchar");
    return Source(stdin).get();
}

LOCKSTEP_EXPORT int lockstep_fgetc(FILE* stream) {
    enter_pure("fgetc");
    return Source(stream).get();
}

LOCKSTEP_EXPORT wint_t lockstep_getwchar() {
    enter_pure("getwchar");
    return as_wide(Source(stdin).get());
}

LOCKSTEP_EXPORT wint_t lockstep_fgetwc(FILE* stream) {
    enter_pure("fgetwc");
    return as_wide(Source(stream).get());
}

LOCKSTEP_ALIAS(getc, fgetc);
LOCKSTEP_ALIAS(getwc, fgetwc);

LOCKSTEP_EXPORT int lockstep_ungetc(int character, FILE* stream) {
    enter_pure("ungetc");
    if (character != EOF) Source(stream).unget(character);
    return character;
}

LOCKSTEP_EXPORT wint_t lockstep_ungetwc(wint_t character, FILE* stream) {
    enter_pure("ungetwc");
    if (character != WEOF) Source(stream).unget(static_cast<int>(character));
    return character;
}

LOCKSTEP_EXPORT char* lockstep_fgets(char* to, int capacity, FILE* stream) {
    enter_pure("fgets");
    return get_line(to, capacity, stream);
}

LOCKSTEP_EXPORT wchar_t* lockstep_fgetws(wchar_t* to, int capacity, FILE* stream) {
    enter_pure("fgetws");
    return get_line(to, capacity, stream);
}

LOCKSTEP_EXPORT wchar_t* lockstep__getws_s(wchar_t* to, std::size_t capacity) {
    enter_pure("_getws_s");
    return get_line(to, capacity);
}

LOCKSTEP_EXPORT char* lockstep_gets(char* to) {
    enter_pure("gets");
    return get_line(to, unbounded);
}

LOCKSTEP_EXPORT char* lockstep_gets_s(char* to, std::size_t capacity) {
    enter_pure("gets_s");
    return get_line(to, capacity);
}

LOCKSTEP_EXPORT std::size_t lockstep_fread(char* to, std::size_t size, std::size_t count,
                                           FILE* stream) {
    enter_pure("fread");
    if (size * count == 0) return 0;
    const Source source(stream);
    const std::size_t bytes = source.read(to, size * count);
    if (bytes < size * count) source.note_end();
    return bytes / size;
}

LOCKSTEP_EXPORT std::ptrdiff_t lockstep_read(int descriptor, char* to, unsigned size) {
    enter_pure("read");
    return static_cast<std::ptrdiff_t>(Source(descriptor).read(to, size));
}

LOCKSTEP_ALIAS(_read, read);

LOCKSTEP_EXPORT int lockstep_scanf(const char* format, ...) {
    enter_pure("scanf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return Source(stdin).scan(format, arguments.list, false);
}

LOCKSTEP_EXPORT int lockstep_scanf_s(const char* format, ...) {
    enter_pure("scanf_s");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return Source(stdin).scan(format, arguments.list, true);
}

LOCKSTEP_EXPORT int lockstep_fscanf(FILE* stream, const char* format, ...) {
    enter_pure("fscanf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return Source(stream).scan(format, arguments.list, false);
}

LOCKSTEP_EXPORT int lockstep_fscanf_s(FILE* stream, const char* format, ...) {
    enter_pure("fscanf_s");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return Source(stream).scan(format, arguments.list, true);
}

LOCKSTEP_EXPORT int lockstep_vfscanf(FILE* stream, const char* format, va_list arguments) {
    enter_pure("vfscanf");
    return Source(stream).scan(format, arguments, false);
}

LOCKSTEP_EXPORT int lockstep_wscanf(const wchar_t* format, ...) {
    enter_pure("wscanf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return Source(stdin).scan(format, arguments.list, false);
}

LOCKSTEP_EXPORT int lockstep_wscanf_s(const wchar_t* format, ...) {
    enter_pure("wscanf_s");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return Source(stdin).scan(format, arguments.list, true);
}

LOCKSTEP_EXPORT int lockstep_fwscanf(FILE* stream, const wchar_t* format, ...) {
    enter_pure("fwscanf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return Source(stream).scan(format, arguments.list, false);
}

LOCKSTEP_ALIAS(__isoc99_fwscanf, fwscanf);
LOCKSTEP_ALIAS(__isoc23_fwscanf, fwscanf);
LOCKSTEP_ALIAS(__isoc99_wscanf, wscanf);
LOCKSTEP_ALIAS(__isoc23_wscanf, wscanf);
LOCKSTEP_ALIAS(__isoc99_scanf, scanf);
LOCKSTEP_ALIAS(__isoc23_scanf, scanf);
LOCKSTEP_ALIAS(__isoc99_fscanf, fscanf);
LOCKSTEP_ALIAS(__isoc23_fscanf, fscanf);

}  // namespace lockstep::checker
