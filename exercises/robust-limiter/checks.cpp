#include <climits>
#include <deque>
#include <lockstep/contract.hpp>
#include <vector>

#include "seats.h"

using namespace lockstep::check;

namespace {

constexpr Clause takes =
    "seats_take blocks until some seat is free, makes the calling thread its only holder, and "
    "stores its number in seat.";
constexpr Clause another = "A thread that holds a seat and asks again gets another.";
constexpr Clause frees =
    "A seat is free once its holder has left it or has ended, and never before.";
constexpr Clause warns =
    "seats_take returns SEAT_RECOVERED if the seat's last holder ended without leaving, and "
    "otherwise SEAT_TAKEN.";
constexpr Clause times_out =
    "If no seat comes free for timeout_ms, it takes none and returns SEAT_TIMED_OUT; it never "
    "gives up sooner.";
constexpr Clause orders = "A holder sees what the seat's earlier holders did.";
constexpr Clause only_holder =
    "seats_leave returns TRUE for the seat's holder; for any other thread it changes nothing and "
    "returns FALSE.";
constexpr Clause clean =
    "seats_create returns NULL if set-up fails; after that, or after seats_destroy, nothing is "
    "left.";

/// Any free seat will do, so the model counts them, and the driver knows whose each one is.
struct Model {
    explicit Model(const Call& create) : free(create.as_int()) {}

    int free;
    bool has_had_a_death = false;

    Outcome take() {
        if (free == 0) return blocks(takes);
        --free;
        return returns(true, takes)
            .if_stuck(has_had_a_death ? frees : takes)
            .if_given(false, times_out);
    }

    /// It may wait longer than it was asked to, but not for ever. If it looks at one seat after
    /// another, it may miss each while others come and go.
    Outcome take_within(const Call& call) {
        if (call.timed_out(call[0])) {
            const bool gives_up =
                free > 0 ? call.overlaps() && call.may() : call.timed_out(INT64_MAX) || call.may();
            if (gives_up) return returns(false, times_out);
        }
        return take();
    }

    Outcome leave() {
        ++free;
        return returns(true, only_holder);
    }

    // NOLINTNEXTLINE(readability-convert-member-functions-to-static): an operation is a member
    Outcome leave_unheld() { return returns(false, only_holder); }

    /// By a new thread.
    Outcome take_and_die(const Call& call) {
        if (call.step() == 0)
            return take().kind == Outcome::Kind::blocks ? blocks(takes) : goes_on();
        ++free;
        has_had_a_death = true;
        return done(frees);
    }
};

class Licence {
public:
    explicit Licence(int count) : states_(count), seats_(seats_create(count)) {
        expect_made(seats_ != nullptr, clean);
    }
    explicit Licence(const Call& create) : Licence(create.as_int()) {}
    Licence(const Licence&) = delete;
    ~Licence() { seats_destroy(seats_); }

    bool take() { return ask(INFINITE); }
    bool take_within(const Call& call) { return ask(static_cast<DWORD>(call[0])); }

    /// Leaves the lowest seat that the thread holds.
    bool leave() {
        unsigned seat = 0;
        while (!is_mine(seat)) ++seat;
        vacate(seat, false);
        return seats_leave(seats_, seat) != FALSE;
    }

    /// Tries to leave every other seat, and says whether any was accepted.
    bool leave_unheld() {
        for (unsigned seat = 0; seat < states_.size(); ++seat) {
            if (!is_mine(seat) && seats_leave(seats_, seat) != FALSE) return true;
        }
        return false;
    }

    void take_and_die() {
        spawn("plug-in", [this] {
            must_take();
            interleave();
            prepare_to_die();
        }).join();
    }

    bool ask(DWORD timeout_ms) {
        unsigned seat = UINT_MAX;
        const seat_status status = seats_take(seats_, timeout_ms, &seat);
        if (status == SEAT_TIMED_OUT) return false;
        expect(seat < states_.size(), takes, "there is no seat %u", seat);
        expect(!is_mine(seat), another, "it was given seat %u again", seat);
        State& state = states_[seat];
        expect(!state.holder, status == SEAT_RECOVERED ? frees : takes,
               "seat %u has a living holder", seat);
        expect(status == (state.is_orphaned ? SEAT_RECOVERED : SEAT_TAKEN), warns,
               "the last holder of seat %u %s", seat,
               state.is_orphaned ? "ended in it" : "did not end in it");
        state.holder = thread_number();
        use(seat);
        return true;
    }

