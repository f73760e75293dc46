#include "audit/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <tuple>

#include "audit/scanner/facts.hpp"
#include "base/text.hpp"

namespace lockstep::audit {
namespace {

enum class Merit { mends_lost_wakes, mends_hazard, saves_calls, mechanical, keeps_recursion };

struct Candidate {
    Merit merit;
    std::size_t uses;
    Conversion conversion;
};

bool is_test_code(const Location& location) {
    const std::string path = to_lower(location.file);
    const std::vector<std::string_view> parts = split(path, '/');
    return std::any_of(parts.begin(), parts.end(), [](std::string_view part) {
        return starts_with(part, "test") || part == "tst" || starts_with(part, "benchmark") ||
               contains(part, "_test.") || contains(part, "unittest");
    });
}

std::string evidence_for(const Primitive& primitive) {
    std::string text = " It has " + counted(static_cast<int>(primitive.used.size()), "use");
    const bool locks = is_lock(primitive.kind);
    if (!primitive.first_wait || !primitive.first_signal) {
        return text + ", from " + to_string(primitive.used.front()) + ".";
    }
    return text + fmt::format(": {} at {}, {} at {}.", locks ? "taken" : "waited for",
                              to_string(*primitive.first_wait), locks ? "released" : "signalled",
                              to_string(*primitive.first_signal));
}

bool is_used_in(const Primitive& primitive, std::string_view ending) {
    return std::any_of(primitive.used.begin(), primitive.used.end(),
                       [&](const Location& use) { return ends_with(use.file, ending); });
}

bool is_all_c(const std::vector<Primitive>& primitives) {
    const auto has = [&](std::string_view ending) {
        return std::any_of(primitives.begin(), primitives.end(),
                           [&](const Primitive& one) { return is_used_in(one, ending); });
    };
    return has(".c") && !has(".cpp") && !has(".cc") && !has(".cxx");
}

/// C code cannot have the standard types, but may gain as much from Win32's own light ones. None if
/// it would not, or if the code is also for other systems.
std::optional<std::string> advice_for_c(const Primitive& primitive, Merit merit,
                                        bool headers_are_c) {
    const std::vector<Location>& uses = primitive.used;
    if (!is_used_in(primitive, ".c") && !(headers_are_c && is_used_in(primitive, ".h"))) return "";
    const bool is_portable =
        !primitive.wrapper.empty() && std::any_of(uses.begin(), uses.end(), [](const auto& use) {
            return platform_of(use.file) != Platform::windows;
        });
    if (is_portable && merit != Merit::mends_lost_wakes) return std::nullopt;
    if (primitive.kind == Kind::event || primitive.kind == Kind::semaphore) {
        return " In C, use a `CONDITION_VARIABLE` and an `SRWLOCK` in the same way.";
    }
    const bool may_be_slim =
        is_lock(primitive.kind) && merit != Merit::keeps_recursion && !primitive.has_timeout;
    if (!may_be_slim || primitive.kind == Kind::srw_lock) return std::nullopt;
    return " In C, use an `SRWLOCK`.";
}

/// Changing it would break the programs that were built against the tree.
bool is_public_member(const Primitive& primitive) {
    const std::string& file = primitive.location.file;
    return !primitive.scope.empty() && (starts_with(file, "include/") || starts_with(file, "inc/"));
}

/// None unless the source shows that the conversion is safe, or that it mends a bug.
std::optional<Candidate> candidate_for(const Primitive& primitive, bool headers_are_c) {
    if (primitive.target() == "none" || primitive.used.empty()) return std::nullopt;
    const auto convert = [&](Merit merit, std::string_view to,
                             const std::string& reason) -> std::optional<Candidate> {
        const std::optional<std::string> in_c = advice_for_c(primitive, merit, headers_are_c);
        if (!in_c || (is_public_member(primitive) && merit != Merit::mends_lost_wakes))
            return std::nullopt;
        const std::string wrapped =
            primitive.wrapper.empty()
                ? ""
                : fmt::format(" Its uses would no longer call `{}`.", primitive.wrapper);
        return Candidate{merit,
                         primitive.used.size(),
                         {primitive.full_name(), primitive.location, std::string(to),
                          reason + evidence_for(primitive) + *in_c + wrapped}};
    };
    if (primitive.certainly(Cause::counts_work)) {
        return convert(
            Merit::mends_lost_wakes, primitive.target(),
            "It mends a bug: when two sets merge into one wake, an item is left waiting.");
    }
    const std::vector<Reason>& reasons = primitive.reasons;
    if (reasons.empty() && lives_in_a_variable(primitive.kind)) {
        return convert(Merit::mechanical, primitive.target(),
                       "It behaves the same. The gain is portability, not speed.");
    }
    if (reasons.empty()) {
        return convert(
            Merit::saves_calls, primitive.target(),
            "Every use is a system call, and nothing that is seen needs a kernel object.");
    }
    if (reasons.size() > 1 || reasons[0].cause != Cause::reentry) return std::nullopt;
    return convert(
        Merit::keeps_recursion,
        primitive.has_timeout ? "std::recursive_timed_mutex" : "std::recursive_mutex",
        fmt::format("The recursive form behaves the same. For a plain one, first see {}: {}.",
                    to_string(reasons[0].location), reasons[0].text));
}

std::optional<Candidate> candidate_for(const Hazard& hazard) {
    const auto mend = [&](const char* what, const char* to, const char* reason) {
        return Candidate{Merit::mends_hazard, 0, {what, hazard.location, to, reason}};
    };
    if (hazard.rule == &rules::terminate_thread && !hazard.is_last_resort) {
        return mend("TerminateThread", "a stop flag and a join",
                    "It mends a bug: a killed thread keeps its locks for ever.");
    }
    if (hazard.rule == &rules::pulse_event) {
        return mend("PulseEvent", "std::condition_variable and a generation count",
                    "It mends a bug: a pulse can miss its waiter.");
    }
    return std::nullopt;
}

std::string join_as_prose(const std::vector<std::string>& items) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        text += i == 0 ? "" : (i + 1 == items.size() ? " and " : ", ");
        text += items[i];
    }
    return text;
}

