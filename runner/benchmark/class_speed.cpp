#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <future>
#include <numeric>
#include <optional>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "benchmark/made_up_class.hpp"
#include "benchmark/section.hpp"
#include "course/course.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"

namespace lockstep::benchmark {
namespace {

constexpr int usual_size = 300;
constexpr double seconds_a_student = 0.6;  // three minutes for the usual class
constexpr double runner_bytes = 200e6;

int size_from(const std::vector<std::string>& words) {
    const auto number = std::find_if(words.begin(), words.end(), is_digits);
    return number == words.end() ? usual_size : std::max(std::stoi(*number), 1);
}

/// The most that one process has held so far; 0 once it has gone.
std::uint64_t high_water_bytes(const fs::path& pid_file) {
    std::string pid;
    std::ifstream(pid_file) >> pid;
    std::ifstream status("/proc/" + pid + "/status");
    for (std::string line; std::getline(status, line);) {
        if (starts_with(line, "VmHWM:")) {
            return std::stoull(line.substr(line.find(':') + 1)) * 1024;
        }
    }
    return 0;
}

/// A new class, graded in the sandbox from an empty cache.
class GradedClass {
public:
    GradedClass(int size, int jobs) : students_(write_class(scratch_.path() / "class", size)) {
        ProcessRequest request = in_scratch(
            {"grade", "event-queue", "class", "--out", "out", "--jobs", std::to_string(jobs)});
        // A result's peak would be that of a compiler or a host, so the runner's own is sampled.
        request.arguments.insert(request.arguments.begin(),
                                 {"sh", "-c", "echo $$ >pid; exec \"$@\"", "sh"});
        auto running = std::async(std::launch::async, [&] { return run_to_success(request); });
        while (running.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
            peak_bytes_ = std::max(peak_bytes_, high_water_bytes(scratch_.path() / "pid"));
        }
        seconds_ = running.get().wall_seconds;
    }

    [[nodiscard]] double seconds() const { return seconds_; }
    [[nodiscard]] double peak_bytes() const { return static_cast<double>(peak_bytes_); }

    [[nodiscard]] std::string figures() const {
        return fmt::format("{} students: {}, {}", students_.size(), seconds_text(seconds_),
                           megabytes_text(peak_bytes_));
    }

    /// Compares every verdict with the right one, and the first `rechecked` results with those of
    /// `check`, run afresh and without the sandbox.
    [[nodiscard]] bool report_correctness(std::size_t rechecked) const {
        // results.json has a student a line, after its first.
        std::ifstream results(scratch_.path() / "out/results.json");
        std::string line;
        std::getline(results, line);
        std::size_t right = 0;
        std::size_t alike = 0;
        rechecked = std::min(rechecked, students_.size());
        for (std::size_t at = 0; at < students_.size() && std::getline(results, line); ++at) {
            const Json result = parse_json(line.substr(0, line.rfind('}') + 1));
            right += is_right(students_[at], result) ? 1 : 0;
            alike += at < rechecked && is_as_from_check(students_[at], result) ? 1 : 0;
        }
        const bool all_right = row_share("right verdicts", right, students_.size());
        return (rechecked == 0 || row_share("the same as from check", alike, rechecked)) &&
               all_right;
    }

private:
    static bool row_share(const std::string& what, std::size_t part, std::size_t whole) {
        return row_at_least(what, fmt::format("{} of {}", part, whole),
                            static_cast<double>(part) / static_cast<double>(whole), 1);
    }

    static bool is_right(const MadeUpStudent& student, const Json& result) {
        const auto verdict = result.at("verdict").get<std::string>();
        const bool right = result.at("id") == student.id && is_one_of(verdict, student.verdicts);
        if (!right) {
            print(
                fmt::format("  {} got {}, not {}", student.id, verdict, student.verdicts.front()));
        }
        return right;
    }

    [[nodiscard]] bool is_as_from_check(const MadeUpStudent& student, const Json& result) const {
        const Json alone =
            parse_json(run_process(in_scratch({"check", "event-queue", "--submission",
                                               "class/" + student.id, "--no-cache", "--json"}))
                           .output);
        const bool alike =
            alone.at("verdict") == result.at("verdict") &&
            (alone.at("verdict") == "error" || (alone.at("checks") == result.at("checks") &&
                                                alone.at("findings") == result.at("findings")));
        if (!alike) {
            print(fmt::format("  {} gets another result from check", student.id));
        }
        return alike;
    }

