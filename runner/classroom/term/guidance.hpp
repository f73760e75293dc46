// What to tell a student to do about a finding, and what to read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/assignment.hpp"
#include "findings/report.hpp"

namespace lockstep::classroom {

/// The first conclusive finding that the student may see, a basic check's before any other's.
const Finding* first_to_fix(const Task& task, const Report& report);

/// A sentence or two on what usually mends a finding of this kind.
std::string_view what_to_change(FindingKind kind);

/// The lesson that teaches an exercise.
class Lesson {
public:
    explicit Lesson(const Module& module);

    /// Names the section that says most about the finding, or with none the first, and the
    /// command that shows it.
    [[nodiscard]] std::string reading_for(const Report& report, const Finding* finding) const;

private:
    struct Section {
        std::string heading;
        std::string words;  ///< in lower case
    };

    std::string id_;
    std::string title_;
    std::vector<Section> sections_;
};

}  // namespace lockstep::classroom
