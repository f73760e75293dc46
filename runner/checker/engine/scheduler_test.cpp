#include "checker/engine/scheduler.hpp"

#include <doctest/doctest.h>

#include <string>

#include "checker/engine/clock.hpp"
#include "checker/engine/execution.hpp"

namespace lockstep::checker {
namespace {

/// Takes the default at every choice, or else any injection that it is offered.
struct Fixed final : Strategy {
    bool next() override { return false; }
    [[nodiscard]] bool is_unabridged() const override { return unabridged; }
    unsigned pick_thread(Place /*place*/, const ThreadChoice& choice) override {
        return injects && choice.count > choice.natural ? choice.natural : 0;
    }
    unsigned pick(Place /*place*/, Decision /*decision*/, unsigned /*count*/) override { return 0; }

    bool unabridged = false;
    bool injects = false;
};

std::string diary;
bool gate = false;

RunResult run_with(Fixed strategy, void (*body)()) {
    settings = {};
    rules = {};
    diary.clear();
    gate = false;
    return execute({[] {}, body}, strategy);
}

Thread& start(void (*body)()) {
    const auto call = [](void* function) { reinterpret_cast<void (*)()>(function)(); };
    return create_thread(Origin::program, {call, reinterpret_cast<void*>(body)});
}

void wait_for(const bool& flag) {
    point_when(flag, make<PlainObject>("gate"), "");
}

void take_steps(int count) {
    for (int step = 0; step < count; ++step) {
        note_effect();
        point(nullptr);
    }
}

void outlast_a_streak() {
    const Thread& other = start([] { diary += "other "; });
    take_steps(1000);
    diary += "main ";
    wait_for(other.finished);
}

}  // namespace

TEST_CASE("by default a thread runs until it blocks, and then the next in turn does") {
    const RunResult result = run_with({}, [] {
        start([] { diary += "first "; });
        start([] {
            diary += "second ";
            set_gate(gate, true);
        });
        take_steps(3);
        diary += "main ";
        wait_for(gate);
        diary += "main";
    });
    CHECK(diary == "main first second main");
    CHECK(result.schedule.empty());
    CHECK(result.most_threads == 3);
    CHECK_FALSE(result.was_cut);
}

TEST_CASE("the clock moves to the earliest deadline when every thread is blocked") {
    run_with({}, [] {
        start([] {
            sleep_for(5 * millisecond);
            diary += std::to_string(run.now / millisecond) + " ";
        });
        sleep_for(9 * millisecond);
        diary += std::to_string(run.now / millisecond);
    });
    CHECK(diary == "5 9");
}

TEST_CASE("a sampled spurious wake never hides a deadlock") {
    Fixed eager;
    eager.injects = true;
    const RunResult result = run_with(eager, [] {
        block({nullptr, "", never, Wait::Kind::plain, true});
    });
    REQUIRE(result.failure.has_value());
    CHECK(result.failure->kind == FindingKind::deadlock);
}

TEST_CASE("a schedule has only so many spurious wakes") {
    Fixed eager;
    eager.injects = true;
    const RunResult result = run_with(eager, [] {
        start([] {
            set_gate(gate, true);
            for (;;) block({nullptr, "", never, Wait::Kind::plain, true});
        });
        wait_for(gate);
        take_steps(20);
    });
    CHECK_FALSE(result.failure.has_value());
    CHECK(result.injections == limits::spurious_wakes);
}

TEST_CASE("a long streak is broken off, which cuts the run") {
    CHECK(run_with({}, outlast_a_streak).was_cut);
    CHECK(diary == "other main ");
}

TEST_CASE("an unabridged run lets the streak go on, and its schedule says so") {
    Fixed thorough;
    thorough.unabridged = true;
    const RunResult result = run_with(thorough, outlast_a_streak);
    CHECK(diary == "main other ");
    CHECK_FALSE(result.was_cut);
    REQUIRE(result.schedule.size() == 1);
    CHECK(result.schedule[0].place.thread == unabridged_place.thread);
}

TEST_CASE("even an unabridged run is cut by a loop that waits for another thread") {
    Fixed thorough;
    thorough.unabridged = true;
    const RunResult result = run_with(thorough, [] {
        start([] { gate = true; });
        while (!gate) take_steps(1);
    });
    CHECK_FALSE(result.failure.has_value());
    CHECK(result.was_cut);
}

}  // namespace lockstep::checker
