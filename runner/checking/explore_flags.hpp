// The flags of `lockstep explore` as they are spelled, on the command line or in a lesson.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checking/explore.hpp"

namespace lockstep {

struct ExploreFlags {
    ExploreOptions options;  ///< those that need no translation
    std::string strategy = "auto";
    std::optional<std::uint64_t> schedules;
    std::string timeouts = "any";
    std::string volatile_rules;
    std::string races = "report";
    std::string standard;

    static std::vector<std::string> strategies();

    /// From words such as "--races schedule --faults". Throws Error for one that it does not know.
    static ExploreFlags parse(std::string_view words);

    /// Throws Error for a value that its flag does not take.
    ExploreOptions to_options() const;
};

}  // namespace lockstep
