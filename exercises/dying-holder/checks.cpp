#include "spool_lock.h"

#include <deque>
#include <lockstep/contract.hpp>

using namespace lockstep::check;

namespace {

constexpr Clause excludes =
    "spool_acquire blocks until the calling thread is the only holder, and it sees what earlier "
    "holders did.";
constexpr Clause warns =
    "If a holder's thread ends without releasing, the next spool_acquire gets the lock and returns "
    "SPOOL_HOLDER_DIED.";
constexpr Clause warns_once = "Every other spool_acquire returns SPOOL_TAKEN.";
constexpr Clause patient = "A holder that is alive keeps the lock, however long it takes.";
constexpr Clause only_holder =
    "spool_release returns TRUE for the holder; for any other thread it changes nothing and "
    "returns FALSE.";
constexpr Clause clean =
    "spool_create returns NULL if set-up fails; after that, or after spool_destroy, nothing is "
    "left.";

struct Model {
    bool held = false;
    bool abandoned = false;

    Outcome acquire() {
        if (held) return blocks(excludes);
        held = true;
        if (std::exchange(abandoned, false)) return returns(SPOOL_HOLDER_DIED, warns);
        return returns(SPOOL_TAKEN, warns_once).if_stuck(excludes);
    }

    Outcome release() {
        held = false;
        return returns(true, only_holder);
    }

    // NOLINTNEXTLINE(readability-convert-member-functions-to-static): an operation is a member
    Outcome release_unheld() { return returns(false, only_holder); }

    Outcome acquire_and_die() { return visit(true); }
    Outcome print_and_end() { return visit(false); }

    Outcome visit(bool dies) {
        const Outcome outcome = acquire();
        held = false;
        abandoned = dies;
        return outcome;
    }
};

class Spool {
public:
    Spool() { expect_made(lock_ != nullptr, clean); }
    Spool(const Spool&) = delete;

    /// A dead holder may be thought to hold it still, so it is taken back first.
    ~Spool() {
        if (!was_released_) {
            acquire();
            finish_page();
        }
        spool_destroy(lock_);
    }

    spool_result acquire() {
        const spool_result result = spool_acquire(lock_);
        expect(!is_held_, result == SPOOL_HOLDER_DIED ? patient : excludes,
               "a second thread got the lock while its holder was alive");
        is_held_ = true;
        was_released_ = false;
        write_page();
        return result;
    }

    bool release() {
        write_page();
        is_held_ = false;
        was_released_ = true;
        return spool_release(lock_) != FALSE;
    }

    bool release_unheld() { return spool_release(lock_) != FALSE; }

    /// These two are done by a new thread.
    spool_result acquire_and_die() {
        return visit([this] { prepare_to_die(); });
    }
    spool_result print_and_end() {
        return visit([this] { finish_page(); });
    }

    void print(spool_result wanted) {
        expect(acquire() == wanted, wanted == SPOOL_TAKEN ? warns_once : warns, "it returned %s",
               wanted == SPOOL_TAKEN ? "SPOOL_HOLDER_DIED" : "SPOOL_TAKEN");
        finish_page();
    }

    void finish_page() { expect(release(), only_holder, "the holder's release failed"); }

    /// The holder's thread ends next.
    void prepare_to_die() {
        write_page();
        is_held_ = false;
    }

private:
    template <class Ending>
    spool_result visit(Ending ending) {
        spool_result result = SPOOL_TAKEN;
        spawn("plug-in", [&] {
            result = acquire();
            interleave();
            ending();
        }).join();
        return result;
    }

    void write_page() { pages_.write(pages_.read() + 1); }

    spool_lock* lock_ = spool_create();
    Cell<int> pages_{"the spool file", excludes};
    bool is_held_ = false;
    bool was_released_ = true;
};

bool is_not_holder(const Caller& caller) {
    return caller.holds == 0;
}

template <class Rule, class Perform>
Operation acquisition(const char* name, Rule rule, Perform perform) {
    return operation(name, rule, perform)
        .giving({"SPOOL_TAKEN", "SPOOL_HOLDER_DIED"})
        .only_if(is_not_holder);
}

const Contract<Model, Spool> spool(
    excludes, {acquisition("acquire", &Model::acquire, &Spool::acquire).acquires(),
               operation("release", &Model::release, &Spool::release).releases(),
               operation("release_unheld", &Model::release_unheld, &Spool::release_unheld)
                   .only_if(is_not_holder),
               acquisition("acquire_and_die", &Model::acquire_and_die, &Spool::acquire_and_die),
               acquisition("print_and_end", &Model::print_and_end, &Spool::print_and_end)});

}  // namespace

