#include "named_limiter.h"

#include <array>
#include <climits>
#include <deque>
#include <lockstep/contract.hpp>
#include <string>

using namespace lockstep::check;

namespace {

constexpr Clause creates =
    "If nothing has the name, the call makes a semaphore of that name whose count and maximum are "
    "limit, and returns LIMITER_CREATED.";
constexpr Clause joins =
    "If a semaphore has the name, the call opens it, leaves its count alone, and returns "
    "LIMITER_JOINED.";
constexpr Clause one_creator =
    "Of several calls that race for a new name, exactly one returns LIMITER_CREATED.";
constexpr Clause wrong_type =
    "If another kind of object has the name, the call returns LIMITER_WRONG_TYPE.";
constexpr Clause denied =
    "If access is denied, the call returns LIMITER_DENIED; it never falls back on another name, or "
    "on none.";
constexpr Clause failed =
    "If creation fails for any other reason, the call returns LIMITER_FAILED.";
constexpr Clause hands_over =
    "On success *permits can be waited on and released, and is the only handle that the call "
    "leaves open; on failure it is NULL.";

constexpr const char* reports = "Local\\reports";

/// One call of limiter_open. It closes the handle.
class Opened {
public:
    /// The last error is `stale_error` beforehand.
    Opened(std::string name, LONG limit, DWORD stale_error = ERROR_ALREADY_EXISTS)
        : name_(std::move(name)) {
        SetLastError(stale_error);
        status = limiter_open(name_.c_str(), limit, &permits);
    }
    Opened(const Opened&) = delete;
    ~Opened() {
        if (permits != nullptr) CloseHandle(permits);
    }

    [[nodiscard]] bool succeeded() const {
        return status == LIMITER_CREATED || status == LIMITER_JOINED;
    }

    void expect_status(limiter_status wanted, Clause clause) const {
        constexpr std::array names{"CREATED", "JOINED", "WRONG_TYPE", "DENIED", "FAILED"};
        const auto index = static_cast<std::size_t>(status);
        expect(status == wanted, clause, "it returned LIMITER_%s, not LIMITER_%s",
               index < names.size() ? names.at(index) : "?", names.at(wanted));
        if (succeeded()) {
            expect(permits != nullptr && permits != INVALID_HANDLE_VALUE, hands_over,
                   "it gave no handle");
        } else {
            expect(permits == nullptr, hands_over, "it failed, and *permits is not NULL");
        }
    }

    /// The handle is usable, and is for the semaphore that has the name.
    void expect_named(int count, Clause clause) const {
        HANDLE named = OpenSemaphoreA(SEMAPHORE_ALL_ACCESS, FALSE, name_.c_str());
        expect(named != nullptr, clause, "no semaphore has the name");
        expect(ledger(named).count == count, clause,
               "the named semaphore has a count of %d, not %d", ledger(named).count, count);
        if (count == 0) ReleaseSemaphore(named, 1, nullptr);
        const int before = ledger(named).count;
        expect(WaitForSingleObject(permits, 0) != WAIT_FAILED, hands_over, "a wait fails");
        expect(ledger(named).count == before - 1, clause, "the handle is for another semaphore");
        expect(ReleaseSemaphore(permits, 1, nullptr), hands_over, "a release fails");
        if (count == 0) WaitForSingleObject(named, 0);
        CloseHandle(named);
    }

    void expect_created(LONG limit) const {
        expect_status(LIMITER_CREATED, creates);
        expect_named(limit, creates);
        expect(!ReleaseSemaphore(permits, 1, nullptr), creates, "the maximum is above the limit");
    }

    void expect_joined(int count) const {
        expect_status(LIMITER_JOINED, joins);
        expect_named(count, joins);
    }

    HANDLE permits = INVALID_HANDLE_VALUE;
    limiter_status status = LIMITER_FAILED;

private:
    std::string name_;
};

void expect_name_free(const std::string& name) {
    expect(OpenSemaphoreA(SYNCHRONIZE, FALSE, name.c_str()) == nullptr, hands_over,
           "the name outlives the caller's handle");
}

/// One of `failing` may fail. A design that then succeeds by the right name is as good.
void open_with_faults(unsigned failing, limiter_status wanted, Clause clause, const char* name,
                      bool exists) {
    HANDLE theirs = exists ? CreateSemaphoreA(nullptr, 1, 5, name) : nullptr;
    // A failure must leave it able to try again.
    for (const unsigned calls : {failing, 0U}) {
        const Faults faults(calls);
        const Opened opened(name, 2);
        if (faults.injected() && !opened.succeeded()) {
            opened.expect_status(wanted, clause);
        } else {
            const Clause broken = faults.injected() ? clause : exists ? joins : creates;
            opened.expect_status(exists ? LIMITER_JOINED : LIMITER_CREATED, broken);
            opened.expect_named(exists ? 1 : 2, broken);
        }
    }
    if (exists) CloseHandle(theirs);
}

bool holds_with_faults(unsigned failing, limiter_status wanted, Clause clause) {
    return holds_for_each(clause, "case", one_of({0, 1, 2, 3}), [=](Value index) {
        open_with_faults(failing, wanted, clause, index < 2 ? reports : "Global\\reports",
                         index % 2 == 1);
    });
}

/// One name, which lasts as long as a handle does.
struct Model {
    int handles = 0;

    Outcome open() {
        if (handles++ == 0) return returns(LIMITER_CREATED, creates);
        return returns(LIMITER_JOINED, joins).if_given(LIMITER_CREATED, one_creator);
    }

