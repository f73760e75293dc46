// Running an example beside its twin.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "course/course.hpp"
#include "examples/program.hpp"
#include "findings/report.hpp"

namespace lockstep {

struct SideRun {
    Role role = Role::win32;
    std::string source;  ///< as the manifest names it
    Backend backend = Backend::native;
    std::string compiler;
    int exit_code = 0;
    std::string output;
    std::string failure;     ///< "did not compile", "exited with status 3"; empty if it exited 0
    bool conclusive = true;  ///< false if it failed only because the model lacks something
    std::string note;        ///< why it ran on the model, if it did

    Verdict verdict() const;
};

struct ExampleRun {
    std::string example;  ///< empty for two files of the learner's, either of which may be Win32
    std::string title;
    SideRun win32;
    SideRun twin;

    /// Both exited 0, and their result lines match.
    bool agree() const;
    Verdict verdict() const;
    const std::string& note() const { return win32.note.empty() ? twin.note : win32.note; }
};

bool is_result_line(std::string_view line);
std::vector<std::string_view> result_lines(std::string_view output);

struct RunOptions {
    Toolchain toolchain = Toolchain::automatic;
    double wall_seconds = 30;  ///< for each side
    ProgressLine progress;
};

ExampleRun run_example(const Course& course, const Example& example,
                       const RunOptions& options = {});

/// A program of the learner's own: as a Win32 side if it includes a header of Windows.
SideRun run_file(const std::filesystem::path& source, const RunOptions& options = {});

}  // namespace lockstep
