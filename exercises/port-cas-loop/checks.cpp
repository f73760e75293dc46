#include <climits>
#include <lockstep/contract.hpp>

#include "adapter.h"

using namespace lockstep::check;

namespace {

constexpr Clause portable =
    "The class uses only the standard library, takes no mutex, and does not include windows.h.";
constexpr Clause takes =
    "try_take subtracts the amount and returns true, in one step, if that many units are left.";
constexpr Clause refuses = "Otherwise it returns false, and no thread ever sees the count change.";
constexpr Clause gives = "give_back adds the amount and returns the new count, in one step.";
constexpr Clause reads = "left returns the count, which is never negative.";
constexpr Clause orders =
    "What a thread wrote before give_back is visible to a thread that then takes those units.";

/// The sizes are how many units are left at first, and how many more have been taken already.
struct Model {
    explicit Model(const Call& create) : units(create.as_int()) {}

    int units;

    Outcome try_take(const Call& call) {
        if (units < call[0]) return returns(false, refuses);
        units -= call.as_int();
        return returns(true, takes);
    }
    Outcome give_back(const Call& call) { return returns(units += call.as_int(), gives); }
    [[nodiscard]] Outcome left(const Call& call) const {
        return returns(units, call.overlaps() ? refuses : reads);
    }
};

class Quota {
public:
    Quota(int left, int taken) {
        expect(!includes_windows_h(), portable, "it includes windows.h");
        forbid("win32", portable);
        forbid("locks", portable);
        quota_ = budget_create(left + taken);
        expect(taken == 0 || budget_try_take(quota_, taken), takes, "%d of %d were refused", taken,
               left + taken);
    }
    explicit Quota(const Call& create) : Quota(create.as_int(0), create.as_int(1)) {}
    Quota(const Quota&) = delete;
    ~Quota() { budget_destroy(quota_); }

    bool try_take(const Call& call) { return budget_try_take(quota_, call.as_int()); }
    int give_back(const Call& call) { return budget_give_back(quota_, call.as_int()); }
    int left() { return budget_left(quota_); }

    [[nodiscard]] SharedQuota* raw() const { return quota_; }

private:
    SharedQuota* quota_ = nullptr;
};

/// Each take that succeeded was of at least one unit, and no earlier return was of more than two.
bool was_taken(const Caller& caller) {
    return 2 * Value{caller.begun("give_back")} + caller.arguments[0] <=
           caller.sizes[1] + caller.succeeded("try_take");
}

const Contract<Model, Quota> quota(takes,
                                   {operation("try_take", &Model::try_take, &Quota::try_take)
                                        .taking({one_of({1, 2, 3}).up_to(INT_MAX)}),
                                    operation("give_back", &Model::give_back, &Quota::give_back)
                                        .taking({one_of({1, 2})})
                                        .only_if(was_taken),
                                    operation("left", &Model::left, &Quota::left)},
                                   {one_of({3, 0}).up_to(INT_MAX - 8), one_of({8}).also({0})});

}  // namespace

TEST_CASE("it keeps count in standard C++" * topic("porting") * points(2) * basic()) {
    CHECK(quota.holds(in_sequence()));
    CHECK(quota.holds(in_sequence().on_two_objects()));
    CHECK(quota.holds(written("A: try_take give_back left").on_many_objects()));
    CHECK(quota.holds(
        written("create(0,n) A: left try_take give_back(n) left try_take(n) left").up_to(INT_MAX)));
    CHECK(quota.holds(written("create(n,0) A: try_take*n try_take left")));
}

TEST_CASE("contention is no reason to refuse" * topic("compare-exchange") * points(2)) {
    CHECK(quota.holds(written("create(10) A: try_take(2); B: try_take(3); C: try_take(5) | A: left")
                          .within({2000})));
    CHECK(quota.holds(written("create(n) n: try_take | A: left")));
    CHECK(holds_at_scale(
        takes, "lost races", any_number,
        [](int count) {
            const Quota busy(count + 1, 0);
            const auto take = [&] {
                expect(budget_try_take(busy.raw(), 1), takes, "1 was refused, with enough left");
            };
            const Thread rival = spawn("rival", [&] {
                for (int time = 0; time < count; ++time) take();
            });
            take();
        },
        Budget{500}));
}

TEST_CASE("the last units go to one taker" * topic("compare-exchange") * points(2)) {
    CHECK(
        quota.holds(written("create(10) A: try_take(7); B: try_take(7) | A: left").within({500})));
    CHECK(quota.holds(overlapping("try_take").within({3000})));
}

TEST_CASE("a refusal leaves no trace" * topic("compare-exchange") * points(1)) {
    CHECK(quota.holds(written("create(10) A: try_take(11); B: left try_take(2)").within({500})));
    CHECK(quota.holds(overlapping("try_take left").featuring("left").within({3000})));
}

TEST_CASE("two returns are both counted" * topic("read-modify-write") * points(1)) {
    CHECK(quota.holds(overlapping().featuring("give_back")));
}

TEST_CASE("units carry their data with them" * topic("ordering") * points(2)) {
    CHECK(holds(orders, [] {
        const Quota one_unit(1, 0);
        Cell<int> buffer("buffer", orders);
        const auto use_buffer = [&] {
            if (!budget_try_take(one_unit.raw(), 1)) return;
            buffer.write(buffer.read() + 1);
            budget_give_back(one_unit.raw(), 1);
        };
        const Thread other = spawn("user", use_buffer);
        use_buffer();
    }));
    CHECK(holds(orders, [] {
        // Whoever takes all three units takes those of both givers.
        const Quota three_units(1, 2);
        Cell<int> first("first buffer", orders);
        Cell<int> second("second buffer", orders);
        const auto give = [&](Cell<int>& buffer) {
            return spawn("giver", [&] {
                buffer.write(1);
                budget_give_back(three_units.raw(), 1);
            });
        };
        const Thread givers[] = {give(first), give(second)};
        if (budget_try_take(three_units.raw(), 3))
            expect(first.read() + second.read() == 2, orders);
    }));
}
