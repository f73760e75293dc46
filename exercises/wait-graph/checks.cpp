#include <deque>
#include <lockstep/contract.hpp>
#include <vector>

#include "lock_table.h"

using namespace lockstep::check;

namespace {

constexpr Clause excludes =
    "lt_acquire blocks until the calling thread is the only holder of the lock, and returns TRUE; "
    "it sees what earlier holders did.";
constexpr Clause refuses =
    "If waiting would close a cycle of threads, each waiting for a lock of this table that the "
    "next one holds, it returns FALSE at once.";
constexpr Clause no_recursion = "A thread that asks for a lock that it holds is such a cycle.";
constexpr Clause only_cycles = "No other call returns FALSE, and one that does changes nothing.";
constexpr Clause releases =
    "lt_release frees the lock, and no thread stays blocked on a lock that is free.";
constexpr Clause clean =
    "lt_create returns NULL if set-up fails; after that, or after lt_destroy, nothing is left.";

constexpr int few_locks = 3;
constexpr int most_locks = 1000;

/// `release` is of the lowest lock that the thread holds.
struct Model {
    static constexpr int none = -1;

    Model() { wanted.fill(none); }

    std::array<int, few_locks> holders{};
    std::array<int, 16> wanted{};  ///< by thread

    Outcome acquire(const Call& call) {
        const int me = call.thread();
        const int lock = call.as_int();
        if (holders.at(lock) == 0) {
            holders.at(lock) = me;
            return returns(true, only_cycles).if_stuck(releases);
        }
        if (holders.at(lock) == me) return returns(false, no_recursion);
        if (wanted.at(me) == lock) return blocks(excludes);
        for (int next = lock; next != none; next = wanted.at(holders.at(next))) {
            if (holders.at(next) == me) return returns(false, refuses);
        }
        wanted.at(me) = lock;
        return goes_on();
    }

    /// Its waiters ask afresh, so if another thread gets in first, either may close the next cycle.
    Outcome release(const Call& call) {
        auto* const held = std::find(holders.begin(), holders.end(), call.thread());
        *held = 0;
        std::replace(wanted.begin(), wanted.end(), static_cast<int>(held - holders.begin()), none);
        return done(releases);
    }
};

class Table {
public:
    explicit Table(int locks = few_locks) : holders_(locks), table_(lt_create(locks)) {
        expect_made(table_ != nullptr, clean);
    }
    Table(const Table&) = delete;
    ~Table() { lt_destroy(table_); }

    bool acquire(const Call& call) { return ask(call.as_int()); }

    void release() {
        const auto held = std::find(holders_.begin(), holders_.end(), thread_number() + 1);
        give_back(static_cast<int>(held - holders_.begin()));
    }

    bool ask(int lock) {
        if (lt_acquire(table_, lock) == FALSE) return false;
        const int earlier = std::exchange(holders_.at(lock), thread_number() + 1);
        expect(earlier != thread_number() + 1, no_recursion, "it gave lock %d to its holder", lock);
        expect(earlier == 0, excludes, "two threads hold lock %d", lock);
        use(lock);
        return true;
    }

    void take(int lock) {
        expect(ask(lock), only_cycles, "lock %d was refused, with no cycle", lock);
    }

    void give_back(int lock) {
        use(lock);
        holders_.at(lock) = 0;
        lt_release(table_, lock);
    }

    /// Starts a thread that takes `held` and then `wanted`, and lets it get as far as it can.
    Thread hold_and_wait(int held, int wanted) {
        Thread link = spawn("waiter", [this, held, wanted] {
            take(held);
            take(wanted);
            give_back(held);
            give_back(wanted);
        });
        wait_until_blocked();
        return link;
    }

private:
    void use(int lock) {
        if (lock < few_locks) data_.at(lock).write(lock);
    }

    std::vector<int> holders_;  ///< 0, or one more than a thread's number
    std::array<Cell<int>, few_locks> data_{{{"what lock 0 guards", excludes},
                                            {"what lock 1 guards", excludes},
                                            {"what lock 2 guards", excludes}}};
    lock_table* table_;
};

const Contract<Model, Table> table(
    clean,
    {operation("acquire", &Model::acquire, &Table::acquire).taking({one_of({0, 1, 2})}).acquires(),
     operation("release", &Model::release, &Table::release).releases()});

/// Each thread waits for the one before, and the first then asks for what the last one holds.
void close_a_chain(int waiters) {
    Table locks(waiters + 1);
    locks.take(0);
    std::deque<Thread> chain;
    for (int link = 1; link <= waiters; ++link)
        chain.push_back(locks.hold_and_wait(link, link - 1));
    expect(!locks.ask(waiters), refuses);
    locks.give_back(0);
}

/// Every waiter is in a cycle of its own with the one holder, should that ask.
void close_on_each_waiter(int waiters) {
    Table locks(waiters + 1);
    locks.take(0);
    std::deque<Thread> crowd;
    for (int own = 1; own <= waiters; ++own) crowd.push_back(locks.hold_and_wait(own, 0));
    for (int own = 1; own <= waiters; ++own) expect(!locks.ask(own), refuses);
    locks.give_back(0);
}

/// The cycle runs through the last of many locks that each side holds.
void close_among_many_locks(Value value) {
    const int last = static_cast<int>(value) - 1;
    Table locks(last + 1);
    const int middle = last / 2;
    for (int lock = 0; lock <= middle; ++lock) locks.take(lock);
    expect(!locks.ask(middle), no_recursion);
    const Thread other = spawn("waiter", [&] {
        for (int lock = last; lock >= middle; --lock) locks.take(lock);
        for (int lock = last; lock >= middle; --lock) locks.give_back(lock);
    });
    wait_until_blocked();
    expect(!locks.ask(last), refuses);
    if (middle < last) expect(!locks.ask(middle + 1), refuses);
    for (int lock = 0; lock <= middle; ++lock) locks.give_back(lock);
}

/// Only the two highest locks are used, so neither can be mistaken for another.
void close_on_the_highest_locks(Value count) {
    const int last = static_cast<int>(count) - 1;
    if (last == 0) return;
    Table locks(last + 1);
    locks.take(last);
    const Thread other = locks.hold_and_wait(last - 1, last);
    expect(!locks.ask(last - 1), refuses);
    locks.give_back(last);
}

}  // namespace

