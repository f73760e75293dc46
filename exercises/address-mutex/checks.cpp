#include <lockstep/contract.hpp>

#include "address_mutex.h"

using namespace lockstep::check;

namespace {

constexpr Clause only_rule =
    "Its only synchronisation is Interlocked*, volatile accesses, YieldProcessor, WaitOnAddress "
    "and WakeByAddress*.";
constexpr Clause exclude_rule = "It excludes, and orders the data it guards.";
constexpr Clause strand_rule = "It never strands a waiter.";
constexpr Clause try_rule =
    "am_try_lock never blocks, and returns TRUE if no other thread holds the mutex or is in a "
    "call.";
constexpr Clause quiet_rule =
    "On a fresh mutex used by one thread, lock and unlock make no wait or wake call.";

struct Model {
    bool held = false;

    Outcome lock() {
        if (held) return blocks(exclude_rule);
        held = true;
        return done(strand_rule);
    }

    Outcome try_lock(const Call& call) {
        if (held) return returns(false, exclude_rule).if_stuck(try_rule);
        if (call.overlaps() && call.may()) return returns(false, try_rule);
        held = true;
        return returns(true, try_rule);
    }

    Outcome unlock() {
        held = false;
        return done(strand_rule);
    }
};

/// A mutex and the data that it guards.
class Guarded {
public:
    Guarded() {
        for (const char* family :
             {"locks", "conditions", "events", "semaphores", "mutexes", "waits", "once", "timers",
              "pool", "ports", "barriers", "threads"}) {
            forbid(family, only_rule);
        }
    }

    void lock() {
        am_lock(&mutex_);
        use_data();
    }

    bool try_lock() {
        const bool locked = am_try_lock(&mutex_) != FALSE;
        if (locked) use_data();
        return locked;
    }

    void unlock() {
        use_data();
        am_unlock(&mutex_);
    }

private:
    void use_data() { data_.write(data_.read() + 1); }

    address_mutex mutex_{};
    Cell<int> data_{"the guarded data", exclude_rule};
};

bool is_not_holder(const Caller& caller) {
    return caller.holds == 0;
}

const Contract<Model, Guarded> mutex(
    strand_rule,
    {operation("lock", &Model::lock, &Guarded::lock).acquires().only_if(is_not_holder),
     operation("try_lock", &Model::try_lock, &Guarded::try_lock).acquires().only_if(is_not_holder),
     operation("unlock", &Model::unlock, &Guarded::unlock).releases()});

int wake_calls() {
    return calls("WakeByAddressSingle") + calls("WakeByAddressAll");
}

}  // namespace

TEST_CASE("a held mutex cannot be taken" * topic("exclusion") * points(1) * basic()) {
    CHECK(mutex.holds(written("A: lock | B: try_lock unlock | A: unlock | B: try_lock unlock")));
}

TEST_CASE("one thread at a time holds the mutex" * topic("exclusion") * points(1)) {
    CHECK(mutex.holds(written("A: lock unlock; B: lock unlock").within({2000})));
}

TEST_CASE("every sleeping waiter gets its turn" * topic("lost wake-ups") * points(2)) {
    CHECK(mutex.holds(written("A: lock | 2: lock unlock | A: unlock").within({2000})));
    CHECK(mutex.holds(written("A: lock | B: lock unlock later | A: unlock").within({50})));
    CHECK(mutex.holds(at_scale("lock unlock")));
}

TEST_CASE("no waiter is stranded under contention" * topic("lost wake-ups") * points(2)) {
    CHECK(mutex.holds(overlapping("lock unlock").within({12'000})));
}

TEST_CASE("try_lock never blocks, and disturbs nobody" * topic("try-lock") * points(2)) {
    CHECK(mutex.holds(overlapping().featuring("try_lock")));
    CHECK(mutex.holds(written("A: try_lock; B: try_lock | A: unlock; B: unlock").within({2000})));
}

TEST_CASE("an uncontended mutex makes no wait or wake call" * topic("fast path") * points(1)) {
    CHECK(holds(
        quiet_rule,
        [] {
            Guarded guarded;
            for (const char* call : {"WaitOnAddress", "WakeByAddressSingle", "WakeByAddressAll"})
                forbid(call, quiet_rule);
            for (int round = 0; round < 5; ++round) {
                if (round != 3 || !guarded.try_lock()) guarded.lock();
                guarded.unlock();
            }
        },
        Budget{50}));
    // Enough rounds to wrap a counter in half of the word.
    CHECK(mutex.holds(written("A: (lock unlock)*n try_lock unlock").up_to(65'536)));
}

TEST_CASE("two mutexes share nothing" * topic("exclusion") * points(1)) {
    CHECK(mutex.holds(written("A: lock | B: try_lock lock unlock | A: unlock").on_many_objects()));
    CHECK(mutex.holds(overlapping().on_two_objects().within({2000})));
    CHECK(holds(
        strand_rule,
        [] {
            Guarded busy;
            Guarded unused;
            busy.lock();
            const Thread sleeper = spawn("sleeper", [&] {
                busy.lock();
                busy.unlock();
            });
            wait_until_blocked();
            const int wakes = wake_calls();
            unused.lock();
            unused.unlock();
            expect(wake_calls() == wakes, quiet_rule,
                   "a fresh mutex made a wake call because another has a waiter");
            busy.unlock();
        },
        Budget{100}));
}
