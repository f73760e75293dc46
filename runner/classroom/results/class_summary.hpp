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
    std::vector<std::size_t> students;  ///< indexes, each once
};

struct ClassSummary {
    ClassRun run;
    std::vector<StudentResult> results;  ///< as run.members; see `abridged`
    std::optional<FilledRoster> roster;

    [[nodiscard]] std::size_t count(Verdict verdict) const;
    /// Of those who have one, in rising order.
    [[nodiscard]] std::vector<double> marks() const;
    /// The commonest first.
    [[nodiscard]] std::vector<Mistake> mistakes() const;
};

/// Without sources, timelines and compiler output: small enough to keep for thousands of students.
StudentResult abridged(StudentResult result);

}  // namespace lockstep::classroom
