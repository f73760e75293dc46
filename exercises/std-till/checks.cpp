#include <climits>
#include <deque>
#include <lockstep/contract.hpp>

#include "adapter.h"

using namespace lockstep::check;

namespace {

constexpr Clause keeps =
    "A till starts with opening in cash; pay_in adds amount to it, and cash returns it.";
constexpr Clause pays =
    "pay_out takes amount and returns true if there is that much; otherwise it changes nothing and "
    "returns false.";
constexpr Clause recounts =
    "recount calls count once with the cash, makes the result the new cash, and returns true.";
constexpr Clause excludes =
    "Each call takes effect at one instant, and other calls wait while count runs.";
constexpr Clause times_out =
    "If other calls keep the till busy for timeout, recount returns false without calling count; "
    "it never gives up sooner.";
constexpr Clause throws =
    "If count throws, the exception reaches the caller, the cash is unchanged, and the till is "
    "free.";
constexpr Clause portable = "It calls no Win32 function.";

constexpr int a_day = 86'400'000;

/// A recount gives the cash that its `count` was shown, and that finds half of it.
struct Model {
    explicit Model(const Call& create) : money(create[0]) {}

    Value money;
    bool has_thrown = false;

    [[nodiscard]] Outcome cash(const Call& call) const {
        return gives(money, call, has_thrown ? throws : keeps);
    }

    Outcome pay_in(const Call& call) {
        money += call[0];
        return done(has_thrown ? throws : keeps);
    }

    Outcome pay_out(const Call& call) {
        const bool is_covered = money >= call[0];
        if (is_covered) money -= call[0];
        return gives(is_covered, call, pays);
    }

    Outcome recount(const Call& call) {
        if (gives_up(call)) return returns(nothing, times_out);
        return gives(std::exchange(money, money / 2), call, recounts)
            .if_given(nothing, has_thrown ? throws : times_out);
    }

    Outcome recount_and_throw(const Call& call) {
        if (gives_up(call)) return returns(nothing, times_out);
        has_thrown = true;
        return gives(money, call, throws).if_given(nothing, times_out);
    }

    static bool gives_up(const Call& call) {
        return call.overlaps() && call.timed_out(call[0]) && call.may();
    }

    [[nodiscard]] Outcome gives(Value result, const Call& call, Clause clause) const {
        return returns(result, call.overlaps() ? excludes : clause)
            .if_stuck(has_thrown ? throws : clause);
    }
};

class Cashier {
public:
    explicit Cashier(int opening) {
        forbid("win32", portable);
        shop_ = till_create(opening);
    }
    explicit Cashier(const Call& create) : Cashier(create.as_int()) {}
    Cashier(const Cashier&) = delete;
    ~Cashier() { till_destroy(shop_); }

    int cash() { return till_cash(shop_); }
    void pay_in(const Call& call) { put(call.as_int()); }
    bool pay_out(const Call& call) { return take(call.as_int()); }
    std::optional<int> recount(const Call& call) { return halve(call.as_int()); }
    std::optional<int> recount_and_throw(const Call& call) {
        return run({this, nullptr, true}, call.as_int());
    }

    void put(int amount) { till_pay_in(shop_, amount); }
    bool take(int amount) { return till_pay_out(shop_, amount); }
    std::optional<int> halve(int timeout_ms) { return run({this, nullptr, false}, timeout_ms); }

    /// Starts a recount, and returns once its `count` is waiting for `gate`.
    Thread slow_recount(Gate& gate, bool fails = false) {
        Thread slow = spawn("auditor", [this, &gate, fails] {
            expect(run({this, &gate, fails}, a_day).has_value(), times_out,
                   "it gave up on a free till");
        });
        wait_until_blocked();
        return slow;
    }

private:
    struct Count {
        Cashier* cashier;
        Gate* hold;
        bool fails;
        std::optional<int> shown = std::nullopt;
    };

    static int count_half(int cash, void* context) {
        Count& count = *static_cast<Count*>(context);
        expect(!count.shown, recounts, "count was called twice");
        count.shown = cash;
        count.cashier->sheet_.write(cash);
        if (count.hold != nullptr) count.hold->wait();
        interleave();
        count.cashier->sheet_.write(cash);
        return count.fails ? miscount : cash / 2;
    }

    std::optional<int> run(Count count, int timeout_ms) {
        const Recount result = till_recount(shop_, timeout_ms, count_half, &count);
        if (!count.shown) {
            expect(result == Recount::busy, recounts, "it returned true without calling count");
        } else if (count.fails) {
            expect(result == Recount::threw, throws, "the exception was swallowed");
        } else {
            expect(result == Recount::done, recounts, "it called count, and returned false");
        }
        return count.shown;
    }