std::string portable_name_of(const Primitive& primitive, bool plural) {
    const char* prefix = "";
    if (primitive.certainly(Cause::other_processes)) {
        prefix = "cross-process ";
    } else if (primitive.certainly(Cause::reentry)) {
        prefix = "recursive ";
    }
    return prefix + std::string(portable_name(primitive.kind, primitive.reset, plural));
}

/// "2 mutexes and 1 reader-writer lock", of the primitives that `wanted` picks.
std::string tally(const Inventory& inventory, const std::function<bool(Kind)>& wanted) {
    struct Group {
        std::string name;
        const Primitive* example;
        int count;
    };
    std::vector<Group> groups;
    for (const Primitive& primitive : inventory.primitives) {
        if (!wanted(primitive.kind)) {
            continue;
        }
        const std::string name = portable_name_of(primitive, false);
        auto group = std::find_if(groups.begin(), groups.end(),
                                  [&](const Group& one) { return one.name == name; });
        if (group == groups.end()) {
            group = groups.insert(group, {name, &primitive, 0});
        }
        ++group->count;
    }
    std::stable_sort(groups.begin(), groups.end(),
                     [](const Group& a, const Group& b) { return a.count > b.count; });
    std::vector<std::string> phrases;
    phrases.reserve(groups.size());
    for (const Group& group : groups) {
        phrases.push_back(
            fmt::format("{} {}", group.count, portable_name_of(*group.example, group.count != 1)));
    }
    return join_as_prose(phrases);
}

std::string outlook(const Inventory& inventory) {
    const auto count = [&](Change change) {
        return std::count_if(inventory.primitives.begin(), inventory.primitives.end(),
                             [&](const Primitive& one) { return one.change() == change; });
    };
    std::vector<std::string> clauses;
    for (const auto& [change, words] :
         {std::pair{Change::no, "would behave the same"},
          std::pair{Change::yes, "would behave differently"},
          std::pair{Change::cannot_tell, "cannot be judged from the source"}}) {
        if (count(change) > 0) clauses.push_back(fmt::format("{} {}", count(change), words));
    }
    return "In plain C++17, " + join_as_prose(clauses) + ".";
}

}  // namespace

std::string counted(std::int64_t count, const std::string& noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::vector<Conversion> rank_conversions(const Inventory& inventory) {
    std::vector<Candidate> candidates;
    const bool headers_are_c = is_all_c(inventory.primitives);
    for (const Primitive& primitive : inventory.primitives) {
        if (auto candidate = candidate_for(primitive, headers_are_c)) {
            candidates.push_back(std::move(*candidate));
        }
    }
    for (const Hazard& hazard : inventory.hazards) {
        if (auto candidate = candidate_for(hazard)) {
            candidates.push_back(std::move(*candidate));
        }
    }
    const auto rank = [](const Candidate& one) {
        return std::tuple(is_test_code(one.conversion.location), one.merit,
                          -static_cast<std::ptrdiff_t>(one.uses));
    };
    std::stable_sort(candidates.begin(), candidates.end(),
                     [&](const Candidate& a, const Candidate& b) { return rank(a) < rank(b); });
    std::vector<Conversion> ranked;
    ranked.reserve(candidates.size());
    for (Candidate& candidate : candidates) {
        ranked.push_back(std::move(candidate.conversion));
    }
    return ranked;
}

std::string describe_in_portable_terms(const Inventory& inventory) {
    std::string text;
    const auto say = [&](const char* opening, const std::string& subject) {
        if (!subject.empty()) {
            text += fmt::format("{} {}. ", opening, subject);
        }
    };
    const auto places = [](int count) { return count == 0 ? "" : counted(count, "place"); };
    say("Threads are started in", places(inventory.counts.threads));
    say("Shared data is guarded by", tally(inventory, is_lock));
    say("Threads wait for each other on",
        tally(inventory, [](Kind kind) { return !is_lock(kind) && kind < Kind::waitable_timer; }));
    say("Work also arrives through",
        tally(inventory, [](Kind kind) { return kind >= Kind::waitable_timer; }));
    say("A thread waits for several things at once in", places(inventory.counts.multiple_waits));
    say("Atomic read-modify-write operations appear in", places(inventory.counts.interlocked));
    return text + (inventory.primitives.empty() ? "No Win32 synchronisation object was found."
                                                : outlook(inventory));
}

}  // namespace lockstep::audit
