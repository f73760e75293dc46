#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>

#include "platform/descriptor_posix.hpp"
#include "platform/process_common.hpp"
#include "platform/process_tree_posix.hpp"

namespace lockstep {
namespace {

using detail::Descriptor;
using detail::throw_errno;

constexpr int tick_milliseconds = 20;
constexpr double seconds_between_samples = 0.2;

struct Pipe {
    Descriptor reader;
    Descriptor writer;
};

Pipe make_pipe() {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) throw_errno("cannot make a pipe");
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// A file in memory: unlike a pipe, it neither fills up nor raises SIGPIPE.
Descriptor make_input(std::string_view input) {
    Descriptor file(memfd_create("input", MFD_CLOEXEC));
    if (!file.is_open() || !file.write_all(input) || lseek(file.get(), 0, SEEK_SET) != 0) {
        throw_errno("cannot store a program's input");
    }
    return file;
}

std::vector<std::string> environment_for(const ProcessRequest& request) {
    std::vector<std::string> entries;
    for (char** entry = environ; request.inherit_environment && *entry != nullptr; ++entry) {
        const std::string text = *entry;
        if (request.environment.count(text.substr(0, text.find('='))) == 0) entries.push_back(text);
    }
    for (const auto& [name, value] : request.environment) {
        entries.push_back(std::string(name).append("=").append(value));
    }
    return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::transform(texts.begin(), texts.end(), pointers.begin(),
                   [](std::string& text) { return text.data(); });
    return pointers;
}

void lower_limit(decltype(RLIMIT_CPU) resource, rlim_t soft, rlim_t hard) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit = {std::min(soft, limit.rlim_cur), std::min(hard, limit.rlim_max)};
    setrlimit(resource, &limit);
}

/// Runs between fork and exec, so it must not allocate.
void prepare_child(const ProcessRequest& request, const std::array<int, 3>& streams) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    for (const int number : {SIGINT, SIGQUIT, SIGPIPE, SIGXFSZ}) std::signal(number, SIG_DFL);
    if (!request.inherit_terminal) {
        setsid();
        lower_limit(RLIMIT_CORE, 0, 0);
    }
    for (int number = 0; number < 3; ++number) {
        if (streams[number] == number) fcntl(number, F_SETFD, 0);
        if (streams[number] >= 0) dup2(streams[number], number);
    }
    const Limits& limits = request.limits;
    const auto cpu = static_cast<rlim_t>(std::ceil(limits.cpu_seconds));
    if (cpu > 0) lower_limit(RLIMIT_CPU, cpu, cpu + 1);
    if (const rlim_t bytes = limits.address_space_bytes) lower_limit(RLIMIT_AS, bytes, bytes);
    if (const rlim_t bytes = limits.file_bytes) lower_limit(RLIMIT_FSIZE, bytes, bytes);
}

/// Leaves Ctrl-C to a program that has the terminal, as system(3) does.
class InterruptsIgnored {
public:
    InterruptsIgnored() {
        struct sigaction ignore {};
        ignore.sa_handler = SIG_IGN;
        sigaction(SIGINT, &ignore, &previous_);
    }
    InterruptsIgnored(const InterruptsIgnored&) = delete;
    InterruptsIgnored& operator=(const InterruptsIgnored&) = delete;
    ~InterruptsIgnored() { sigaction(SIGINT, &previous_, nullptr); }

private:
    struct sigaction previous_ {};
};

