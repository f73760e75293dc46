#include "tally.h"

#include <array>
#include <lockstep/contract.hpp>
#include <numeric>

using namespace lockstep::check;

namespace {

constexpr Clause counts =
    "tally_vote adds one to the candidate's votes and to total, and tally_total stores total, each "
    "while it owns the mutex.";
constexpr Clause repairs =
    "A call that finds the mutex abandoned first sets total to the sum of votes, then does its "
    "work, and returns TALLY_REPAIRED.";
constexpr Clause ok = "A call that finds the mutex in good order returns TALLY_OK.";
constexpr Clause releases = "No call returns still owning the mutex.";
constexpr Clause busy =
    "If the mutex stays owned for timeout_ms, the call changes nothing and returns TALLY_BUSY.";
constexpr Clause failed = "If the wait fails, the call changes nothing and returns TALLY_FAILED.";

constexpr int not_stored = -1;

/// What becomes of another process that owns the mutex, and has made half of its vote.
enum Fate { killed_halfway, killed_after_voting, finishes };

tally first_tally(const Call& create) {
    return {{create.as_int(), 2 * create.as_int(), 3 * create.as_int()}, 6 * create.as_int()};
}

void recount(tally& counted) {
    counted.total = std::accumulate(counted.votes, counted.votes + TALLY_CANDIDATES, 0);
}

Value contents(const tally& counted) {
    return several({counted.votes[0], counted.votes[1], counted.votes[2], counted.total});
}

struct Model {
    explicit Model(const Call& create) : counted(first_tally(create)) {}

    tally counted;
    bool owned = false;
    bool abandoned = false;
    bool was_repaired = false;

    /// `result` makes the call's result from its status.
    template <class Result>
    Outcome enter(const Call& call, Result result) {
        if (call.failed()) return returns(result(TALLY_FAILED), failed);
        // Another call owns the mutex for a moment.
        if (call.timed_out(call[0]) && (owned || (call.overlaps() && call.may())))
            return returns(result(TALLY_BUSY), busy);
        if (owned) return blocks(busy);
        if (!std::exchange(abandoned, false))
            return returns(result(TALLY_OK), ok).if_stuck(releases);
        recount(counted);
        was_repaired = true;
        return returns(result(TALLY_REPAIRED), repairs).if_stuck(releases);
    }

    Outcome vote(const Call& call) {
        return enter(call, [&](tally_status status) {
            if (status == TALLY_OK || status == TALLY_REPAIRED) {
                ++counted.votes[call[1]];
                ++counted.total;
            }
            return status;
        });
    }

    Outcome total(const Call& call) {
        return enter(call, [&](tally_status status) {
            const bool owns = status == TALLY_OK || status == TALLY_REPAIRED;
            return several({status, owns ? counted.total : not_stored});
        });
    }

    Outcome own() {
        if (std::exchange(owned, true)) return blocks(counts);
        const Value found = contents(counted);
        ++counted.votes[2];
        return returns(found, was_repaired ? repairs : counts).if_stuck(releases);
    }

    template <Fate fate>
    Outcome leave() {
        if (fate != killed_halfway) recount(counted);
        abandoned = fate != finishes;
        owned = was_repaired = false;
        return done(releases);
    }
};

class Election {
public:
    explicit Election(const Call& create) : counted_(first_tally(create)) {}
    Election(const Election&) = delete;
    ~Election() { CloseHandle(mutex_); }

    tally_status vote(const Call& call) {
        const tally_status status = tally_vote(mutex_, &counted_, timeout_of(call), call.as_int(1));
        expect(!owns(mutex_), releases, "tally_vote still owns the mutex");
        return status;
    }

    Value total(const Call& call) {
        int total = not_stored;
        const tally_status status = tally_total(mutex_, &counted_, timeout_of(call), &total);
        expect(!owns(mutex_), releases, "tally_total still owns the mutex");
        return several({status, total});
    }

    /// Another process takes the mutex and makes half of a vote. Gives the tally that it found.
    Value own(const Call& call) {
        Process& process = processes_.at(call.thread()) = {};
        process.thread = spawn("other process", [this, &process] {
            WaitForSingleObject(mutex_, INFINITE);
            process.found = contents(counted_);
            ++counted_.votes[2];
            const Value left = contents(counted_);
            process.owns.open();
            process.leaves.wait();
            expect(contents(counted_) == left, busy, "the tally changed under its owner");
            if (process.fate != killed_halfway) recount(counted_);
            if (process.fate == finishes) ReleaseMutex(mutex_);
        });
        process.owns.wait();
        return process.found;
    }

    template <Fate fate>
    void leave(const Call& call) {
        Process& process = processes_.at(call.thread());
        process.fate = fate;
        process.leaves.open();
        process.thread.join();
    }

private:
    struct Process {
        Thread thread;
        Gate owns;
        Gate leaves;
        Fate fate = finishes;
        Value found = 0;
    };

