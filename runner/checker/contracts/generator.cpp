#include "checker/contracts/generator.hpp"

#include <algorithm>
#include <numeric>
#include <random>
#include <set>
#include <tuple>

#include "checker/contracts/rehearsal.hpp"
#include "checker/contracts/sizes.hpp"

namespace lockstep::contracts {
namespace {

/// The part of a program in which threads overlap. A release is not counted as a call.
struct Shape {
    int threads;
    int calls;
    int wanted;  ///< how many programs
};

constexpr Shape shapes[] = {{2, 2, 4}, {2, 3, 8}, {3, 3, 12}, {3, 4, 12},
                            {2, 4, 4}, {3, 5, 6}, {4, 5, 3},  {4, 6, 3}};
constexpr int drafts_for_each_wanted = 8;

constexpr std::size_t most_pairs = 36;
constexpr std::size_t most_pairs_drafted = 600;
constexpr std::size_t most_starts = 24;
constexpr std::size_t most_crowds = 6;
constexpr unsigned crowd_weight = 10;

using Scripts = std::vector<std::vector<Action>>;

/// A state from which two calls overlap, and the calls that reach it.
struct Start {
    Program program;
    Value last_fresh;
    Rehearsal rehearsal;
};

/// Every choice of a common value from each domain. A fresh one is `nothing`.
std::vector<Arguments> combinations(const std::vector<Domain>& domains) {
    std::vector<Arguments> all(1);
    for (std::size_t place = 0; place < domains.size(); ++place) {
        const std::vector<Value>& common = domains[place].common;
        std::vector<Arguments> longer;
        for (const Value value : common.empty() ? std::vector{check::nothing} : common) {
            for (const Arguments& arguments : all) longer.emplace_back(arguments)[place] = value;
        }
        all = std::move(longer);
    }
    return all;
}

/// Those that the check names, or else the contract's first.
std::vector<int> releases_among(const Specification& specification, std::vector<int> operations) {
    const auto is_other = [&](int index) { return specification[index].role != Role::releases; };
    operations.erase(std::remove_if(operations.begin(), operations.end(), is_other),
                     operations.end());
    const int first = specification.in_role(Role::releases);
    return operations.empty() && first >= 0 ? std::vector{first} : operations;
}

class Generator {
public:
    Generator(const Specification& specification, const check::Scenarios& wanted)
        : specification_(specification),
          wanted_(wanted),
          operations_(specification.all_named(wanted.text)),
          releases_(releases_among(specification, operations_)) {}

    std::vector<Program> sequences(const std::vector<Value>& constants) {
        const std::vector<Domain>& sizes = specification_.definition().sizes;
        std::size_t count = 24;
        for (const Domain& size : sizes)
            count = std::max(count, sizes.size() * values_in(size, constants).size());
        for (std::size_t index = 0; index < count; ++index) {
            begin_draft(false);
            for (std::size_t place = 0; place < sizes.size(); ++place) {
                // Each size in turn takes each of its values, while the others stay small.
                const std::vector<Value> values = values_in(sizes[place], constants);
                if (index % sizes.size() == place)
                    draft_.sizes[place] = values[index / sizes.size() % values.size()];
            }
            add_sequence(2 + static_cast<int>(index), index < 2 ? nullptr : &constants);
            keep_if_new();
        }
        return std::move(programs_);
    }

    std::vector<Program> overlaps() {
        if (wanted_.objects == 1) {
            const std::vector<Action> calls = all_calls();
            const std::vector<Start> starts = find_starts(calls);
            looks_ = looks_among(starts, calls);
            add_pairs(starts, calls);
            add_crowds(starts, calls);
        }
        for (const Shape& shape : shapes) {
            const std::size_t enough = programs_.size() + shape.wanted;
            for (int left = shape.wanted * drafts_for_each_wanted;
                 left > 0 && programs_.size() < enough; --left) {
                begin_draft(true);
                if (draft_overlap(shape)) keep_if_new();
            }
        }
        return std::move(programs_);
    }

private:
    // The standard fixes an engine's numbers, but not a distribution's.
    int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
    bool one_in(std::size_t odds) { return below(odds) == 0; }
    template <class T>
    T pick(const std::vector<T>& items) {
        return items[below(items.size())];
    }

    [[nodiscard]] Role role_of(const Action& action) const {
        return specification_[action.operation].role;
    }

