#include "findings/folding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <set>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace lockstep {
namespace {

enum class Weight { routine, repeat, bystander, context, concerned, story, essential };

constexpr std::size_t final_steps_kept = 3;
constexpr std::size_t prints_kept = 8;
constexpr std::size_t differences_kept = 4;
constexpr std::size_t waiters_kept = 6;
constexpr std::size_t visits_to_a_line_kept = 2;
constexpr std::size_t errors_kept = 2;
constexpr std::size_t steps_of_wrong_call_kept = 8;

bool acquires(const Step& step) {
    return step.kind == StepKind::operation &&
           (starts_with(step.action, "locks ") || starts_with(step.action, "shares ") ||
            starts_with(step.action, "takes "));
}

bool releases(const Step& step) {
    return starts_with(step.action, "unlocks ") || starts_with(step.action, "stops sharing ") ||
           starts_with(step.action, "releases ");
}

/// Taking or releasing a lock without having to wait.
bool is_routine_locking(const Step& step) {
    return step.kind == StepKind::operation &&
           (starts_with(step.action, "locks ") || starts_with(step.action, "unlocks "));
}

bool differs(const Step& step) {
    return std::any_of(step.values.begin(), step.values.end(),
                       [](const Value& value) { return !value.otherwise.empty(); });
}

bool writes(const Step& step) {
    return std::any_of(step.values.begin(), step.values.end(),
                       [](const Value& value) { return value.is_write; });
}

bool is_test(const Step& step) {
    return starts_with(step.place.source, "if ") || starts_with(step.place.source, "while ") ||
           contains(step.place.source, " == ") || contains(step.place.source, " != ");
}

/// For each step, the one that must be shown with it, or else itself. A lock that is seen taken
/// is seen released, if it was; otherwise a thread would seem to hold what another takes.
std::vector<std::size_t> partners_of(const std::vector<Step>& steps) {
    std::vector<std::size_t> partners(steps.size());
    std::iota(partners.begin(), partners.end(), 0);
    std::map<std::string, std::vector<std::size_t>> held;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Step& step = steps[i];
        std::vector<std::size_t>& holds = held[step.thread];
        if (acquires(step)) holds.push_back(i);
        const bool sleeps = starts_with(step.action, "sleeps on ");
        if (!sleeps && !releases(step)) continue;
        const auto taken = std::find_if(holds.rbegin(), holds.rend(), [&](std::size_t hold) {
            return sleeps ? !starts_with(steps[hold].action, "takes ")
                          : steps[hold].object == step.object;
        });
        if (taken == holds.rend()) continue;
        partners[*taken] = i;
        if (!sleeps) partners[i] = *taken;
        holds.erase(std::prev(taken.base()));
    }
    return partners;
}

class Scales {
public:
    explicit Scales(const Finding& finding)
        : finding_(finding), steps_(finding.steps), weights_(steps_.size(), Weight::routine) {
        weigh_by_kind();
        weigh_endings();
        weigh_decisions();
        weigh_interruptions();
        weigh_causes();
        weigh_concerned();
        weigh_wrong_call();
        weigh_repeats();
    }

    [[nodiscard]] const std::vector<Weight>& weights() const { return weights_; }

private:
    void raise(std::size_t index, Weight weight) {
        weights_[index] = std::max(weights_[index], weight);
    }

    template <class Test>
    [[nodiscard]] std::optional<std::size_t> last_before(std::size_t end, Test test) const {
        for (std::size_t i = end; i-- > 0;) {
            if (test(steps_[i])) return i;
        }
        return std::nullopt;
    }

    void weigh_by_kind() {
        std::size_t prints = 0;
        std::size_t differences = 0;
        std::size_t errors = 0;
        for (std::size_t i = steps_.size(); i-- > 0;) {
            const Step& step = steps_[i];
            const bool is_final = i + final_steps_kept >= steps_.size();
            if (is_key_step(step) || i + 1 == steps_.size() ||
                (differs(step) && ++differences <= differences_kept)) {
                raise(i, Weight::essential);
            } else if ((step.kind == StepKind::print && ++prints <= prints_kept) ||
                       (contains(to_lower(step.result), "error") && ++errors <= errors_kept) ||
                       (is_final && !is_routine_locking(step) &&
                        (step.kind != StepKind::access || writes(step)))) {
                raise(i, Weight::story);
            } else if (step.kind == StepKind::note || is_notable(step.result)) {
                raise(i, Weight::concerned);
            } else if (!is_routine_locking(step) || finding_.kind == FindingKind::data_race) {
                const bool tells =
                    step.kind == StepKind::access
                        ? writes(step) || is_test(step)
                        : step.kind != StepKind::operation || contains(step.state, "->");
                raise(i, tells && step.place.known() ? Weight::context : Weight::bystander);
            }
        }
    }

