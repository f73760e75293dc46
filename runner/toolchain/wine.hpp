#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "platform/process.hpp"

namespace lockstep {

/// Told, in a short sentence, of work that the user would otherwise wonder about.
using ProgressLine = std::function<void(const std::string&)>;

/// Runs Windows programs in a Wine prefix of Lockstep's own. The user's ~/.wine is left alone.
class Wine {
public:
    /// LOCKSTEP_WINE, or else wine or wine64 on PATH, with its prefix in the user's cache. On
    /// AArch64 only the first, since the system's Wine cannot run an x64 program.
    static std::optional<Wine> find();

    Wine(std::filesystem::path program, std::filesystem::path prefix);

    /// Runs `request`, whose first argument is a .exe, after making or mending the prefix if need
    /// be. A program that fails without a word is run again, in case it was Wine that failed; if
    /// Wine will not start at all this throws Error. So the result is always the program's own.
    ProcessResult run(const ProcessRequest& request, const ProgressLine& progress = {}) const;

    /// Makes the prefix unless it is ready. Threads and processes may do so at once.
    void prepare(const ProgressLine& progress = {}) const;

    /// `request` as a run of Wine, for a caller that has prepared it and wants no second try.
    ProcessRequest wrap(ProcessRequest request) const;

    bool is_prepared() const;
    const std::filesystem::path& program() const { return program_; }
    const std::filesystem::path& prefix() const { return prefix_; }

private:
    void make_prefix() const;
    void stop_server() const;
    ProcessResult run_tool(std::vector<std::string> arguments) const;

    std::filesystem::path program_;
    std::filesystem::path prefix_;
};

}  // namespace lockstep
