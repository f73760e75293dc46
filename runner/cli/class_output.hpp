// What `grade` and `merge` share: where the results go, and how they are announced.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "classroom/results/class_folder.hpp"
#include "cli/command.hpp"

namespace lockstep::cli {

class ClassOutput {
public:
    void declare(Parameters& parameters);

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] const std::string& encoding() const { return encoding_; }

    /// Reads the roster, if one was given. Call it before the slow work, so that a bad one stops
    /// it.
    void load_roster(const classroom::Assignment& assignment);

    /// Writes the reports, and says what needs the instructor's attention.
    void publish(const classroom::ClassRun& run, const Context& context) const;

private:
    std::filesystem::path folder_;
    std::filesystem::path roster_file_;
    std::string column_;
    std::string encoding_;
    std::optional<classroom::RosterRequest> roster_;
};

}  // namespace lockstep::cli
