#include "adapter.h"

#include <array>
#include <deque>
#include <lockstep/sweep.hpp>

using namespace lockstep::check;

namespace {

constexpr Clause takes =
    "The constructor waits up to timeout_ms for one permit, and the guard converts to true if and "
    "only if it holds one.";
constexpr Clause returns =
    "A guard that is destroyed while it holds a permit returns it, whether or not an exception is "
    "on its way.";
constexpr Clause once =
    "Each permit that was taken gets exactly one attempt to release it, and a guard that holds "
    "none releases none.";
constexpr Clause reports =
    "release leaves the guard empty and returns 0, or the last error of a ReleaseSemaphore that "
    "failed.";
constexpr Clause moves =
    "A move carries the permit to the target and leaves the source empty; assignment first returns "
    "the permit that the target held.";
constexpr Clause no_copy = "A guard cannot be copied.";
constexpr Clause keeps_error = "The destructor leaves the thread's last error as it found it.";

/// A semaphore, and what its books should say.
class Semaphore {
public:
    // The maximum leaves room for a release too many.
    explicit Semaphore(int count)
        : handle(named("permits", CreateSemaphoreA(nullptr, count, count + 8, nullptr))),
          count_(count),
          maximum_(count + 8) {}
    Semaphore(const Semaphore&) = delete;
    ~Semaphore() { CloseHandle(handle); }

    /// Whether there was a permit to take.
    bool record_wait() {
        if (count_ == 0) return false;
        --count_;
        return true;
    }

    /// The error that it should have met.
    DWORD record_release() {
        ++releases_;
        if (count_ == maximum_) return ERROR_TOO_MANY_POSTS;
        ++count_;
        return 0;
    }

    /// Other code releases too much, so that the next release fails.
    void fill() {
        if (count_ < maximum_) ReleaseSemaphore(handle, maximum_ - count_, nullptr);
        count_ = maximum_;
    }

    void audit(Clause clause, const char* step) const {
        const Ledger books = ledger(handle);
        expect(books.count == count_ && books.release_attempts == releases_, clause,
               "after %s the semaphore permits has a count of %d, with %d attempts to release; it "
               "should be %d, with %d",
               step, books.count, books.release_attempts, count_, releases_);
    }

    void expect_books(int count, int releases, Clause clause) {
        count_ = count;
        releases_ = releases;
        audit(clause, "the guard's scope");
    }

    HANDLE handle;

private:
    int count_;
    int maximum_;
    int releases_ = 0;
};

/// A guard, and the semaphore whose permit it should hold.
struct Owner {
    Guard* guard;
    Semaphore* lender;
};

/// Every way for a guard to be full or empty. The last four involve a move.
enum class Past {
    took,
    timed_out,
    wait_failed,
    released,
    moved_to,
    moved_from,
    assigned_to,
    assigned_from
};

constexpr std::array past_names{"took a permit",   "timed out",          "had its wait fail",
                                "was released",    "was made by a move", "was moved from",
                                "was assigned to", "was assigned from"};
constexpr int pasts = static_cast<int>(past_names.size());

/// Does things to guards, and after each looks at them and at every semaphore.
class Bench {
public:
    Bench() {
        allow_timeouts();
        DuplicateHandle(GetCurrentProcess(), first.handle, GetCurrentProcess(), &no_waiting_,
                        SEMAPHORE_MODIFY_STATE, FALSE, 0);
    }
    Bench(const Bench&) = delete;
    ~Bench() { CloseHandle(no_waiting_); }

    Owner take(Semaphore& permits) {
        const Owner made{guard_take(permits.handle, 0), permits.record_wait() ? &permits : nullptr};
        audit({made}, takes, "the constructor");
        return made;
    }

    Owner move(Owner& source) {
        const Owner made{guard_move(source.guard), std::exchange(source.lender, nullptr)};
        audit({made, source}, moves, "a move");
        return made;
    }

