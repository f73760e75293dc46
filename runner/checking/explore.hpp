// Searching the schedules of a whole program.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "findings/report.hpp"
#include "protocol/messages.hpp"
#include "toolchain/supervision.hpp"

namespace lockstep {

struct ExploreOptions {
    Supervision supervision;
    bool use_cache = true;  ///< reuse, and store, the report of the same content and options
    protocol::Search search = protocol::Search::automatic;
    std::uint64_t schedules = 0;  ///< 0 for the default
    std::uint64_t seed = 1;
    int jobs = 0;                ///< hosts at once, for the random strategies; 0 for one a core
    bool idle_timeouts = false;  ///< time moves only when every thread is blocked
    std::optional<bool> ms_volatile;  ///< by default, whether the program includes windows.h
    bool schedule_races = false;      ///< go on past a race, and interleave the racing accesses
    bool faults = false;              ///< fail each Create* and allocation in turn
    bool collect_outcomes = false;    ///< fill Report::outcomes with what the program printed
    std::string encoding;             ///< of files that are not Unicode: see decode_text
    std::vector<std::filesystem::path> include_dirs;
    std::vector<std::string> defines;          ///< NAME or NAME=VALUE
    std::vector<std::string> arguments;        ///< for main, after the program's name
    std::filesystem::path input;               ///< the file that standard input holds, if any
    std::vector<std::filesystem::path> files;  ///< that the program may open
    int standard = 0;    ///< of C++: 17, 20, 23, or 0 for what the program needs
    std::string replay;  ///< a Finding::replay token: run that schedule alone
    bool debug = false;  ///< replay that, or else the first finding, under gdb on this terminal
};

/// Explores the C or C++ program made of `files`, or named by one project file. Several threads may
/// call it at once. With `schedules` 1 and `collect_outcomes`, it simply runs the program once on
/// the model.
///
/// Throws Cancelled if asked to stop, and Error for a missing file or if the tool fails.
Report explore_program(const std::vector<std::filesystem::path>& files,
                       const ExploreOptions& options = {});

}  // namespace lockstep
