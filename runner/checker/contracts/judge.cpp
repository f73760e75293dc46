// A depth-first search that lets an entry take effect only when an event forces the matter: its own
// end, another's, or a rest. Linearizability is local, so each object is judged alone.
#include "checker/contracts/judge.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "checker/contracts/results.hpp"

namespace lockstep::contracts {
namespace {

constexpr std::size_t most_dead_ends = 20'000;
constexpr int most_steps_of_a_call = 1000;
constexpr std::uint64_t work_of_a_step = 20;  // besides copying the state and the open calls

struct Event {
    enum class Kind { end, rest, begin };  // their order within one instant

    Instant at;
    Kind kind;
    std::size_t index;
};

/// An entry that has begun, and has yet to take its last step.
struct Open {
    std::size_t entry;
    int step = 0;
    Value memo = 0;
    /// It could have returned already, changing nothing. So it need not take effect, though it may.
    bool is_explained = false;
};

/// A partial explanation.
struct Node {
    std::size_t cursor = 0;  ///< the next event
    State state;
    std::vector<Open> open;  ///< the most urgent first
    bool has_moved = false;  ///< its obvious move has been tried
};

class Judge {
public:
    Judge(const Specification& specification, const History& history, int object)
        : specification_(specification),
          history_(history),
          object_(object),
          is_personal_(specification.count()),
          is_ranked_(specification.count()) {
        events_.reserve(2 * history.entries().size() + history.rests().size());
        for (std::size_t index = 0; index < history.entries().size(); ++index) {
            const Entry& entry = history.entries()[index];
            if (entry.action.object != object) continue;
            events_.push_back({entry.began, Event::Kind::begin, index});
            if (entry.ended != not_yet) events_.push_back({entry.ended, Event::Kind::end, index});
        }
        for (std::size_t index = 0; index < history.rests().size(); ++index)
            events_.push_back({history.rests()[index].at, Event::Kind::rest, index});
        const auto comes_before = [](const Event& left, const Event& right) {
            return std::tie(left.at, left.kind, left.index) <
                   std::tie(right.at, right.kind, right.index);
        };
        if (!std::is_sorted(events_.begin(), events_.end(), comes_before))
            std::sort(events_.begin(), events_.end(), comes_before);
    }

    Verdict judge(const State& initial) {
        for (;;) {
            const auto assumed = std::pair(is_personal_, is_ranked_);
            Verdict verdict = search(initial);
            verdict.work = work_;
            // Calls that were taken for twins may have turned out not to be.
            if (!verdict.breach || assumed == std::pair(is_personal_, is_ranked_)) return verdict;
        }
    }

private:
    Verdict search(const State& initial) {
        std::set<std::vector<Value>> tried;
        breach_.reset();
        stack_.clear();
        push({0, initial, {}});
        while (!stack_.empty()) {
            Node node = std::move(stack_.back());
            stack_.pop_back();
            if (node.cursor == events_.size()) return {};
            if (node.has_moved) {
                if (tried.size() == most_dead_ends) return {{}, false};
                if (tried.insert(key_of(node)).second) let_another_step(node);
            } else if (tried.empty() || tried.count(key_of(node)) == 0) {
                make_obvious_move(std::move(node));
            }
        }
        return {breach_, breach_.has_value()};
    }

    static std::vector<Value> key_of(const Node& node) {
        std::vector<Value> key{static_cast<Value>(node.cursor)};
        for (const Open& open : node.open)
            key.insert(key.end(), {static_cast<Value>(open.entry), open.step, open.memo,
                                   open.is_explained ? 1 : 0});
        key.insert(key.end(), node.state.begin(), node.state.end());
        return key;
    }

    [[nodiscard]] const Entry& entry_of(const Open& open) const {
        return history_.entries()[open.entry];
    }

    static std::size_t place_of(const Node& node, std::size_t entry) {
        std::size_t place = 0;
        while (place < node.open.size() && node.open[place].entry != entry) ++place;
        return place;
    }

