#include <deque>
#include <lockstep/contract.hpp>
#include <vector>

#include "adapter.h"

using namespace lockstep::check;

namespace {

constexpr Clause meets =
    "arrive_and_wait blocks until every party has arrived in this round, and then all of the "
    "round's calls return.";
constexpr Clause reuses =
    "The barrier is at once ready for the next round, even while threads are still waking from the "
    "last.";
constexpr Clause elects = "Of the calls of arrive_and_wait in a round, exactly one returns true.";
constexpr Clause leaves =
    "leave counts as an arrival in this round, does not wait for the others, and makes every later "
    "round one party smaller.";
constexpr Clause orders =
    "What a thread did before it arrived is visible to each arrive_and_wait of that round when it "
    "returns.";
constexpr Clause portable = "It calls no Win32 function.";

constexpr int most_parties = 1000;

/// A round cannot end while a call of the one before is under way, since that call's party is
/// missing.
struct Model {
    explicit Model(const Call& create) : parties(create.as_int()) {}

    int parties;
    int waiting = 0;
    int departing = 0;
    bool is_odd_round = false;
    bool owes_true = false;
    bool has_lost_a_party = false;

    Outcome arrive_and_wait(const Call& call) {
        if (call.step() == 0) {
            const bool round = is_odd_round;
            ++waiting;
            end_round_if_complete();
            return goes_on(round);
        }
        const Clause on_time = has_lost_a_party               ? leaves
                               : waiting > 0 && departing > 0 ? reuses
                                                              : meets;
        if (call.memo() == is_odd_round) return blocks(on_time);
        --departing;
        const bool is_chosen = owes_true && (departing == 0 || call.may());
        if (is_chosen) owes_true = false;
        return returns(is_chosen, elects).if_stuck(on_time);
    }

    Outcome leave() {
        --parties;
        has_lost_a_party = true;
        end_round_if_complete();
        return done(leaves);
    }

    void end_round_if_complete() {
        if (waiting < parties || waiting == 0) return;
        departing = std::exchange(waiting, 0);
        is_odd_round = !is_odd_round;
        owes_true = true;
    }
};

class Team {
public:
    explicit Team(int parties) {
        forbid("win32", portable);
        meeting_ = barrier_create(parties);
    }
    explicit Team(const Call& create) : Team(create.as_int()) {}
    Team(const Team&) = delete;
    ~Team() { barrier_destroy(meeting_); }

    bool arrive_and_wait() { return barrier_arrive_and_wait(meeting_); }
    void leave() { barrier_leave(meeting_); }

private:
    Meeting* meeting_ = nullptr;
};

bool has_a_free_party(const Caller& caller) {
    return caller.under_way + caller.succeeded("leave") < caller.sizes[0];
}

const Contract<Model, Team> barrier(
    meets,
    {operation("arrive_and_wait", &Model::arrive_and_wait, &Team::arrive_and_wait)
         .only_if(has_a_free_party),
     operation("leave", &Model::leave, &Team::leave).only_if(has_a_free_party)},
    {one_of({2, 3, 1}).up_to(most_parties)});

/// For crowds and long runs, which overlap in too many ways for the model.
void work_in_rounds(int parties, int rounds) {
    Team team(parties);
    std::vector<int> arrived(rounds);
    std::vector<int> chosen(rounds);
    std::deque<Thread> workers;
    for (int index = 0; index < parties; ++index) {
        workers.push_back(spawn("worker", [&] {
            for (int round = 0; round < rounds; ++round) {
                ++arrived[round];
                if (team.arrive_and_wait()) ++chosen[round];
                expect(arrived[round] == parties, round == 0 ? meets : reuses,
                       "a call of round %d returned when %d of %d had arrived", round + 1,
                       arrived[round], parties);
            }
        }));
    }
    workers.clear();
    for (int round = 0; round < rounds; ++round)
        expect(chosen[round] == 1, elects, "%d returned true in round %d", chosen[round],
               round + 1);
}

/// All but two parties leave while one waits, and the last then arrives.
void dwindle(Value parties) {
    Team team(static_cast<int>(parties));
    if (parties == 1) return team.leave();
    const auto stay = [&] {
        team.arrive_and_wait();
        team.arrive_and_wait();
    };
    const Thread stayer = spawn("worker", stay);
    wait_until_blocked();
    for (Value left = parties; left > 2; --left) team.leave();
    wait_until_blocked();
    expect(!stayer.finished(), leaves, "a worker went on while a party had yet to arrive");
    stay();
}

/// Each of two workers writes its own half and then reads the other's, twice over.
void exchange_halves() {
    Team team(2);
    Cell<int> halves[] = {{"the first half", orders}, {"the second half", orders}};
    const auto work = [&](int own) {
        for (int step = 1; step <= 2; ++step) {
            halves[own].write(step);
            team.arrive_and_wait();
            expect(halves[1 - own].read() == step, meets, "the other half is of another step");
            if (step == 1) team.arrive_and_wait();
        }
    };
    const Thread other = spawn("worker", [&] { work(1); });
    work(0);
}

void read_what_a_leaver_wrote() {
    Team team(3);
    Cell<int> result("the leaver's result", orders);
    const auto read = [&] {
        team.arrive_and_wait();
        expect(result.read() == 1, meets, "a call returned before the last party had left");
    };
    const Thread leaver = spawn("leaver", [&] {
        result.write(1);
        team.leave();
    });
    const Thread other = spawn("worker", read);
    read();
}

}  // namespace

