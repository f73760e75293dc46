#include "platform/process.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/process_common.hpp"
#include "platform/system.hpp"

namespace lockstep {

std::optional<fs::path> find_program(const std::string& name) {
    if (name.empty()) return std::nullopt;
    const fs::path path = fs::u8path(name);
    if (path.has_parent_path()) return detail::as_program(fs::absolute(path));
    const std::string folders = environment_variable("PATH").value_or("");
    for (const std::string_view folder : split(folders, path_list_separator)) {
        // A relative entry could pick up a program from a student's folder.
        const fs::path candidate = fs::u8path(folder) / path;
        if (!candidate.is_absolute()) continue;
        if (auto program = detail::as_program(candidate)) return program;
    }
    return std::nullopt;
}

std::string describe_ending(const ProcessResult& result) {
    switch (result.ending) {
        case Ending::exited:
            return "exited with status " + std::to_string(result.exit_code);
        case Ending::signalled:
            if (result.signal == 0) return "crashed";
            return "was ended by signal " + std::to_string(result.signal);
        case Ending::wall_limit:
            return "ran out of time";
        case Ending::cpu_limit:
            return "ran out of processor time";
        case Ending::memory_limit:
            return "used too much memory";
        case Ending::process_limit:
            return "started too many processes";
        case Ending::file_limit:
            return "wrote too large a file";
        case Ending::output_limit:
            return "printed too much";
        case Ending::cancelled:
            break;
    }
    return "was cancelled";
}

namespace detail {

fs::path resolve_program(const ProcessRequest& request) {
    const std::string& name = request.arguments.at(0);
    const std::optional<fs::path> program = find_program(name);
    if (!program) throw Error("cannot run " + name + ": no such program");
    std::error_code ignored;
    if (!request.directory.empty() && !fs::is_directory(request.directory, ignored)) {
        throw Error("cannot run " + name + ": no folder " + request.directory.u8string());
    }
    return *program;
}

bool keep_output(std::string& kept, std::string_view bytes, const Limits& limits) {
    const std::size_t room =
        limits.output_bytes == 0 ? bytes.size() : limits.output_bytes - kept.size();
    kept.append(bytes.substr(0, room));
    return bytes.size() <= room;
}

double seconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::optional<Ending> reason_to_stop(const ProcessRequest& request, double seconds,
                                     bool truncated) {
    const Limits& limits = request.limits;
    if (request.cancel != nullptr && request.cancel->load()) return Ending::cancelled;
    if (truncated && limits.stop_at_output_limit) return Ending::output_limit;
    if (limits.wall_seconds > 0 && seconds > limits.wall_seconds) return Ending::wall_limit;
    return std::nullopt;
}

void settle_ending(ProcessResult& result, std::optional<Ending> stopped, const Limits& limits) {
    if (result.truncated && limits.stop_at_output_limit) result.ending = Ending::output_limit;
    if (stopped) result.ending = *stopped;
    if (result.ending != Ending::exited && result.exit_code == 0) result.exit_code = 1;
}

}  // namespace detail
}  // namespace lockstep