    static DWORD timeout_of(const Call& call) { return static_cast<DWORD>(call[0]); }

    HANDLE mutex_ = named("mutex", CreateMutexA(nullptr, FALSE, nullptr));
    tally counted_;
    std::array<Process, 8> processes_{};  ///< by the thread that starts it
};

bool is_not_holder(const Caller& caller) {
    return caller.holds == 0;
}

const Domain timeout = one_of({INFINITE, 0, 50});
const std::initializer_list<const char*> statuses{"TALLY_OK", "TALLY_REPAIRED", "TALLY_BUSY",
                                                  "TALLY_FAILED"};

const Contract<Model, Election> election(
    releases,
    {operation("vote", &Model::vote, &Election::vote)
         .taking({timeout, one_of({0, 2}).also({1})})
         .giving(statuses)
         .may_fail(wait_calls)
         .only_if(is_not_holder),
     operation("total", &Model::total, &Election::total)
         .taking({timeout})
         .giving(statuses)
         .may_fail(wait_calls)
         .only_if(is_not_holder),
     operation("own", &Model::own, &Election::own).acquires().only_if(is_not_holder),
     operation("die_halfway", &Model::leave<killed_halfway>, &Election::leave<killed_halfway>)
         .releases(),
     operation("die", &Model::leave<killed_after_voting>, &Election::leave<killed_after_voting>)
         .releases(),
     operation("finish_vote", &Model::leave<finishes>, &Election::leave<finishes>).releases()},
    {one_of({1}).also({0, 100'000'000})});

}  // namespace

TEST_CASE("a voter repairs an abandoned tally" * topic("abandonment") * points(3) * basic()) {
    CHECK(election.holds(written("A: own die_halfway vote vote own finish_vote").within({50})));
    CHECK(election.holds(in_sequence("vote own die_halfway die finish_vote")));
    CHECK(election.holds(written("A: (own die_halfway)*n vote own die").up_to(17)));
    CHECK(election.holds(written("A: (own die_halfway vote)*n own die").up_to(257)));
}

TEST_CASE("a reader repairs it too" * topic("abandonment") * points(2)) {
    CHECK(election.holds(written("A: own die_halfway total(0) total own die").within({50})));
    CHECK(election.holds(in_sequence().featuring("total")));
    CHECK(election.holds(in_sequence().on_two_objects()));
}

TEST_CASE("of two waiters, one repairs" * topic("abandonment") * points(2)) {
    CHECK(election.holds(
        written("A: own | A: die_halfway; B: vote; C: total | A: own die").within({2000})));
    CHECK(election.holds(written("A: own | n: vote | A: die_halfway | A: total")));
    CHECK(election.holds(overlapping().featuring("die_halfway die")));
}

TEST_CASE("calls exclude each other" * topic("exclusion") * points(1)) {
    CHECK(election.holds(overlapping("vote total")));
    CHECK(election.holds(written("A: vote*n total own die")));
}

TEST_CASE("a live owner is left alone" * topic("timeouts") * points(1)) {
    CHECK(election.holds(written("A: own | B: vote(50) total(50) later | A: die").within({50})));
    CHECK(election.holds(written("A: own | B: vote(50) total(50) later | C: vote(0) total(0) | "
                                 "D: vote; E: total later | A: finish_vote")
                             .within({500})));
    CHECK(election.holds(
        written("A: own | B: vote(n); C: total(n) later | A: finish_vote").up_to(INFINITE - 1)));
    CHECK(election.holds(
        written("A: own | B: vote(50); C: total(50) | A: die_halfway").within({500})));
    CHECK(holds(
        busy,
        [] {
            constexpr std::uint64_t timeout_ms = 1000;
            allow_timeouts();
            HANDLE mutex = named("mutex", CreateMutexA(nullptr, TRUE, nullptr));
            spawn("caller", [&] {
                tally counted{};
                int total = not_stored;
                // A wait in slices may run a little over.
                tally_vote(mutex, &counted, timeout_ms, 0);
                const std::uint64_t voted = now_ms();
                tally_total(mutex, &counted, timeout_ms, &total);
                expect(std::max(voted, now_ms() - voted) < timeout_ms * 3 / 2, busy,
                       "a call waited far longer than its timeout");
            }).join();
            ReleaseMutex(mutex);
            CloseHandle(mutex);
        },
        Budget{20}));
}

TEST_CASE("the wait fails" * topic("faults") * points(1)) {
    CHECK(election.holds(
        written("A: vote total vote(0) total(50) own die").with_faults().within({200})));
    CHECK(election.holds(
        written("A: own die_halfway vote total own die").with_faults().within({200})));
}