    void must_take() { expect(take(), times_out, "it gave up, with a timeout of INFINITE"); }
    void must_leave() { expect(leave(), only_holder, "it refused the holder"); }

    /// The calling thread ends next.
    void prepare_to_die() {
        for (unsigned seat = 0; seat < states_.size(); ++seat) {
            if (is_mine(seat)) vacate(seat, true);
        }
    }

private:
    struct State {
        std::optional<int> holder;
        bool is_orphaned = false;
    };

    [[nodiscard]] bool is_mine(unsigned seat) const {
        return states_.at(seat).holder == thread_number();
    }

    void vacate(unsigned seat, bool is_orphaned) {
        use(seat);
        states_.at(seat) = {std::nullopt, is_orphaned};
    }

    void use(unsigned seat) {
        if (seat < desks_.size()) desks_.at(seat).write(1);
    }

    std::vector<State> states_;
    std::array<Cell<int>, 2> desks_{
        {{"the data of seat 0", orders}, {"the data of seat 1", orders}}};
    seats* seats_;
};

bool lacks_a_seat(const Caller& caller) {
    return caller.holds < caller.sizes[0];
}

const Contract<Model, Licence> licence(
    clean,
    {operation("take", &Model::take, &Licence::take).only_if(lacks_a_seat).acquires(),
     operation("take_within", &Model::take_within, &Licence::take_within)
         .taking({one_of({100, 0})})
         .only_if(lacks_a_seat)
         .acquires(),
     operation("leave", &Model::leave, &Licence::leave).releases(),
     operation("leave_unheld", &Model::leave_unheld, &Licence::leave_unheld),
     operation("take_and_die", &Model::take_and_die, &Licence::take_and_die)},
    {one_of({2, 1}).also({3})});

/// A thread that takes so many seats, and ends in them when `end` opens.
Thread doomed_holder(Licence& in, int count, Gate& end) {
    Thread holder = spawn("plug-in", [&in, count, &end] {
        for (int taken = 0; taken < count; ++taken) in.must_take();
        end.wait();
        in.prepare_to_die();
    });
    wait_until_blocked();
    return holder;
}

/// Every seat is held, by this thread but for one, whose holder ends while a user waits.
void lose_one_seat(int count, int place) {
    Licence full(count);
    Gate end;
    for (int taken = 0; taken < place; ++taken) full.must_take();
    const Thread doomed = doomed_holder(full, 1, end);
    for (int taken = place + 1; taken < count; ++taken) full.must_take();
    Thread user = spawn("user", [&] {
        full.must_take();
        full.must_leave();
    });
    wait_until_blocked();
    end.open();
    user.join();
    for (int taken = 1; taken < count; ++taken) full.must_leave();
}

/// One thread ends in every seat, and each goes to a waiter that keeps it.
void lose_every_seat(int count) {
    Licence full(count);
    Gate end;
    Gate all_seated;
    int seated = 0;
    const Thread doomed = doomed_holder(full, count, end);
    std::deque<Thread> users;
    for (int index = 0; index < count; ++index) {
        users.push_back(spawn("user", [&] {
            full.must_take();
            if (++seated == count) all_seated.open();
            all_seated.wait();
            full.must_leave();
        }));
    }
    wait_until_blocked();
    end.open();
}

void outlast_a_user(Value timeout) {
    Licence full(2);
    full.must_take();
    const Thread user = spawn("user", [&] {
        full.must_take();
        if (full.ask(static_cast<DWORD>(timeout))) {
            full.must_leave();
        } else {
            expect(now_ms() >= static_cast<std::uint64_t>(timeout), times_out,
                   "it gave up after %u ms", static_cast<unsigned>(now_ms()));
        }
        full.must_leave();
    });
    pass_time();
    // A design that waits in slices may not be through them yet.
    expect(user.finished() || next_due_ms(), times_out, "it never gives up");
    full.must_leave();
}

}  // namespace

