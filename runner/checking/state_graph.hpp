#pragma once

#include <filesystem>
#include <vector>

#include "findings/report.hpp"
#include "protocol/state_graph.hpp"

namespace lockstep {

/// A protocol::StateGraph whose steps are in the user's terms.
struct ResolvedGraph {
    Finding timeline;
    /// Of the static words, they list only the program's own four-byte variables.
    std::vector<protocol::GraphNode> nodes;
};

/// Every state of the program in `file`. Throws Error if it does not compile or has too many.
ResolvedGraph export_state_graph(const std::filesystem::path& file);

}  // namespace lockstep