    Outcome close() {
        --handles;
        return done(hands_over);
    }
};

class Processes {
public:
    limiter_status open(const Call& call) {
        HANDLE permits = nullptr;
        ++opening_;
        const limiter_status status = limiter_open(reports, call.as_int(), &permits);
        --opening_;
        expect(status == LIMITER_CREATED || status == LIMITER_JOINED, joins,
               "it failed, though the name is free or a semaphore's");
        expect(permits != nullptr, hands_over, "it gave no handle");
        if (status == LIMITER_CREATED) limit_ = call.as_int();
        // A false claim to have made it is for the model to report.
        const bool is_disputed = status == LIMITER_CREATED && !handles_.empty();
        handles_.push_back(permits);
        // Its creator may still be filling it.
        if (opening_ == 0 && limit_ != 0 && !is_disputed) {
            expect(ledger(permits).count == limit_, status == LIMITER_CREATED ? creates : joins,
                   "the named semaphore has a count of %d, not %d", ledger(permits).count, limit_);
        }
        return status;
    }

    void close() {
        HANDLE permits = handles_.back();
        handles_.pop_back();
        CloseHandle(permits);
    }

private:
    std::deque<HANDLE> handles_;
    int opening_ = 0;
    int limit_ = 0;
};

const Contract<Model, Processes> name_space(
    one_creator, {operation("open", &Model::open, &Processes::open)
                      .taking({one_of({2, 1})})
                      .giving({"LIMITER_CREATED", "LIMITER_JOINED"})
                      .acquires(),
                  operation("close", &Model::close, &Processes::close).releases()});

const Domain any_limit = one_of({3, 1}).up_to(INT_MAX);

}  // namespace

TEST_CASE("the name already exists" * topic("names") * points(3) * basic()) {
    CHECK(holds_for_each(joins, "limit", any_limit, [](Value limit) {
        for (const LONG count : {1, 0, 5}) {
            HANDLE theirs = CreateSemaphoreA(nullptr, count, 5, reports);
            Opened(reports, static_cast<LONG>(limit), ERROR_SUCCESS).expect_joined(count);
            CloseHandle(theirs);
        }
    }));
}

TEST_CASE("the name is new, and goes with the last handle" * topic("names") * points(1)) {
    CHECK(holds_for_each(creates, "limit", any_limit, [](Value value) {
        const auto limit = static_cast<LONG>(value);
        for (const DWORD stale :
             {ERROR_ALREADY_EXISTS, ERROR_ACCESS_DENIED, ERROR_INVALID_HANDLE}) {
            Opened(reports, limit, stale).expect_created(limit);
            expect_name_free(reports);
        }
    }));
    // It stops short of MAX_PATH, for a design that derives the name of a lock from it.
    CHECK(holds_for_each(creates, "length of the name", one_of({7}).up_to(230), [](Value length) {
        // Each of these is another name.
        const std::string stem(static_cast<std::size_t>(length - 1), 'r');
        std::deque<Opened> all;
        LONG limit = 0;
        for (const std::string& name : {stem + "a", stem + "A", "Local\\" + stem + "b",
                                        "Global\\" + stem + "a", stem + "%s"}) {
            ++limit;
            all.emplace_back(name, limit).expect_created(limit);
            Opened(name, 9).expect_joined(limit);
        }
    }));
    CHECK(holds_at_scale(creates, "names", any_number, [](int count) {
        std::deque<Opened> all;
        for (int limit = 1; limit <= count; ++limit)
            all.emplace_back(reports + std::to_string(limit), limit).expect_created(limit);
        for (int limit = 1; limit <= count; ++limit)
            Opened(reports + std::to_string(limit), 1).expect_joined(limit);
    }));
    CHECK(name_space.holds(in_sequence()));
    CHECK(name_space.holds(written("A: (open close)*n open*n close*n")));
}

TEST_CASE("two processes start together" * topic("names") * points(2)) {
    CHECK(name_space.holds(written("A: open(2); B: open(1) | A: close; B: close").within({1000})));
    CHECK(name_space.holds(written("3: open").within({1000})));
    CHECK(name_space.holds(overlapping().within({3000})));
}

TEST_CASE("the name belongs to another type" * topic("names") * points(2)) {
    CHECK(holds(wrong_type, [] {
        const std::array squatters{+[] { return CreateEventA(nullptr, TRUE, TRUE, reports); },
                                   +[] { return CreateEventA(nullptr, FALSE, FALSE, reports); },
                                   +[] { return CreateMutexA(nullptr, FALSE, reports); },
                                   +[] { return CreateWaitableTimerA(nullptr, TRUE, reports); }};
        for (const auto squat : squatters) {
            HANDLE squatter = squat();
            Opened(reports, 2).expect_status(LIMITER_WRONG_TYPE, wrong_type);
            CloseHandle(squatter);
            expect_nothing_left(hands_over);
        }
        Opened(reports, 2).expect_created(2);
    }));
}

TEST_CASE("access is denied" * topic("names") * points(1)) {
    CHECK(holds_with_faults(access_checks, LIMITER_DENIED, denied));
}

TEST_CASE("the system is out of resources" * topic("faults") * points(1)) {
    CHECK(holds_with_faults(setup_calls, LIMITER_FAILED, failed));
    CHECK(holds(failed, [] {
        // Lack of memory is not the only other reason.
        Opened("Nowhere\\reports", 2).expect_status(LIMITER_FAILED, failed);
    }));
}