    /// Moves past the events that ask nothing of it, and keeps it to be tried.
    void push(Node node) {
        const auto urgency = [](const Entry& entry) {
            return entry.is_end ? entry.began : entry.ended;
        };
        for (; node.cursor < events_.size(); ++node.cursor) {
            const Event& event = events_[node.cursor];
            if (event.kind == Event::Kind::begin) {
                const Instant own = urgency(history_.entries()[event.index]);
                node.open.insert(
                    std::find_if(node.open.begin(), node.open.end(),
                                 [&](const Open& other) { return urgency(entry_of(other)) > own; }),
                    {event.index});
            } else if (event.kind == Event::Kind::rest ||
                       place_of(node, event.index) != node.open.size()) {
                break;
            }
        }
        stack_.push_back(std::move(node));
    }

    /// Steps the entry that is ending, or passes the rest.
    void make_obvious_move(Node node) {
        const Event& event = events_[node.cursor];
        const bool is_rest = event.kind == Event::Kind::rest;
        if (node.open.size() > (is_rest ? 0U : 1U)) {
            stack_.push_back(node);
            stack_.back().has_moved = true;
        }
        if (is_rest) {
            if (!is_at_rest(node, history_.rests()[event.index])) return;
            notice_ranks(node);
        } else {
            const std::size_t place = place_of(node, event.index);
            step(node, place);
            if (!node.open[place].is_explained) return;
            node.open.erase(node.open.begin() + static_cast<std::ptrdiff_t>(place));
        }
        ++node.cursor;
        push(std::move(node));
    }

    void let_another_step(const Node& node) {
        const Event& event = events_[node.cursor];
        const std::size_t due =
            event.kind == Event::Kind::end ? place_of(node, event.index) : node.open.size();
        const std::size_t bottom = stack_.size();
        for (std::size_t place = node.open.size(); place-- > 0;) {
            if (place == due) continue;
            const std::size_t before = stack_.size();
            step(node, place);
            // Nothing is lost by noting at once that a call could return and change nothing.
            for (std::size_t index = before; index < stack_.size(); ++index) {
                const Node& next = stack_[index];
                if (next.open.size() == node.open.size() || next.state != node.state) continue;
                stack_.resize(bottom);
                stack_.push_back({node.cursor, node.state, node.open});
                stack_.back().open[place].is_explained = true;
                return;
            }
        }
    }

    [[nodiscard]] bool is_same_call(const Open& left, const Open& right) const {
        const Entry& one = entry_of(left);
        const Entry& other = entry_of(right);
        return one.action.operation == other.action.operation && one.is_end == other.is_end &&
               one.action.arguments == other.action.arguments;
    }

    /// Whether a more urgent call, which the model cannot tell from this one, `qualifies`.
    template <class Predicate>
    [[nodiscard]] bool has_twin(const Node& node, std::size_t place, Predicate qualifies) const {
        const Open& own = node.open[place];
        if (is_personal_[entry_of(own).action.operation]) return false;
        const auto end = node.open.begin() + static_cast<std::ptrdiff_t>(place);
        return std::any_of(node.open.begin(), end, [&](const Open& other) {
            return is_same_call(own, other) && other.step == own.step && other.memo == own.memo &&
                   other.is_explained == own.is_explained && qualifies(entry_of(other));
        });
    }

    /// Of twins with one result, only the first to end need return first.
    [[nodiscard]] bool returns_behind_twin(const Node& node, std::size_t place) const {
        const Entry& entry = entry_of(node.open[place]);
        return entry.ended != not_yet && has_twin(node, place, [&](const Entry& twin) {
                   return twin.result == entry.result && twin.ended <= entry.ended &&
                          may_have_returned(twin, node);
               });
    }