    void begin_draft(bool overlaps) {
        draft_ = {};
        last_fresh_ = 0;
        const std::vector<Domain>& sizes = specification_.definition().sizes;
        for (std::size_t place = 0; place < sizes.size(); ++place)
            draft_.sizes[place] = pick(sizes[place].common);
        draft_.objects = wanted_.objects;
        draft_.has_faults = wanted_.has_faults;
        draft_.set_up_fails = wanted_.set_up_fails;
        draft_.threads_linger = !overlaps || !one_in(4);
        if (specification_.callbacks().empty()) return;
        draft_.has_slow_callbacks = overlaps && one_in(2);
        Action reentry = any_call(0, pick(operations_));
        if (specification_[reentry.operation].is_reentrant) draft_.reentry = numbered(reentry);
    }

    /// Its fresh arguments are `nothing` until it is numbered. With `constants`, any may be rare.
    Action any_call(int thread, int operation, const std::vector<Value>* constants = nullptr) {
        Action action{thread, operation, below(draft_.objects), {}};
        const std::vector<Domain>& domains = specification_[operation].domains;
        for (std::size_t place = 0; place < domains.size(); ++place) {
            const Domain& domain = domains[place];
            const bool has_rare = !domain.rare.empty() || domain.most != 0;
            action.arguments[place] = constants != nullptr && has_rare && one_in(2)
                                          ? pick(values_in(domain, *constants))
                                      : domain.common.empty() ? check::nothing
                                                              : pick(domain.common);
        }
        return action;
    }

    Action numbered(Action action) {
        for (Value& argument : action.arguments) {
            if (argument == check::nothing) argument = ++last_fresh_;
        }
        return action;
    }

    Action release_of(const Action& acquire) {
        Action release = any_call(acquire.thread, pick(releases_));
        release.object = acquire.object;
        return release;
    }

    /// Adds the call to the last stage if, in rehearsal, it is made and `is_wanted` afterwards.
    template <class Predicate>
    bool try_call(Rehearsal& rehearsal, const Action& unnumbered, Predicate is_wanted) {
        const Value last_fresh = last_fresh_;
        const Action action = numbered(unnumbered);
        Rehearsal after = rehearsal;
        after.make(action);
        if (after.left_out() != rehearsal.left_out() || !is_wanted(after)) {
            last_fresh_ = last_fresh;
            return false;
        }
        rehearsal = std::move(after);
        draft_.stages.back().actions.push_back(action);
        return true;
    }

    bool try_returning_call(Rehearsal& rehearsal, const Action& action) {
        return role_of(action) != Role::destroys &&
               try_call(rehearsal, action,
                        [&](const Rehearsal& after) { return !after.is_blocked(action.thread); });
    }

    void release_all(Rehearsal& rehearsal, int thread) {
        for (int object = 0; object < draft_.objects; ++object) {
            for (int held = rehearsal.holds(thread, object); held > 0; --held)
                try_returning_call(rehearsal, release_of({thread, 0, object, {}}));
        }
    }

    void add_sequence(int length, const std::vector<Value>* constants) {
        Rehearsal rehearsal(specification_, draft_);
        draft_.stages.emplace_back();
        // A call that changes the model for good, as closing does, would make the rest dull.
        std::vector<int> early{pick(operations_), pick(operations_)};
        for (int tries = 0; tries < 4 * length && static_cast<int>(draft_.calls()) < length;
             ++tries) {
            const bool is_early = static_cast<int>(draft_.calls()) < length / 2 && tries < length;
            try_returning_call(rehearsal,
                               any_call(1, pick(is_early ? early : operations_), constants));
        }
        release_all(rehearsal, 1);
    }

    /// Thread A makes no call, or a few, or one again and again until it would block.
    void add_prefix(Rehearsal& rehearsal) {
        constexpr int longest_fill = 5;
        draft_.stages.emplace_back();
        if (one_in(3)) return;
        if (one_in(3)) {
            const Action action = any_call(1, pick(operations_));
            Rehearsal filled = rehearsal;
            int count = 0;
            while (count <= longest_fill && try_returning_call(filled, action)) ++count;
            if (count <= longest_fill) {
                rehearsal = filled;
                return;
            }
            for (; count > 0 && takes_fresh(specification_[action.operation]); --count)
                --last_fresh_;
            draft_.stages.back().actions.clear();
        }
        for (int calls = 1 + below(3); calls > 0; --calls)
            try_returning_call(rehearsal, any_call(1, pick(operations_)));
    }

