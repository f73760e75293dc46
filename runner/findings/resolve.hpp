#pragma once

#include "findings/report.hpp"
#include "findings/symbols.hpp"
#include "protocol/finding.hpp"

namespace lockstep {

/// The host's finding in the user's terms. Its check and its replay token are left empty.
Finding resolve_finding(const protocol::Finding& raw, const Symbols& symbols);

/// Without the operations on a library's own variables, such as the unwinder's, which only puzzle.
protocol::Finding without_library_steps(protocol::Finding raw, const Symbols& symbols);

}  // namespace lockstep
