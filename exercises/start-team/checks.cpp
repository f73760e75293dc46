#include <lockstep/sweep.hpp>
#include <vector>

#include "team.h"

using namespace lockstep::check;

namespace {

constexpr Clause runs =
    "run_team calls job once for each index from 0 to size - 1, each on a new thread of its own, "
    "and returns TRUE.";
constexpr Clause together = "The jobs run at the same time, so they may wait for one another.";
constexpr Clause all_or_none = "If set-up fails, run_team returns FALSE and no job runs.";
constexpr Clause tidy =
    "Either way, when run_team returns, its threads have ended and nothing that it made remains.";
constexpr Clause independent = "Several threads may call run_team at once.";
constexpr Clause no_killing = "TerminateThread is not used.";

class Team {
public:
    /// If it `meets`, each job waits for all the others.
    explicit Team(Value size, bool meets = false)
        : size_(static_cast<unsigned>(size)), meets_(meets) {
        forbid("TerminateThread", no_killing);
    }

    void run() { expect_played(run_team(size_, play, this)); }

    /// Returns how many jobs ran although run_team said FALSE.
    unsigned run_with_faults() {
        const Faults faults(setup_calls);
        const BOOL result = run_team(size_, play, this);
        if (result == FALSE && faults.injected()) return arrived_;
        expect_played(result);
        return 0;
    }

    /// Each job also waits for `gate`.
    void hold(Gate& gate) { hold_ = &gate; }

private:
    static void play(unsigned index, void* context) {
        auto& team = *static_cast<Team*>(context);
        expect(index < team.size_, runs, "a job got index %u", index);
        expect(thread_kind() == ThreadKind::submission, runs, "job %u is not on a new thread",
               index);
        for (const int thread : team.threads_)
            expect(thread != thread_number(), runs, "job %u shares a thread with another", index);
        team.threads_[index] = thread_number();
        if (++team.arrived_ == team.size_) team.all_here_.open();
        if (team.meets_) team.all_here_.wait();
        if (team.hold_ != nullptr) team.hold_->wait();
        interleave();
        ++team.finished_[index];
    }

    void expect_played(BOOL result) const {
        expect(result != FALSE, runs, "it returned FALSE");
        for (unsigned i = 0; i < size_; ++i) {
            expect(finished_[i] == 1, finished_[i] == 0 && threads_[i] != 0 ? tidy : runs,
                   "job %u finished %d times", i, finished_[i]);
        }
    }

    unsigned size_;
    bool meets_;
    unsigned arrived_ = 0;
    int threads_[TEAM_MAX] = {};
    int finished_[TEAM_MAX] = {};
    Gate all_here_;
    Gate* hold_ = nullptr;
};

void expect_tidy() {
    expect(running_threads() == 0, tidy, "run_team has returned while a thread remains");
    expect_nothing_left(tidy);
}

const Domain any_size = one_of({1, 2, 3}).also({4, 5, 6, 7, TEAM_MAX});
const Domain sizes_that_fail = one_of({1, 2, 3, TEAM_MAX});

}  // namespace

TEST_CASE("every job runs once" * topic("threads") * points(1) * basic()) {
    CHECK(holds_for_each(
        runs, "size", any_size,
        [](Value size) {
            Team(size).run();
            expect_tidy();
        },
        Budget{1000}));
    CHECK(holds_at_scale(runs, "teams in turn", any_number, [](int count) {
        while (count-- > 0) Team(1 + count % 2).run();
    }));
}

TEST_CASE("jobs may wait for one another" * topic("threads") * points(1)) {
    CHECK(holds_for_each(
        together, "size", any_size,
        [](Value size) {
            // The second team finds whatever the first left behind.
            for (int round = 0; round < 2; ++round) {
                Team(size, true).run();
                expect_tidy();
            }
        },
        Budget{700}));
    CHECK(holds_for_each(
        tidy, "size", one_of({2, TEAM_MAX}),
        [](Value size) {
            // A job takes as long as it takes.
            Gate hold;
            Team slow(size);
            slow.hold(hold);
            const Thread caller = spawn("caller", [&] { slow.run(); });
            pass_time();
            hold.open();
        },
        Budget{20}));
}

TEST_CASE("two teams do not mix" * topic("threads") * points(1)) {
    CHECK(holds(independent, [] {
        const Thread other = spawn("caller", [] { Team(1).run(); });
        Team(2, true).run();
    }));
    // One team's failure must not stop the other, nor its success start the other.
    CHECK(holds(
        independent,
        [] {
            const Thread other = spawn("caller", [] {
                expect(Team(2).run_with_faults() == 0, all_or_none,
                       "it returned FALSE, yet a job ran");
            });
            Team(1).run();
        },
        Budget{4000}));
    CHECK(holds_at_scale(independent, "teams at once", any_number_of_threads, [](int count) {
        Gate hold;
        std::vector<Thread> callers(count);
        for (Thread& caller : callers) {
            caller = spawn("caller", [&] {
                Team team(2);
                team.hold(hold);
                team.run();
            });
        }
        wait_until_blocked();
        hold.open();
    }));
}

TEST_CASE("no job runs unless all can" * topic("faults") * points(5)) {
    CHECK(holds_for_each(
        all_or_none, "size", sizes_that_fail,
        [](Value size) {
            // After a team that ran, so that nothing is still as it was at the start.
            for (int round = 0; round < 2; ++round) {
                Team team(size);
                const unsigned ran = team.run_with_faults();
                expect(ran == 0, all_or_none, "it returned FALSE, yet %u of the jobs ran", ran);
                expect_tidy();
            }
        },
        Budget{1000}));
}

TEST_CASE("a failed start leaves nothing" * topic("faults") * points(2)) {
    CHECK(holds_for_each(
        tidy, "size", sizes_that_fail,
        [](Value size) {
            Team team(size);
            team.run_with_faults();
            expect_tidy();
            Team(2).run();
        },
        Budget{1000}));
}
