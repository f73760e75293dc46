#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "benchmark/section.hpp"
#include "course/course.hpp"
#include "platform/files.hpp"

namespace lockstep::benchmark {
namespace {

constexpr int rounds = 3;
constexpr std::size_t million = 1'000'000;
constexpr double most_seconds = 10;
constexpr double most_bytes = 300e6;
constexpr double most_growth = 1.25;

struct Tree {
    fs::path folder;
    std::size_t lines = 0;
    std::size_t copies = 0;
};

/// Copies of the inventory exercise's server. It has a primitive every thirty lines, far more than
/// real code has, and every name in it is declared thousands of times over.
Tree write_tree(const fs::path& folder, std::size_t lines) {
    const fs::path server = Course::bundled().exercise("server-inventory").tree;
    Tree tree{folder};
    for (; tree.lines < lines; ++tree.copies) {
        for (const fs::path& file : list_folder(server)) {
            const std::string text = read_file(file);
            write_file(folder / std::to_string(tree.copies) / file.filename(), text);
            tree.lines += std::count(text.begin(), text.end(), '\n');
        }
    }
    return tree;
}

/// Throws unless every copy's one re-entered lock was found, so that speed is not bought by
/// skipping.
ProcessResult audit(const Tree& tree) {
    ProcessRequest request = lockstep_command({"audit", tree.folder.u8string(), "--json"});
    request.limits.output_bytes = std::size_t{256} << 20;
    ProcessResult result = run_to_success(request);
    std::size_t found = 0;
    for (const std::string_view line : split(result.output, '"'))
        found += starts_with(line, "taken again") ? 1 : 0;
    if (found != tree.copies)
        throw Error(fmt::format("the audit found {} of {} re-entered locks", found, tree.copies));
    return result;
}

bool run(const std::vector<std::string>& /*words*/) {
    const TemporaryFolder folder;
    const Tree quarter = write_tree(folder.path() / "quarter", million / 4);
    const Tree whole = write_tree(folder.path() / "whole", million);
    const std::vector<Timing> timings =
        time_side_by_side(rounds, {[&] { return audit(quarter); }, [&] { return audit(whole); }});
    const Timing& small = timings[0];
    const Timing& large = timings[1];

    bool met = row_at_most("a million lines, CPU", seconds_text(large.cpu_seconds) + " of 10 s",
                           large.cpu_seconds / most_seconds, 1);
    met &= row_at_most("a million lines, memory",
                       megabytes_text(large.peak_memory_bytes) + " of 300 MB",
                       static_cast<double>(large.peak_memory_bytes) / most_bytes, 1);
    met &= row_at_most(
        "CPU for each line",
        fmt::format("against a quarter as many, in {}", seconds_text(small.cpu_seconds)),
        large.cpu_seconds / small.cpu_seconds / 4, most_growth);
    return met;
}

const Registration registration({"audit", "the inventory of a million lines", run});

}  // namespace
}  // namespace lockstep::benchmark