    /// What each thread does while they overlap.
    Scripts draft_scripts(const Shape& shape, const Rehearsal& rehearsal) {
        Scripts scripts(shape.threads);
        bool holds = false;
        for (int object = 0; object < draft_.objects; ++object) {
            for (int held = rehearsal.holds(1, object); held > 0; --held, holds = true)
                scripts[0].push_back(release_of({1, 0, object, {}}));
        }
        for (int call = holds ? 1 : 0; call < shape.calls; ++call) {
            std::vector<Action>& script =
                scripts[call < shape.threads ? call : below(shape.threads)];
            Action action = any_call(0, pick(operations_));
            for (int tries = 0; tries < 8 && role_of(action) == Role::releases; ++tries)
                action = any_call(0, pick(operations_));
            const bool nests =
                !script.empty() && role_of(script.back()) == Role::releases && one_in(4);
            const auto place = script.insert(script.end() - (nests ? 1 : 0), action);
            if (role_of(action) == Role::acquires) script.insert(place + 1, release_of(action));
        }
        // Programs that differ only in the names of their threads are one program.
        const auto call_before = [](const Action& left, const Action& right) {
            return std::tie(left.operation, left.object, left.arguments) >
                   std::tie(right.operation, right.object, right.arguments);
        };
        std::sort(scripts.begin() + (holds ? 1 : 0), scripts.end(), [&](auto& left, auto& right) {
            return std::lexicographical_compare(left.begin(), left.end(), right.begin(),
                                                right.end(), call_before);
        });
        for (int thread = 0; thread < shape.threads; ++thread) {
            for (Action& action : scripts[thread]) action.thread = thread + 1;
        }
        return scripts;
    }

    bool draft_overlap(const Shape& shape) {
        Rehearsal forward(specification_, draft_);
        add_prefix(forward);
        forward.forget_conduct();
        Scripts scripts = draft_scripts(shape, forward);

        // Waiters that are asleep already make a deep bug shallow, and a large program small.
        if (shape.threads == 4 || (shape.threads == 3 && one_in(3))) {
            draft_.stages.emplace_back();
            for (std::vector<Action>& script : scripts) {
                const int thread = script.front().thread;
                if (forward.blocked() + 1 < scripts.size() &&
                    try_call(forward, script.front(),
                             [&](const Rehearsal& after) { return after.is_blocked(thread); }))
                    script.erase(script.begin());
            }
            draft_.stages.back().time_passes = forward.blocked() != 0 && one_in(3);
        }

        return add_overlap(scripts, shape, forward,
                           draft_.reentry ? std::to_string(draft_.reentry->operation) : "");
    }

    /// False if the program is not worth running, or is like another with the same `setting`.
    bool add_overlap(Scripts& scripts, const Shape& shape, Rehearsal& forward,
                     const std::string& setting) {
        Rehearsal backward = forward;
        const int changes = forward.changes();
        draft_.stages.emplace_back();
        for (std::vector<Action>& script : scripts) {
            for (Action& action : script) {
                action = numbered(action);
                forward.make(action);
                draft_.stages.back().actions.push_back(action);
            }
        }
        for (auto script = scripts.rbegin(); script != scripts.rend(); ++script) {
            for (const Action& action : *script) backward.make(action);
        }
        // Where nothing changes, only the smallest programs have anything to show.
        const bool is_dull =
            std::max(forward.changes(), backward.changes()) - changes < shape.calls / 2;
        if ((is_dull && shape.calls > 2) ||
            std::min(forward.left_out(), backward.left_out()) > (releases_.empty() ? 0 : 1) ||
            std::min(forward.blocked(), backward.blocked()) > 1 || !is_wanted())
            return false;
        std::multiset<std::string> kind{is_dull ? "" : setting,
                                        std::to_string(draft_.stages.size()),
                                        forward.states() == backward.states() ? "=" : "",
                                        draft_.has_slow_callbacks ? "slow" : ""};
        for (int thread = 1; thread <= shape.threads; ++thread) {
            const auto [one, other] = std::pair(forward.conduct(thread), backward.conduct(thread));
            kind.insert(std::min(one, other) + " " + std::max(one, other));
        }
        if (!kinds_.insert(kind).second) return false;
        add_ending(forward, backward, shape.threads);
        return true;
    }

    /// With their common arguments, for thread A.
    [[nodiscard]] std::vector<Action> all_calls() const {
        std::vector<Action> calls;
        for (const int operation : operations_) {
            for (const Arguments& arguments : combinations(specification_[operation].domains))
                calls.push_back({1, operation, 0, arguments});
        }
        return calls;
    }

