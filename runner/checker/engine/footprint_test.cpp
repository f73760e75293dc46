#include "checker/engine/footprint.hpp"

#include <doctest/doctest.h>

#include <initializer_list>

namespace lockstep::checker {
namespace {

Footprint footprint_of(std::initializer_list<Contact> contacts) {
    Footprint footprint;
    for (const Contact contact : contacts) footprint.add(contact);
    return footprint;
}

bool conflict(Use first, Use second) {
    const Footprint one = footprint_of({{100, first}});
    const Footprint other = footprint_of({{100, second}});
    REQUIRE(one.conflicts_with(other) == other.conflicts_with(one));
    return one.conflicts_with(other);
}

}  // namespace

TEST_CASE("two uses of one location conflict unless neither changes it") {
    for (const Use look : {Use::read, Use::passes}) {
        CHECK_FALSE(conflict(look, Use::read));
        CHECK_FALSE(conflict(look, Use::passes));
        for (const Use change : {Use::write, Use::opens, Use::closes}) {
            CHECK(conflict(look, change));
            CHECK(conflict(change, Use::write));
        }
    }
}

TEST_CASE("different locations never conflict, however their summaries collide") {
    const Footprint one = footprint_of({{4, Use::write}});
    for (Location location = 8; location < 4000; location += 4)
        REQUIRE_FALSE(one.conflicts_with(footprint_of({{location, Use::write}})));
}

TEST_CASE("a write is not lost behind a read of the same location") {
    const Footprint reader = footprint_of({{100, Use::read}});
    CHECK(footprint_of({{100, Use::read}, {100, Use::write}}).conflicts_with(reader));
    CHECK(footprint_of({{100, Use::write}, {100, Use::read}}).conflicts_with(reader));
}

TEST_CASE("a step that touches too much conflicts with every step, and keeps its gates") {
    Footprint wide;
    for (Location location = 0; location < 1000; ++location) wide.add({location, Use::read});
    wide.add({5000, Use::closes});
    CHECK(wide.conflicts_with(Footprint()));
    CHECK(wide.may_change(5000));
    CHECK(wide.contacts().size() < 100);
}

TEST_CASE("a union conflicts with whatever one of its parts does") {
    Footprint both = footprint_of({{100, Use::read}});
    both.add(footprint_of({{200, Use::opens}}));
    CHECK(both.conflicts_with(footprint_of({{100, Use::write}})));
    CHECK(both.conflicts_with(footprint_of({{200, Use::passes}})));
    CHECK_FALSE(both.conflicts_with(footprint_of({{100, Use::read}})));
}

}  // namespace lockstep::checker
