#pragma once

#include "findings/report.hpp"
#include "findings/symbols.hpp"
#include "protocol/finding.hpp"

namespace lockstep {

/// The host's finding in the user's terms. Its check and its replay token are left empty.
Finding resolve_finding(const protocol::Finding& raw, const Symbols& symbols);

/// The same. One of the host's steps may become several, or none: `origins` says which each was.
Finding resolve_finding(const protocol::Finding& raw, const Symbols& symbols,
                        std::vector<std::size_t>& origins);

/// Without the operations on a library's own variables, such as the unwinder's, which only puzzle.
protocol::Finding without_library_steps(protocol::Finding raw, const Symbols& symbols);

}  // namespace lockstep
