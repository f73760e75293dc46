// stdio on the three standard streams. Nothing is buffered.
#include "checker/libc/console.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <cwchar>

#include "checker/engine/clock.hpp"
#include "checker/engine/failure.hpp"
#include "checker/libc/format.hpp"
#include "checker/libc/library.hpp"
#include "checker/libc/text.hpp"

namespace lockstep::checker {
namespace {

struct Keyboard {
    int reads = 0;
    bool polled = false;  ///< since the last read
};
PerRun<Keyboard> keyboard;

/// The guest can open no file, so it has only the streams that it shares with the host.
Stream stream_of(const FILE* file) {
    if (file == stdout) return Stream::output;
    if (file == stderr) return Stream::error;
    if (file != stdin)
        fail(FindingKind::crash, printed("%s is given a stream that is not open", me().call));
    return Stream::input;
}

template <class Char>
int put(const FILE* file, Text<Char> text) {
    write_stream(stream_of(file), narrow(text));
    return static_cast<int>(text.size());
}

template <class Char>
int print(const FILE* file, const Char* format, va_list arguments) {
    return put<Char>(file, format_text(format, arguments));
}

template <class Char>
Char put_character(const FILE* file, Char character) {
    put<Char>(file, {&character, 1});
    return character;
}

template <class Char>
int put_line(const Char* text) {
    return put<Char>(stdout, std::basic_string<Char>(read_text(text)) + Char{'\n'});
}

template <class Result>
Result read_nothing(const FILE* file, Result at_end) {
    if (stream_of(file) == Stream::input) wait_for_user();
    return at_end;
}

/// For input that the program would go on to use: without it, whatever follows may look like a bug.
template <class Result>
Result read_no_data(const FILE* file, Result at_end) {
    warn(FindingKind::unsupported, printed("%s finds standard input empty", me().call),
         current_stack());
    return read_nothing(file, at_end);
}

}  // namespace

void write_stream(Stream stream, std::string_view text) {
    if (stream != Stream::input) write_output(text.data(), text.size(), stream == Stream::error);
}

void wait_for_user() {
    constexpr int most_reads = 20;
    touch(Shared::process);
    note_effect();
    keyboard->polled = false;
    if (++keyboard->reads > most_reads) unsupported("reading standard input again and again");
    sleep_for(1000 * millisecond);
}

LOCKSTEP_EXPORT int lockstep_printf(const char* format, ...) {
    enter_pure("printf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print(stdout, format, arguments.list);
}

LOCKSTEP_EXPORT int lockstep_wprintf(const wchar_t* format, ...) {
    enter_pure("wprintf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print(stdout, format, arguments.list);
}

LOCKSTEP_EXPORT int lockstep_fprintf(FILE* file, const char* format, ...) {
    enter_pure("fprintf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print(file, format, arguments.list);
}

LOCKSTEP_EXPORT int lockstep_fwprintf(FILE* file, const wchar_t* format, ...) {
    enter_pure("fwprintf");
    LOCKSTEP_ARGUMENTS(arguments, format);
    return print(file, format, arguments.list);
}

LOCKSTEP_EXPORT int lockstep_vprintf(const char* format, va_list arguments) {
    enter_pure("vprintf");
    return print(stdout, format, arguments);
}

LOCKSTEP_EXPORT int lockstep_vwprintf(const wchar_t* format, va_list arguments) {
    enter_pure("vwprintf");
    return print(stdout, format, arguments);
}

LOCKSTEP_EXPORT int lockstep_vfprintf(FILE* file, const char* format, va_list arguments) {
    enter_pure("vfprintf");
    return print(file, format, arguments);
}

LOCKSTEP_EXPORT int lockstep_vfwprintf(FILE* file, const wchar_t* format, va_list arguments) {
    enter_pure("vfwprintf");
    return print(file, format, arguments);
}

LOCKSTEP_ALIAS(printf_s, printf);
LOCKSTEP_ALIAS(wprintf_s, wprintf);
LOCKSTEP_ALIAS(fprintf_s, fprintf);

LOCKSTEP_EXPORT int lockstep_puts(const char* text) {
    enter_pure("puts");
    return put_line(text);
}

LOCKSTEP_EXPORT int lockstep__putws(const wchar_t* text) {
    enter_pure("_putws");
    return put_line(text);
}

LOCKSTEP_EXPORT int lockstep_fputs(const char* text, FILE* file) {
    enter_pure("fputs");
    return put(file, read_text(text));
}

LOCKSTEP_EXPORT int lockstep_fputws(const wchar_t* text, FILE* file) {
    enter_pure("fputws");
    return put(file, read_text(text));
}

LOCKSTEP_EXPORT int lockstep_putchar(int character) {
    enter_pure("putchar");
    return static_cast<unsigned char>(put_character(stdout, static_cast<char>(character)));
}

LOCKSTEP_EXPORT wint_t lockstep_putwchar(wchar_t character) {
    enter_pure("putwchar");
    return put_character(stdout, character);
}

LOCKSTEP_EXPORT int lockstep_fputc(int character, FILE* file) {
    enter_pure("fputc");
    return static_cast<unsigned char>(put_character(file, static_cast<char>(character)));
}

LOCKSTEP_EXPORT wint_t lockstep_fputwc(wchar_t character, FILE* file) {
    enter_pure("fputwc");
    return put_character(file, character);
}

LOCKSTEP_ALIAS(putc, fputc);
LOCKSTEP_ALIAS(putwc, fputwc);

LOCKSTEP_EXPORT std::size_t lockstep_fwrite(const char* bytes, std::size_t size, std::size_t count,
                                            FILE* file) {
    enter_pure("fwrite");
    check_read(bytes, size * count);
    write_stream(stream_of(file), {bytes, size * count});
    return size == 0 ? 0 : count;
}

LOCKSTEP_EXPORT void lockstep_perror(const char* prefix) {
    enter_pure("perror");
    if (prefix != nullptr) put(stderr, read_text(prefix));
    put<char>(stderr, printed(": %s\n", std::strerror(errno)));
}

LOCKSTEP_EXPORT std::ptrdiff_t lockstep_write(int descriptor, const char* bytes, std::size_t size) {
    enter_pure("write");
    if (descriptor != 1 && descriptor != 2) unsupported("writing to a file");
    check_read(bytes, size);
    return put<char>(descriptor == 1 ? stdout : stderr, {bytes, size});
}

LOCKSTEP_EXPORT int lockstep_fileno(FILE* file) {
    enter_pure("fileno");
    return static_cast<int>(stream_of(file));
}

// With no buffers, these have nothing to do.
LOCKSTEP_EXPORT int lockstep_fflush() {
    return 0;
}
LOCKSTEP_ALIAS(setbuf, fflush);
LOCKSTEP_ALIAS(setvbuf, fflush);
LOCKSTEP_ALIAS(clearerr, fflush);
LOCKSTEP_ALIAS(ferror, fflush);
LOCKSTEP_ALIAS(isatty, fflush);

LOCKSTEP_EXPORT int lockstep_feof(FILE* file) {
    enter_stateful("feof");
    return stream_of(file) == Stream::input && keyboard->reads != 0;
}

LOCKSTEP_EXPORT int lockstep_getchar() {
    enter_pure("getchar");
    return read_nothing(stdin, EOF);
}

LOCKSTEP_EXPORT int lockstep_fgetc(FILE* file) {
    enter_pure("fgetc");
    return read_nothing(file, EOF);
}

LOCKSTEP_EXPORT wint_t lockstep_getwchar() {
    enter_pure("getwchar");
    return read_nothing(stdin, WEOF);
}

LOCKSTEP_EXPORT wint_t lockstep_fgetwc(FILE* file) {
    enter_pure("fgetwc");
    return read_nothing(file, WEOF);
}

LOCKSTEP_ALIAS(getc, fgetc);
LOCKSTEP_ALIAS(getwc, fgetwc);

LOCKSTEP_EXPORT int lockstep_ungetc(int character) {
    enter_pure("ungetc");
    if (character != EOF) unsupported("ungetc");
    return EOF;
}

LOCKSTEP_EXPORT wint_t lockstep_ungetwc(wint_t character) {
    enter_pure("ungetwc");
    if (character != WEOF) unsupported("ungetwc");
    return WEOF;
}

LOCKSTEP_EXPORT char* lockstep_fgets(char* /*line*/, int /*capacity*/, FILE* file) {
    enter_pure("fgets");
    return read_no_data<char*>(file, nullptr);
}

LOCKSTEP_EXPORT std::size_t lockstep_fread(void* /*bytes*/, std::size_t /*size*/,
                                           std::size_t /*count*/, FILE* file) {
    enter_pure("fread");
    return read_no_data(file, 0);
}

LOCKSTEP_EXPORT int lockstep_scanf() {
    enter_pure("scanf");
    return read_no_data(stdin, EOF);
}

LOCKSTEP_EXPORT int lockstep_fscanf(FILE* file) {
    enter_pure("fscanf");
    return read_no_data(file, EOF);
}

LOCKSTEP_ALIAS(scanf_s, scanf);
LOCKSTEP_ALIAS(__isoc99_scanf, scanf);
LOCKSTEP_ALIAS(__isoc23_scanf, scanf);
LOCKSTEP_ALIAS(__isoc99_fscanf, fscanf);
LOCKSTEP_ALIAS(__isoc23_fscanf, fscanf);

LOCKSTEP_EXPORT int lockstep__getch() {
    enter_pure("_getch");
    return read_nothing(stdin, '\r');
}

LOCKSTEP_ALIAS(_getche, _getch);

/// No key is waiting at first, so a loop that drains the keyboard ends; then one is, so a loop that
/// runs until a key is pressed ends too.
LOCKSTEP_EXPORT int lockstep__kbhit() {
    enter_stateful("_kbhit");
    if (!keyboard->polled) note_effect();
    return std::exchange(keyboard->polled, true);
}

LOCKSTEP_EXPORT int lockstep_system(const char* command) {
    enter_pure("system");
    const auto is = [command](const char* word) {
        return command != nullptr && compare_text(command, word, unbounded, Case::ignored) == 0;
    };
    if (is("pause")) return read_nothing(stdin, 0);
    if (!is("cls") && !is("clear")) unsupported("system");
    return 0;
}

}  // namespace lockstep::checker
