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

    /// Where no roster was given, takes the one that the folder was last filled in from.
    void recall_roster();

    /// The assignment has its weights.
    [[nodiscard]] classroom::AdjustmentFile load_adjustments(
        const classroom::Assignment& assignment) const;

    /// Has `store_class` fill the records, with other runs kept out. Then writes the reports, says
    /// what needs the instructor's attention, and returns the exit status.
    using ClassStorer = std::function<classroom::ClassRun(const classroom::ResultStore&)>;
    [[nodiscard]] int publish(const ClassStorer& store_class, const Context& context) const;

private:
    std::filesystem::path folder_;
    std::filesystem::path roster_file_;
    std::filesystem::path adjustments_file_;
    std::string column_;
    std::string encoding_;
    std::optional<classroom::RosterRequest> roster_;
};

}  // namespace lockstep::cli
