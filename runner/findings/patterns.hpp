#pragma once

#include "findings/report.hpp"
#include "protocol/finding.hpp"

namespace lockstep {

/// Names the mistakes that a schedule shows, in Finding::patterns and Step::pattern. Many steps
/// look like one and are harmless, such as a wake that finds nobody waiting: only those that bear
/// on the finding are named. `finding` is `raw` resolved, and `origins` says where its steps came
/// from.
void name_patterns(const protocol::Finding& raw, const std::vector<std::size_t>& origins,
                   Finding& finding);

}  // namespace lockstep
