#include "guest/machine_failure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace lockstep {
namespace {

/// As the tools say them under LC_ALL=C.
constexpr std::array complaints = {"No space left on device",
                                   "Disk quota exceeded",
                                   "Read-only file system",
                                   "Input/output error",
                                   "Stale file handle",
                                   "Too many open files",
                                   "Resource temporarily unavailable",
                                   "Killed signal terminated",
                                   "Terminated signal terminated",
                                   "Interrupt signal terminated",
                                   "Hangup signal terminated",
                                   "terminated with signal",
                                   "error while loading shared libraries"};

/// The compiler quotes #error, so a program could otherwise choose to go unmarked.
bool quotes(const StagedProgram& program, const char* words) {
    return std::any_of(program.files.begin(), program.files.end(),
                       [&](const StagedFile& file) { return contains(file.original, words); });
}

[[noreturn]] void blame_machine(std::string_view evidence) {
    throw Error(
        fmt::format("this machine could not build the code, so there is no verdict: {}", evidence));
}

}  // namespace

bool was_killed(const ProcessResult& result) {
    if (result.ending != Ending::exited && result.ending != Ending::signalled) return false;
    // Hang-up, interrupt, kill and terminate. A sandbox reports its child's signal as a shell does.
    constexpr std::array statuses = {128 + 1, 128 + 2, 128 + 9, 128 + 15};
    return std::count(statuses.begin(), statuses.end(), result.exit_code) != 0;
}

void require_sound_machine(const ProcessResult& result, const StagedProgram& program) {
    if (result.succeeded()) return;
    if (was_killed(result) || result.ending == Ending::wall_limit) {
        blame_machine("a tool " + describe_ending(result));
    }
    for (const std::string_view line : split_lines(result.errors)) {
        // A linker that reaches the cap on time or on a file's size is the program's doing.
        if (contains(line, "limit exceeded")) continue;
        for (const char* complaint : complaints) {
            if (contains(line, complaint) && !quotes(program, complaint)) blame_machine(line);
        }
    }
}

}  // namespace lockstep
