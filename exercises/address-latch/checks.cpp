#include <climits>
#include <lockstep/contract.hpp>

#include "latch.h"

using namespace lockstep::check;

namespace {

constexpr Clause creates =
    "latch_create returns a latch that opens after count calls of latch_count_down, or NULL if an "
    "allocation fails.";
constexpr Clause waits = "latch_wait blocks until the latch is open.";
constexpr Clause releases =
    "Once it is open, every latch_wait returns, whether it began before or after.";
constexpr Clause tries = "latch_try_wait never blocks, and says whether the latch is open.";
constexpr Clause orders =
    "What each thread did before its latch_count_down is visible to a thread that finds the latch "
    "open.";
constexpr Clause quiet = "A latch_count_down that does not open the latch makes no wake call.";
constexpr Clause lifetime =
    "A lone waiter may call latch_destroy as soon as its wait returns, even if a latch_count_down "
    "has yet to return.";
constexpr Clause addresses_only =
    "Its only synchronisation is Interlocked*, volatile accesses, WaitOnAddress and "
    "WakeByAddress*.";

struct Model {
    explicit Model(const Call& create) : remaining(create[0]) {}

    Value remaining;

    Outcome count_down() {
        --remaining;
        return done(creates);
    }

    [[nodiscard]] Outcome wait() const { return remaining == 0 ? done(releases) : blocks(waits); }
    [[nodiscard]] Outcome try_wait() const { return returns(remaining == 0, tries); }
};

/// A latch, and the results of the first few workers that count it down.
class Latch {
public:
    explicit Latch(const Call& create) : Latch(create.as_int()) {}
    explicit Latch(int count) : count_(count) {
        for (const char* family :
             {"locks", "conditions", "events", "semaphores", "mutexes", "waits", "once", "timers",
              "pool", "ports", "barriers", "threads"}) {
            forbid(family, addresses_only);
        }
        latch_ = latch_create(count);
        expect_made(latch_ != nullptr, creates);
    }
    Latch(const Latch&) = delete;
    ~Latch() { latch_destroy(latch_); }

    void count_down() {
        const int worker = counted_++;
        if (worker < watched) results_.at(worker).write(1);
        latch_count_down(latch_);
    }

    void wait() {
        latch_wait(latch_);
        read_results();
    }

    bool try_wait() {
        const bool is_open = latch_try_wait(latch_) != FALSE;
        if (is_open) read_results();
        return is_open;
    }

private:
    static constexpr int watched = 3;

    void read_results() const {
        if (counted_ < count_) return;  // it opened too soon, which the model reports
        for (int worker = 0; worker < watched && worker < count_; ++worker)
            expect(results_.at(worker).read() == 1, orders);
    }

    latch* latch_ = nullptr;
    int count_;
    int counted_ = 0;
    std::array<Cell<int>, watched> results_{{{"the first result", orders},
                                             {"the second result", orders},
                                             {"the third result", orders}}};
};

bool is_within_count(const Caller& caller) {
    return caller.begun("count_down") < caller.sizes[0];
}

const Contract<Model, Latch> contract(
    creates,
    {operation("count_down", &Model::count_down, &Latch::count_down).only_if(is_within_count),
     operation("wait", &Model::wait, &Latch::wait),
     operation("try_wait", &Model::try_wait, &Latch::try_wait)},
    {one_of({1, 2, 3}).up_to(INT_MAX)});

void expect_quiet_until_open(int count, bool has_waiter) {
    Latch latch(count);
    const Thread waiter = has_waiter ? spawn("waiter", [&] { latch.wait(); }) : Thread();
    wait_until_blocked();
    for (int remaining = count; remaining > 1; --remaining) {
        latch.count_down();
        expect(calls("WakeByAddressAll") + calls("WakeByAddressSingle") == 0, quiet,
               "one was made with %d still to come", remaining - 1);
    }
    latch.count_down();
}

}  // namespace

TEST_CASE("a waiter blocks until the count is zero" * topic("addresses") * points(2) * basic()) {
    CHECK(contract.holds(written("A: wait")));
    CHECK(contract.holds(
        written("create(2) A: wait | B: try_wait count_down | B: try_wait count_down | "
                "B: try_wait wait")
            .within({300})));
}

TEST_CASE("no waiter is left behind" * topic("lost wakes") * points(3)) {
    CHECK(contract.holds(written("create(1) n: wait | A: count_down")));
    CHECK(contract.holds(overlapping()));
    CHECK(contract.holds(written("create(2) A: wait; B: wait; C: count_down count_down")));
    CHECK(contract.holds(
        written("create(2) A: wait later | B: count_down later | B: count_down").within({50})));
    CHECK(contract.holds(written("create(n) A: wait | n: count_down")));
    CHECK(contract.holds(written("create(n) A: wait | B: count_down*n").up_to(65'536)));
    CHECK(contract.holds(
        written("create(n) A: try_wait count_down try_wait | B: wait").up_to(INT_MAX)));
    // Every low bit of 2^30 is clear, so a count that is kept in too few bits is open at once.
    CHECK(contract.holds(
        written("create(1073741824) A: try_wait count_down try_wait | B: wait").within({4})));
    // The low byte of 256 is that of 0, so this needs the whole word compared.
    CHECK(contract.holds(written("create(256) A: wait; B: count_down*256").within({800})));
    CHECK(contract.holds(overlapping().on_two_objects().within({1500})));
    CHECK(contract.holds(written("A: wait; B: wait@2 | C: count_down | C: count_down@2")));
    CHECK(contract.holds(written("A: try_wait count_down wait").on_many_objects()));
}

TEST_CASE("the waiter sees every worker's result" * topic("ordering") * points(2)) {
    CHECK(contract.holds(written("create(2) A: count_down; B: count_down; C: wait")));
    CHECK(contract.holds(written("create(2) A: count_down; B: count_down; C: try_wait")));
    CHECK(contract.holds(written("create(2) A: count_down wait; B: count_down wait")));
}

TEST_CASE("the waiter destroys the latch at once" * topic("lifetime") * points(1)) {
    for (const int workers : {1, 2}) {
        CHECK(holds(lifetime, [workers] {
            latch* const l = latch_create(workers);
            expect(l != nullptr, creates, "latch_create returned NULL, though nothing failed");
            std::array<Thread, 2> threads;
            for (int index = 0; index < workers; ++index)
                threads.at(index) = spawn("worker", [l] { latch_count_down(l); });
            latch_wait(l);
            latch_destroy(l);
        }));
    }
}

TEST_CASE("only the last count wakes" * topic("addresses") * points(1)) {
    for (const bool has_waiter : {true, false}) {
        CHECK(holds_at_scale(releases, "count", any_number, [has_waiter](int count) {
            expect_quiet_until_open(count, has_waiter);
        }));
    }
}

TEST_CASE("a count of zero, and no memory" * topic("faults") * points(1)) {
    CHECK(contract.holds(written("create(0) A: try_wait wait wait").with_failing_set_up()));
    CHECK(contract.holds(written("create(0) A: wait try_wait")));
    CHECK(contract.holds(written("A: wait | B: count_down").with_failing_set_up().within({200})));
    CHECK(contract.holds(in_sequence()));
}
