#include "checker/strategies/causality.hpp"

#include <doctest/doctest.h>

#include <initializer_list>

namespace lockstep::checker {
namespace {

constexpr Location x = 100;
constexpr Location y = 200;
constexpr Location gate = 300;
constexpr Slots anyone = ~Slots{0};

struct Steps {
    std::vector<Race> add(unsigned slot, std::initializer_list<Contact> contacts, Slots roused = 0,
                          Slots rivals = anyone) {
        Footprint footprint;
        for (const Contact contact : contacts) footprint.add(contact);
        footprint.roused = roused;
        return causality.add({slot, rivals, false}, footprint);
    }

    std::vector<Race> lock(unsigned slot) {
        return add(slot, {{gate, Use::passes}, {gate, Use::closes}});
    }
    void unlock(unsigned slot) { add(slot, {{gate, Use::opens}}); }

    Causality causality;
};

}  // namespace

TEST_CASE("a write races with each unordered read, and not with what those follow") {
    Steps steps;
    steps.add(1, {{x, Use::write}});
    CHECK(steps.add(2, {{x, Use::read}}).size() == 1);
    CHECK(steps.add(3, {{x, Use::read}}).size() == 1);
    const std::vector<Race> races = steps.add(4, {{x, Use::write}});
    REQUIRE(races.size() == 2);
    CHECK(races[0].earlier == 2);
    CHECK(races[1].earlier == 1);
    CHECK(steps.causality.happens_before(0, 3));
    CHECK_FALSE(steps.causality.happens_before(1, 2));
}

TEST_CASE("a spinner races with what came since its last round, and pays for all that it passes") {
    Steps steps;
    steps.add(1, {{y, Use::write}});
    steps.add(1, {{y, Use::write}});
    CHECK(steps.add(2, {{x, Use::read}}).empty());
    steps.causality.take_work();
    CHECK(steps.add(2, {{x, Use::read}}).empty());
    CHECK(steps.causality.take_work() == 2);
    steps.add(1, {{x, Use::write}});
    const std::vector<Race> races = steps.add(2, {{x, Use::read}});
    REQUIRE(races.size() == 1);
    CHECK(races[0].earlier == 4);
}

TEST_CASE("a step does not race with the one that woke its thread") {
    Steps steps;
    steps.add(1, {{x, Use::write}}, only(2));
    CHECK(steps.add(2, {{x, Use::write}}).empty());
    CHECK(steps.causality.happens_before(0, 1));
}

TEST_CASE("a lock races with the lock before it, not with the unlock") {
    Steps steps;
    steps.lock(1);
    steps.unlock(1);
    const std::vector<Race> races = steps.lock(2);
    REQUIRE(races.size() == 1);
    CHECK(races[0].earlier == 0);
    CHECK(races[0].starters == only(2));
    CHECK(steps.causality.happens_before(1, 2));
}

TEST_CASE("a thread that is held up races with the step that closed the gate") {
    Steps steps;
    steps.lock(1);
    steps.add(2, {{y, Use::write}});
    const std::vector<Race> races = steps.causality.races_at_gate(2, gate);
    REQUIRE(races.size() == 1);
    CHECK(races[0].earlier == 0);
}

TEST_CASE("the other order starts with whichever thread the later step waits for") {
    Steps steps;
    steps.add(1, {{x, Use::write}});
    steps.add(4, {{gate, Use::write}});
    steps.add(2, {{y, Use::write}});
    steps.add(3, {{y, Use::read}});
    const std::vector<Race> races = steps.add(3, {{x, Use::read}});
    REQUIRE(races.size() == 1);
    CHECK(races[0].starters == only(2));
    CHECK(races[0].bystanders == only(4));
}

TEST_CASE("a race that cannot be reversed hides no earlier one") {
    Steps steps;
    steps.add(1, {{x, Use::write}});
    steps.add(1, {{x, Use::write}}, 0, only(1));
    const std::vector<Race> races = steps.add(2, {{x, Use::read}});
    REQUIRE(races.size() == 2);
    CHECK(races[0].starters == 0);
    CHECK(races[1].starters == only(2));
}

TEST_CASE("nothing races across a lull") {
    Steps steps;
    steps.add(1, {{x, Use::write}});
    CHECK(steps.add(0, {}, anyone).empty());
    CHECK(steps.add(2, {{x, Use::write}}).empty());
}

}  // namespace lockstep::checker
