// The class as a whole, for the class page and the terminal.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/result_store.hpp"
#include "classroom/results/gradebook.hpp"

namespace lockstep::classroom {

struct Mistake {
    std::string exercise;
    std::string kind;   ///< "deadlock", with the pattern where the schedule shows one
    std::string check;  ///< empty if the file did not build
    std::string clause;
    std::vector<std::size_t> students;   ///< indexes, each once
    std::vector<std::string> anchors{};  ///< for each of those, of the faulty line
};

struct ClassSummary {
    ClassRun run;
    std::vector<StudentResult> results;  ///< as run.members; see `abridged`
    std::optional<FilledRoster> roster;
    std::vector<std::string> warnings{};
    std::vector<std::string> row_adjustments{};  ///< marks given to one row of the roster alone

    [[nodiscard]] std::size_t count(Verdict verdict) const;
    /// Of those who have one, in rising order.
    [[nodiscard]] std::vector<double> marks() const;
    /// The commonest first.
    [[nodiscard]] std::vector<Mistake> mistakes() const;
};

/// Without the sources' text, timelines and compiler output: small enough to keep for thousands of
/// students.
StudentResult abridged(StudentResult result);

}  // namespace lockstep::classroom
