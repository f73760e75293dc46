#include "checker/strategies/shrink.hpp"

#include <doctest/doctest.h>

#include "checker/engine/scheduler.hpp"
#include "checker/strategies/replay.hpp"

namespace lockstep::checker {
namespace {

constexpr std::uint32_t choices = 40;

/// It fails in one way if both choices 7 and 30 go wrong, and otherwise in another if choice 3
/// does.
void make_choices() {
    std::array<bool, choices> went_wrong{};
    for (bool& each : went_wrong) each = choose(Decision::mishap, 2) == 1;
    if (went_wrong[7] && went_wrong[30]) fail(FindingKind::assertion, "two went wrong");
    if (went_wrong[3]) fail(FindingKind::crash, "one went wrong");
}

const Subject subject{[] {}, make_choices};

Schedule everything_wrong() {
    Schedule schedule;
    for (std::uint32_t ordinal = 0; ordinal < choices; ++ordinal)
        schedule.push_back({{0, ordinal}, 1});
    return schedule;
}

Failure failure_under(const Schedule& schedule) {
    Replay replay(schedule);
    return execute(subject, replay)
        .failure.value_or(Failure{FindingKind::limit, true, {}, {}, 0, {}});
}

}  // namespace

TEST_CASE("shrinking keeps the choices that this failure needs, though another needs fewer") {
    const Schedule shortest =
        shrink(subject, everything_wrong(), failure_under(everything_wrong()), {4000});
    REQUIRE(shortest.size() == 2);
    CHECK(shortest[0].place.ordinal == 7);
    CHECK(shortest[1].place.ordinal == 30);
}

TEST_CASE("when the budget runs out, the best schedule so far still fails") {
    const Failure failure = failure_under(everything_wrong());
    for (std::uint64_t schedules = 1; schedules < 12; ++schedules) {
        const Schedule shorter = shrink(subject, everything_wrong(), failure, {schedules});
        CHECK(failure_under(shorter).kind == FindingKind::assertion);
    }
}

}  // namespace lockstep::checker
