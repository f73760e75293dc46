#include <fmt/format.h>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "benchmark/section.hpp"
#include "platform/files.hpp"
#include "toolchain/compiler.hpp"

namespace lockstep::benchmark {
namespace {

constexpr int rounds = 5;
constexpr double core_c_target = 1;
constexpr double any_target = 5;
constexpr double most_seconds = 3;
constexpr std::uint64_t most_memory_bytes = std::uint64_t{300} << 20;

/// MinGW on the submission, or on the adapter that uses it.
ProcessRequest baseline_for(const Exercise& exercise, const fs::path& file) {
    const bool is_c = language_of(file) == Language::c;
    const std::optional<Compiler> compiler = find_mingw(language_of(file));
    if (!compiler) throw Error("the baseline needs MinGW-w64; ./bootstrap installs it");
    fs::path source = file;
    if (!exercise.adapter.empty()) {
        source = file.parent_path() / exercise.adapter;
        fs::copy_file(exercise.folder / exercise.adapter, source);
    }
    ProcessRequest request =
        command({compiler->program.u8string(), is_c ? "-std=gnu11" : "-std=c++17", "-O2", "-c",
                 "-I" + exercise.folder.u8string(), source.u8string()});
    request.directory = file.parent_path();
    return request;
}

bool measure(const Exercise& exercise) {
    const TemporaryFolder folder;
    const fs::path file = folder.path() / exercise.file;
    const std::string solution = read_file(exercise.solution());
    int edits = 0;
    const auto check_edited = [&] {
        // The folder's name is random, so no earlier run has left this text in the cache.
        write_file(file, fmt::format("{}// {} {}\n", solution, folder.path().u8string(), ++edits));
        return run_to_success(
            lockstep_command({"check", exercise.id, "--submission", file.u8string()}));
    };
    const ProcessRequest baseline = baseline_for(exercise, file);
    const std::vector<Timing> timings =
        time_side_by_side(rounds, {check_edited, [&] { return run_to_success(baseline); }});

    const bool is_core_c =
        language_of(file) == Language::c && is_one_of(exercise.id, core_exercises());
    const Timing& check = timings[0];
    const bool within_caps =
        !is_core_c || (check.seconds < most_seconds && check.peak_memory_bytes < most_memory_bytes);
    const std::string figures =
        fmt::format("{} ({} of CPU) against {} ({}); {}{}", seconds_text(check.seconds),
                    seconds_text(check.cpu_seconds), seconds_text(timings[1].seconds),
                    seconds_text(timings[1].cpu_seconds), megabytes_text(check.peak_memory_bytes),
                    within_caps ? "" : "; MISSED 3 s or 300 MB");
    return row_at_most(exercise.id, figures, check.seconds / timings[1].seconds,
                       is_core_c ? core_c_target : any_target) &&
           within_caps;
}

bool run(const std::vector<std::string>& words) {
    bool met = true;
    for (const Exercise& exercise : graded_exercises(words)) met &= measure(exercise);
    return met;
}

const Registration registration({"check", "a solution just edited, against compiling it at -O2",
                                 run});

}  // namespace
}  // namespace lockstep::benchmark