    void assign(Owner& target, Owner& source) {
        guard_assign(target.guard, source.guard);
        give_back(target);
        target.lender = std::exchange(source.lender, nullptr);
        audit({target, source}, moves, "an assignment");
    }

    /// It may keep its permit or return it.
    void assign_to_itself(Owner& owner) {
        guard_assign(owner.guard, owner.guard);
        if (!guard_holds(owner.guard)) give_back(owner);
        audit({owner}, once, "an assignment to itself");
    }

    void release(Owner& owner) {
        SetLastError(ERROR_FILE_NOT_FOUND);
        const unsigned error = guard_release(owner.guard);
        const unsigned wanted = give_back(owner);
        audit({}, once, "release");
        expect(error == wanted, reports, "release returned %u, not %u", error, wanted);
        audit({owner}, reports, "release");
    }

    void destroy(Owner& owner) {
        const Clause clause = owner.lender != nullptr ? returns : once;
        guard_destroy(owner.guard);
        give_back(owner);
        audit({}, clause, "the destructor");
    }

    Owner guard_with(Past past, Semaphore& permits) {
        const Owner owner = live_through(past, permits);
        note("has a guard that %s", past_names.at(static_cast<std::size_t>(past)));
        return owner;
    }

    Semaphore first{4};
    Semaphore second{4};

private:
    Owner live_through(Past past, Semaphore& permits) {
        if (past == Past::timed_out) return take(empty_);
        if (past == Past::wait_failed) {
            const Owner made{guard_take(no_waiting_, INFINITE), nullptr};
            audit({made}, takes, "a failed wait");
            return made;
        }
        Owner source = take(permits);
        if (past == Past::released) release(source);
        if (past < Past::moved_to) return source;

        const bool is_assignment = past >= Past::assigned_to;
        Owner target = is_assignment ? take(permits) : move(source);
        if (is_assignment) assign(target, source);
        const bool keeps_target = past == Past::moved_to || past == Past::assigned_to;
        destroy(keeps_target ? source : target);
        return keeps_target ? target : source;
    }

    static DWORD give_back(Owner& owner) {
        Semaphore* const lender = std::exchange(owner.lender, nullptr);
        return lender != nullptr ? lender->record_release() : 0;
    }

    void audit(std::initializer_list<Owner> owners, Clause clause, const char* step) const {
        for (const Owner& owner : owners) {
            const bool should_hold = owner.lender != nullptr;
            expect(guard_holds(owner.guard) == should_hold, clause,
                   "after %s a guard that should be %s", step,
                   should_hold ? "true is false" : "false is true");
        }
        for (const Semaphore* permits : {&first, &second, &empty_}) permits->audit(clause, step);
    }

    Semaphore empty_{0};
    HANDLE no_waiting_ = nullptr;
};

/// Runs `scenario` for the cases from 0 up to `count`.
bool holds_in_each_case(Clause promise, int count, const std::function<void(int)>& scenario) {
    Domain cases;
    for (int index = 0; index < count; ++index) cases.common.push_back(index);
    return holds_for_each(
        promise, "case", cases, [&](Value index) { scenario(static_cast<int>(index)); }, Budget{8});
}

/// Runs `scenario` for each past before `end`, where releases succeed and where they fail.
bool holds_for_pasts(Clause promise, int end, void (*scenario)(Bench&, Owner&)) {
    return holds_in_each_case(promise, 2 * end, [=](int index) {
        Bench bench;
        Owner owner = bench.guard_with(static_cast<Past>(index % end), bench.first);
        if (index >= end) bench.first.fill();
        scenario(bench, owner);
    });
}

constexpr int pasts_without_moves = static_cast<int>(Past::moved_to);

void release_twice(Bench& bench, Owner& owner) {
    bench.release(owner);
    bench.release(owner);
    bench.destroy(owner);
}

bool succeed(void*) {
    return true;
}

bool fail(void*) {
    return false;
}

}  // namespace

