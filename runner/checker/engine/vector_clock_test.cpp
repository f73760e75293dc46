#include "checker/engine/vector_clock.hpp"

#include <doctest/doctest.h>

#include <map>
#include <random>

namespace lockstep::checker {

TEST_CASE("clocks behave as maps from slot to epoch, across their inline part") {
    constexpr int slots = 40;
    arena.reset();
    std::mt19937 random(1);
    std::array<VectorClock, 3> clocks;
    std::array<std::map<int, Epoch>, 3> expected;
    for (int round = 0; round < 2000; ++round) {
        const std::size_t target = random() % clocks.size();
        const std::size_t source = random() % clocks.size();
        const int slot = static_cast<int>(random() % slots);
        switch (random() % 8) {
            case 0:
                clocks[target].clear();
                expected[target].clear();
                break;
            case 1:
                clocks[target] = clocks[source];
                expected[target] = expected[source];
                break;
            case 2:
            case 3:
                clocks[target].join(clocks[source]);
                for (const auto [each, epoch] : expected[source])
                    expected[target][each] = std::max(expected[target][each], epoch);
                break;
            default:
                expected[target][slot] = static_cast<Epoch>(random() % 100);
                clocks[target].set(slot, expected[target][slot]);
        }
        for (int each = 0; each < slots; ++each)
            REQUIRE(clocks[target][each] == expected[target][each]);
    }
}

TEST_CASE("a clock follows a moment up to its own epoch") {
    arena.reset();
    VectorClock clock;
    clock.set(20, 5);
    CHECK(clock.follows({20, 5}));
    CHECK_FALSE(clock.follows({20, 6}));
    CHECK_FALSE(clock.follows({30, 1}));
    CHECK(clock.follows(Moment()));
    CHECK_FALSE(clock.follows(Moment::unreachable()));
}

}  // namespace lockstep::checker
