// The judge takes short cuts. A search that takes none must agree with it.
#include "checker/contracts/judge.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

namespace lockstep::contracts {
namespace {

/// Each operation is there to tempt one short cut.
struct Turnstile {
    int is_open = 0;
    int tickets = 0;
    int served = 0;

    Outcome open() {
        is_open = 1;
        served = tickets;
        return check::done("");
    }
    /// It changes nothing in one state, and something in another.
    Outcome shut() {
        is_open = 0;
        return check::done("");
    }
    Outcome try_pass() { return check::returns(std::exchange(is_open, 0), ""); }
    Outcome serve(const Call& call) {
        const bool serves = served < tickets && !(call.overlaps() && call.may());
        served += serves ? 1 : 0;
        return check::returns(serves, "");
    }
    /// Those who queue are told apart, and those who wait are not.
    Outcome queue(const Call& call) {
        if (call.step() == 0) return is_open != 0 ? check::done("") : check::goes_on(++tickets);
        return served >= call.memo() ? check::done("") : check::blocks("");
    }
    [[nodiscard]] Outcome wait(const Call& call) const {
        if (call.step() == 0) return is_open != 0 ? check::done("") : check::goes_on(served);
        return served != call.memo() || is_open != 0 ? check::done("") : check::blocks("");
    }
};

/// No test here calls a submission.
struct Driver {
    bool result = false;

    [[nodiscard]] bool call() const { return result; }
};

const Specification& turnstile() {
    static const check::Contract<Turnstile, Driver> contract(
        "", {check::operation("open", &Turnstile::open, &Driver::call),
             check::operation("shut", &Turnstile::shut, &Driver::call),
             check::operation("try_pass", &Turnstile::try_pass, &Driver::call),
             check::operation("serve", &Turnstile::serve, &Driver::call),
             check::operation("queue", &Turnstile::queue, &Driver::call),
             check::operation("wait", &Turnstile::wait, &Driver::call)});
    static const Specification specification(contract.definition());
    return specification;
}

struct Progress {
    int step = 0;
    Value memo = 0;
    bool has_returned = false;
};

/// Whether the history can be explained from just before the instant `now`.
bool has_order(const History& history, Instant now, const State& state,
               const std::vector<Progress>& calls) {
    if (now > history.now()) return true;
    const bool is_rest = std::any_of(history.rests().begin(), history.rests().end(),
                                     [&](const Rest& rest) { return rest.at == now; });
    bool time_may_pass = true;
    bool found = false;
    for (std::size_t index = 0; index < calls.size() && !found; ++index) {
        const Entry& entry = history.entries()[index];
        const bool is_under_way = entry.began < now && now <= entry.ended;
        if (!is_under_way) continue;
        if (calls[index].has_returned) {
            time_may_pass = time_may_pass && !is_rest;
            continue;
        }
        bool blocks = false;
        const Call::Facts facts{{}, 0, calls[index].step, calls[index].memo, false, entry.overlaps};
        for_each_outcome(turnstile()[entry.action.operation].rule, state, facts,
                         [&](const Outcome& outcome, const State& next) {
                             std::vector<Progress> after = calls;
                             if (outcome.kind == Outcome::Kind::blocks) {
                                 blocks = true;
                                 return;
                             }
                             if (outcome.kind == Outcome::Kind::goes_on) {
                                 after[index] = {facts.step + 1, outcome.value.value_or(0)};
                             } else if (entry.ended == not_yet ||
                                        outcome.value.value_or(entry.result) == entry.result) {
                                 after[index].has_returned = true;
                             } else {
                                 return;
                             }
                             found = found || has_order(history, now, next, after);
                         });
        time_may_pass = time_may_pass && entry.ended != now && (!is_rest || blocks);
    }
    return found || (time_may_pass && has_order(history, now + 1, state, calls));
}

History random_history(std::mt19937& random) {
    History history;
    std::array<std::optional<std::size_t>, 4> under_way;
    const auto may_block = [&](const std::optional<std::size_t>& call) {
        return !call || history.entries()[*call].action.operation >= turnstile().named("queue");
    };
    for (int calls_left = 6, events = 0; events < 16; ++events) {
        std::optional<std::size_t>& call = under_way[random() % under_way.size()];
        if (random() % 4 == 0 && std::all_of(under_way.begin(), under_way.end(), may_block)) {
            history.add_rest(0, false);
        } else if (call && (!may_block(call) || random() % 3 == 0)) {
            history.end_call(*call, static_cast<Value>(random() % 2), false, 0);
            call.reset();
        } else if (!call && calls_left-- > 0) {
            call = history.begin_call({1, static_cast<int>(random() % turnstile().count())}, 0);
        }
    }
    return history;
}

TEST_CASE("the judge agrees with a search of every order") {
    std::mt19937 random(16);
    std::array<int, 2> verdicts{};
    for (int round = 0; round < 2000; ++round) {
        CAPTURE(round);
        const History history = random_history(random);
        const bool is_right = has_order(history, 1, turnstile().initial({}),
                                        std::vector<Progress>(history.entries().size()));
        const Verdict verdict = judge(turnstile(), {}, history);
        REQUIRE(verdict.is_decided);
        REQUIRE(verdict.breach.has_value() == !is_right);
        ++verdicts[is_right ? 1 : 0];
    }
    CHECK(std::min(verdicts[0], verdicts[1]) > 200);
}

TEST_CASE("a call that would change nothing if it came first may still come last") {
    History history;
    const auto begin = [&](const char* name) {
        return history.begin_call({1, turnstile().named(name)}, 0);
    };
    const std::size_t waiter = begin("wait");
    history.add_rest(0, false);
    const std::size_t shut = begin("shut");
    const std::size_t open = begin("open");
    for (const std::size_t call : {waiter, open, shut}) history.end_call(call, 0, false, 0);
    history.end_call(begin("try_pass"), 0, false, 0);
    CHECK_FALSE(judge(turnstile(), {}, history).breach);
}

TEST_CASE("one waiter of 65 that is left behind is found") {
    History history;
    for (int thread = 1; thread <= 65; ++thread)
        history.begin_call({thread, turnstile().named("wait")}, 0);
    history.add_rest(0, false);
    history.end_call(history.begin_call({66, turnstile().named("open")}, 0), 0, false, 0);
    for (std::size_t call = 0; call < 64; ++call) history.end_call(call, 0, false, 0);
    history.add_rest(0, false);
    const std::optional<Breach> breach = judge(turnstile(), {}, history).breach;
    CHECK((breach && breach->kind == Breach::Kind::stuck && breach->entry.action.thread == 65));
}

TEST_CASE("the work of ruling out every order is counted") {
    const auto work_to_refute = [](int tries) {
        History history;
        for (int thread = 1; thread <= tries; ++thread) {
            history.begin_call({thread, turnstile().named("open")}, 0);
            history.begin_call({tries + thread, turnstile().named("try_pass")}, 0);
        }
        for (int call = 0; call < 2 * tries; ++call) history.end_call(call, 1, false, 0);
        history.end_call(history.begin_call({1, turnstile().named("try_pass")}, 0), 2, false, 0);
        const Verdict verdict = judge(turnstile(), {}, history);
        CHECK(verdict.breach.has_value());
        return verdict.work;
    };
    CHECK(work_to_refute(1) > 0);
    CHECK(work_to_refute(8) > 8 * work_to_refute(1));
}

}  // namespace
}  // namespace lockstep::contracts
