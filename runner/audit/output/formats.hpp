// An audit, written out.
#pragma once

#include <string>

#include "audit/inventory.hpp"
#include "base/json.hpp"
#include "course/phrasebook.hpp"

namespace lockstep {

struct AuditStyle {
    std::size_t width = 100;
    bool colour = false;
    bool every_detail = false;  ///< each use of each primitive, and every conversion
};

std::string audit_text(const audit::Inventory& inventory, const Phrasebook& phrasebook,
                       const AuditStyle& style);
std::string audit_markdown(const audit::Inventory& inventory, const Phrasebook& phrasebook);

/// A row for each primitive, then one for each hazard.
std::string audit_csv(const audit::Inventory& inventory, const Phrasebook& phrasebook);
std::string audit_json(const audit::Inventory& inventory, const Phrasebook& phrasebook);

/// The hazards as warnings, and as notes the primitives that would behave differently. `prefix`
/// is the way from the top of the repository to that of the tree: empty, or ending in a slash.
Json audit_sarif(const audit::Inventory& inventory, const std::string& prefix);

}  // namespace lockstep
