#include "benchmark/section.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "course/course.hpp"
#include "findings/report_json.hpp"
#include "platform/installation.hpp"
#include "platform/terminal.hpp"

namespace lockstep::benchmark {
namespace {

std::vector<Section>& registered() {
    static std::vector<Section> all;
    return all;
}

bool row(const std::string& what, const std::string& figures, double ratio,
         const std::string& target, bool met) {
    print(fmt::format("  {:<26} {:>7.2f}x  {:<13} {:<7} {}", what, ratio, target,
                      met ? "met" : "MISSED", figures));
    return met;
}

}  // namespace

std::vector<std::string> core_exercises() {
    return {"event-queue",   "permit-gate", "permit-handoff", "crew-shutdown",
            "address-mutex", "vista-pool",  "bounded-queue"};
}

std::vector<Exercise> graded_exercises(const std::vector<std::string>& ids) {
    const Course course = Course::bundled();
    std::vector<Exercise> graded;
    for (const std::string& id : ids.empty() ? course.exercise_ids() : ids) {
        if (Exercise exercise = course.exercise(id); exercise.is_graded())
            graded.push_back(std::move(exercise));
    }
    return graded;
}

Registration::Registration(Section section) {
    std::vector<Section>& all = registered();
    const auto later = std::find_if(
        all.begin(), all.end(), [&](const Section& other) { return other.name > section.name; });
    all.insert(later, std::move(section));
}

const std::vector<Section>& sections() {
    return registered();
}

ProcessRequest command(std::vector<std::string> arguments) {
    ProcessRequest request;
    request.arguments = std::move(arguments);
    return request;
}

ProcessRequest lockstep_command(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), installation().program.u8string());
    return command(std::move(arguments));
}

ProcessResult run_to_success(const ProcessRequest& request) {
    ProcessResult result = run_process(request);
    if (result.succeeded()) return result;
    throw Error(fmt::format("{} {}:\n{}{}", fmt::join(request.arguments, " "),
                            describe_ending(result), result.output, result.errors));
}

Report report_of(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--json", "--no-cache"});
    return report_from_json(run_to_success(lockstep_command(std::move(arguments))).output);
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

std::vector<Timing> time_side_by_side(
    int rounds, const std::vector<std::function<ProcessResult()>>& contenders) {
    std::vector<Timing> timings(contenders.size());
    std::vector<std::vector<double>> wall(contenders.size());
    std::vector<std::vector<double>> cpu(contenders.size());
    for (const auto& contender : contenders) contender();
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            const ProcessResult result = contenders[i]();
            wall[i].push_back(result.wall_seconds);
            cpu[i].push_back(result.cpu_seconds);
            timings[i].peak_memory_bytes =
                std::max(timings[i].peak_memory_bytes, result.peak_memory_bytes);
        }
    }
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        timings[i].seconds = median(wall[i]);
        timings[i].cpu_seconds = median(cpu[i]);
    }
    return timings;
}

void print(const std::string& line) {
    write_to(Stream::output, line + "\n");
}

bool row_at_most(const std::string& what, const std::string& figures, double ratio, double target) {
    return row(what, figures, ratio, fmt::format("at most {}", target), ratio <= target);
}

bool row_at_least(const std::string& what, const std::string& figures, double ratio,
                  double target) {
    return row(what, figures, ratio, fmt::format("at least {}", target), ratio >= target);
}

std::string seconds_text(double seconds) {
    return seconds < 0.1 ? fmt::format("{:.1f} ms", seconds * 1000)
                         : fmt::format("{:.2f} s", seconds);
}

std::string megabytes_text(std::uint64_t bytes) {
    return fmt::format("{:.0f} MB", static_cast<double>(bytes) / (1 << 20));
}

}  // namespace lockstep::benchmark