TEST_CASE("a lock has one holder at a time" * topic("exclusion") * points(1) * basic()) {
    CHECK(table.holds(written("A: acquire | B: acquire release | A: release").within({100})));
    CHECK(table.holds(written("A: acquire release; B: acquire release").within({300})));
}

TEST_CASE("the call that closes a cycle is refused" * topic("wait-for graphs") * points(2)) {
    CHECK(table.holds(written("A: acquire acquire release | B: acquire release").within({20})));
    CHECK(table.holds(
        written(
            "A: acquire(0) | B: acquire(1) acquire(0) release*2 | A: acquire(1) acquire(1) release")
            .within({200})));
    CHECK(table.holds(in_sequence()));
    CHECK(holds_at_scale(refuses, "threads in a chain", any_number_of_threads, close_a_chain));
    CHECK(holds_at_scale(refuses, "threads waiting for one lock", any_number_of_threads,
                         close_on_each_waiter));
    CHECK(holds_for_each(refuses, "locks", one_of({2}).up_to(most_locks), close_among_many_locks));
    CHECK(holds_for_each(refuses, "locks", one_of({2}).up_to(most_locks),
                         close_on_the_highest_locks));
}

TEST_CASE("of two that close a cycle together, one is refused" * topic("wait-for graphs") *
          points(2)) {
    CHECK(table.holds(
        written("A: acquire(0) | B: acquire(1) | A: acquire(1) release*2; B: acquire(0) release*2")
            .within({800})));
    CHECK(table.holds(written("A: acquire(0) | B: acquire(1) | C: acquire(2) | A: acquire(1) "
                              "release*2; B: acquire(2) release*2; C: acquire(0) release*2")
                          .within({800})));
    CHECK(table.holds(overlapping().within({3000})));
}

TEST_CASE("a wait that is over leaves no arrow" * topic("wait-for graphs") * points(2)) {
    // B has waited for lock 0, and later holds lock 1 without wanting anything.
    CHECK(table.holds(written("A: acquire(0) | B: acquire(1) acquire(0) release | A: release | A: "
                              "acquire(0) acquire(1) release*2 | B: release")
                          .within({200})));
    // A has been refused lock 1, and no longer wants it.
    CHECK(table.holds(written("A: acquire(0) acquire(2) | B: acquire(1) acquire(0) | A: acquire(1) "
                              "release | B: acquire(2) release*3 | A: release")
                          .within({200})));
    // The lock changes hands, perhaps more than once, while a thread waits for it.
    CHECK(table.holds(written("A: acquire(0) | B: acquire(1) acquire(0) release*2 | A: release "
                              "acquire(0) acquire(1) release*2")
                          .within({800})));
    CHECK(table.holds(written("A: acquire(0) | B: acquire(1) acquire(0) release*2 | C: acquire(0) "
                              "acquire(1) release*2 | A: release")
                          .within({800})));
    // The first of two waiters leaves, and the second must still be on record.
    CHECK(table.holds(written("A: acquire(0) acquire(1) | B: acquire(0) release | C: acquire(2) "
                              "acquire(1) release*2 | A: release | A: acquire(2) release")
                          .within({200})));
}

TEST_CASE("a release reaches a thread that wants that lock" * topic("lost wakes") * points(2)) {
    CHECK(table.holds(written("A: acquire(0) acquire(1) | B: acquire(1) release | C: acquire(0) "
                              "release | A: release | A: release")
                          .within({300})));
    CHECK(table.holds(
        written("A: acquire | B: acquire release; C: acquire release | A: release").within({500})));
    CHECK(table.holds(written("A: acquire | B: acquire release later | A: release").within({50})));
    CHECK(table.holds(written("(A: acquire | B: acquire release | A: release |)*n")));
}

TEST_CASE("tables are separate, and set-up fails" * topic("faults") * points(1)) {
    CHECK(table.holds(written("A: acquire | B: acquire release | A: release")
                          .with_failing_set_up()
                          .within({200})));
    CHECK(table.holds(written("A: acquire acquire release").on_many_objects()));
    // B waits in the other table, which closes no cycle in this one.
    CHECK(table.holds(written("A: acquire(0) | C: acquire(0)@2 | B: acquire(1) acquire(0)@2 "
                              "release@2 release | A: acquire(1) release*2 | C: release@2")
                          .within({100})));
    CHECK(table.holds(overlapping().on_two_objects().within({1000})));
}