TEST_CASE("the holder's thread ends" * topic("abandonment") * points(3) * basic()) {
    CHECK(spool.holds(written("A: acquire_and_die*2 acquire release print_and_end acquire release")
                          .within({200})));
}

TEST_CASE("it ends while two threads wait" * topic("abandonment") * points(2)) {
    CHECK(holds_at_scale(
        warns, "waiters", any_number_of_threads,
        [](int count) {
            Spool lock;
            Gate may_die;
            const Thread plug_in = spawn("plug-in", [&] {
                lock.acquire();
                may_die.wait();
                lock.prepare_to_die();
            });
            wait_until_blocked();
            int served = 0;
            std::deque<Thread> writers;
            for (int index = 0; index < count; ++index) {
                writers.push_back(spawn("writer", [&] {
                    const bool was_warned = lock.acquire() == SPOOL_HOLDER_DIED;
                    const bool is_first = ++served == 1;
                    expect(was_warned || !is_first, warns, "the next holder was not warned");
                    expect(!was_warned || is_first, warns_once, "a later holder was warned too");
                    lock.finish_page();
                }));
            }
            wait_until_blocked();
            may_die.open();
        },
        Budget{300}));
    CHECK(spool.holds(overlapping("acquire release acquire_and_die print_and_end")
                          .featuring("acquire_and_die")
                          .within({4000})));
    // It passes to a waiter who dies in turn.
    CHECK(spool.holds(
        written("A: acquire | B: acquire_and_die; C: acquire release | A: release").within({500})));
    CHECK(spool.holds(
        written("A: acquire_and_die*n acquire release (acquire_and_die acquire release)*n")
            .up_to(257)));
    CHECK(holds_at_scale(warns, "locks", any_number_of_threads, [](int count) {
        // One thread dies with every other lock, and has released the rest.
        std::deque<Spool> locks(static_cast<std::size_t>(count));
        spawn("plug-in", [&] {
            for (Spool& lock : locks) lock.acquire();
            for (int index = 0; index < count; ++index)
                index % 2 == 0 ? locks[index].prepare_to_die() : locks[index].finish_page();
        }).join();
        for (int index = count - 1; index >= 0; --index)
            locks[index].print(index % 2 == 0 ? SPOOL_HOLDER_DIED : SPOOL_TAKEN);
    }));
}

TEST_CASE("a slow holder keeps the lock" * topic("ownership") * points(2)) {
    CHECK(spool.holds(written("A: acquire | B: acquire release later | A: release").within({200})));
    CHECK(spool.holds(overlapping("acquire release print_and_end").within({3000})));
    CHECK(spool.holds(at_scale("acquire release")));
    CHECK(spool.holds(written("A: acquire | B: acquire@2 release@2 | A: release").within({100})));
    CHECK(spool.holds(written("A: acquire release").on_many_objects()));
}

TEST_CASE("only the holder can release" * topic("ownership") * points(2)) {
    CHECK(spool.holds(written("A: release_unheld acquire | B: release_unheld acquire release | A: "
                              "release release_unheld")
                          .within({500})));
    CHECK(spool.holds(
        written("A: acquire release | B: acquire | A: release_unheld | B: release").within({100})));
    CHECK(spool.holds(
        written(
            "A: acquire | B: acquire@2 | A: release_unheld@2 release; B: release_unheld release@2")
            .within({200})));
    CHECK(spool.holds(in_sequence().featuring("release_unheld")));
    CHECK(spool.holds(overlapping().featuring("release_unheld").within({3000})));
}

TEST_CASE("set-up fails" * topic("faults") * points(1)) {
    // A lock that is returned in spite of a failed call must work.
    CHECK(spool.holds(written("A: acquire | B: acquire release | A: release")
                          .with_failing_set_up()
                          .within({300})));
}