    Shop* shop_ = nullptr;
    Cell<int> sheet_{"what count writes", excludes};
};

const Domain any_timeout = one_of({100}).also({0, INT_MAX});

const Contract<Model, Cashier> till(
    keeps,
    {operation("cash", &Model::cash, &Cashier::cash),
     operation("pay_in", &Model::pay_in, &Cashier::pay_in).taking({one_of({5}).also({0, 70'000})}),
     operation("pay_out", &Model::pay_out, &Cashier::pay_out)
         .taking({one_of({8}).also({0, 10, 11, INT_MAX})}),
     operation("recount", &Model::recount, &Cashier::recount).taking({any_timeout}),
     operation("recount_and_throw", &Model::recount_and_throw, &Cashier::recount_and_throw)
         .taking({any_timeout})},
    {one_of({10}).also({0, 70'000})});

/// One of each call arrives during a count of 40, which leaves 20 unless it fails.
void call_during_a_count(bool fails) {
    Cashier cashier(40);
    Gate hold;
    Thread slow = cashier.slow_recount(hold, fails);
    Thread callers[] = {spawn("reader", [&] { cashier.cash(); }),
                        spawn("payer", [&] { cashier.put(3); }),
                        spawn("payee", [&] { expect(cashier.take(1), pays, "1 was refused"); })};
    pass_time();
    for (const Thread& caller : callers)
        expect(!caller.finished(), excludes, "a call returned while count was running");
    hold.open();
    slow.join();
    for (Thread& caller : callers) caller.join();
    const int cash = cashier.cash();
    expect(cash == (fails ? 42 : 22), fails ? throws : excludes, "the cash is %d", cash);
}

void outlast_a_recount(Value timeout) {
    Cashier cashier(40);
    Gate hold;
    Thread slow = cashier.slow_recount(hold);
    Thread hasty = spawn("second auditor", [&] {
        const bool is_done = cashier.halve(static_cast<int>(timeout)).has_value();
        expect(is_done || now_ms() >= static_cast<std::uint64_t>(timeout), times_out,
               "it gave up after %d ms", static_cast<int>(now_ms()));
    });
    pass_time();
    // A design that waits in slices may not be through a long timeout yet.
    expect(hasty.finished() || (timeout > 1 && next_due_ms()), times_out, "it is still waiting");
    hold.open();
    slow.join();
    hasty.join();
    cashier.cash();
}

/// The till comes free long before the timeout, which is therefore not left to run out.
void wait_for_a_recount() {
    Cashier cashier(40);
    Gate hold;
    const Thread slow = cashier.slow_recount(hold);
    const Thread patient = spawn("second auditor", [&] {
        const std::optional<int> shown = cashier.halve(a_day);
        expect(shown || now_ms() >= a_day, times_out, "it gave up at once");
        expect(shown.value_or(20) == 20, excludes, "count was shown %d, not 20", shown.value_or(0));
    });
    wait_until_blocked();
    hold.open();
}

}  // namespace

TEST_CASE("cash goes in and out, without Win32" * topic("porting") * points(2) * basic()) {
    CHECK(till.holds(written("A: cash pay_in pay_out pay_out cash").within({10})));
}

TEST_CASE("every amount is kept exactly" * topic("porting") * points(1)) {
    CHECK(till.holds(in_sequence("cash pay_in pay_out recount")));
    CHECK(till.holds(written("create(n) A: cash pay_out(n) pay_out(1) pay_in(n) cash recount cash")
                         .up_to(INT_MAX)));
}

TEST_CASE("money is paid out once" * topic("invariants") * points(2)) {
    CHECK(till.holds(written("A: pay_out; B: pay_out | A: cash").within({300})));
    CHECK(till.holds(overlapping("cash pay_in pay_out").within({1500})));
}

TEST_CASE("a recount has the till to itself" * topic("invariants") * points(2)) {
    CHECK(holds(
        excludes, [] { call_during_a_count(false); }, Budget{100}));
    CHECK(
        till.holds(overlapping("cash pay_in pay_out recount").featuring("recount").within({1500})));
    CHECK(holds_at_scale(excludes, "waiting payers", any_number_of_threads, [](int count) {
        Cashier cashier(0);
        Gate hold;
        const Thread slow = cashier.slow_recount(hold);
        std::deque<Thread> payers;
        for (int index = 0; index < count; ++index)
            payers.push_back(spawn("payer", [&] { cashier.put(1); }));
        wait_until_blocked();
        hold.open();
        payers.clear();
        expect(cashier.cash() == count, keeps, "a payment was lost");
    }));
}

TEST_CASE("a recount waits for its timeout, and then gives up" * topic("timeouts") * points(2)) {
    CHECK(holds_for_each(times_out, "timeout", one_of({100, 0}).up_to(INT_MAX), outlast_a_recount));
    CHECK(holds(times_out, wait_for_a_recount, Budget{200}));
}

TEST_CASE("an exception leaves the till free" * topic("exceptions") * points(2)) {
    CHECK(till.holds(written("A: recount_and_throw | B: cash recount(0) cash").within({20})));
    CHECK(till.holds(in_sequence().featuring("recount_and_throw")));
    CHECK(holds(
        throws, [] { call_during_a_count(true); }, Budget{100}));
}

TEST_CASE("each till has a lock of its own" * topic("invariants") * points(1)) {
    CHECK(till.holds(written("A: pay_in recount cash").on_many_objects()));
    CHECK(holds(
        keeps,
        [] {
            Cashier busy(10);
            Cashier other(30);
            Gate hold;
            const Thread slow = busy.slow_recount(hold);
            expect(other.halve(0) == 30, times_out, "a recount of another till kept this one busy");
            other.put(1);
            hold.open();
        },
        Budget{20}));
}