    Rehearsal resume(const Start& start) {
        draft_ = start.program;
        last_fresh_ = start.last_fresh;
        return start.rehearsal;
    }

    /// Distinct states, the nearest first.
    std::vector<Start> find_starts(const std::vector<Action>& calls) {
        std::vector<Start> starts;
        for (const Arguments& sizes : combinations(specification_.definition().sizes)) {
            begin_draft(false);
            draft_.sizes = sizes;
            draft_.reentry.reset();
            draft_.stages.emplace_back();
            starts.push_back({draft_, 0, Rehearsal(specification_, draft_)});
            if (specification_.callbacks().empty()) continue;
            draft_.has_slow_callbacks = true;
            starts.push_back({draft_, 0, Rehearsal(specification_, draft_)});
        }
        for (std::size_t from = 0; from < starts.size(); ++from) {
            for (const Action& call : calls) {
                if (starts.size() >= most_starts) return starts;
                Rehearsal next = resume(starts[from]);
                const auto is_same = [&](const Start& known) {
                    return known.rehearsal.states() == next.states();
                };
                if (!try_returning_call(next, call) ||
                    std::any_of(starts.begin(), starts.end(), is_same))
                    continue;
                next.forget_conduct();
                starts.push_back({draft_, last_fresh_, next});
            }
        }
        return starts;
    }

    /// The same for states in which each call does much the same.
    std::string kind_of(const Start& start, const std::vector<Action>& calls) {
        std::set<std::string> conducts;
        for (const Action& call : calls) {
            Rehearsal rehearsal = resume(start);
            rehearsal.make(numbered({2, call.operation, 0, call.arguments}));
            conducts.insert(rehearsal.conduct(2));
        }
        return std::accumulate(conducts.begin(), conducts.end(), std::string());
    }

    /// The calls that give a result, and in none of these states block or change anything.
    std::vector<Action> looks_among(const std::vector<Start>& starts, std::vector<Action> calls) {
        const auto does_more = [&](const Action& call) {
            return specification_[call.operation].result == Operation::Result::none ||
                   std::any_of(starts.begin(), starts.end(), [&](const Start& start) {
                       Rehearsal after = resume(start);
                       return !try_returning_call(after, call) ||
                              after.changes() != start.rehearsal.changes();
                   });
        };
        calls.erase(std::remove_if(calls.begin(), calls.end(), does_more), calls.end());
        return calls;
    }

    void draft_pair(const Start& start, const std::string& kind, Action first, Action second) {
        Rehearsal rehearsal = resume(start);
        second.thread = 2;
        // A holder can only let go, or the other might wait for ever.
        const bool holds = rehearsal.holds(1, 0) != 0;
        if ((role_of(first) == Role::releases) != holds || role_of(second) == Role::releases)
            return;
        Scripts scripts{{first}, {second}};
        for (int held = rehearsal.holds(1, 0); held > 1; --held) scripts[0].push_back(first);
        for (std::vector<Action>& script : scripts) {
            if (role_of(script[0]) == Role::acquires) script.push_back(release_of(script[0]));
        }
        const std::size_t overlap = draft_.stages.size();
        const int changes = rehearsal.changes();
        if (!add_overlap(scripts, {2, 2, 1}, rehearsal, kind)) return;
        // A call that takes two steps may show only to a thread that acts between them, and looks.
        if (!looks_.empty() && rehearsal.changes() != changes) {
            for (const int thread : {1, 2}) {
                Action look = numbered(pick(looks_));
                look.thread = thread;
                draft_.stages[overlap].actions.push_back(look);
            }
        }
        keep_if_new();
    }

    /// Most bugs need only two calls, so each kind of pair is tried from each kind of state.
    void add_pairs(const std::vector<Start>& starts, const std::vector<Action>& calls) {
        std::size_t drafted = 0;
        for (const Start& start : starts) {
            if (drafted >= most_pairs_drafted || programs_.size() >= most_pairs) return;
            const std::string kind = kind_of(start, calls);
            const bool is_symmetric = start.rehearsal.holds(1, 0) == 0;
            for (std::size_t one = 0; one < calls.size(); ++one) {
                for (std::size_t other = is_symmetric ? one : 0; other < calls.size();
                     ++other, ++drafted)
                    draft_pair(start, kind, calls[one], calls[other]);
            }
        }
    }