TEST_CASE("the operation throws" * topic("permit accounting") * points(3) * basic()) {
    CHECK(holds(returns, [] {
        Semaphore permits(1);
        expect(run_guarded(permits.handle, INFINITE, fail, nullptr) == Ending::threw, takes);
        permits.expect_books(1, 1, returns);
        expect(run_guarded(permits.handle, 0, succeed, nullptr) == Ending::returned, takes);
        permits.expect_books(1, 2, returns);
    }));
}

TEST_CASE("the permit is held for the whole scope" * topic("permit accounting") * points(1)) {
    CHECK(holds(returns, [] {
        Semaphore permits(1);
        int users = 0;
        const auto count_users = [](void* context) {
            int& inside = *static_cast<int*>(context);
            expect(++inside == 1, takes, "two guards hold the only permit");
            interleave();
            --inside;
            return false;
        };
        const auto call = [&] {
            expect(run_guarded(permits.handle, INFINITE, count_users, &users) == Ending::threw,
                   takes);
        };
        Thread other = spawn("caller", call);
        call();
        other.join();
        permits.expect_books(1, 2, once);
    }));
    CHECK(holds_at_scale(returns, "guards", any_number, [](int count) {
        // A guard may end on another thread.
        Semaphore permits(count);
        std::deque<Guard*> guards;
        for (int index = 0; index < count; ++index) {
            guards.push_back(guard_take(permits.handle, INFINITE));
            permits.record_wait();
            permits.audit(takes, "the constructor");
        }
        const Thread heir = spawn("heir", [&] {
            for (Guard* guard : guards) {
                expect(guard_holds(guard), takes, "a guard that took a permit is false");
                guard_destroy(guard);
                permits.record_release();
                permits.audit(returns, "the destructor");
            }
        });
    }));
    CHECK(holds_for_each(takes, "timeout_ms", one_of({INFINITE, 86'400'000}), [](Value timeout) {
        // A guard that waits holds up no guard of another semaphore, and gets a permit that comes.
        Semaphore permits(0);
        const Semaphore others(1);
        Thread caller = spawn("caller", [&] {
            const Ending ending =
                run_guarded(permits.handle, static_cast<DWORD>(timeout), succeed, nullptr);
            expect(ending == Ending::returned || (timeout != INFINITE && timed_out_ms() != 0),
                   takes, "it gave up while it should be waiting");
        });
        timeout == INFINITE ? pass_time() : wait_until_blocked();
        expect(run_guarded(others.handle, 0, succeed, nullptr) == Ending::returned, takes);
        ReleaseSemaphore(permits.handle, 1, nullptr);
        caller.join();
        permits.expect_books(1, ledger(permits.handle).taken, once);
    }));
}

TEST_CASE("a guard that got nothing returns nothing" * topic("permit accounting") * points(2)) {
    CHECK(
        holds_for_each(takes, "timeout_ms", one_of({50, 0}).up_to(INFINITE - 1), [](Value timeout) {
            Semaphore permits(0);
            Thread caller = spawn("caller", [&] {
                const Ending ending =
                    run_guarded(permits.handle, static_cast<DWORD>(timeout), succeed, nullptr);
                if (ledger(permits.handle).taken != 0) return;
                expect(ending == Ending::not_admitted, takes, "it is true after a timeout");
                expect(now_ms() >= static_cast<std::uint64_t>(timeout) &&
                           timed_out_ms() <= static_cast<std::uint64_t>(timeout),
                       takes, "it gave up after %u ms", static_cast<unsigned>(now_ms()));
            });
            // A guard that waits in slices may not be through them yet.
            pass_time();
            expect(caller.finished() || next_due_ms(), takes, "it never gives up");
            ReleaseSemaphore(permits.handle, 1, nullptr);
            caller.join();
            permits.expect_books(1, ledger(permits.handle).taken, once);
        }));
    CHECK(holds_for_pasts(once, static_cast<int>(Past::released),
                          [](Bench& bench, Owner& owner) { bench.destroy(owner); }));
    CHECK(holds(takes, [] {
        Semaphore permits(1);
        const Faults faults(wait_calls);
        const Ending ending = run_guarded(permits.handle, INFINITE, succeed, nullptr);
        const bool admitted = ending != Ending::not_admitted;
        expect(admitted == (ledger(permits.handle).taken == 1), takes);
        permits.expect_books(1, admitted ? 1 : 0, once);
    }));
}

