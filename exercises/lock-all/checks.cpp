#include <deque>
#include <lockstep/contract.hpp>
#include <numeric>
#include <vector>

#include "lock_all.h"

using namespace lockstep::check;

namespace {

constexpr Clause takes =
    "lock_all returns with the calling thread holding every lock in the list exclusively.";
constexpr Clause proceeds = "It blocks only while another thread holds one of them.";
constexpr Clause holds_none =
    "While it is blocked it holds none of them, so it is never part of a deadlock.";
constexpr Clause releases = "unlock_all releases every lock in the list.";
constexpr Clause any_list =
    "A list may be of any length, may be empty, and may name a lock more than once.";
constexpr Clause reads_only = "Neither function changes the list.";

/// Locks by their numbers, which count from 1.
using List = std::vector<int>;

/// A list is written as digits: 312 is locks 3, 1 and 2, and 0 is the empty list.
List list_of(Value digits) {
    List list;
    for (; digits != 0; digits /= 10) list.insert(list.begin(), static_cast<int>(digits % 10));
    return list;
}

/// `lock_one` is other code's AcquireSRWLockExclusive, and `unlock` undoes either way of locking.
struct Model {
    std::array<int, 4> holders{};

    Outcome lock(const Call& call) {
        for (Value digits = call[0]; digits != 0; digits /= 10) {
            int& holder = holders.at(digits % 10);
            if (holder != 0 && holder != call.thread()) return blocks(takes);
            holder = call.thread();
        }
        return done(proceeds);
    }

    Outcome lock_one(const Call& call) { return lock(call).if_stuck(holds_none); }

    Outcome unlock(const Call& call) {
        std::replace(holders.begin(), holders.end(), call.thread(), 0);
        return done(releases);
    }
};

class Locks {
public:
    explicit Locks(int count) : locks_(count + 1) {}

    SRWLOCK* operator[](int number) { return &locks_.at(number); }

    void take(const List& list) {
        call(lock_all, list);
        for (const int number : list) {
            expect(!TryAcquireSRWLockShared((*this)[number]), takes,
                   "lock %d is not held exclusively", number);
            use(number);
        }
    }

    void give_back(const List& list) {
        for (const int number : list) use(number);
        call(unlock_all, list);
    }

    void visit(const List& list) {
        take(list);
        give_back(list);
    }

    /// Touches what one of the first few locks guards.
    void use(int number) {
        if (number <= static_cast<int>(data_.size())) data_.at(number - 1).write(number);
    }

    /// Ask while no other thread can run.
    void expect_free(const List& list, Clause clause, int apart_from = 0) {
        for (const int number : list) {
            if (number == apart_from) continue;
            expect(TryAcquireSRWLockExclusive((*this)[number]), clause, "lock %d is still held",
                   number);
            ReleaseSRWLockExclusive((*this)[number]);
        }
    }

private:
    void call(void (*function)(SRWLOCK* const[], size_t), const List& list) {
        std::vector<SRWLOCK*> given;
        for (const int number : list) given.push_back((*this)[number]);
        const std::vector<SRWLOCK*> before = given;
        function(given.data(), given.size());
        expect(given == before, reads_only);
    }

    std::vector<SRWLOCK> locks_;
    std::array<Cell<int>, 3> data_{{{"what lock 1 guards", takes},
                                    {"what lock 2 guards", takes},
                                    {"what lock 3 guards", takes}}};
};

class Driver {
public:
    void lock(const Call& call) {
        locks_.take(list_of(call[0]));
        holds_.at(call.thread()) = {call[0], true};
    }

    void lock_one(const Call& call) {
        AcquireSRWLockExclusive(locks_[call.as_int()]);
        locks_.use(call.as_int());
        holds_.at(call.thread()) = {call[0], false};
    }

    void unlock(const Call& call) {
        const Hold hold = holds_.at(call.thread());
        if (hold.is_by_submission) return locks_.give_back(list_of(hold.digits));
        ReleaseSRWLockExclusive(locks_[static_cast<int>(hold.digits)]);
    }

private:
    struct Hold {
        Value digits = 0;
        bool is_by_submission = false;
    };

    Locks locks_{3};
    std::array<Hold, 16> holds_{};  ///< by thread
};

bool holds_nothing(const Caller& caller) {
    return caller.holds == 0;
}

const Contract<Model, Driver> contract(
    proceeds, {operation("lock_all", &Model::lock, &Driver::lock)
                   .taking({one_of({12, 21, 23, 312}).also({1, 321})})
                   .only_if(holds_nothing)
                   .acquires(),
               operation("lock_one", &Model::lock_one, &Driver::lock_one)
                   .taking({one_of({1, 2, 3})})
                   .only_if(holds_nothing)
                   .acquires(),
               operation("unlock", &Model::unlock, &Driver::unlock).releases()});

const Domain every_order = one_of({123, 132, 213, 231, 312, 321});

List first_locks(int count) {
    List list(count);
    std::iota(list.begin(), list.end(), 1);
    return list;
}

void visit_alone(Locks& locks, const List& list) {
    locks.visit(list);
    locks.expect_free(list, releases);
}

/// Other code holds each of `busy` in turn, and takes the next before it lets go of the last.
void keep_waiting(Locks& locks, const List& list, const List& busy) {
    AcquireSRWLockExclusive(locks[busy.front()]);
    Thread caller = spawn("caller", [&] { locks.visit(list); });
    for (std::size_t turn = 0; turn < busy.size(); ++turn) {
        note("holds lock %d", busy[turn]);
        wait_until_blocked();
        expect(!caller.finished(), takes, "it returned without lock %d", busy[turn]);
        locks.expect_free(list, holds_none, busy[turn]);
        if (turn + 1 < busy.size()) AcquireSRWLockExclusive(locks[busy[turn + 1]]);
        ReleaseSRWLockExclusive(locks[busy[turn]]);
    }
    caller.join();
    locks.expect_free(list, releases);
}

}  // namespace