    void draft_crowd(const Start& start, Action waiter, const Action& waker) {
        Rehearsal rehearsal = resume(start);
        Rehearsal woken = rehearsal;
        waiter.thread = 2;
        woken.make(numbered(waiter));
        if (!woken.is_blocked(2)) return;
        woken.make(numbered(waker));
        if (woken.blocked() != 0) return;

        last_fresh_ = start.last_fresh;
        Scripts scripts{{waker}, {waiter}, {waiter}};
        if (role_of(waker) != Role::releases) scripts[0].push_back(waker);
        scripts[2][0].thread = 3;
        if (role_of(waiter) == Role::acquires) {
            for (const int place : {1, 2}) scripts[place].push_back(release_of(scripts[place][0]));
        }
        draft_.weight = crowd_weight;
        if (add_overlap(scripts, {3, 2, 1}, rehearsal, "crowd")) keep_if_new();
    }

    /// Two calls that would block, and two that would wake them. A wake is lost only if both
    /// waiters are interrupted at the right places, so these need the most schedules.
    void add_crowds(const std::vector<Start>& starts, const std::vector<Action>& calls) {
        const std::size_t enough = programs_.size() + most_crowds;
        std::size_t drafted = 0;
        for (const Start& start : starts) {
            for (const Action& waiter : calls) {
                for (const Action& waker : calls) {
                    if (++drafted > most_pairs_drafted || programs_.size() == enough) return;
                    draft_crowd(start, waiter, waker);
                }
            }
        }
    }

    /// Wakes whoever is still blocked, and looks at what the overlap left behind.
    void add_ending(Rehearsal& rehearsal, const Rehearsal& otherwise, int threads) {
        draft_.stages.back().time_passes = rehearsal.blocked() != 0;
        int thread = 1;
        while (thread <= threads && (rehearsal.is_blocked(thread) || otherwise.is_blocked(thread)))
            ++thread;
        draft_.stages.emplace_back();
        for (const int operation : operations_) {
            const std::size_t blocked = rehearsal.blocked();
            if (blocked == 0) break;
            try_call(rehearsal, any_call(thread, operation),
                     [&](const Rehearsal& after) { return after.blocked() < blocked; });
        }
        for (const int operation : operations_) {
            const Operation& probe = specification_[operation];
            if (takes_fresh(probe) ||
                (probe.result == Operation::Result::none && probe.role != Role::acquires))
                continue;
            if (try_returning_call(rehearsal, any_call(thread, operation)))
                release_all(rehearsal, thread);
        }
    }

    [[nodiscard]] bool is_wanted() const {
        std::set<int> objects;
        for (const Stage& stage : draft_.stages) {
            for (const Action& action : stage.actions) objects.insert(action.object);
        }
        return static_cast<int>(objects.size()) == draft_.objects &&
               has_featured_call(specification_, wanted_, draft_);
    }

    void keep_if_new() {
        std::vector<Stage>& stages = draft_.stages;
        stages.erase(std::remove_if(stages.begin(), stages.end(),
                                    [](const Stage& stage) { return stage.actions.empty(); }),
                     stages.end());
        if (is_wanted() && seen_.insert(describe(specification_, draft_)).second)
            programs_.push_back(draft_);
    }

    const Specification& specification_;
    const check::Scenarios& wanted_;
    std::vector<int> operations_;
    std::vector<int> releases_;
    std::vector<Action> looks_;
    std::mt19937 random_;
    Program draft_;
    Value last_fresh_ = 0;
    std::set<std::string> seen_;
    std::set<std::multiset<std::string>> kinds_;
    std::vector<Program> programs_;
};

}  // namespace

std::vector<Program> generate_sequences(const Specification& specification,
                                        const check::Scenarios& wanted,
                                        const std::vector<Value>& constants) {
    return Generator(specification, wanted).sequences(constants);
}

std::vector<Program> generate_overlaps(const Specification& specification,
                                       const check::Scenarios& wanted) {
    return Generator(specification, wanted).overlaps();
}

bool has_featured_call(const Specification& specification, const check::Scenarios& wanted,
                       const Program& program) {
    const std::vector<int> featured = specification.all_named(wanted.featured);
    return std::any_of(program.stages.begin(), program.stages.end(), [&](const Stage& stage) {
        return std::any_of(stage.actions.begin(), stage.actions.end(), [&](const Action& action) {
            return std::count(featured.begin(), featured.end(), action.operation) != 0;
        });
    });
}

}  // namespace lockstep::contracts