    [[nodiscard]] ProcessRequest in_scratch(std::vector<std::string> arguments) const {
        ProcessRequest request = lockstep_command(std::move(arguments));
        request.directory = scratch_.path();
        request.environment["LOCKSTEP_CACHE_DIR"] = (scratch_.path() / "cache").u8string();
        request.limits = {};
        request.limits.output_bytes = default_read_limit;
        return request;
    }

    TemporaryFolder scratch_;
    std::vector<MadeUpStudent> students_;
    double seconds_ = 0;
    std::uint64_t peak_bytes_ = 0;
};

/// How fast the machine is while this lives. A shared machine's speed drifts by more over half an
/// hour than the growth that is looked for, so the same check is timed every few seconds.
class Yardstick {
public:
    Yardstick() {
        checks_a_second();  // Fills the cache.
        rates_ = std::async(std::launch::async, [stopped = stop_->get_future()] {
            std::vector<double> rates;
            do {
                rates.push_back(checks_a_second());
            } while (stopped.wait_for(std::chrono::seconds(4)) == std::future_status::timeout);
            return rates;
        });
    }

    /// Stops, and gives the mean number of checks that a second of one core was worth.
    double finish() {
        stop_.reset();
        const std::vector<double> rates = rates_.get();
        return std::accumulate(rates.begin(), rates.end(), 0.0) / static_cast<double>(rates.size());
    }

private:
    static double checks_a_second() {
        static const std::string solution =
            Course::bundled().exercise("event-queue").solution().u8string();
        return 1 / run_to_success(lockstep_command({"check", "event-queue", "--submission",
                                                    solution, "--no-cache", "--jobs", "1"}))
                       .cpu_seconds;
    }

    std::future<std::vector<double>> rates_;
    /// Last, since its destruction is what lets that of `rates_` end.
    std::optional<std::promise<void>> stop_{std::in_place};
};

bool measure_class(const std::vector<std::string>& words) {
    const int size = size_from(words);
    const GradedClass graded(size, 2);
    bool met = row_at_most("time / 0.6 s a student", graded.figures(),
                           graded.seconds() / (seconds_a_student * size), 1);
    met = row_at_most("runner's memory / 200 MB", graded.figures(),
                      graded.peak_bytes() / runner_bytes, 1) &&
          met;
    return graded.report_correctness(size) && met;
}

bool measure_cores(const std::vector<std::string>& words) {
    constexpr double least_speed_up = 1.8;
    if (core_count() < 2) {
        throw Error("comparing two cores with one needs two cores");
    }
    const int size = size_from(words);
    const GradedClass one(size, 1);
    const GradedClass two(size, 2);
    return row_at_least("speed, two jobs / one",
                        fmt::format("{} students: {} and {}", size, seconds_text(two.seconds()),
                                    seconds_text(one.seconds())),
                        one.seconds() / two.seconds(), least_speed_up);
}

bool measure_growth(const std::vector<std::string>& words) {
    constexpr int factor = 10;
    constexpr double allowed_for_noise = 1.1;
    const int size = size_from(words);
    Yardstick beside_small;
    const GradedClass small(size, 2);
    const double small_checks = small.seconds() * beside_small.finish();
    Yardstick beside_large;
    const GradedClass large(size * factor, 2);
    const double large_checks = large.seconds() * beside_large.finish();
    const std::string figures = small.figures() + "; " + large.figures();
    print(fmt::format("  {}; by the clock alone, {:.2f}x", figures,
                      large.seconds() / small.seconds() / factor));
    bool met =
        row_at_most("growth, time / class",
                    fmt::format("as long as {:.0f} and {:.0f} checks", small_checks, large_checks),
                    large_checks / small_checks / factor, allowed_for_noise);
    met = row_at_most("growth, memory / class", figures,
                      large.peak_bytes() / small.peak_bytes() / factor, 1) &&
          met;
    return large.report_correctness(0) && met;
}

const Registration whole_class({"class", "grading 300 distinct submissions, or N", measure_class});
const Registration cores({"cores", "the same class on two cores and on one", measure_cores, false});
const Registration growth({"growth", "the same class, and one ten times its size", measure_growth,
                           false});

}  // namespace
}  // namespace lockstep::benchmark