TEST_CASE("nobody passes until all have arrived" * topic("barriers") * points(2) * basic()) {
    CHECK(
        barrier.holds(written("create(2) A: arrive_and_wait | B: arrive_and_wait").within({100})));
}

TEST_CASE("a round lets every party go, and chooses one" * topic("lost wakes") * points(2)) {
    CHECK(barrier.holds(written("create(1) A: arrive_and_wait*3").within({10})));
    CHECK(barrier.holds(written("create(3) 3: arrive_and_wait").within({500})));
    CHECK(barrier.holds(
        written("create(2) A: arrive_and_wait later | B: arrive_and_wait").within({50})));
    CHECK(holds_at_scale(meets, "parties", Scale{257, 300},
                         [](int parties) { work_in_rounds(parties, 1); }));
}

TEST_CASE("a quick thread comes round again" * topic("reuse") * points(3)) {
    CHECK(barrier.holds(
        written("create(2) A: arrive_and_wait*3; B: arrive_and_wait*3").within({800})));
    CHECK(holds(
        reuses, [] { work_in_rounds(3, 3); }, Budget{500}));
    CHECK(barrier.holds(overlapping("arrive_and_wait").within({1000})));
    CHECK(holds_at_scale(reuses, "rounds", any_number,
                         [](int rounds) { work_in_rounds(2, rounds); }));
}

TEST_CASE("a party leaves" * topic("barriers") * points(2)) {
    CHECK(barrier.holds(
        written("create(2) A: arrive_and_wait | B: leave | A: arrive_and_wait").within({100})));
    CHECK(barrier.holds(
        written("create(3) A: arrive_and_wait*2; B: arrive_and_wait*2; C: leave").within({600})));
    CHECK(barrier.holds(
        written(
            "create(3) A: arrive_and_wait leave; B: arrive_and_wait*2; C: arrive_and_wait leave")
            .within({600})));
    CHECK(barrier.holds(overlapping().featuring("leave").within({1500})));
    CHECK(holds_for_each(leaves, "parties", one_of({3}).up_to(most_parties), dwindle));
}

TEST_CASE("each round's work is seen in the next" * topic("ordering") * points(1)) {
    CHECK(holds(meets, exchange_halves, Budget{300}));
    CHECK(holds(leaves, read_what_a_leaver_wrote, Budget{300}));
}

TEST_CASE("barriers are separate" * topic("barriers") * points(1)) {
    CHECK(barrier.holds(written("create(2) A: arrive_and_wait | B: arrive_and_wait@2 | C: "
                                "arrive_and_wait@2 | C: arrive_and_wait")
                            .within({100})));
    CHECK(barrier.holds(written("create(2) A: leave arrive_and_wait").on_many_objects()));
}
