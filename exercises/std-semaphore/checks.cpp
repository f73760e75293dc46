#include <algorithm>
#include <climits>

#include "adapter.h"

#include <lockstep/contract.hpp>

using namespace lockstep::check;

namespace {

constexpr Clause acquires =
    "acquire blocks until the count is above zero, and then lowers it by one.";
constexpr Clause tries =
    "try_acquire never waits for a permit, and takes one if and only if one is free.";
constexpr Clause times_out =
    "try_acquire_for takes a permit as soon as one is free, and returns false, having taken none, "
    "only after timeout has passed.";
constexpr Clause releases =
    "release raises the count by permits and returns true, from any thread; no caller stays "
    "blocked while a permit is free.";
constexpr Clause refuses =
    "A release that would take the count above maximum changes nothing and returns false.";
constexpr Clause orders =
    "What a thread did before release is visible to a thread that takes that permit.";
constexpr Clause portable = "It calls no Win32 function.";

constexpr int a_day = 86'400'000;

struct Model {
    explicit Model(const Call& create) : count(create[0]), maximum(create[1]) {}

    Value count;
    Value maximum;

    Outcome acquire() {
        if (count == 0) return blocks(acquires);
        --count;
        return done(releases);
    }

    Outcome try_acquire() {
        if (count == 0) return returns(false, tries);
        --count;
        return returns(true, tries);
    }

    Outcome try_acquire_for(const Call& call) {
        if (count > 0) {
            --count;
            return returns(true, times_out).if_stuck(releases);
        }
        // It may wait longer than it was asked to, but not for ever.
        const bool gives_up = call.timed_out(call[0]) && (call.timed_out(INT64_MAX) || !call.may());
        return gives_up ? returns(false, times_out) : blocks(times_out);
    }

    Outcome release(const Call& call) {
        if (count + call[0] > maximum) return returns(false, refuses);
        count += call[0];
        return returns(true, releases);
    }
};

/// The submission's semaphore. Declare it before the threads that use it.
class Permits {
public:
    Permits(int initial, int maximum) {
        forbid("win32", portable);
        counter_ = semaphore_create(initial, maximum);
    }
    explicit Permits(const Call& create) : Permits(create.as_int(0), create.as_int(1)) {}
    Permits(const Permits&) = delete;
    ~Permits() { semaphore_destroy(counter_); }

    void acquire() { semaphore_acquire(counter_); }
    bool try_acquire() { return semaphore_try_acquire(counter_); }
    bool try_acquire_for(const Call& call) { return wait(call.as_int()); }
    bool release(const Call& call) { return offer(call.as_int()); }

    bool wait(int milliseconds) { return semaphore_try_acquire_for(counter_, milliseconds); }
    bool offer(int permits) { return semaphore_release(counter_, permits); }
    void give() { expect(offer(1), releases, "it returned false"); }

private:
    Counter* counter_ = nullptr;
};

/// A design may notify once for each permit, so a huge release is made only where it must fail.
bool is_modest_or_refused(const Caller& caller) {
    return caller.arguments[0] <= any_number.furthest || caller.arguments[0] > caller.sizes[1] ||
           caller.sizes[0] - caller.begun("acquire") - caller.begun("try_acquire") -
                   caller.begun("try_acquire_for") >
               caller.sizes[1] - caller.arguments[0];
}

const Contract<Model, Permits> semaphore(
    releases,
    {operation("acquire", &Model::acquire, &Permits::acquire),
     operation("try_acquire", &Model::try_acquire, &Permits::try_acquire),
     operation("try_acquire_for", &Model::try_acquire_for, &Permits::try_acquire_for)
         .taking({one_of({100, 0}).up_to(INT_MAX)}),
     operation("release", &Model::release, &Permits::release)
         .taking({one_of({1, 2}).up_to(INT_MAX)})
         .only_if(is_modest_or_refused)},
    {one_of({0, 1}), one_of({2, 1}).up_to(INT_MAX)});

/// Two threads write and release, and whoever has taken both permits reads.
void hand_over(bool (*take)(Permits&)) {
    Permits permits(0, 2);
    Cell<int> first("what the first thread wrote", orders);
    Cell<int> second("what the second thread wrote", orders);
    const auto produce = [&](Cell<int>& data) {
        data.write(1);
        permits.give();
    };
    const Thread one = spawn("producer", [&] { produce(first); });
    const Thread other = spawn("producer", [&] { produce(second); });
    interleave();
    for (int taken = 0; taken < 2; ++taken) {
        if (!take(permits)) return;
    }
    expect(first.read() + second.read() == 2, acquires, "it took a permit that nobody released");
}

}  // namespace

TEST_CASE("an empty semaphore blocks, without Win32" * topic("porting") * points(2) * basic()) {
    CHECK(semaphore.holds(
        written("create(2,2) A: try_acquire*3 | B: acquire | A: release | A: try_acquire")
            .within({500})));
}

TEST_CASE("two permits wake two callers" * topic("lost wakes") * points(2)) {
    CHECK(semaphore.holds(written("A: acquire; B: acquire; C: release(2)").within({1500})));
    CHECK(semaphore.holds(written("A: acquire; B: acquire; C: release release").within({1500})));
    CHECK(semaphore.holds(written("create(0,3) 3: acquire | A: release(2) release").within({500})));
    CHECK(semaphore.holds(written("A: acquire later | B: release").within({50})));
    CHECK(semaphore.holds(written("create(0,n) n: acquire | A: release(n) | A: try_acquire")));
    CHECK(semaphore.holds(written("create(0,n) n: acquire | A: release*n | A: try_acquire")));
    CHECK(semaphore.holds(written("(A: acquire | B: release |)*n").up_to(300)));
    CHECK(semaphore.holds(
        written("A: acquire; B: acquire@2 | C: release@2 | C: release").within({200})));
}