TEST_CASE("every lock is taken, and given back" * topic("several locks") * points(1) * basic()) {
    CHECK(holds_for_each(proceeds, "list", one_of({1, 12, 312}), [](Value digits) {
        Locks locks(3);
        visit_alone(locks, list_of(digits));
    }));
    CHECK(contract.holds(in_sequence()));
}

TEST_CASE("callers with different lists all finish" * topic("lock order") * points(2)) {
    CHECK(contract.holds(written("A: lock_all(12) unlock; B: lock_all(21) unlock").within({500})));
    CHECK(contract.holds(
        written("A: lock_all(12) unlock; B: lock_all(23) unlock; C: lock_all(31) unlock")
            .within({1000})));
    CHECK(holds_at_scale(proceeds, "waiting callers", any_number_of_threads, [](int count) {
        Locks locks(3);
        locks.take({2});
        std::deque<Thread> callers;
        for (int index = 0; index < count; ++index) {
            callers.push_back(spawn("caller", [&locks, index] {
                locks.visit({2, index % 2 == 0 ? 1 : 3});
            }));
        }
        wait_until_blocked();
        locks.give_back({2});
    }));
}

TEST_CASE("a blocked caller holds nothing" * topic("hold and wait") * points(3)) {
    CHECK(holds_for_each(proceeds, "list", every_order, [](Value digits) {
        Locks locks(3);
        keep_waiting(locks, list_of(digits), {2, 3, 1, 3});
    }));
    CHECK(holds_at_scale(proceeds, "times that it is overtaken", any_number, [](int count) {
        Locks locks(2);
        List busy;
        for (int turn = 0; turn < count; ++turn) busy.push_back(2 - turn % 2);
        keep_waiting(locks, {1, 2}, busy);
    }));
}

TEST_CASE("other code uses the same locks" * topic("lock order") * points(2)) {
    CHECK(holds_for_each(
        holds_none, "list", one_of({12, 21, 132}),
        [](Value digits) {
            for (const int outer : {1, 2}) {
                Locks locks(3);
                const Thread caller = spawn("caller", [&] { locks.visit(list_of(digits)); });
                AcquireSRWLockExclusive(locks[outer]);
                AcquireSRWLockExclusive(locks[3 - outer]);
                ReleaseSRWLockExclusive(locks[3 - outer]);
                ReleaseSRWLockExclusive(locks[outer]);
            }
        },
        Budget{200}));
    CHECK(holds_for_each(proceeds, "lock with a reader", one_of({1, 2}), [](Value value) {
        const int shared = static_cast<int>(value);
        Locks locks(2);
        AcquireSRWLockShared(locks[shared]);
        const Thread caller = spawn("caller", [&] { locks.visit({1, 2}); });
        pass_time();
        expect(!caller.finished(), takes, "it returned while a reader held lock %d", shared);
        locks.expect_free({1, 2}, holds_none, shared);
        ReleaseSRWLockShared(locks[shared]);
    }));
    CHECK(contract.holds(overlapping().within({3000})));
}

TEST_CASE("a blocked caller holds up nobody else" * topic("progress") * points(1)) {
    CHECK(contract.holds(
        written("A: lock_one(2) | B: lock_all(12) unlock | C: lock_all(13) unlock | A: unlock")
            .within({200})));
    CHECK(contract.holds(
        written("A: lock_all(1) | B: lock_all(23) | A: unlock | C: lock_all(1) unlock | B: unlock")
            .within({100})));
    CHECK(contract.holds(overlapping("lock_all unlock").on_two_objects().within({1000})));
}

TEST_CASE("a list is empty, long or repetitive" * topic("several locks") * points(2)) {
    CHECK(holds_for_each(any_list, "list", one_of({0, 11, 121, 1221, 31213}), [](Value digits) {
        Locks locks(3);
        visit_alone(locks, list_of(digits));
    }));
    CHECK(holds_for_each(any_list, "list", one_of({112, 121, 122, 1212, 31213}), [](Value digits) {
        Locks locks(3);
        keep_waiting(locks, list_of(digits), {2, 1, 2});
    }));
    CHECK(holds_at_scale(any_list, "locks", any_number, [](int count) {
        Locks locks(count);
        keep_waiting(locks, first_locks(count), {count});
    }));
}