    /// Twins that are both blocked at the next rest can take their steps in a fixed order.
    [[nodiscard]] bool waits_behind_twin(const Node& node, std::size_t place) const {
        const auto rest = next_rest(node);
        const auto is_blocked = [&](const Entry& entry) {
            return rest->at < entry.ended && !is_excused(entry, *rest);
        };
        const Entry& entry = entry_of(node.open[place]);
        return !is_ranked_[entry.action.operation] && rest != history_.rests().end() &&
               is_blocked(entry) && has_twin(node, place, is_blocked);
    }

    /// Unless they come to rest in different places, as in a queue: then their order matters.
    void notice_ranks(const Node& node) {
        for (const Open& open : node.open) {
            const int operation = entry_of(open).action.operation;
            if (open.step == 0 || is_ranked_[operation]) continue;
            is_ranked_[operation] =
                std::any_of(node.open.begin(), node.open.end(), [&](const Open& other) {
                    return is_same_call(open, other) &&
                           (other.step != open.step || other.memo != open.memo);
                });
        }
    }

    [[nodiscard]] std::vector<Rest>::const_iterator next_rest(const Node& node) const {
        return std::partition_point(
            history_.rests().begin(), history_.rests().end(),
            [&](const Rest& known) { return known.at < events_[node.cursor].at; });
    }

    static bool is_excused(const Entry& entry, const Rest& rest) {
        return std::count(rest.excused.begin(), rest.excused.end(), entry.action.thread) != 0;
    }

    /// Not if it is seen blocked later.
    [[nodiscard]] bool may_have_returned(const Entry& entry, const Node& node) const {
        for (auto rest = next_rest(node); rest != history_.rests().end() && rest->at < entry.ended;
             ++rest) {
            if (!is_excused(entry, *rest)) return false;
        }
        return true;
    }

    template <class Visit>
    void ask_model(const Entry& entry, const Open& open, const State& state,
                   std::uint64_t waited_ms, Visit visit) {
        const Operation& operation = specification_[entry.action.operation];
        const Call::Facts facts{
            entry.action.arguments, entry.action.thread, open.step, open.memo,
            entry.failed,           entry.overlaps,      waited_ms, entry.began_ms};
        if (for_each_outcome(entry.is_end ? operation.end_rule : operation.rule, state, facts,
                             visit))
            is_personal_[entry.action.operation] = true;
    }

    void step(const Node& node, std::size_t place) {
        const Open& open = node.open[place];
        const Entry& entry = entry_of(open);
        const Event& event = events_[node.cursor];
        const bool is_due = event.kind == Event::Kind::end && event.index == open.entry;
        const bool has_ended = entry.ended != not_yet;
        const std::size_t bottom = stack_.size();
        work_ += work_of_a_step + node.state.size() + node.open.size();
        const auto follow = [&](const Outcome& outcome, State& state) {
            const bool goes_on = outcome.kind == Outcome::Kind::goes_on;
            const bool blocks = outcome.kind == Outcome::Kind::blocks;
            if (blocks ||
                (!goes_on && has_ended && outcome.value && outcome.value != entry.result)) {
                if (!is_due || open.is_explained) return;
                return note(
                    {blocks ? Breach::Kind::not_blocked : Breach::Kind::wrong_result, entry,
                     outcome.value,
                     outcome.mistake == entry.result ? outcome.mistake_clause : outcome.clause,
                     event.at});
            }
            if (goes_on ? open.step == most_steps_of_a_call || waits_behind_twin(node, place)
                        : (open.is_explained && state == node.state) ||
                              !may_have_returned(entry, node) ||
                              (!is_due && returns_behind_twin(node, place)))
                return;
            Node next{node.cursor, std::move(state), node.open};
            if (goes_on) {
                next.open[place] = {open.entry, open.step + 1, outcome.value.value_or(0)};
            } else {
                next.open.erase(next.open.begin() + static_cast<std::ptrdiff_t>(place));
            }
            push(std::move(next));
        };
        ask_model(entry, open, node.state, has_ended ? entry.ended_ms - entry.began_ms : 0, follow);
        std::reverse(stack_.begin() + static_cast<std::ptrdiff_t>(bottom), stack_.end());
    }

