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
};

/// Stores a result for every student of the shard. The cache of reports keeps each as it arrives,
/// so a run that was killed costs only the students that it had not finished.
ClassRun grade_class(const Grader& grader, const intake::ClassList& list, const ResultStore& store,
                     const RunOptions& options);

/// Stores what one run would have. Throws Error unless `shards` are all those of one class.
ClassRun merge_shards(const std::vector<ResultStore>& shards, const ResultStore& store);

}  // namespace lockstep::classroom
