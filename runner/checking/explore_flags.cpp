#include "checking/explore_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace lockstep {
namespace {

std::size_t choice(const char* flag, const std::string& value,
                   const std::vector<std::string>& choices) {
    if (const auto index = place_among<std::size_t>(value, choices)) return *index;
    throw Error(fmt::format("{} takes {}, not \"{}\"", flag, fmt::join(choices, " or "), value));
}

std::uint64_t number(std::string_view flag, std::string_view value) {
    if (const auto parsed = parse_number<std::uint64_t>(value)) return *parsed;
    throw Error(fmt::format("{} takes a number, not \"{}\"", flag, value));
}

void set_option(ExploreFlags& flags, std::string_view flag, std::string_view value) {
    if (flag == "--strategy") {
        flags.strategy = value;
    } else if (flag == "--schedules") {
        flags.schedules = number(flag, value);
    } else if (flag == "--seed") {
        flags.options.seed = number(flag, value);
    } else if (flag == "--timeouts") {
        flags.timeouts = value;
    } else if (flag == "--volatile") {
        flags.volatile_rules = value;
    } else if (flag == "--races") {
        flags.races = value;
    } else if (flag == "--std") {
        flags.standard = value;
    } else if (flag == "-D") {
        flags.options.defines.emplace_back(value);
    } else {
        throw Error(fmt::format("{} is not a flag that changes a search", flag));
    }
}

}  // namespace

std::vector<std::string> ExploreFlags::strategies() {
    return {"auto", "delay", "pct", "random", "exhaustive"};  // In the order of protocol::Search.
}

ExploreFlags ExploreFlags::parse(std::string_view words) {
    std::vector<std::string_view> list = split(words, ' ');
    list.erase(std::remove(list.begin(), list.end(), ""), list.end());
    ExploreFlags flags;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const std::string_view word = list[i];
        if (word == "--faults") {
            flags.options.faults = true;
        } else if (starts_with(word, "-D") && word != "-D") {
            set_option(flags, "-D", word.substr(2));
        } else if (contains(word, "=")) {
            set_option(flags, word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
        } else {
            set_option(flags, word, ++i < list.size() ? list[i] : "");
        }
    }
    return flags;
}

ExploreOptions ExploreFlags::to_options() const {
    ExploreOptions all = options;
    all.search = static_cast<protocol::Search>(choice("--strategy", strategy, strategies()));
    if (schedules == 0U) throw Error("--schedules must be at least 1");
    all.schedules = schedules.value_or(0);
    all.idle_timeouts = choice("--timeouts", timeouts, {"any", "idle"}) == 1;
    all.schedule_races = choice("--races", races, {"report", "schedule"}) == 1;
    if (!volatile_rules.empty()) {
        all.ms_volatile = choice("--volatile", volatile_rules, {"ms", "iso"}) == 0;
    }
    if (!standard.empty()) {
        all.standard =
            17 + 3 * static_cast<int>(choice("--std", standard, {"c++17", "c++20", "c++23"}));
    }
    for (const std::string& define : all.defines) {
        if (define.empty() || define[0] == '=') throw Error("-D takes NAME or NAME=VALUE");
    }
    return all;
}

}  // namespace lockstep