    /// Whether the model can leave it blocked. If it would return instead, that is noted.
    bool stays_blocked(const Entry& entry, const Open& open, const State& state, const Rest& rest,
                       Breach::Kind otherwise) {
        bool blocks = false;
        std::optional<Outcome> returning;
        ask_model(entry, open, state, rest.timeouts_are_spent ? ~std::uint64_t{0} : 0,
                  [&](const Outcome& outcome, const State& /*next*/) {
                      blocks = blocks || outcome.kind == Outcome::Kind::blocks;
                      if (outcome.kind == Outcome::Kind::returns && !returning) returning = outcome;
                  });
        if (!blocks && returning)
            note({otherwise, entry, returning->value, returning->stuck_clause, rest.at});
        return blocks;
    }

    bool is_at_rest(const Node& node, const Rest& rest) {
        for (const Open& open : node.open) {
            if (!open.is_explained && !is_excused(entry_of(open), rest) &&
                !stays_blocked(entry_of(open), open, node.state, rest, Breach::Kind::stuck))
                return false;
        }
        for (const int callback : specification_.callbacks()) {
            const auto is_owed = [&](Value argument) {
                Entry missing{{0, callback, object_, {argument}}};
                missing.began_ms = rest.at_ms;
                return !stays_blocked(missing, {}, node.state, rest, Breach::Kind::owed_callback);
            };
            for (const Entry& entry : history_.entries()) {
                if (entry.began < rest.at && entry.action.object == object_ &&
                    takes_fresh(specification_[entry.action.operation]) &&
                    is_owed(entry.action.arguments[0]))
                    return false;
            }
            if (is_owed(0)) return false;
        }
        return true;
    }

    /// The explanation that gets furthest is the best.
    void note(const Breach& breach) {
        const auto rank = [](const Breach& one) { return std::pair(one.at, one.kind); };
        if (!breach_ || rank(breach) > rank(*breach_)) breach_ = breach;
    }

    const Specification& specification_;
    const History& history_;
    int object_;
    std::vector<Event> events_;
    std::vector<bool> is_personal_;  ///< for each operation: see Call::is_personal()
    std::vector<bool> is_ranked_;    ///< for each operation: see notice_ranks()
    std::vector<Node> stack_;
    std::optional<Breach> breach_;
    std::uint64_t work_ = 0;
};

}  // namespace

Verdict judge(const Specification& specification, const Program& program, const History& history) {
    const State initial = specification.initial(program.sizes);
    Verdict whole;
    for (int object = 0; object < program.objects; ++object) {
        const Verdict verdict = Judge(specification, history, object).judge(initial);
        whole.work += verdict.work;
        whole.is_decided = whole.is_decided && verdict.is_decided;
        if (verdict.breach && (!whole.breach || verdict.breach->at < whole.breach->at))
            whole.breach = verdict.breach;
    }
    return whole;
}

std::string describe(const Specification& specification, const Program& program,
                     const Breach& breach) {
    const Action& action = breach.entry.action;
    const Operation& operation = specification[action.operation];
    std::string text = describe(specification, program, action);
    if (operation.role == Role::callback) {
        return text + (breach.kind == Breach::Kind::owed_callback ? " is due, and is not called"
                       : breach.entry.is_end                      ? " is still running too late"
                                             : " is called when it must not be");
    }
    if (action.thread > 0 && action.thread <= program.threads())
        text = "thread " + thread_name(action.thread) + "'s " + text;
    const auto shown = [&](std::optional<Value> result) {
        return !result || operation.result == Operation::Result::none
                   ? ""
                   : " " + describe_result(operation, *result);
    };
    if (breach.kind == Breach::Kind::stuck)
        return text + " stays blocked when it should return" + shown(breach.expected);
    text += " returns" + shown(breach.entry.result);
    if (breach.kind == Breach::Kind::not_blocked) return text + " when it should still be waiting";
    return text + ", not" + shown(breach.expected);
}

}  // namespace lockstep::contracts
