// Grading a whole class, at once or in shards.
#pragma once

#include <functional>
#include <vector>

#include "classroom/grader.hpp"
#include "classroom/result_store.hpp"

namespace lockstep::classroom {

struct RunOptions {
    Shard shard;
    int jobs = 1;
    /// Called before the first student and after each, by one thread at a time.
    std::function<void(std::size_t done, std::size_t total)> progress;
    AdjustmentFile adjustments{};
};

/// Stores a result for every student of the shard. The cache of reports keeps each as it arrives,
/// so a run that was killed costs only the students that it had not finished. Those who were
/// added to the class are graded again on the files that were kept.
ClassRun grade_class(const Grader& grader, const intake::ClassList& list, const ResultStore& store,
                     const RunOptions& options);

/// Adds the students to the finished class in `store`, in place of any with the same ids.
ClassRun add_to_class(const Grader& grader, const intake::ClassList& list, const ResultStore& store,
                      const RunOptions& options);

}  // namespace lockstep::classroom
