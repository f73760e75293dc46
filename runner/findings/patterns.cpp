#include "findings/patterns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"

namespace lockstep {
namespace {

using Shown = protocol::Pattern;

bool mentions(const std::string& text, int object) {
    return contains(text, fmt::format("{{o{}}}", object));
}

/// Whether some thread is blocked on the object when the schedule ends.
bool has_sleeper(const protocol::Finding& raw, int object) {
    for (const protocol::Wait& wait : raw.waits) {
        if (wait.object == object || mentions(wait.action, object)) return true;
    }
    if (!raw.waits.empty() || raw.kind != FindingKind::assertion) return false;
    std::map<int, const protocol::Step*> last_steps;
    for (const protocol::Step& step : raw.steps) last_steps[step.thread] = &step;
    return std::any_of(last_steps.begin(), last_steps.end(), [&](const auto& entry) {
        const protocol::Step& step = *entry.second;
        return step.kind == StepKind::block &&
               (step.object == object || mentions(step.action, object));
    });
}

/// A lost wake matters only if no later one came to make up for it.
bool is_last_wake(const protocol::Finding& raw, std::size_t index) {
    const protocol::Step& wake = raw.steps[index];
    for (std::size_t i = index + 1; i < raw.steps.size(); ++i) {
        const std::string call = to_lower(raw.steps[i].call);
        const bool wakes = raw.steps[i].call == wake.call || contains(call, "wake") ||
                           contains(call, "notify") || contains(call, "broadcast") ||
                           contains(call, "cond_signal") || contains(call, "setevent");
        if (raw.steps[i].object == wake.object && wakes) return false;
    }
    return true;
}

/// The variables that the thread of step `sleep` read, after step `since`, to decide on sleeping.
std::set<std::string> tested_before(const std::vector<Step>& steps, std::size_t sleep,
                                    std::size_t since) {
    std::set<std::string> variables;
    for (std::size_t i = sleep; i-- > since + 1;) {
        const Step& step = steps[i];
        if (step.thread != steps[sleep].thread) continue;
        if (step.kind == StepKind::boundary || (step.values.empty() && !variables.empty())) break;
        for (const Value& value : step.values) {
            if (!value.is_write) variables.insert(value.variable);
        }
    }
    return variables;
}

/// Whether the call that made the wake goes on to change one of the variables after `sleep`.
bool changes_afterwards(const std::vector<Step>& steps, std::size_t wake, std::size_t sleep,
                        const std::set<std::string>& variables) {
    for (std::size_t i = wake + 1; i < steps.size(); ++i) {
        if (steps[i].thread != steps[wake].thread) continue;
        if (steps[i].kind == StepKind::boundary || steps[i].kind == StepKind::block) break;
        for (const Value& value : steps[i].values) {
            if (i > sleep && value.is_write && variables.count(value.variable) != 0) return true;
        }
    }
    return false;
}

/// A wake only tells a thread to look again. It was not missed by one that looked after it, saw
/// all that it announced, and went to sleep even so. A pulse is itself the news.
bool was_needless(const Finding& finding, std::size_t wake) {
    const std::vector<Step>& steps = finding.steps;
    if (steps[wake].object.empty() || steps[wake].call == "PulseEvent") return false;
    std::map<std::string, std::size_t> last_steps;
    for (std::size_t i = 0; i < steps.size(); ++i) last_steps[steps[i].thread] = i;
    bool has_looked = false;
    for (const auto& [thread, last] : last_steps) {
        if (steps[last].kind != StepKind::block || steps[last].object != steps[wake].object)
            continue;
        const std::set<std::string> tested = tested_before(steps, last, wake);
        if (tested.empty() || changes_afterwards(steps, wake, last, tested)) return false;
        has_looked = true;
    }
    return has_looked;
}

bool bears_on_finding(const protocol::Finding& raw, std::size_t index) {
    const protocol::Step& step = raw.steps[index];
    const bool has_object = step.object >= 0 && step.object < static_cast<int>(raw.objects.size());
    const protocol::ObjectInfo object =
        has_object ? raw.objects[step.object] : protocol::ObjectInfo{};
    if (step.pattern == Shown::none) return false;
    // A thread that is left waiting after a wrong result says nothing of that result.
    const bool is_stuck_on_it =
        has_sleeper(raw, step.object) &&
        std::none_of(raw.steps.begin(), raw.steps.end(), [](auto& one) { return one.is_wrong; });
    switch (step.pattern) {
        case Shown::absorbed_set:
            return has_object && !contains(object.kind, "manual") && is_stuck_on_it;
        case Shown::lost_wake:
            // Without an object it is a missed pulse, which was injected.
            return !has_object || (is_stuck_on_it && is_last_wake(raw, index));
        case Shown::unmatched_release:
            // A semaphore that counts jobs is always released first. One that a check lends is not.
            return mentions(raw.message, step.object) ||
                   (raw.kind == FindingKind::assertion && object.created_at.empty());
        default:
            // The schedule has been shrunk, so whatever was injected into it is needed.
            return true;
    }
}

Pattern describe(Shown shown, const Step& step) {
    const std::string at = step.place.known() ? fmt::format(" at line {}", step.place.line) : "";
    const std::string object = step.object.empty() ? "it" : step.object;
    const auto sentence = [&](const char* text) {
        return fmt::format(fmt::runtime(text), fmt::arg("thread", step.thread), fmt::arg("at", at),
                           fmt::arg("object", object),
                           fmt::arg("call", step.call.empty() ? "A call" : step.call));
    };
    switch (shown) {
        case Shown::absorbed_set:
            return {"absorbed set",
                    sentence("{thread} set {object}{at} while it was already set. An event holds "
                             "one bit, not a count, so two sets release only one wait.")};
        case Shown::lost_wake:
            if (contains(step.action, "kernel APC")) {
                return {"missed pulse",
                        sentence("{thread} was waiting{at}, but Windows may take a thread out of "
                                 "its wait for a moment, and a pulse in that moment is lost.")};
            }
            return {"lost wake",
                    sentence("Nobody was waiting on {object} when {thread} signalled it{at}. Such "
                             "a wake is not remembered, so a thread that waits later sleeps on.")};
        case Shown::unmatched_release:
            return {"unmatched release",
                    sentence("{thread} released {object}{at} with no wait to match. A semaphore "
                             "has no owner, so nothing stops a permit being made from nothing.")};
        case Shown::spurious_wake:
            return {"spurious wake",
                    sentence("{thread} woke{at} although nobody had woken it, as the wait is "
                             "allowed to. Test the condition again, in a loop, after every wake.")};
        case Shown::early_timeout:
            return {"early timeout",
                    sentence("Time ran out for {thread}{at} before the other threads had got on. "
                             "Any thread can be delayed for longer than a timeout or a sleep.")};
        case Shown::failed_call:
            return {"failed call",
                    sentence("{call} was made to fail{at}, as it can in real use. Follow what "
                             "{thread} does next.")};
        default:
            if (contains(step.action, "overtaken")) {
                return {"reordered stores",
                        sentence("Nothing orders the store to {object} by {thread}{at} and another "
                                 "thread's, so the memory model lets them land in either order.")};
            }
            return {"stale read",
                    sentence("{thread} read an old value of {object}{at}. Nothing orders the newer "
                             "store before this load, so the memory model allows it.")};
    }
}

/// Waits, each of which is held up by the thread of the next, and the last by that of the first.
class CycleFinder {
public:
    explicit CycleFinder(const std::vector<protocol::Wait>& waits) : waits_(waits) {}

