// Phrases that the audit's formats share. They mark code with backticks.
#pragma once

#include <string>
#include <vector>

#include "audit/inventory.hpp"
#include "course/phrasebook.hpp"

namespace lockstep::audit {

/// What the phrasebook gives for it in C++17; the audit's own words if it has no such row.
std::string equivalent(const Primitive& primitive, const Phrasebook& phrasebook);

/// With the place that shows it, unless that is the primitive's own.
std::string explain(const Reason& reason, const Primitive& primitive);
std::string explain_all(const Primitive& primitive);

/// "queue.c:12, 40; main.c:7"
std::string list_locations(const std::vector<Location>& locations);

/// "3 files, 120 lines: 2 primitives, ..."
std::string totals(const Inventory& inventory);

}  // namespace lockstep::audit