TEST_CASE("no more users than seats" * topic("limiters") * points(1) * basic()) {
    CHECK(licence.holds(
        written("A: take | B: take | C: take leave | A: leave | B: leave").within({100})));
}

TEST_CASE("a waiter gets whichever seat comes free" * topic("limiters") * points(2)) {
    CHECK(licence.holds(
        written("A: take | B: take | C: take leave later | B: leave | A: leave").within({100})));
    CHECK(licence.holds(
        written("A: take | B: take | C: take; D: take | A: leave; B: leave | C: leave; D: leave")
            .within({500})));
    CHECK(licence.holds(overlapping("take leave").within({1500})));
    CHECK(holds_at_scale(takes, "waiters", any_number_of_threads, [](int count) {
        Licence one(1);
        one.must_take();
        std::deque<Thread> users;
        for (int index = 0; index < count; ++index) {
            users.push_back(spawn("user", [&] {
                one.must_take();
                one.must_leave();
            }));
        }
        wait_until_blocked();
        one.must_leave();
    }));
}

TEST_CASE("a thread holds several seats" * topic("ownership") * points(2)) {
    CHECK(licence.holds(
        written("create(n) A: take*n | B: take leave | A: leave*n").up_to(SEATS_MAX)));
    CHECK(
        licence.holds(written("create(3) A: take take leave take take leave*3 | B: take*3 leave*3")
                          .within({20})));
    CHECK(licence.holds(
        written("A: take | B: take | A: take | B: leave | A: leave*2").within({100})));
    CHECK(licence.holds(
        written("A: take take@2 take@2 take leave@2 take@2 leave*2 leave@2 leave@2").within({20})));
    CHECK(licence.holds(in_sequence("take leave")));
}

TEST_CASE("a dead holder's seat is recovered" * topic("abandonment") * points(3)) {
    CHECK(licence.holds(
        written("create(1) A: take_and_die take leave take leave take_and_die take_and_die")
            .within({50})));
    CHECK(licence.holds(written("A: take take_and_die take leave*2 take*2 leave*2").within({50})));
    CHECK(holds_at_scale(frees, "seats", at_most(SEATS_MAX), [](int count) {
        for (const int place : {0, count - 1}) lose_one_seat(count, place);
    }));
    CHECK(holds_at_scale(frees, "seats of one thread", at_most(SEATS_MAX), lose_every_seat));
    CHECK(licence.holds(
        overlapping("take leave take_and_die").featuring("take_and_die").within({1500})));
    CHECK(licence.holds(in_sequence().featuring("take_and_die")));
}

TEST_CASE("a timeout takes nothing from a slow holder" * topic("timeouts") * points(2)) {
    CHECK(licence.holds(written("create(1) A: take | B: take_within later | B: take_within(0) | A: "
                                "leave | B: take_within(0) leave")
                            .within({100})));
    CHECK(licence.holds(
        written(
            "A: take | B: take_within(0) | C: take_within(86400000) leave | B: leave | A: leave")
            .within({100})));
    CHECK(holds_for_each(times_out, "timeout", one_of({1000}).up_to(infinite - 1), outlast_a_user));
    CHECK(licence.holds(
        overlapping("take take_within leave").featuring("take_within").within({1500})));
}

TEST_CASE("only the holder leaves a seat" * topic("ownership") * points(1)) {
    CHECK(licence.holds(written("A: leave_unheld take | B: leave_unheld take leave_unheld | A: "
                                "take | B: leave leave_unheld | A: leave*2")
                            .within({100})));
    CHECK(licence.holds(written("create(1) A: take_and_die leave_unheld take leave").within({50})));
    CHECK(licence.holds(written("A: take | B: leave_unheld | A: take leave*2").within({50})));
    CHECK(licence.holds(
        overlapping("take leave leave_unheld").featuring("leave_unheld").within({1000})));
}

TEST_CASE("limiters are separate, and set-up fails" * topic("faults") * points(1)) {
    CHECK(
        licence.holds(written("create(3) A: take*3 leave*3").with_failing_set_up().within({100})));
    CHECK(licence.holds(written("create(1) A: take | B: take@2 leave@2 | A: leave").within({20})));
    CHECK(licence.holds(written("A: take take leave leave").on_many_objects()));
}