    std::vector<std::size_t> find() {
        for (std::size_t start = 0; start < waits_.size(); ++start) {
            if (visit(start)) break;
        }
        return path_;
    }

private:
    bool visit(std::size_t wait) {
        const auto earlier = std::find(path_.begin(), path_.end(), wait);
        if (earlier != path_.end()) {
            path_.erase(path_.begin(), earlier);
            return true;
        }
        if (!visited_.insert(wait).second) return false;
        path_.push_back(wait);
        for (const int holder : waits_[wait].holders) {
            for (std::size_t next = 0; next < waits_.size(); ++next) {
                if (waits_[next].thread == holder && visit(next)) return true;
            }
        }
        path_.pop_back();
        return false;
    }

    const std::vector<protocol::Wait>& waits_;
    std::vector<std::size_t> path_;
    std::set<std::size_t> visited_;
};

bool waits_for_lock(const protocol::Finding& raw, const protocol::Wait& wait) {
    if (wait.object < 0 || wait.object >= static_cast<int>(raw.objects.size())) return false;
    const std::string& kind = raw.objects[wait.object].kind;
    return contains(kind, "mutex") || contains(kind, " lock") || contains(kind, "section");
}

void name_cycle(const protocol::Finding& raw, Finding& finding) {
    const std::vector<std::size_t> cycle = CycleFinder(raw.waits).find();
    if (cycle.empty()) return;
    std::string graph;
    std::set<int> locks;
    for (const std::size_t index : cycle) {
        const Wait& wait = finding.waits[index];
        const bool is_lock = waits_for_lock(raw, raw.waits[index]);
        if (is_lock) locks.insert(raw.waits[index].object);
        graph += wait.thread + " -> " + (is_lock ? wait.object + " -> " : "");
    }
    graph += finding.waits[cycle.front()].thread;

    if (cycle.size() == 1 && contains(finding.waits[cycle.front()].action, "behind")) {
        finding.patterns.push_back(
            {"wait cycle", graph + ". The thread is a reader already, and asks again behind a "
                                   "writer that is waiting for it to leave."});
    } else if (cycle.size() == 1) {
        finding.patterns.push_back({"self-deadlock", graph + ". The thread waits for itself."});
    } else if (locks.size() == cycle.size()) {
        finding.patterns.push_back(
            {"lock-order cycle", graph + ". Each thread holds the lock that another waits for. "
                                         "Take the locks in one order everywhere."});
    } else {
        finding.patterns.push_back(
            {"wait cycle", graph + ". Each thread waits for the next, so none can go on."});
    }
}

}  // namespace

void name_patterns(const protocol::Finding& raw, const std::vector<std::size_t>& origins,
                   Finding& finding) {
    std::set<Shown> explained;
    for (std::size_t i = 0; i < origins.size(); ++i) {
        const Shown shown = raw.steps[origins[i]].pattern;
        if (!bears_on_finding(raw, origins[i])) continue;
        if (shown == Shown::lost_wake && was_needless(finding, i)) continue;
        Pattern pattern = describe(shown, finding.steps[i]);
        finding.steps[i].pattern = pattern.name;
        if (explained.insert(shown).second) finding.patterns.push_back(std::move(pattern));
    }
    name_cycle(raw, finding);
}

}  // namespace lockstep
