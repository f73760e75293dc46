#pragma once

#include <string>
#include <vector>

#include "checker/engine/strategy.hpp"
#include "protocol/finding.hpp"

namespace lockstep::checker {

/// All that it takes to run one schedule again.
struct ScheduleName {
    std::uint32_t check = 0;
    std::uint32_t scenario = 0;
    std::vector<protocol::Address> racy_sites;
    Schedule schedule;
    std::vector<std::uint64_t> which{};  ///< of a contract's programs, or of a sweep's numbers
};

/// Numbers in base 36, joined by dots. Those of `which` come first, before an underscore.
std::string to_text(const ScheduleName& name);

/// Throws Error if `text` is not such a name.
ScheduleName parse_schedule_name(const std::string& text);

}  // namespace lockstep::checker
