#include "protocol/finding.hpp"

#include <algorithm>
#include <array>

namespace lockstep::protocol {
namespace {

// In the order of FindingKind.
constexpr std::array<std::string_view, 12> kind_names{
    "deadlock", "livelock", "assertion", "data-race",     "use-after-free", "api-misuse",
    "leak",     "crash",    "limit",     "compile-error", "unsupported",    "compiler-warning"};

}  // namespace

std::string_view to_string(FindingKind kind) {
    return kind_names.at(static_cast<std::size_t>(kind));
}

std::optional<FindingKind> parse_finding_kind(std::string_view name) {
    const auto* const found = std::find(kind_names.begin(), kind_names.end(), name);
    if (found == kind_names.end()) return std::nullopt;
    return static_cast<FindingKind>(found - kind_names.begin());
}

}  // namespace lockstep::protocol
