#include "examples/bench_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/escape.hpp"
#include "checking/submission.hpp"
#include "course/workspace.hpp"
#include "platform/terminal.hpp"
#include "text/console.hpp"
#include "text/table.hpp"

namespace lockstep {
namespace {

/// More would not fit in the output that is kept of a program.
constexpr int most_repetitions = 1000;
constexpr std::size_t shortest_bar = 8;
constexpr std::size_t longest_bar = 40;

/// A row this many times slower than the next would leave the others no bar to see.
constexpr double off_the_scale = 10;

/// To three significant figures.
std::string duration_text(double seconds) {
    double value = seconds * 1e9;
    const char* unit = "ns";
    for (const char* larger : {"µs", "ms", "s"}) {
        if (value < 999.5) break;
        value /= 1000;
        unit = larger;
    }
    return fmt::format("{:.{}f} {}", value, value < 9.995 ? 2 : (value < 99.95 ? 1 : 0), unit);
}

/// The median that fills the bar's whole length.
double full_scale(std::vector<double> medians) {
    std::sort(medians.begin(), medians.end());
    std::size_t last = std::min<std::size_t>(1, medians.size() - 1);
    while (last + 1 < medians.size() && medians[last + 1] < medians[last] * off_the_scale) ++last;
    return medians[last];
}

std::string bar(double median, double scale, std::size_t room) {
    const double share = scale > 0 ? std::min(median / scale, 1.0) : 0;
    const long cells = std::max(1L, std::lround(share * static_cast<double>(room - 1)));
    return repeated("■", static_cast<int>(cells)) + (median > scale ? "»" : "");
}

std::string render_group(const BenchGroup& group, std::size_t width, bool colour) {
    const std::vector<double> medians =
        mapped(group.rows, [](const BenchRow& row) { return summarise(row.seconds).median; });
    const double fastest = *std::min_element(medians.begin(), medians.end());

    Table table{{}, {false, true, true, true, true, false}};
    table.rows.emplace_back();
    for (const char* title : {"", "median", "spread", "p99", "ratio", ""}) {
        table.rows.back().push_back({{title, Ink::dim}});
    }
    for (const BenchRow& row : group.rows) {
        const Statistics time = summarise(row.seconds);
        const double ratio = fastest > 0 ? time.median / fastest : 1;
        table.rows.push_back({Line{{"  " + row.name}}, Line{{duration_text(time.median)}},
                              Line{{duration_text(time.upper_quartile - time.lower_quartile)}},
                              Line{{duration_text(time.p99)}},
                              Line{{fmt::format("{:.{}f}x", ratio, ratio < 100 ? 1 : 0)}}, Line{}});
    }
    std::vector<Line> lines = lay_out_list(table, unlimited_width);
    const std::size_t used = width_of(lines.front());
    for (std::size_t row = 0; row < medians.size() && width >= used + shortest_bar; ++row) {
        const std::size_t room = std::min(width - used, longest_bar);
        append(lines[row + 1], bar(medians[row], full_scale(medians), room), Ink::code);
    }
    return paint_text({Line{}, Line{{group.title, Ink::bold}}}, colour) + paint_text(lines, colour);
}

std::string render_bench_chart(const BenchRun& run, Look look) {
    std::string text =
        paint_paragraph(fmt::format("{}: {}, {}, {} repetitions", run.example,
                                    to_string(run.backend), run.compiler, run.repetitions),
                        Ink::bold, look);
    for (const BenchGroup& group : run.groups) text += render_group(group, look.width, look.colour);
    text +=
        "\n" + paint_paragraph(
                   "Each repetition times a batch, and gives the mean for one operation. Spread is "
                   "the range of the middle half of those, and p99 is a slow batch, not a slow "
                   "call. A bar that ends in » runs off the scale.",
                   Ink::dim, look);
    for (const std::string& caveat : run.caveats)
        text += "\n" + paint_paragraph(caveat, Ink::warning, look);
    return text;
}

Json bench_json(const BenchRun& run) {
    Json rows = Json::array();
    for (const BenchGroup& group : run.groups) {
        for (const BenchRow& row : group.rows) {
            const Statistics time = summarise(row.seconds);
            rows.push_back(
                Json::object({{"group", group.title},
                              {"name", row.name},
                              {"median_seconds", time.median},
                              {"spread_seconds", time.upper_quartile - time.lower_quartile},
                              {"p99_seconds", time.p99},
                              {"sample_seconds", row.seconds}}));
        }
    }
    Json report = Json::object({{"example", run.example},
                                {"backend", to_string(run.backend)},
                                {"compiler", run.compiler},
                                {"repetitions", run.repetitions},
                                {"caveats", run.caveats},
                                {"rows", rows}});
    if (!run.failure.empty()) report["failure"] = run.failure;
    return report;
}

fs::path find_mine(const Course& course, const Benchmark& benchmark,
                   const std::optional<fs::path>& submission) {
    if (benchmark.exercise.empty()) {
        throw Error("the benchmark of " + benchmark.example +
                    " has no row for an exercise of yours");
    }
    const Exercise exercise = course.exercise(benchmark.exercise);
    if (submission) return find_submission(*submission, exercise.file);
    if (const auto workspace = Workspace::here()) return workspace->file_of(exercise);
    throw Error("--mine takes " + exercise.file +
                " from a workspace; run it inside one, or give --submission PATH");
}

}  // namespace

bool bench_and_print(const Course& course, BenchRequest request, bool json) {
    auto& [example, mine, submission, options] = request;
    if (options.repetitions < 1 || options.repetitions > most_repetitions) {
        throw Error(fmt::format("--repetitions must be from 1 to {}", most_repetitions));
    }
    const Benchmark benchmark = find_benchmark(course, example);
    if (mine || submission) options.mine = find_mine(course, benchmark, submission);
    options.progress = tell_progress;
    const BenchRun run = run_benchmark(course, benchmark, options);
    if (json) {
        print_json(bench_json(run));
    } else if (run.failure.empty()) {
        write_to(Stream::output, render_bench_chart(run, terminal_look()));
    } else {
        write_to(Stream::output,
                 terminal_safe(fmt::format(
                     "With your file in it, {}\nGet `lockstep check {}` to pass first.\n",
                     run.failure, benchmark.exercise)));
    }
    return run.failure.empty();
}

}  // namespace lockstep