TEST_CASE("an early release is the only release" * topic("faults") * points(1)) {
    CHECK(holds_for_pasts(once, pasts_without_moves, release_twice));
    CHECK(holds(once, [] {
        Semaphore permits(1);
        Guard* guard = guard_take(permits.handle, INFINITE);
        const Faults faults(release_calls);
        const DWORD error = guard_release(guard);
        expect(error == faults.error(), reports, "it returned %u, not %u",
               static_cast<unsigned>(error), faults.error());
        guard_destroy(guard);
        permits.expect_books(faults.injected() ? 0 : 1, 1, once);
    }));
}

TEST_CASE("a move carries the permit" * topic("ownership") * points(2)) {
    CHECK(holds(no_copy, [] { expect(!guard_is_copyable(), no_copy, "a guard can be copied"); }));
    CHECK(holds_for_pasts(moves, pasts, [](Bench& bench, Owner& source) {
        Owner target = bench.move(source);
        bench.destroy(source);
        release_twice(bench, target);
    }));
    // Each past to each: of two semaphores, of one, and where the target's release fails.
    CHECK(holds_in_each_case(moves, 3 * pasts * pasts, [](int index) {
        const int setting = index / (pasts * pasts);
        Bench bench;
        Owner target = bench.guard_with(static_cast<Past>(index / pasts % pasts), bench.first);
        Owner source = bench.guard_with(static_cast<Past>(index % pasts),
                                        setting == 1 ? bench.first : bench.second);
        if (setting == 2) bench.first.fill();
        note("assigns the second guard to the first");
        bench.assign(target, source);
        if (setting == 1) bench.release(source);
        bench.destroy(source);
        if (setting != 0) bench.release(target);
        bench.destroy(target);
    }));
    CHECK(holds_for_pasts(once, pasts, [](Bench& bench, Owner& owner) {
        bench.assign_to_itself(owner);
        bench.destroy(owner);
    }));
}

TEST_CASE("the destructor keeps the operation's error" * topic("faults") * points(1)) {
    // With an error and without, when the operation returns and when it throws.
    CHECK(holds_in_each_case(keeps_error, 4, [](int index) {
        struct Operation {
            unsigned error;
            bool succeeds;
        } given{index % 2 == 0 ? unsigned{ERROR_FILE_NOT_FOUND} : 0U, index < 2};
        const auto operate = [](void* context) {
            const Operation& operation = *static_cast<Operation*>(context);
            SetLastError(operation.error);
            return operation.succeeds;
        };
        Semaphore permits(1);
        const Faults faults(release_calls);
        SetLastError(ERROR_DISK_FULL);
        run_guarded(permits.handle, INFINITE, operate, &given);
        const unsigned error = GetLastError();
        expect(error == given.error, keeps_error, "error %u became %u", given.error, error);
        permits.expect_books(faults.injected() ? 0 : 1, 1, once);
    }));
    CHECK(holds_for_pasts(keeps_error, pasts_without_moves, [](Bench& bench, Owner& owner) {
        SetLastError(ERROR_FILE_NOT_FOUND);
        bench.destroy(owner);
        const unsigned error = GetLastError();
        expect(error == ERROR_FILE_NOT_FOUND, keeps_error, "error 2 became %u", error);
    }));
}
