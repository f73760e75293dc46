#include "examples/run.hpp"

#include "base/text.hpp"
#include "checking/hosted_program.hpp"
#include "checking/submission.hpp"
#include "toolchain/compiler.hpp"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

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

/// Empty if the Win32 side is to run for real.
std::string reason_for_model(const fs::path& source, const RunOptions& options) {
    if (!options.run_on_model) return {};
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
    options.run_on_model(source, side);
    return side;
}

}  // namespace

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
