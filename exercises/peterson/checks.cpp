#include <lockstep/sweep.hpp>

#include "adapter.h"

using namespace lockstep::check;

namespace {

constexpr Clause bare =
    "The lock keeps all of its state in the PetersonState, takes no mutex, and does not include "
    "windows.h.";
constexpr Clause excludes = "The two threads never hold the lock at once.";
constexpr Clause orders =
    "A thread that takes the lock sees everything that earlier holders wrote.";
constexpr Clause alone =
    "While the other thread stays away, a thread can take the lock as often as it likes.";
constexpr Clause progress = "If both threads want the lock, both get it in the end.";

class Lock {
public:
    Lock() {
        expect(!includes_windows_h(), bare, "it includes windows.h");
        forbid("locks", bare);
        forbid("win32", bare);
        state_ = pair_create();
    }
    Lock(const Lock&) = delete;
    ~Lock() { pair_destroy(state_); }

    void hold(int me, const std::function<void()>& inside, int rounds = 1) {
        while (rounds-- > 0) {
            pair_lock(state_, me);
            inside();
            pair_unlock(state_, me);
        }
    }

private:
    PetersonState* state_ = nullptr;
};

/// Runs `inside` under the lock, so many times on each of two threads.
void contend(int rounds_of_0, int rounds_of_1, const std::function<void()>& inside) {
    Lock lock;
    const Thread other = spawn("thread 1", [&] { lock.hold(1, inside, rounds_of_1); });
    lock.hold(0, inside, rounds_of_0);
}

void expect_exclusion(int rounds_of_0, int rounds_of_1) {
    int holders = 0;
    contend(rounds_of_0, rounds_of_1, [&] {
        expect(++holders == 1, excludes, "both threads are inside");
        interleave();
        --holders;
    });
}

void do_nothing() {}

}  // namespace

TEST_CASE("only one thread is inside" * topic("exclusion") * points(5) * basic()) {
    CHECK(holds(progress, [] { expect_exclusion(1, 1); }, {8000}));
    CHECK(holds(progress, [] { expect_exclusion(2, 1); }, {10000}));
    CHECK(holds(progress, [] { expect_exclusion(1, 2); }, {10000}));
    CHECK(holds_at_scale(progress, "more rounds", any_number,
                         [](int more) { expect_exclusion(1 + more, 1 + more); }, {2000}));
}

TEST_CASE("the lock orders what it guards" * topic("ordering") * points(3)) {
    CHECK(holds_at_scale(progress, "rounds", at_most(3),
                         [](int rounds) {
                             Cell<int> counter("counter", orders);
                             contend(rounds, rounds, [&] { counter.write(counter.read() + 1); });
                             expect(counter.read() == 2 * rounds, orders, "%d increments gave %d",
                                    2 * rounds, counter.read());
                         },
                         {2000}));
}

TEST_CASE("a thread alone never waits" * topic("progress") * points(1)) {
    CHECK(holds_at_scale(alone, "rounds", any_number, [](int rounds) {
        for (const int first : {0, 1}) {
            Lock lock;
            for (const int me : {first, 1 - first, first}) lock.hold(me, do_nothing, rounds);
        }
    }));
}

TEST_CASE("two locks are independent" * topic("progress") * points(1)) {
    CHECK(holds(bare,
                [] {
                    Lock first;
                    Lock second;
                    for (const int me : {0, 1}) {
                        first.hold(me, [&] {
                            second.hold(me, do_nothing);
                            spawn("the other thread", [&] {
                                second.hold(1 - me, do_nothing);
                            }).join();
                        });
                    }
                },
                {200}));
    CHECK(holds(bare, [] {
        // Neither can use the other's state to tell whose turn it is.
        Lock busy;
        Lock unrelated;
        int holders = 0;
        const auto inside = [&] {
            expect(++holders == 1, bare, "using another lock let both threads into this one");
            interleave();
            --holders;
        };
        const Thread other = spawn("thread 1", [&] { busy.hold(1, inside); });
        const Thread third = spawn("another lock's thread", [&] {
            for (const int me : {0, 1}) unrelated.hold(me, do_nothing);
        });
        busy.hold(0, inside);
    }));
}