TEST_CASE("one permit admits one user at a time" * topic("permit accounting") * points(2)) {
    CHECK(semaphore.holds(overlapping("acquire try_acquire release")));
    CHECK(semaphore.holds(written("create(2,2) A: try_acquire; B: try_acquire").within({500})));
    CHECK(semaphore.holds(
        written("create(1,1) A: acquire release; B: acquire release; C: try_acquire")
            .within({1500})));
    CHECK(semaphore.holds(
        written("create(n,n) A: acquire*n try_acquire release(n) try_acquire*n try_acquire")));
    CHECK(semaphore.holds(written("A: release try_acquire try_acquire release").on_many_objects()));
    CHECK(holds(
        orders, [] { hand_over([](Permits& permits) { return permits.try_acquire(); }); },
        Budget{500}));
    CHECK(holds(
        releases,
        [] {
            hand_over([](Permits& permits) {
                permits.acquire();
                return true;
            });
        },
        Budget{500}));
}

TEST_CASE("a release past the maximum changes nothing" * topic("permit accounting") * points(2)) {
    // Every low bit of 2^30 is clear, so a count that is kept in too few bits is 0.
    const Domain any_maximum = one_of({2}).also({1 << 30}).up_to(INT_MAX);
    CHECK(holds_for_each(refuses, "maximum", any_maximum, [](Value value) {
        const int maximum = static_cast<int>(value);
        Permits permits(maximum, maximum);
        for (const int too_many : {1, maximum, INT_MAX}) {
            expect(!permits.offer(too_many), refuses, "a full semaphore accepted %d", too_many);
            expect(permits.try_acquire(), tries, "it failed with a permit free");
            expect(!permits.offer(std::max(too_many, 2)), refuses,
                   "with room for 1, it accepted more");
            expect(permits.offer(1), refuses, "a release that was refused raised the count");
        }
    }));
    CHECK(semaphore.holds(
        written("create(1,2) A: release(2) release(2147483647) try_acquire*2").within({20})));
    CHECK(semaphore.holds(written("create(0,0) A: release try_acquire").within({20})));
    CHECK(semaphore.holds(in_sequence("acquire try_acquire release")));
    CHECK(semaphore.holds(
        written("create(1,2) A: release; B: release | A: try_acquire*3").within({500})));
    // A release that is refused is never seen, and a waiter makes no room for one.
    CHECK(semaphore.holds(
        written("create(0,1) A: release(2); B: try_acquire release | A: try_acquire*2")
            .within({500})));
    CHECK(semaphore.holds(
        written("create(0,1) A: acquire | B: release(2) | B: release").within({200})));
}

TEST_CASE("a timed wait lasts its time and keeps its books" * topic("timeouts") * points(2)) {
    CHECK(semaphore.holds(
        written("A: try_acquire_for later | A: release try_acquire_for(0) try_acquire")
            .within({200})));
    CHECK(semaphore.holds(overlapping().featuring("try_acquire_for")));
    CHECK(semaphore.holds(
        written("create(0,n) n: try_acquire_for(86400000) | A: release(n)").up_to(17)));
    // Waiters that have given up leave nothing behind for a release to find.
    CHECK(semaphore.holds(
        written("(A: try_acquire_for later |)*n B: acquire | A: release | A: release try_acquire*2")
            .up_to(17)));
    CHECK(semaphore.holds(
        written("A: acquire | B: try_acquire_for | C: acquire later | B: release release")
            .within({500})));
    // Another caller takes the permit that it was woken for.
    CHECK(semaphore.holds(
        written("A: try_acquire_for | B: release try_acquire | B: release later").within({500})));
    CHECK(holds_for_each(times_out, "timeout", one_of({a_day}).up_to(INT_MAX), [](Value timeout) {
        Permits permits(0, 1);
        bool taken = false;
        Thread caller = spawn("caller", [&] {
            taken = permits.wait(static_cast<int>(timeout));
            expect(taken || now_ms() >= static_cast<std::uint64_t>(timeout), times_out,
                   "it gave up after %d ms", static_cast<int>(now_ms()));
            expect(taken || timeout != a_day || timed_out_ms() != 0, times_out,
                   "it slept through its timeout, where no release could wake it");
        });
        // A design that waits in slices may not be through them yet.
        pass_time();
        expect(caller.finished() || next_due_ms(), times_out, "it never gives up");
        permits.give();
        caller.join();
        expect(permits.try_acquire() != taken, times_out, "its answer does not match the count");
    }));
    CHECK(holds(
        releases, [] { hand_over([](Permits& permits) { return permits.wait(100); }); },
        Budget{500}));
    CHECK(holds(releases, [] {
        allow_timeouts();
        Permits permits(0, 1);
        Permits never(0, 1);
        const Thread hasty = spawn("hasty caller", [&] {
            if (permits.wait(100)) permits.give();
        });
        const Thread patient = spawn("patient caller", [&] {
            permits.acquire();
            permits.give();
        });
        wait_until_blocked();
        permits.give();
        never.wait(200);  // the deadline may pass between a wake and the look
    }));
}
