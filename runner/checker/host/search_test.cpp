// Properties of the search, on small generated programs that call the model directly.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "checker/engine/recorder.hpp"
#include "checker/host/fixtures/generated_program.hpp"
#include "checker/host/schedule_text.hpp"
#include "checker/strategies/randomised.hpp"
#include "checker/strategies/reduced.hpp"
#include "checker/strategies/replay.hpp"
#include "checker/strategies/shrink.hpp"
#include "checker/strategies/systematic.hpp"

namespace lockstep::checker {
namespace {

using generated::Program;

bool is_deadlock(const generated::Outcome& outcome) {
    return std::get<0>(outcome) == FindingKind::deadlock;
}

/// Compares the searches on each program that has at most `most` schedules in all.
void compare_searches(unsigned first_seed, unsigned programs, std::uint64_t most) {
    std::map<std::string, unsigned> compared;
    std::uint64_t all_unreduced = 0;
    std::uint64_t all_reduced = 0;
    for (unsigned seed = first_seed; seed < first_seed + programs; ++seed) {
        Program program(seed);
        const std::string family = program.family.name;
        CAPTURE(seed);
        CAPTURE(family);
        Systematic unreduced(Systematic::Kind::unreduced);
        if (!program.try_schedules(unreduced, most) || !unreduced.misses_nothing()) continue;
        const std::set<generated::Outcome> expected = program.outcomes;
        const std::uint64_t schedules = program.schedules;
        ++compared[family];
        all_unreduced += schedules;

        Reduced reduced;
        CHECK(program.try_schedules(reduced, 2 * most));
        CHECK(program.outcomes == expected);
        CHECK(reduced.misses_nothing());
        CHECK_FALSE(reduced.has_diverged());
        all_reduced += program.schedules;

        // Its runs are abridged, which must make no difference unless it says so, or finds a
        // deadlock.
        if (std::any_of(expected.begin(), expected.end(), is_deadlock)) continue;
        Systematic delays(Systematic::Kind::delay_bounded);
        if (schedules < most / 20 && program.try_schedules(delays, most) && delays.misses_nothing())
            CHECK(program.outcomes == expected);
    }
    const auto families = static_cast<unsigned>(generated::families().size());
    for (const generated::Family& family : generated::families()) {
        const std::string name = family.name;
        CAPTURE(name);
        CHECK(compared[name] > programs / families / 5);
    }
    CHECK(all_reduced * 5 < all_unreduced);
}

/// The same for larger programs, of which only the reduced search can try everything.
void compare_with_samples(unsigned first_seed, unsigned programs, std::uint64_t most) {
    unsigned compared = 0;
    for (unsigned seed = first_seed; seed < first_seed + programs; ++seed) {
        CAPTURE(seed);
        Program program(seed, generated::Size::large);
        Reduced reduced;
        const bool has_finished = program.try_schedules(reduced, most);
        if (!has_finished || !reduced.misses_nothing()) continue;
        const std::set<generated::Outcome> all = program.outcomes;
        RandomWalk random(seed);
        program.try_schedules(random, std::min(most, 20 * program.schedules));
        CHECK(std::includes(all.begin(), all.end(), program.outcomes.begin(),
                            program.outcomes.end()));
        ++compared;
    }
    CHECK(compared > programs / 2);
}

int deviations_in(const RunResult& result) {
    return result.preemptions + result.injections;
}

/// The fewest interruptions and injections with which the program fails, by trying everything.
int fewest_deviations(const Subject& subject) {
    int fewest = 1 << 30;
    for (Systematic strategy(Systematic::Kind::delay_bounded); strategy.next();) {
        const RunResult& result = execute(subject, strategy);
        if (result.failure) fewest = std::min(fewest, deviations_in(result));
    }
    return fewest;
}

}  // namespace

TEST_CASE("the reduced search reaches the outcomes of a plain enumeration") {
    compare_searches(0, 700, 3000);
}

TEST_CASE("it reaches every outcome that sampling finds, on programs too large to enumerate") {
    compare_with_samples(20'000, 200, 2000);
}

TEST_CASE("the same on many more and larger programs" * doctest::test_suite("full")) {
    compare_searches(10'000, 8000, 20'000);
    compare_with_samples(30'000, 3000, 30'000);
}

TEST_CASE("a failure shrinks to the fewest deviations, and its token replays it") {
    int shrunk = 0;
    for (unsigned seed = 1000; seed < 1400; ++seed) {
        CAPTURE(seed);
        Program program(seed);
        Systematic unreduced(Systematic::Kind::unreduced);
        const std::set<generated::Outcome>& outcomes = program.outcomes;
        // Failures come last, and one of another kind would end the search.
        if (!program.try_schedules(unreduced, 1000) || std::get<0>(*outcomes.rbegin())) continue;
        program.forbidden =
            *std::next(outcomes.begin(), static_cast<std::ptrdiff_t>(seed % outcomes.size()));

        constexpr std::array kinds{protocol::Search::random, protocol::Search::automatic,
                                   protocol::Search::exhaustive};
        const SearchResult found =
            search(program.subject, {kinds[seed % kinds.size()], {200'000}, seed, {0, 0}, {}});
        REQUIRE(found.failure.has_value());
        const Schedule shortest =
            shrink(program.subject, found.failing_schedule, *found.failure, {40'000});
        const int fewest = fewest_deviations(program.subject);

        for (const Schedule* schedule : {&found.failing_schedule, &shortest}) {
            Replay replay(parse_schedule_name(to_text({0, 0, {}, *schedule})).schedule);
            Recorder recorder;
            const RunResult& replayed = execute(program.subject, replay, &recorder);
            REQUIRE(replayed.failure.has_value());
            CHECK(same_failure(*replayed.failure, *found.failure));
            if (schedule == &shortest) CHECK(deviations_in(replayed) == fewest);
        }
        ++shrunk;
    }
    CHECK(shrunk > 60);
}

TEST_CASE("a damaged schedule name is refused") {
    for (const char* text : {"", "0.0", "0.0.5", "0.0.0.1.2", "0.0.0.1.2.!"}) {
        CAPTURE(text);
        CHECK_THROWS(parse_schedule_name(text));
    }
}

}  // namespace lockstep::checker