    /// Where each thread is left waiting, and what it saw last before that.
    void weigh_endings() {
        std::map<std::string, std::size_t> last_steps;
        for (std::size_t i = 0; i < steps_.size(); ++i) last_steps[steps_[i].thread] = i;
        std::size_t waiters = 0;
        for (std::size_t i = steps_.size(); i-- > 0;) {
            const Step& last = steps_[i];
            if (last_steps[last.thread] != i) continue;
            // A thread that has left by a return of its own may have left too soon.
            if (last.action == protocol::action_ends && last.place.known())
                raise(i, Weight::concerned);
            const bool is_parked = !last.place.known() && last.action == protocol::action_held;
            if (last.kind != StepKind::block || is_parked || ++waiters > waiters_kept) continue;
            raise(i, Weight::essential);
            const auto look = last_before(i, [&](const Step& step) {
                return step.thread == last.thread &&
                       (!step.values.empty() || step.kind == StepKind::boundary);
            });
            if (look) raise(*look, Weight::story);
            const auto previous =
                last_before(i, [&](const Step& step) { return step.thread == last.thread; });
            if (previous && releases(steps_[*previous])) raise(*previous, Weight::concerned);
        }
    }

    /// What else a thread had just seen when it took the way that fails.
    void weigh_decisions() {
        for (std::size_t i = 0; i < steps_.size(); ++i) {
            if (!steps_[i].decides) continue;
            const auto previous =
                last_before(i, [&](const Step& step) { return step.thread == steps_[i].thread; });
            if (previous && !steps_[*previous].values.empty()) raise(*previous, Weight::story);
        }
    }

    /// What a call did on its way to a wrong result matters, and what came after it hardly does.
    void weigh_wrong_call() {
        auto step = last_before(steps_.size(), [](const Step& one) { return one.is_wrong; });
        for (std::size_t i = step ? *step + 1 : steps_.size(); i < steps_.size(); ++i) {
            if (!is_key_step(steps_[i])) weights_[i] = std::min(weights_[i], Weight::bystander);
        }
        for (std::size_t kept = 0; step && kept < steps_of_wrong_call_kept; ++kept) {
            if (!is_routine_locking(steps_[*step])) raise(*step, Weight::story);
            if (steps_[*step].kind == StepKind::boundary) break;
            const std::string& thread = steps_[*step].thread;
            step = last_before(*step, [&](const Step& one) { return one.thread == thread; });
        }
    }

    /// The last step of a thread that could have gone on, and the one with which it does.
    void weigh_interruptions() {
        if (finding_.switches == 0) return;
        std::set<std::string> interrupted;
        for (std::size_t i = 0; i + 1 < steps_.size(); ++i) {
            const Step& step = steps_[i];
            if (interrupted.erase(step.thread) != 0 && step.kind != StepKind::boundary) {
                raise(i, Weight::concerned);
            }
            if (step.thread == steps_[i + 1].thread || !step.place.known() ||
                step.kind == StepKind::block || step.kind == StepKind::boundary) {
                continue;
            }
            raise(i, Weight::concerned);
            interrupted.insert(step.thread);
        }
    }

    /// For each access that matters, the write that it saw, and the lock that no longer covers it.
    void weigh_causes() {
        const std::vector<Weight> before = weights_;
        for (std::size_t i = 0; i < steps_.size(); ++i) {
            const Step& step = steps_[i];
            const bool is_access = !step.values.empty() || step.kind == StepKind::evidence;
            if (before[i] < Weight::story || !is_access) continue;
            for (const Value& value : step.values) {
                variables_.insert(value.variable);
                const auto source = last_before(i, [&](const Step& other) {
                    return std::any_of(other.values.begin(), other.values.end(), [&](auto& its) {
                        return its.is_write && its.variable == value.variable;
                    });
                });
                if (source && !value.is_write) raise(*source, Weight::story);
            }
            const auto locking = last_before(i, [&](const Step& other) {
                return other.thread == step.thread &&
                       (acquires(other) || releases(other) || other.kind == StepKind::boundary);
            });
            if (locking &&
                (releases(steps_[*locking]) || finding_.kind == FindingKind::data_race)) {
                raise(*locking, Weight::story);
            }
        }
    }

    void weigh_concerned() {
        std::set<std::string> objects;
        for (const Wait& wait : finding_.waits) objects.insert(wait.object);
        for (const Step& step : steps_) {
            const bool awaited =
                std::any_of(finding_.waits.begin(), finding_.waits.end(),
                            [&](const Wait& wait) { return contains(wait.action, step.object); });
            if (is_key_step(step) || awaited || contains(finding_.message, step.object)) {
                objects.insert(step.object);
            }
        }
        objects.erase("");
        for (std::size_t i = 0; i < steps_.size(); ++i) {
            const std::vector<Value>& values = steps_[i].values;
            const bool changes_one = std::any_of(values.begin(), values.end(), [&](auto& value) {
                return value.is_write && variables_.count(value.variable) != 0;
            });
            if (changes_one || objects.count(steps_[i].object) != 0) raise(i, Weight::concerned);
        }
    }

