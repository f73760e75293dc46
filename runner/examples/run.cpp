#include "examples/run.hpp"

#include "base/text.hpp"
#include "checking/explore.hpp"
#include "checking/hosted_program.hpp"
#include "checking/submission.hpp"
#include "toolchain/compiler.hpp"

namespace lockstep {
namespace {

void run_for_real(const fs::path& source, const RunOptions& options, SideRun& side) {
    side.backend = backend_of(side.role);
    try {
        const ExampleProgram program =
            build_example(source, side.role, options.toolchain, options.progress);
        ProcessResult result =
            run_example_program(program, {}, options.wall_seconds, options.progress);
        side.compiler = program.compiler;
        side.exit_code = result.exit_code;
        if (!result.succeeded()) side.failure = describe_ending(result);
        side.output = std::move(result.output);
    } catch (const ExampleCompileError& failure) {
        side.exit_code = 1;
        side.failure = "did not compile";
        side.output = failure.what();
    }
}

/// One schedule.
void run_on_model(const fs::path& source, SideRun& side) {
    ExploreOptions options;
    options.schedules = 1;
    options.collect_outcomes = true;
    options.idle_timeouts = true;
    const Report report = explore_program({source}, options);
    if (!report.findings.empty()) {
        const Finding& finding = report.findings.front();
        side.exit_code = 1;
        side.output = finding.details;
        side.failure = "stopped on the model: " + finding.message;
        side.conclusive = finding.conclusive;
        return;
    }
    if (report.outcomes.empty()) throw Error("the model gave no outcome: " + report.error);
    side.output = report.outcomes.front().output;
    side.exit_code = report.outcomes.front().exit_code;
    if (side.exit_code != 0) side.failure = "exited with status " + std::to_string(side.exit_code);
}

/// Empty if the Win32 side is to run for real.
std::string reason_for_model(const fs::path& source, const RunOptions& options) {
    if (options.toolchain == Toolchain::model) return "--toolchain is model";
    if (options.toolchain != Toolchain::automatic) return {};
    return obstacle_to_win32(source).value_or("");
}

SideRun run_side(const fs::path& source, Role role, std::string shown, const RunOptions& options) {
    SideRun side;
    side.role = role;
    side.source = std::move(shown);
    const std::string reason = role == Role::win32 ? reason_for_model(source, options) : "";
    if (reason.empty()) {
        run_for_real(source, options, side);
        return side;
    }
    side.note =
        "The Win32 side ran one schedule on Lockstep's model, where time is simulated, because " +
        reason + ".";
    side.backend = Backend::model;
    side.compiler = "GCC " + compiler_version(find_gcc(language_of(source)));
    run_on_model(source, side);
    return side;
}

}  // namespace

Verdict SideRun::verdict() const {
    if (exit_code == 0) return Verdict::pass;
    return conclusive ? Verdict::fail : Verdict::inconclusive;
}

Verdict ExampleRun::verdict() const {
    if (agree()) return Verdict::pass;
    return win32.conclusive && twin.conclusive ? Verdict::fail : Verdict::inconclusive;
}

bool ExampleRun::agree() const {
    return win32.exit_code == 0 && twin.exit_code == 0 &&
           result_lines(win32.output) == result_lines(twin.output);
}

bool is_result_line(std::string_view line) {
    return starts_with(line, "result:");
}

std::vector<std::string_view> result_lines(std::string_view output) {
    std::vector<std::string_view> results;
    for (const std::string_view line : split_lines(output)) {
        if (is_result_line(line)) results.push_back(line);
    }
    return results;
}

ExampleRun run_example(const Course& course, const Example& example, const RunOptions& options) {
    ExampleRun run;
    run.example = example.id;
    run.title = example.title;
    // One after the other, since some examples time themselves.
    run.win32 = run_side(example.win32, Role::win32, course.relative(example.win32), options);
    run.twin = run_side(example.twin, Role::twin, course.relative(example.twin), options);
    return run;
}

SideRun run_file(const fs::path& source, const RunOptions& options) {
    require_source_text(source, source.u8string());
    const bool uses_windows = stage_program({source}, {}, model_files()).uses_windows;
    return run_side(source, uses_windows ? Role::win32 : Role::twin, source.u8string(), options);
}

}  // namespace lockstep
