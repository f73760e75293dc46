#include <lockstep/contract.hpp>

#include "owned_lock.h"

using namespace lockstep::check;

namespace {

constexpr Clause acquires = "ol_acquire blocks until it holds srw exclusively, and returns TRUE.";
constexpr Clause tries =
    "ol_try_acquire never blocks, and returns TRUE if it took the lock, as it must when no thread "
    "holds it or is in a call.";
constexpr Clause no_recursion =
    "If the caller already holds the lock, both return FALSE and change nothing.";
constexpr Clause releases =
    "ol_release frees the lock and returns TRUE if the caller holds it, and otherwise returns "
    "FALSE and changes nothing.";
constexpr Clause records =
    "From the return of a successful acquire until the holder calls ol_release, owner is the "
    "holder's thread id.";
constexpr Clause cleared = "When no thread holds the lock or is in a call, owner is 0.";
constexpr Clause peeks = "ol_owner returns owner to any thread, and never blocks.";

struct Model {
    int holder = 0;

    Outcome acquire(const Call& call) {
        if (holder == call.thread()) return returns(false, no_recursion);
        if (holder != 0) return blocks(acquires);
        holder = call.thread();
        return returns(true, acquires);
    }

    Outcome try_acquire(const Call& call) {
        if (holder == call.thread()) return returns(false, no_recursion);
        if (holder != 0 || (call.overlaps() && call.may())) return returns(false, tries);
        holder = call.thread();
        return returns(true, tries);
    }

    Outcome release(const Call& call) {
        if (holder != call.thread()) return returns(false, releases);
        holder = 0;
        return returns(true, releases);
    }

    /// What it gives is promised only between calls, so the driver judges that.
    // NOLINTNEXTLINE(readability-convert-member-functions-to-static): an operation is a member
    [[nodiscard]] Outcome owner() const { return done(peeks); }
};

/// A lock, the data that it guards, and who is known to hold it.
class Lock {
public:
    bool acquire() { return take(ol_acquire, acquires); }
    bool try_acquire() { return take(ol_try_acquire, tries); }

    bool release() {
        const bool was_holder = holder_ == GetCurrentThreadId();
        if (was_holder) {
            expect_record();
            use_data();
            holder_ = 0;
        }
        const bool released = call(ol_release);
        expect(!released || was_holder, releases, "it returned TRUE to a thread that is no holder");
        expect(released || !was_holder, releases, "it refused the holder");
        expect_record();
        return released;
    }

    DWORD owner() {
        const bool is_known = holder_ != 0 || under_way_ == 0;
        const int changes = changes_;
        const DWORD given = ol_owner(&lock_);
        if (!is_known || changes != changes_) return given;
        expect_record();
        expect(given == holder_, holder_ != 0 && under_way_ != 0 ? records : peeks,
               "ol_owner returned %u, not %u", static_cast<unsigned>(given),
               static_cast<unsigned>(holder_));
        return given;
    }

private:
    using Function = BOOL (*)(owned_lock*);

    bool call(Function function) {
        if (holder_ == 0) ++changes_;
        ++under_way_;
        const bool result = function(&lock_) != FALSE;
        --under_way_;
        return result;
    }

    bool take(Function function, Clause clause) {
        const bool taken = call(function);
        if (taken) {
            expect(holder_ != GetCurrentThreadId(), no_recursion, "it returned TRUE to the holder");
            expect(holder_ == 0, clause, "it returned TRUE while another thread holds the lock");
            holder_ = GetCurrentThreadId();
            ++changes_;
        }
        expect_record();
        if (!taken) return false;
        expect(!TryAcquireSRWLockShared(&lock_.srw), clause, "srw is not held exclusively");
        use_data();
        return true;
    }

    void expect_record() const {
        if (holder_ == 0 && under_way_ != 0) return;
        const DWORD recorded = lock_.owner;
        expect(recorded == holder_, holder_ == 0 ? cleared : records, "the owner is %u, not %u",
               static_cast<unsigned>(recorded), static_cast<unsigned>(holder_));
    }

    void use_data() { data_.write(data_.read() + 1); }

    owned_lock lock_{};
    DWORD holder_ = 0;   ///< from the return of its acquire until it calls release
    int under_way_ = 0;  ///< calls, other than of ol_owner
    int changes_ = 0;    ///< of what `owner` is promised to be
    Cell<int> data_{"the guarded data", acquires};
};

bool is_not_holder(const Caller& caller) {
    return caller.holds == 0;
}

const Contract<Model, Lock> lock(
    acquires, {operation("acquire", &Model::acquire, &Lock::acquire).acquires(),
               operation("try_acquire", &Model::try_acquire, &Lock::try_acquire).acquires(),
               operation("release", &Model::release, &Lock::release).releases(),
               operation("release_unheld", &Model::release, &Lock::release).only_if(is_not_holder),
               operation("owner", &Model::owner, &Lock::owner)});

}  // namespace

TEST_CASE("the holder is on record" * topic("ownership") * points(2) * basic()) {
    CHECK(lock.holds(written("A: owner acquire owner release owner try_acquire owner release")));
}

TEST_CASE("recursion is refused" * topic("misuse") * points(2)) {
    CHECK(lock.holds(written("A: acquire acquire try_acquire release acquire release")));
    CHECK(lock.holds(written("A: try_acquire acquire try_acquire release | B: acquire release")));
    CHECK(lock.holds(written("A: acquire (acquire try_acquire)*n release | B: acquire release")));
    CHECK(lock.holds(
        written("A: acquire | B: acquire acquire try_acquire release | A: acquire release")));
    CHECK(lock.holds(in_sequence("acquire try_acquire release owner").on_two_objects()));
    CHECK(lock.holds(written("A: acquire acquire try_acquire owner release").on_many_objects()));
}

TEST_CASE("a stranger changes nothing" * topic("misuse") * points(2)) {
    CHECK(
        lock.holds(written("A: acquire | B: try_acquire release_unheld owner; A: owner acquire | "
                           "A: release")));
    CHECK(lock.holds(written("A: acquire acquire@2 release | A: release_unheld release@2")));
    CHECK(lock.holds(written("A: acquire; B: acquire@2 | B: release_unheld try_acquire")));
    CHECK(lock.holds(written("A: acquire | n: try_acquire release_unheld owner | A: release")));
    CHECK(lock.holds(in_sequence().featuring("release_unheld")));
    CHECK(lock.holds(overlapping().featuring("release_unheld").within({3000})));
}

TEST_CASE("a waiter is not the owner" * topic("ownership") * points(2)) {
    CHECK(lock.holds(
        written("A: acquire | B: acquire release later | C: owner | A: release").within({100})));
    CHECK(lock.holds(written("A: acquire | B: acquire release; C: owner | A: release")));
    CHECK(
        lock.holds(written("A: acquire | B: acquire release | C: try_acquire release_unheld | "
                           "A: release")));
    CHECK(lock.holds(at_scale("acquire release")));
}

TEST_CASE("the record survives a handover" * topic("ownership") * points(2)) {
    CHECK(lock.holds(written("A: acquire release; B: acquire owner release")));
    CHECK(lock.holds(written("A: acquire release; B: try_acquire owner release")));
    CHECK(lock.holds(written("A: try_acquire; B: try_acquire | A: release; B: release")));
    CHECK(lock.holds(overlapping("acquire try_acquire release owner")));
    CHECK(lock.holds(overlapping().on_two_objects().within({1500})));
}
