#include <algorithm>
#include <array>
#include <cwchar>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/handle_windows.hpp"
#include "platform/job_windows.hpp"
#include "platform/process_common.hpp"

namespace lockstep {
namespace {

using detail::Handle;
using detail::throw_last_error;
using detail::widen;

constexpr DWORD tick_milliseconds = 10;
constexpr double seconds_between_samples = 0.2;
constexpr DWORD pipe_bytes = 1 << 20;

struct Pipe {
    Handle reader;
    Handle writer;
};

Pipe make_pipe() {
    HANDLE reader = nullptr;
    HANDLE writer = nullptr;
    if (!CreatePipe(&reader, &writer, nullptr, pipe_bytes)) throw_last_error("cannot make a pipe");
    return {Handle(reader), Handle(writer)};
}

Handle open_for_reading(const fs::path& path) {
    Handle file(CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                            OPEN_EXISTING, 0, nullptr));
    if (!file.is_open()) throw_last_error("cannot open a program's input");
    return file;
}

Handle inheritable_copy(HANDLE original) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), original, GetCurrentProcess(), &copy, 0, TRUE,
                    DUPLICATE_SAME_ACCESS);
    return Handle(copy);
}

std::wstring command_line(const fs::path& program, const std::vector<std::string>& arguments) {
    std::string line = windows_quote(program.u8string());
    for (std::size_t i = 1; i < arguments.size(); ++i) line += " " + windows_quote(arguments[i]);
    return widen(line);
}

/// Windows wants the variables sorted, and takes names that differ only in case for one.
std::wstring environment_block(const ProcessRequest& request) {
    const auto before = [](const std::wstring& left, const std::wstring& right) {
        return CompareStringOrdinal(left.c_str(), -1, right.c_str(), -1, TRUE) == CSTR_LESS_THAN;
    };
    std::map<std::wstring, std::wstring, decltype(before)> variables(before);
    wchar_t* inherited = GetEnvironmentStringsW();
    for (const wchar_t* entry = inherited; *entry != 0; entry += std::wcslen(entry) + 1) {
        const wchar_t* equals = std::wcschr(entry + 1, L'=');
        if (equals == nullptr) continue;
        const std::wstring name(entry, equals);
        // Parts of Windows itself do not load without SystemRoot.
        if (request.inherit_environment || _wcsicmp(name.c_str(), L"SystemRoot") == 0)
            variables[name] = equals + 1;
    }
    FreeEnvironmentStringsW(inherited);
    for (const auto& [name, value] : request.environment) variables[widen(name)] = widen(value);

    std::wstring block;
    for (const auto& [name, value] : variables)
        block.append(name).append(L"=").append(value) += L'\0';
    return block + L'\0';
}

/// Gives a child three handles and no others, so that it cannot keep open the pipes of a child that
/// another thread is starting.
class Startup {
public:
    explicit Startup(const std::array<Handle, 3>& streams) {
        SIZE_T size = 0;
        InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
        storage_.resize(size);
        info_.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage_.data());
        if (!InitializeProcThreadAttributeList(info_.lpAttributeList, 1, 0, &size))
            throw_last_error("cannot prepare a process");
        for (const Handle& stream : streams) {
            if (stream.is_open()) handles_.push_back(stream.get());
        }
        UpdateProcThreadAttribute(info_.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  handles_.data(), handles_.size() * sizeof(HANDLE), nullptr,
                                  nullptr);
        info_.StartupInfo.cb = sizeof info_;
        info_.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
        info_.StartupInfo.hStdInput = streams[0].get();
        info_.StartupInfo.hStdOutput = streams[1].get();
        info_.StartupInfo.hStdError = streams[2].get();
    }
    Startup(const Startup&) = delete;
    Startup& operator=(const Startup&) = delete;
    ~Startup() { DeleteProcThreadAttributeList(info_.lpAttributeList); }

    STARTUPINFOW* get() { return &info_.StartupInfo; }

private:
    std::vector<char> storage_;
    std::vector<HANDLE> handles_;
    STARTUPINFOEXW info_{};
};

/// Leaves Ctrl-C to a program that has the terminal. Unlike the ignore flag, a handler is not
/// inherited.
class InterruptsIgnored {
public:
    InterruptsIgnored() { SetConsoleCtrlHandler(swallow, TRUE); }
    InterruptsIgnored(const InterruptsIgnored&) = delete;
    InterruptsIgnored& operator=(const InterruptsIgnored&) = delete;
    ~InterruptsIgnored() { SetConsoleCtrlHandler(swallow, FALSE); }

private:
    static BOOL WINAPI swallow(DWORD event) { return event == CTRL_C_EVENT; }
};

/// Whether an exit code is an NTSTATUS warning or error, as an unhandled exception leaves.
bool is_exception_status(DWORD code) {
    return (code & 0xBFFF0000) == 0x80000000;
}

class Child {
public:
    explicit Child(const ProcessRequest& request) : request_(request), job_(request.limits) {}

