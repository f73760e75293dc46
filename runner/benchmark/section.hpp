// A part of the benchmark. Each is one file that registers itself: see startup.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "course/exercise.hpp"
#include "findings/report.hpp"
#include "platform/process.hpp"

namespace lockstep::benchmark {

/// The exercises that are measured by default.
std::vector<std::string> core_exercises();

/// Those of the bundled course that are graded: the ones named, or else all.
std::vector<Exercise> graded_exercises(const std::vector<std::string>& ids);

struct Section {
    std::string name;
    std::string summary;
    /// Given the other words of the command line, such as exercises. False if a target is missed.
    std::function<bool(const std::vector<std::string>& words)> run;
    bool by_default = true;
};

/// A constant of this type adds a section to the program.
struct Registration {
    explicit Registration(Section section);
};

/// In order of name.
const std::vector<Section>& sections();

// ---- Measuring

ProcessRequest command(std::vector<std::string> arguments);

/// The same, for the program under test.
ProcessRequest lockstep_command(std::vector<std::string> arguments);

/// Throws Error unless the program exits 0.
ProcessResult run_to_success(const ProcessRequest& request);

/// Of a `check` or an `explore` that passes, run afresh.
Report report_of(std::vector<std::string> arguments);

double median(std::vector<double> values);

struct Timing {
    double seconds = 0;                   ///< the median
    double cpu_seconds = 0;               ///< the median, of the program and its children
    std::uint64_t peak_memory_bytes = 0;  ///< of the largest process in any run
};

/// Runs the contenders in turn, `rounds` times over, after one round to warm up, so that all meet
/// the same load.
std::vector<Timing> time_side_by_side(
    int rounds, const std::vector<std::function<ProcessResult()>>& contenders);

// ---- Reporting. Rows return whether the target is met.

void print(const std::string& line);
bool row_at_most(const std::string& what, const std::string& figures, double ratio, double target);
bool row_at_least(const std::string& what, const std::string& figures, double ratio, double target);

/// "0.62 s", "3.1 ms".
std::string seconds_text(double seconds);
std::string megabytes_text(std::uint64_t bytes);

}  // namespace lockstep::benchmark
