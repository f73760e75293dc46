#include "protocol/finding.hpp"

#include <array>

#include "base/lists.hpp"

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
    return place_among<FindingKind>(name, kind_names);
}

}  // namespace lockstep::protocol
