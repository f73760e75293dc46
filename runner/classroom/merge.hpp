#pragma once

#include <vector>

#include "classroom/result_store.hpp"

namespace lockstep::classroom {

/// Stores what one run would have, keeping the students and the adjustments that were added to
/// `store` since an earlier merge. Throws Error unless `shards` are all those of one class.
ClassRun merge_shards(const std::vector<ResultStore>& shards, const ResultStore& store,
                      const AdjustmentFile& adjustments);

}  // namespace lockstep::classroom
