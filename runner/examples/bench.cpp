#include "examples/bench.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "examples/sources.hpp"
#include "platform/files.hpp"

namespace lockstep {
namespace {

constexpr double seconds_in_a_nanosecond = 1e-9;
constexpr double seconds_to_warm_up = 30;
constexpr double seconds_for_a_repetition = 0.6;

fs::path bench_folder(const Course& course) {
    return course.root() / "code" / "bench";
}

template <typename Item>
Item& find_or_add(std::vector<Item>& items, std::string Item::*key, std::string_view name) {
    if (Item* found = find_by(items, key, name)) return *found;
    items.emplace_back().*key = name;
    return items.back();
}

/// The learner's file stays C and is compiled apart, against the exercise's own headers.
ExampleProgram build_with_mine(const Benchmark& benchmark, const Exercise& exercise,
                               const fs::path& mine, const BenchOptions& options) {
    const TemporaryFolder folder;
    const fs::path source = folder.path() / benchmark.source.filename();
    const fs::path linked = folder.path() / fs::u8path(exercise.file);
    for (const ExampleFile& file : read_example_files(benchmark.source)) {
        const fs::path copy = folder.path() / file.path.filename();
        write_file(copy, (copy == source ? "#define WITH_MINE\n" : "") + file.text);
    }
    for (const std::string& header : exercise.headers) {
        write_file(folder.path() / fs::u8path(header),
                   read_file(exercise.folder / fs::u8path(header)));
    }
    write_file(linked, read_file(mine));
    return build_example(source, Role::win32, options.toolchain, options.progress, linked);
}

std::vector<std::string> caveats_for(const ExampleProgram& program, const Benchmark& benchmark) {
    std::vector<std::string> caveats;
    if (program.backend == Backend::wine) {
        caveats.emplace_back(
            "These are Wine's costs, not Windows's. Under Wine each call on a kernel object is a "
            "round trip to another process, tens of microseconds, and an SRW lock is slower than a "
            "critical section. Run this on Windows before you choose between them.");
    }
    if (benchmark.is_win32 && contains(program.compiler, "MinGW") &&
        contains(read_text_file(benchmark.source), "std::mutex")) {
        caveats.emplace_back("MinGW's std::mutex comes from winpthreads; MSVC's is an SRW lock.");
    }

    return caveats;
}

/// The rest of each line that begins with `tag`.
std::vector<std::string> tagged(std::string_view output, std::string_view tag) {
    std::vector<std::string> found;
    for (const std::string_view line : split_lines(output)) {
        if (starts_with(line, tag)) found.emplace_back(line.substr(tag.size()));
    }
    return found;
}

std::string describe_failure(const ProcessResult& result) {
    const std::vector<std::string> wrong = tagged(result.output, "wrong\t");
    if (!wrong.empty()) return "found that " + wrong.front();
    return result.succeeded() ? "ended without any figures" : describe_ending(result);
}

}  // namespace

std::vector<std::string> benchmark_ids(const Course& course) {
    std::vector<std::string> ids;
    for (const fs::path& file : list_folder(bench_folder(course))) {
        if (file.extension() == ".cpp")
            ids.push_back(replace_all(file.stem().u8string(), "_", "-"));
    }
    return ids;
}

Benchmark find_benchmark(const Course& course, const std::string& example) {
    const std::vector<std::string> ids = benchmark_ids(course);
    if (!is_one_of(example, ids)) {
        throw Error(fmt::format("there is no benchmark for \"{}\"; {}", example,
                                ids.empty() ? "this course has none"
                                            : fmt::format("choose from {}", fmt::join(ids, ", "))));
    }
    Benchmark benchmark;
    benchmark.example = example;
    benchmark.source = bench_folder(course) / fs::u8path(replace_all(example, "-", "_") + ".cpp");
    constexpr std::string_view marker = "// mine:";
    for (const ExampleFile& file : read_example_files(benchmark.source)) {
        for (const std::string_view line : split_lines(file.text)) {
            benchmark.is_win32 |= trim(line) == "#include <windows.h>";
            if (starts_with(line, marker)) benchmark.exercise = trim(line.substr(marker.size()));
        }
    }
    return benchmark;
}

Statistics summarise(std::vector<double> samples) {
    std::sort(samples.begin(), samples.end());
    const auto percentile = [&](std::size_t percent) {
        return samples.at((samples.size() * percent + 99) / 100 - 1);
    };
    return {percentile(50), percentile(25), percentile(75), percentile(99)};
}

std::vector<BenchGroup> read_samples(std::string_view output) {
    std::vector<BenchGroup> groups;
    for (const std::string_view line : split_lines(output)) {
        const std::vector<std::string_view> fields = split(line, '\t');
        if (fields.size() != 4 || fields[0] != "sample") continue;
        BenchGroup& group = find_or_add(groups, &BenchGroup::title, fields[1]);
        const double nanoseconds = std::strtod(std::string(fields[3]).c_str(), nullptr);
        find_or_add(group.rows, &BenchRow::name, fields[2])
            .seconds.push_back(nanoseconds * seconds_in_a_nanosecond);
    }
    return groups;
}

BenchRun run_benchmark(const Course& course, const Benchmark& benchmark,
                       const BenchOptions& options) {
    BenchRun run;
    run.example = benchmark.example;
    run.repetitions = options.repetitions;
    const Role role = benchmark.is_win32 ? Role::win32 : Role::twin;
    run.backend = backend_of(role);
    try {
        const ExampleProgram program =
            options.mine
                ? build_with_mine(benchmark, course.exercise(benchmark.exercise), *options.mine,
                                  options)
                : build_example(benchmark.source, role, options.toolchain, options.progress);
        run.compiler = program.compiler;
        run.caveats = caveats_for(program, benchmark);
        if (options.progress) options.progress("Timing " + benchmark.example);
        const ProcessResult result = run_example_program(
            program, {std::to_string(options.repetitions)},
            options.wall_seconds.value_or(seconds_to_warm_up +
                                          seconds_for_a_repetition * options.repetitions),
            options.progress);
        if (result.succeeded()) run.groups = read_samples(result.output);
        append(run.caveats, tagged(result.output, "caveat\t"));
        if (run.groups.empty()) run.failure = "the benchmark " + describe_failure(result);
    } catch (const ExampleCompileError& error) {
        run.failure = std::string("the benchmark did not compile:\n") + error.what();
    }
    if (!run.failure.empty() && !options.mine) throw Error(run.failure);
    return run;
}

}  // namespace lockstep