    ProcessResult run() {
        start();
        const std::optional<Ending> stopped = supervise();
        result_.peak_memory_bytes = detail::peak_memory_of(process_.get());
        job_.end();
        WaitForSingleObject(process_.get(), INFINITE);
        for (int round = 0; round < 64 && read_output(); ++round) {
        }
        result_.wall_seconds = detail::seconds_since(started_);
        result_.cpu_seconds = std::max(job_.cpu_seconds(), detail::cpu_seconds_of(process_.get()));
        DWORD code = 1;
        GetExitCodeProcess(process_.get(), &code);
        result_.exit_code = static_cast<int>(code);
        if (is_exception_status(code)) result_.ending = Ending::signalled;
        detail::settle_ending(result_, stopped, request_.limits);
        return std::move(result_);
    }

private:
    void start() {
        const fs::path program = detail::resolve_program(request_);
        std::wstring line = command_line(program, request_.arguments);
        std::wstring environment = environment_block(request_);
        const std::array<Handle, 3> streams = make_streams();
        Startup startup(streams);
        // Suspended, so that it starts nothing before it is in the job.
        const DWORD flags =
            CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
        PROCESS_INFORMATION created{};
        const wchar_t* folder = request_.directory.empty() ? nullptr : request_.directory.c_str();
        for (int attempt = 1;
             !CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, flags,
                             environment.data(), folder, startup.get(), &created);
             ++attempt) {
            // Wine now and then fails this way, before any of the program has run.
            const DWORD reason = GetLastError();
            if (reason != ERROR_INTERNAL_ERROR || attempt == 3)
                throw_last_error("cannot run " + request_.arguments[0], reason);
        }
        process_ = Handle(created.hProcess);
        const Handle thread(created.hThread);
        if (!job_.adopt(process_.get())) {
            const DWORD reason = GetLastError();
            TerminateProcess(process_.get(), 1);
            throw_last_error("cannot supervise " + request_.arguments[0], reason);
        }
        ResumeThread(thread.get());
    }

    std::array<Handle, 3> make_streams() {
        Handle input;
        if (!request_.input.empty()) {  // A file, since a pipe could fill up.
            const fs::path file = input_folder_.emplace().path() / "input";
            write_file(file, request_.input);
            input = open_for_reading(file);
        }
        if (request_.inherit_terminal) {
            return {
                inheritable_copy(input.is_open() ? input.get() : GetStdHandle(STD_INPUT_HANDLE)),
                inheritable_copy(GetStdHandle(STD_OUTPUT_HANDLE)),
                inheritable_copy(GetStdHandle(STD_ERROR_HANDLE))};
        }
        if (!input.is_open()) input = open_for_reading("NUL");
        Pipe output = make_pipe();
        Pipe errors = request_.merge_errors ? Pipe() : make_pipe();
        readers_ = {std::move(output.reader), std::move(errors.reader)};
        return {inheritable_copy(input.get()), inheritable_copy(output.writer.get()),
                inheritable_copy((request_.merge_errors ? output : errors).writer.get())};
    }

    /// Returns once the program has exited, or with the reason to stop it.
    std::optional<Ending> supervise() {
        double sampled_at = 0;
        while (WaitForSingleObject(process_.get(), read_output() ? 0 : tick_milliseconds) ==
               WAIT_TIMEOUT) {
            const double now = detail::seconds_since(started_);
            if (auto reason = detail::reason_to_stop(request_, now, result_.truncated))
                return reason;
            if (now - sampled_at < seconds_between_samples) continue;
            sampled_at = now;
            if (auto reason = job_.over_limit()) return reason;
        }
        return std::nullopt;
    }

    /// Takes what is waiting, without blocking, and says whether there was any.
    bool read_output() {
        bool progress = false;
        for (std::size_t stream = 0; stream < readers_.size(); ++stream) {
            HANDLE pipe = readers_[stream].get();
            DWORD size = 0;
            if (pipe == nullptr || !PeekNamedPipe(pipe, nullptr, 0, nullptr, &size, nullptr) ||
                size == 0)
                continue;
            std::string bytes(size, '\0');
            if (!ReadFile(pipe, bytes.data(), size, &size, nullptr)) continue;
            progress = true;
            result_.truncated |= !detail::keep_output(stream == 0 ? result_.output : result_.errors,
                                                      {bytes.data(), size}, request_.limits);
        }
        return progress;
    }

    const ProcessRequest& request_;
    const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    std::optional<TemporaryFolder> input_folder_;
    detail::Job job_;
    Handle process_;
    std::array<Handle, 2> readers_;
    ProcessResult result_;
};

}  // namespace

ProcessResult run_process(const ProcessRequest& request) {
    std::optional<InterruptsIgnored> ignored;
    if (request.inherit_terminal) ignored.emplace();
    return Child(request).run();
}

// Never a batch file: cmd would read its arguments by rules of its own.
std::optional<fs::path> detail::as_program(const fs::path& path) {
    fs::path program = path;
    const std::string extension = to_lower(path.extension().u8string());
    if (extension != ".exe" && extension != ".com") program += ".exe";
    if (!is_file(program)) return std::nullopt;
    return program.make_preferred();
}

}  // namespace lockstep
