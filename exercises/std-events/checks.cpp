#include "adapter.h"

#include <lockstep/contract.hpp>

using namespace lockstep::check;

namespace {

constexpr Clause starts_clear =
    "An event starts clear and reset clears it; while it is clear, wait blocks and try_wait "
    "returns false.";
constexpr Clause stays_set =
    "After set, a manual-reset event lets every wait and try_wait through until reset.";
constexpr Clause one_bit =
    "A set of an auto-reset event that nobody is waiting for lets exactly one wait or try_wait "
    "through, however often it is repeated first.";
constexpr Clause releases_all =
    "A set of a manual-reset event releases every thread that is already blocked, even if reset "
    "follows at once.";
constexpr Clause releases_one =
    "A set of an auto-reset event releases one thread that is already blocked, if there is one, "
    "and leaves the event clear; no later call can take that release away.";
constexpr Clause orders =
    "What a thread did before set is visible to a thread that the set lets through.";
constexpr Clause portable = "It calls no Win32 function.";

/// A wait that finds the event clear has two steps: it joins the waiters, and it is released.
class Waiters {
public:
    [[nodiscard]] int unreleased() const { return waiting_ - releases_.size(); }

    Outcome join() {
        ++waiting_;
        return goes_on(next_release_);
    }

    void release_one() { releases_.push(next_release_++); }

    /// A waiter can use only a release that was made after it joined.
    Outcome leave(const Call& call, Clause clause) {
        for (Value release = call.memo(); release < next_release_; ++release) {
            if (!releases_.remove(release)) continue;
            if (--waiting_ == 0) next_release_ = 0;
            return done(clause);
        }
        return blocks(next_release_ != 0 ? clause : starts_clear);
    }

private:
    int waiting_ = 0;
    int next_release_ = 0;
    Values releases_;
};

struct Model {
    Waiters waiters;
    int is_set = 0;

    Outcome reset() {
        is_set = 0;
        return done(starts_clear);
    }
};

struct ManualModel : Model {
    Outcome set() {
        is_set = 1;
        while (waiters.unreleased() != 0) waiters.release_one();
        return done(stays_set);
    }

    Outcome wait(const Call& call) {
        if (call.step() != 0) return waiters.leave(call, releases_all);
        return is_set != 0 ? done(stays_set) : waiters.join();
    }

    [[nodiscard]] Outcome try_wait() const {
        return returns(is_set, is_set != 0 ? stays_set : starts_clear);
    }
};

struct AutoModel : Model {
    Outcome set() {
        is_set = waiters.unreleased() == 0 ? 1 : 0;
        if (is_set == 0) waiters.release_one();
        return done(one_bit);
    }

    Outcome wait(const Call& call) {
        if (call.step() != 0) return waiters.leave(call, releases_one);
        return std::exchange(is_set, 0) != 0 ? done(one_bit) : waiters.join();
    }

    Outcome try_wait(const Call& call) {
        return returns(std::exchange(is_set, 0), call.overlaps() ? releases_one : one_bit);
    }
};

template <bool is_manual>
class Event {
public:
    Event() {
        forbid("win32", portable);
        event_ = event_create(is_manual);
    }
    Event(const Event&) = delete;
    ~Event() { event_destroy(event_); }

    void set() { event_set(event_); }
    void reset() { event_reset(event_); }
    void wait() { event_wait(event_); }
    bool try_wait() { return event_try_wait(event_); }

private:
    AnyEvent* event_ = nullptr;
};

template <class Rules, class Driver>
Contract<Rules, Driver> contract_of() {
    return {starts_clear,
            {operation("set", &Rules::set, &Driver::set),
             operation("reset", &Rules::reset, &Driver::reset),
             operation("wait", &Rules::wait, &Driver::wait),
             operation("try_wait", &Rules::try_wait, &Driver::try_wait)}};
}

const auto manual = contract_of<ManualModel, Event<true>>();
const auto automatic = contract_of<AutoModel, Event<false>>();

/// Two readers, of which one waits and one only tries. The second round reuses the event.
template <bool is_manual>
void pass_messages() {
    Event<is_manual> event;
    Cell<int> message("message", orders);
    for (int round = 1; round <= 2; ++round) {
        const auto read = [&] { expect(message.read() == round, orders); };
        Thread waiter = spawn("waiter", [&] {
            event.wait();
            read();
        });
        Thread trier = spawn("trier", [&] {
            if (!event.try_wait()) return;
            read();
            event.set();
        });
        message.write(round);
        event.set();
        waiter.join();
        trier.join();
        event.reset();
    }
}

}  // namespace

TEST_CASE("the events use only the standard library" * topic("porting") * points(2) * basic()) {
    const Scenarios plain =
        written("A: try_wait set reset try_wait | B: wait later | A: set").within({200});
    CHECK(manual.holds(plain));
    CHECK(automatic.holds(plain));
}

TEST_CASE("a manual-reset event stays set" * topic("events") * points(1)) {
    CHECK(manual.holds(in_sequence()));
    CHECK(manual.holds(overlapping("set wait try_wait").within({3000})));
    CHECK(manual.holds(written("n: wait | A: set")));
    CHECK(manual.holds(written("A: set*n wait*n reset try_wait")));
    CHECK(manual.holds(overlapping().on_two_objects().within({1500})));
    CHECK(manual.holds(written("A: try_wait set wait").on_many_objects()));
}

TEST_CASE("an auto-reset event holds one bit" * topic("coalescing") * points(2)) {
    CHECK(automatic.holds(in_sequence()));
    CHECK(automatic.holds(written("A: set | A: try_wait; B: try_wait").within({500})));
    CHECK(automatic.holds(written("A: wait; B: wait; C: set | C: set").within({2000})));
    CHECK(automatic.holds(written("A: set*n wait try_wait")));
    CHECK(automatic.holds(written("(A: wait | B: set |)*n B: try_wait")));
    CHECK(automatic.holds(
        written("A: wait@2 | B: wait | C: set | C: try_wait@2 set@2").within({200})));
    CHECK(automatic.holds(in_sequence().on_two_objects()));
    CHECK(automatic.holds(written("A: try_wait set wait").on_many_objects()));
}

TEST_CASE("set then reset still releases the waiters" * topic("events") * points(2)) {
    CHECK(manual.holds(written("A: wait; B: wait | C: set reset wait | D: set").within({1500})));
    CHECK(manual.holds(written("A: wait | B: (set reset)*n")));
    CHECK(manual.holds(written("n: wait | A: set reset")));
    CHECK(manual.holds(written("(A: wait | B: set reset |)*n")));
    CHECK(
        manual.holds(written("A: wait | B: set reset set reset; C: wait | B: set").within({1500})));
    CHECK(manual.holds(overlapping().featuring("reset")));
}

TEST_CASE("an auto-reset release belongs to a waiter" * topic("coalescing") * points(2)) {
    CHECK(automatic.holds(written("A: wait; B: wait | C: set set try_wait reset").within({1000})));
    CHECK(automatic.holds(written("A: wait | B: set wait | C: set").within({1000})));
    CHECK(automatic.holds(written("A: wait | B: set set | B: try_wait").within({500})));
    CHECK(automatic.holds(
        written("A: wait; B: wait | C: set wait | D: set wait | E: set set").within({1000})));
    CHECK(automatic.holds(written("n: wait | A: set*n reset")));
    CHECK(automatic.holds(overlapping().within({8000})));
}

TEST_CASE("a set publishes what came before it" * topic("ordering") * points(1)) {
    CHECK(holds(orders, pass_messages<true>));
    CHECK(holds(orders, pass_messages<false>));
}