    /// A line that has yet to be seen tells more than another visit to one that has been.
    void weigh_repeats() {
        std::map<std::string, std::size_t> visits;
        for (std::size_t i = steps_.size(); i-- > 0;) {
            const Step& step = steps_[i];
            if (weights_[i] == Weight::routine) continue;
            const std::string where = step.place.known() ? to_string(step.place) : step.action;
            if (++visits[where] > visits_to_a_line_kept && weights_[i] < Weight::story)
                weights_[i] = Weight::repeat;
        }
    }

    const Finding& finding_;
    const std::vector<Step>& steps_;
    std::vector<Weight> weights_;
    std::set<std::string> variables_;  ///< those of the accesses that matter
};

}  // namespace

std::vector<std::size_t> steps_to_show(const Finding& finding, std::size_t rows) {
    std::vector<std::size_t> order(finding.steps.size());
    std::iota(order.begin(), order.end(), 0);
    if (order.size() <= rows) return order;

    // Of steps that weigh the same the later are kept, since they lead up to the finding.
    const std::vector<Weight> weights = Scales(finding).weights();
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::pair(weights[a], a) > std::pair(weights[b], b);
    });
    const std::vector<std::size_t> partners = partners_of(finding.steps);
    std::set<std::size_t> shown;
    for (const std::size_t index : order) {
        // Some of the routine locking without the rest would look like a lock that was never taken.
        if (weights[index] == Weight::routine) break;
        const std::set<std::size_t> unit{index, partners[index]};
        const auto added = std::count_if(unit.begin(), unit.end(),
                                         [&](std::size_t step) { return shown.count(step) == 0; });
        if (shown.size() + static_cast<std::size_t>(added) <= rows) {
            shown.insert(unit.begin(), unit.end());
        }
    }
    return {shown.begin(), shown.end()};
}

std::vector<std::string> lanes_of(const Finding& finding, const std::vector<std::size_t>& steps) {
    std::vector<std::string> lanes;
    for (const std::size_t index : steps) add_once(lanes, finding.steps[index].thread);
    const auto& order = finding.threads;
    std::stable_sort(lanes.begin(), lanes.end(), [&](const std::string& a, const std::string& b) {
        return std::find(order.begin(), order.end(), a) < std::find(order.begin(), order.end(), b);
    });
    return lanes;
}

bool is_key_step(const Step& step) {
    return step.kind == StepKind::evidence || !step.pattern.empty() || step.decides ||
           step.is_wrong;
}

std::size_t pivotal_step(const Finding& finding) {
    const std::vector<Step>& steps = finding.steps;
    const auto is_on_line = [&](const Step& step) {
        return step.place.known() && to_string(step.place) == to_string(finding.place);
    };
    const auto rank = [&](const Step& step) {
        return std::tuple(is_key_step(step) && is_on_line(step), !step.pattern.empty(),
                          is_on_line(step), step.place.known());
    };
    const auto best =
        std::max_element(steps.rbegin(), steps.rend(),
                         [&](const Step& a, const Step& b) { return rank(a) < rank(b); });
    return static_cast<std::size_t>(steps.rend() - best) - 1;
}

bool is_notable(const std::string& result) {
    return !result.empty() && result != "TRUE" && result != "WAIT_OBJECT_0";
}

std::string remark_on(const Step& step) {
    if (!step.pattern.empty()) return step.pattern;
    std::vector<std::string> others;
    for (const Value& value : step.values) {
        if (value.otherwise.empty()) continue;
        others.push_back((step.values.size() > 1 ? value.name + " = " : "") + value.otherwise);
    }
    return others.empty() ? "" : fmt::format("{} in a run that passes", fmt::join(others, ", "));
}

std::string to_string(const Place& place) {
    return place.known() ? place.file + ":" + std::to_string(place.line) : place.file;
}

std::string to_string(const Wait& wait) {
    std::string text = wait.thread + " " + wait.action;
    if (wait.place.known()) text += " (" + to_string(wait.place) + ")";
    if (wait.holders.empty() || contains(wait.action, wait.holders.front())) return text;
    return fmt::format("{}, held by {}", text, fmt::join(wait.holders, " and "));
}

std::string counted(std::uint64_t count, const std::string& singular, std::string plural) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    if (plural.empty()) plural = singular + "s";
    return digits + " " + (count == 1 ? singular : plural);
}

}  // namespace lockstep
