#include "source/constants.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <string>

#include "source/c_tokens.hpp"

namespace lockstep {
namespace {

constexpr std::int64_t too_large = 5000;
constexpr std::size_t most_constants = 12;

/// 0 unless it is a small integer.
std::int64_t value_of(std::string_view literal) {
    std::string digits(literal);
    digits.erase(std::remove(digits.begin(), digits.end(), '\''), digits.end());
    char* suffix = nullptr;
    const std::int64_t value = std::strtoll(digits.c_str(), &suffix, 0);
    const bool is_integer = std::string_view(suffix).find_first_not_of("uUlL") == std::string::npos;
    return is_integer && value < too_large ? value : 0;
}

}  // namespace

std::vector<std::int64_t> likely_capacities(std::string_view source) {
    std::set<std::int64_t> found;
    const auto keep = [&](std::int64_t value) {
        if (value >= 2 && value < too_large && found.size() < most_constants) found.insert(value);
    };
    std::int64_t previous = 0;
    std::string between;
    for_each_c_token(source, [&](const CToken& token) {
        if (token.kind != CToken::Kind::number) {
            if (between.size() <= 2) between += token.text;
            return;
        }
        const std::int64_t value = value_of(token.text);
        if (between == "*") keep(previous * value);
        if (between == "<<" && value < 32) keep(previous << value);
        keep(value);
        previous = value;
        between.clear();
    });
    return {found.begin(), found.end()};
}

}  // namespace lockstep