double to_seconds(timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

class Child {
public:
    explicit Child(const ProcessRequest& request) : request_(request) {}
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (id_ > 0) reap();
    }

    ProcessResult run() {
        start();
        const std::optional<Ending> stopped = supervise();
        if (stopped) kill_descendants();
        reap();
        // A daemon may still hold the pipes, so take what is there rather than wait for their end.
        for (int round = 0; round < 64 && read_output(0); ++round) {
        }
        result_.wall_seconds = detail::seconds_since(started_);
        detail::settle_ending(result_, stopped, request_.limits);
        return std::move(result_);
    }

private:
    void start() {
        const std::filesystem::path program = detail::resolve_program(request_);
        std::vector<std::string> arguments = request_.arguments;
        std::vector<std::string> environment = environment_for(request_);
        const std::vector<char*> argv = pointers_to(arguments);
        const std::vector<char*> envp = pointers_to(environment);

        const bool captured = !request_.inherit_terminal;
        const Descriptor input =
            captured || !request_.input.empty() ? make_input(request_.input) : Descriptor();
        Pipe output = captured ? make_pipe() : Pipe();
        Pipe errors = captured && !request_.merge_errors ? make_pipe() : Pipe();
        const std::array<int, 3> streams = {input.get(), output.writer.get(),
                                            (request_.merge_errors ? output : errors).writer.get()};
        Pipe failure = make_pipe();

        id_ = fork();
        if (id_ < 0) throw_errno("cannot run " + arguments[0]);
        if (id_ == 0) {
            prepare_child(request_, streams);
            if (request_.directory.empty() || chdir(request_.directory.c_str()) == 0) {
                execve(program.c_str(), argv.data(), envp.data());
            }
            const int reason = errno;
            failure.writer.write_all({reinterpret_cast<const char*>(&reason), sizeof reason});
            _exit(127);
        }
        failure.writer = Descriptor();
        int reason = 0;
        while (read(failure.reader.get(), &reason, sizeof reason) < 0 && errno == EINTR) {
        }
        if (reason != 0) throw_errno("cannot run " + arguments[0], reason);
        readers_ = {std::move(output.reader), std::move(errors.reader)};
        exit_notice_ = Descriptor(static_cast<int>(syscall(SYS_pidfd_open, id_, 0)));
    }

    /// Returns once the program has exited, or with the reason to stop it.
    std::optional<Ending> supervise() {
        double sampled_at = 0;
        while (!has_exited()) {
            const bool blind = !exit_notice_.is_open() && !readers_[0].is_open();
            read_output(blind ? 1 : tick_milliseconds);
            const double now = detail::seconds_since(started_);
            if (auto reason = detail::reason_to_stop(request_, now, result_.truncated))
                return reason;
            if (now - sampled_at < seconds_between_samples) continue;
            sampled_at = now;
            if (auto reason = tree_over_limit()) return reason;
        }
        return std::nullopt;
    }

    /// Leaves the child unreaped, so that its id cannot go to another process before the kill.
    bool has_exited() const {
        siginfo_t info{};
        if (waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return errno != EINTR;
        return info.si_pid != 0;
    }

    std::optional<Ending> tree_over_limit() const {
        const Limits& limits = request_.limits;
        if (limits.memory_bytes == 0 && limits.processes == 0) return std::nullopt;
        const detail::ProcessTree tree = detail::sample_tree(id_);
        if (limits.processes > 0 && static_cast<int>(tree.members.size()) > limits.processes) {
            return Ending::process_limit;
        }
        if (limits.memory_bytes > 0 && tree.resident_bytes > limits.memory_bytes) {
            return Ending::memory_limit;
        }
        return std::nullopt;
    }

    /// Says whether anything was read.
    bool read_output(int timeout_milliseconds) {
        pollfd watched[] = {{readers_[0].get(), POLLIN, 0},
                            {readers_[1].get(), POLLIN, 0},
                            {exit_notice_.get(), POLLIN, 0}};
        if (poll(watched, std::size(watched), timeout_milliseconds) < 0) return errno == EINTR;
        bool progress = false;
        for (std::size_t stream = 0; stream < readers_.size(); ++stream) {
            if (watched[stream].revents == 0) continue;
            char buffer[1 << 16];
            const ssize_t size = read(watched[stream].fd, buffer, sizeof buffer);
            if (size == 0) readers_[stream] = Descriptor();
            if (size <= 0) continue;
            progress = true;
            result_.truncated |=
                !detail::keep_output(stream == 0 ? result_.output : result_.errors,
                                     {buffer, static_cast<std::size_t>(size)}, request_.limits);
        }
        return progress;
    }

    /// Also finds those that have left the group.
    void kill_descendants() const {
        for (const pid_t member : detail::sample_tree(id_).members) kill(member, SIGKILL);
    }

    void reap() {
        kill(request_.inherit_terminal ? id_ : -id_, SIGKILL);
        int status = 0;
        rusage usage{};
        while (wait4(id_, &status, 0, &usage) < 0 && errno == EINTR) {
        }
        if (!request_.inherit_terminal) detail::reap_orphans(id_);
        id_ = 0;
        result_.cpu_seconds = to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime);
        result_.peak_memory_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
        result_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        result_.exit_code = result_.signal != 0 ? 128 + result_.signal : WEXITSTATUS(status);
        if (result_.signal != 0) result_.ending = ending_by_signal();
    }

    Ending ending_by_signal() const {
        const double allowed = request_.limits.cpu_seconds;
        const bool overran = allowed > 0 && result_.cpu_seconds >= allowed;
        if (result_.signal == SIGXCPU || (result_.signal == SIGKILL && overran)) {
            return Ending::cpu_limit;
        }
        return result_.signal == SIGXFSZ ? Ending::file_limit : Ending::signalled;
    }

    const ProcessRequest& request_;
    const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    pid_t id_ = 0;
    std::array<Descriptor, 2> readers_;
    Descriptor exit_notice_;  // Closed on kernels before 5.3, where the tick notices the exit.
    ProcessResult result_;
};

}  // namespace

ProcessResult run_process(const ProcessRequest& request) {
    std::optional<InterruptsIgnored> ignored;
    if (request.inherit_terminal) ignored.emplace();
    return Child(request).run();
}

std::optional<std::filesystem::path> detail::as_program(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0)
        return path;
    return std::nullopt;
}

}  // namespace lockstep
