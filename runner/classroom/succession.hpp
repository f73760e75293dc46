// What becomes of the class that is in an --out folder when another run is written there.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "classroom/result_store.hpp"

namespace lockstep::classroom {

class Succession {
public:
    /// Throws Error if the folder holds another assignment, or records that are not Lockstep's.
    Succession(const ResultStore& store, const Assignment& assignment);

    [[nodiscard]] const std::optional<ClassRun>& previous() const { return previous_; }

    /// Throws Error if the folder holds a class of which none of these is a member.
    void require_same_class(const std::set<std::string>& ids) const;

    /// Those who came by `grade --add` and are not among `ids`.
    [[nodiscard]] std::set<std::string> added_besides(const std::set<std::string>& ids) const;

    /// Makes `ids` the members of `run`, and sets aside whoever else was there. Throws Error first,
    /// and changes nothing, if a report would replace a file of the instructor's.
    void seat(const std::set<std::string>& ids, ClassRun& run) const;

    /// Empty if there is none, or it is damaged.
    [[nodiscard]] std::optional<StudentResult> earlier_result(const Member& member) const;

    /// Stores a result, having set aside the one before if that was for other work.
    void replace(const Member& member, const StudentResult& result) const;

private:
    const ResultStore& store_;
    std::optional<ClassRun> previous_;
};

/// Throws Error unless a result for the one assignment can stand among results for the other.
void require_same_exercises(const Assignment& stored, const Assignment& given);

/// Identifies the text that was graded.
std::string hash_of_work(const StudentResult& result);

/// Whether `added` came by `grade --add` in place of the work of `other`.
bool supersedes(const StudentResult& added, const StudentResult& other);

/// A stored result, with the files that were kept for it.
StudentResult load_with_files(const ResultStore& store, const Member& member);

}  // namespace lockstep::classroom
