#include <array>
#include <deque>
#include <functional>
#include <lockstep/contract.hpp>

#include "permit_gate.h"

using namespace lockstep::check;

namespace {

constexpr Clause run_rule =
    "The operation runs once, holding one permit, if and only if the status is PERMIT_RAN.";
constexpr Clause release_rule =
    "A call that took a permit makes exactly one attempt to release it, and may return it unused; "
    "a call that took none releases none.";
constexpr Clause wait_rule = "A call waits only while no permit is free.";
constexpr Clause stopped_rule =
    "If stop is set before the call, the status is PERMIT_STOPPED even when a permit is free (or "
    "PERMIT_WAIT_FAILED, if a wait fails).";
constexpr Clause wake_rule = "Setting stop wakes a blocked call.";
constexpr Clause timeout_rule =
    "PERMIT_TIMED_OUT comes only after waits totalling timeout_ms (which may be 0 or INFINITE) "
    "have timed out.";
constexpr Clause wait_error_rule =
    "wait_error is the last error of a failed wait, else 0, and only a failed wait gives "
    "PERMIT_WAIT_FAILED.";
constexpr Clause operation_error_rule = "operation_error is what the operation returned, else 0.";
constexpr Clause release_error_rule =
    "release_error is the last error of a failed ReleaseSemaphore, else 0; a failed release leaves "
    "the status as it was.";
constexpr Clause owner_rule = "The caller owns both handles.";

constexpr DWORD a_day = 86'400'000;
constexpr DWORD stale_error = 4242;
constexpr std::array<DWORD, 3> each_kind_of_timeout{0, 50, INFINITE};

const char* name_of(permit_status status) {
    constexpr std::array names{"PERMIT_RAN", "PERMIT_TIMED_OUT", "PERMIT_STOPPED",
                               "PERMIT_WAIT_FAILED"};
    return static_cast<std::size_t>(status) < names.size() ? names.at(status)
                                                           : "not a permit_status";
}

void expect_error(DWORD found, DWORD wanted, Clause clause, const char* field) {
    expect(found == wanted, clause, "%s is %u, not %u", field, static_cast<unsigned>(found),
           static_cast<unsigned>(wanted));
}

/// One call of run_with_permit.
struct Plan {
    DWORD timeout_ms = INFINITE;
    DWORD error = 0;  ///< what the operation returns
    unsigned faults = 0;
    std::function<void()> while_running = interleave;
    /// Errors that the scenario has arranged for, rather than injected.
    DWORD wait_error = 0;
    DWORD release_error = 0;
};

/// The two handles. It judges each call as it returns, and the books whenever none is under way.
class Limiter {
public:
    // The maximum leaves room for a release too many.
    explicit Limiter(LONG permits, LONG maximum = 10'000)
        : semaphore(named("permits", CreateSemaphoreW(nullptr, permits, maximum, nullptr))),
          permits_(permits) {
        forbid_signals(stop_, owner_rule);
    }
    Limiter(const Limiter&) = delete;

    ~Limiter() {
        CloseHandle(semaphore);
        CloseHandle(stop_);
    }

    void stop() {
        stop_begun_ = true;
        SetEvent(stop_);
    }

    void add_permit() {
        ReleaseSemaphore(semaphore, 1, nullptr);
        ++permits_;
    }

    permit_status run(Plan plan = {}, HANDLE permits = nullptr) {
        Operation operation{*this, plan};
        const bool stopped_before = is_signalled(stop_);
        const std::uint64_t began = now_ms();
        ++calls_under_way_;
        SetLastError(stale_error);
        const Faults faults(plan.faults);
        const permit_result result =
            run_with_permit(permits != nullptr ? permits : semaphore, stop_, plan.timeout_ms,
                            Operation::run, &operation);
        note("is told %s", name_of(result.status));
        if (faults.injected())
            (plan.faults == wait_calls ? plan.wait_error : plan.release_error) = faults.error();
        if (plan.release_error != 0) ++lost_;

        expect(operation.runs == (result.status == PERMIT_RAN ? 1 : 0), run_rule,
               "the status is %s, and the operation ran %d times", name_of(result.status),
               operation.runs);
        judge_status(plan, result.status, stopped_before, now_ms() - began);
        judge_errors(plan, result);
        if (--calls_under_way_ == 0) audit_books();
        return result.status;
    }

    [[nodiscard]] HANDLE stop_event() const { return stop_; }

    HANDLE semaphore;

private:
    struct Operation {
        Limiter& limiter;
        const Plan& plan;
        int runs = 0;

        static DWORD run(void* context) {
            auto& self = *static_cast<Operation*>(context);
            ++self.runs;
            ++self.limiter.users_;
            self.limiter.expect_a_permit_for_each_user();
            self.plan.while_running();
            self.limiter.expect_a_permit_for_each_user();
            --self.limiter.users_;
            SetLastError(stale_error + 1);
            return self.plan.error;
        }
    };

    void audit_books() const {
        const Ledger books = ledger(semaphore);
        expect(books.release_attempts == books.taken, release_rule,
               "permits taken: %d; attempts to release: %d", books.taken, books.release_attempts);
        expect(books.count == permits_ - lost_, release_rule, "the count ends at %d, not %d",
               books.count, permits_ - lost_);
    }

    void expect_a_permit_for_each_user() const {
        const int out = permits_ - ledger(semaphore).count;
        expect(users_ <= out, run_rule, "operations running: %d; permits held: %d", users_, out);
    }

    void judge_status(const Plan& plan, permit_status status, bool stopped_before,
                      std::uint64_t elapsed) const {
        if (status == PERMIT_WAIT_FAILED) {
            return expect(plan.wait_error != 0, wait_error_rule,
                          "the status is PERMIT_WAIT_FAILED, though no wait failed");
        }
        if (status == PERMIT_STOPPED)
            return expect(stop_begun_, stopped_rule,
                          "the status is PERMIT_STOPPED, though stop is not set");
        expect(!stopped_before, stopped_rule,
               "the status is %s, though stop was set before the call", name_of(status));
        if (status == PERMIT_RAN) return;
        expect(status == PERMIT_TIMED_OUT, run_rule, "the status is %s", name_of(status));
        expect(plan.timeout_ms != INFINITE, timeout_rule,
               "the call timed out, though the timeout is INFINITE");
        expect(elapsed >= plan.timeout_ms, timeout_rule, "the call timed out after %d ms of %d",
               static_cast<int>(elapsed), static_cast<int>(plan.timeout_ms));
        const bool only_slept =
            plan.timeout_ms == a_day && timed_out_ms() == 0 && calls("sleeps") != 0;
        expect(!only_slept, timeout_rule,
               "the call slept through its timeout, and no wait timed out");
    }

    static void judge_errors(const Plan& plan, const permit_result& result) {
        // A call that got past a failed wait need not report it.
        const bool reports_wait = result.status == PERMIT_WAIT_FAILED || result.wait_error != 0;
        expect_error(result.wait_error, reports_wait ? plan.wait_error : 0, wait_error_rule,
                     "wait_error");
        expect_error(result.operation_error, result.status == PERMIT_RAN ? plan.error : 0,
                     operation_error_rule, "operation_error");
        expect_error(result.release_error, plan.release_error, release_error_rule, "release_error");
    }

    HANDLE stop_ = named("stop", CreateEventW(nullptr, TRUE, FALSE, nullptr));
    int permits_;
    int lost_ = 0;
    int users_ = 0;
    int calls_under_way_ = 0;
    bool stop_begun_ = false;
};

void expect_status(permit_status found, permit_status wanted, Clause clause) {
    expect(found == wanted, clause, "the status is %s, not %s", name_of(found), name_of(wanted));
}

/// It says when a call may block or time out. The Limiter judges the rest.
struct Model {
    explicit Model(const Call& create) : permits(create.as_int()) {}

    int permits;
    bool stopped = false;

    [[nodiscard]] Outcome run(const Call& call) const {
        // Another call may have set stop meanwhile, or held the last permit.
        if (stopped && !(call.overlaps() && call.may())) return was_stopped();
        if (may_give_up(call) && (permits == 0 || (call.overlaps() && call.may())))
            return returns(PERMIT_TIMED_OUT, timeout_rule);
        if (permits > 0) return returns(PERMIT_RAN, wait_rule);
        return stopped ? was_stopped() : blocks(run_rule);
    }

    Outcome add_permit() {
        ++permits;
        return done(owner_rule);
    }

    Outcome stop() {
        stopped = true;
        return done(owner_rule);
    }

    static Outcome was_stopped() {
        return returns(PERMIT_STOPPED, stopped_rule).if_stuck(wake_rule);
    }

    /// It may wait longer than it was asked to, but not for ever.
    static bool may_give_up(const Call& call) {
        return call.timed_out(call[0]) && (call.timed_out(INT64_MAX) || !call.may());
    }
};

class Driver {
public:
    explicit Driver(const Call& create) : limiter_(create.as_int()) {}

    permit_status run(const Call& call) { return limiter_.run({static_cast<DWORD>(call[0])}); }
    void add_permit() { limiter_.add_permit(); }
    void stop() { limiter_.stop(); }

private:
    Limiter limiter_;
};

const Domain any_timeout = one_of({INFINITE, 0, 50}).up_to(INFINITE - 1);

const Contract<Model, Driver> gate(
    wait_rule,
    {operation("run", &Model::run, &Driver::run)
         .taking({any_timeout})
         .giving({"PERMIT_RAN", "PERMIT_TIMED_OUT", "PERMIT_STOPPED", "PERMIT_WAIT_FAILED"}),
     operation("add_permit", &Model::add_permit, &Driver::add_permit),
     operation("stop", &Model::stop, &Driver::stop)},
    {one_of({1, 0, 2})});

}  // namespace

TEST_CASE("exactly one release follows a success" * topic("permit accounting") * points(1) *
          basic()) {
    CHECK(holds_for_each(wait_rule, "timeout_ms", any_timeout, [](Value timeout) {
        for (const LONG permits : {1, 3}) {
            Limiter limiter(permits);
            Plan plan{static_cast<DWORD>(timeout)};
            plan.while_running = [&] {
                const int held = permits - ledger(limiter.semaphore).count;
                expect(held == 1, run_rule, "the operation runs holding %d permits", held);
            };
            for (int again = 0; again < 2; ++again)
                expect_status(limiter.run(plan), PERMIT_RAN, wait_rule);
        }
    }));
    CHECK(gate.holds(written("A: run*n")));
    CHECK(holds(run_rule, [] {
        // The context is the operation's business, and may be null.
        const Limiter limiter(1);
        const permit_result result = run_with_permit(
            limiter.semaphore, limiter.stop_event(), INFINITE,
            [](void* context) { return DWORD{context == nullptr ? 0U : 1U}; }, nullptr);
        expect_status(result.status, PERMIT_RAN, wait_rule);
        expect(result.operation_error == 0, run_rule, "the operation got another context");
    }));
}

TEST_CASE("no release follows a timeout on an empty semaphore" * topic("permit accounting") *
          points(2)) {
    CHECK(holds_for_each(timeout_rule, "timeout_ms", one_of({0, 1, 125, 5003}), [](Value timeout) {
        allow_timeouts();
        Limiter limiter(0);
        for (int again = 0; again < 2; ++again) {
            expect_status(limiter.run({static_cast<DWORD>(timeout)}), PERMIT_TIMED_OUT,
                          timeout_rule);
        }
    }));
    CHECK(holds_for_each(
        timeout_rule, "timeout_ms", one_of({a_day}).up_to(INFINITE - 1), [](Value timeout) {
            // A call that waits in slices may not be through them yet.
            Limiter limiter(0);
            const Thread caller =
                spawn("caller", [&] { limiter.run({static_cast<DWORD>(timeout)}); });
            pass_time();
            expect(caller.finished() || next_due_ms(), timeout_rule, "the call never times out");
            limiter.add_permit();
        }));
    // A permit that comes back just as the wait ends is either used or left.
    CHECK(gate.holds(written("A: run(50); B: run(0); C: run(20) later").within({2000})));
}

TEST_CASE("peak users stay within the limit" * topic("permit accounting") * points(1)) {
    CHECK(gate.holds(written("create(1) 3: run").within({2000})));
    CHECK(gate.holds(written("create(2) 3: run").within({2000})));
    CHECK(holds_at_scale(wait_rule, "permits", any_number_of_threads, [](int permits) {
        // There are enough for every operation to wait for the rest.
        Limiter limiter(permits);
        Gate all_running;
        int running = 0;
        const auto meet = [&] { ++running == permits ? all_running.open() : all_running.wait(); };
        std::deque<Thread> callers;
        for (DWORD error = 0; error < static_cast<DWORD>(permits); ++error)
            callers.push_back(spawn("caller", [&, error] {
                limiter.run({INFINITE, error, 0, meet});
            }));
    }));
    CHECK(holds(wait_rule, [] {
        // An operation may itself ask for a permit, which it needs as any other caller does.
        allow_timeouts();
        Limiter limiter(2);
        const auto third = [&] { expect_status(limiter.run({0}), PERMIT_TIMED_OUT, run_rule); };
        const auto second = [&] {
            expect_status(limiter.run({0, 2, 0, third}), PERMIT_RAN, wait_rule);
        };
        expect_status(limiter.run({0, 1, 0, second}), PERMIT_RAN, wait_rule);
    }));
}

TEST_CASE("a blocked caller runs when a permit arrives" * topic("permit accounting") * points(1)) {
    CHECK(gate.holds(written("create(0) A: run later | B: add_permit").within({100})));
    CHECK(gate.holds(written("create(0) A: run(86400000) | B: add_permit").within({200})));
    CHECK(gate.holds(written("create(0) n: run | A: add_permit")));
    // Neither a caller that is blocked on one limiter, nor its stop, holds up another.
    CHECK(gate.holds(
        written("create(0) A: run | B: add_permit@2 run@2 | B: stop | B: run@2").within({200})));
    CHECK(gate.holds(written("A: run run stop").on_many_objects()));
}

TEST_CASE("stop wins over a free permit" * topic("shutdown") * points(1)) {
    CHECK(holds_for_each(stopped_rule, "timeout_ms", any_timeout, [](Value timeout) {
        for (const LONG permits : {1, 0, 2}) {
            Limiter limiter(permits);
            limiter.stop();
            for (int again = 0; again < 2; ++again) limiter.run({static_cast<DWORD>(timeout)});
        }
    }));
    CHECK(gate.holds(in_sequence().featuring("stop")));
}

TEST_CASE("blocked callers leave when stop is set" * topic("shutdown") * points(1)) {
    CHECK(gate.holds(written("create(0) n: run | A: stop")));
    CHECK(gate.holds(written("create(0) A: run; B: run(86400000) later | C: stop").within({200})));
    CHECK(gate.holds(written("create(0) 2: run(86400000) | A: stop").within({200})));
    // Stop may come before, during or after an operation, and as a permit changes hands.
    CHECK(gate.holds(written("A: run; B: run; C: stop").within({2000})));
    CHECK(gate.holds(overlapping().featuring("stop").within({3000})));
}

TEST_CASE("the operation returns an error" * topic("faults") * points(1)) {
    const Domain any_error =
        one_of({ERROR_DISK_FULL})
            .also({WAIT_TIMEOUT, ERROR_TIMEOUT, ERROR_CANCELLED, ERROR_OPERATION_ABORTED})
            .up_to(WAIT_FAILED);
    CHECK(holds_for_each(operation_error_rule, "error", any_error, [](Value value) {
        const auto error = static_cast<DWORD>(value);
        Limiter limiter(1);
        expect_status(limiter.run({INFINITE, error}), PERMIT_RAN, run_rule);
        expect_status(limiter.run({INFINITE, 0}), PERMIT_RAN, run_rule);
        expect_status(limiter.run({INFINITE, error, 0, [&] { limiter.stop(); }}), PERMIT_RAN,
                      run_rule);
    }));
}

TEST_CASE("the wait fails" * topic("faults") * points(1)) {
    for (const DWORD timeout : each_kind_of_timeout) {
        for (const bool stopped : {false, true}) {
            CHECK(holds(wait_error_rule, [=] {
                Limiter limiter(1);
                if (stopped) limiter.stop();
                const permit_status status = limiter.run({timeout, 9, wait_calls});
                expect(status != PERMIT_TIMED_OUT, timeout_rule,
                       "the call timed out, though a permit was free");
                limiter.run({timeout});
            }));
        }
    }
    CHECK(holds_for_each(
        wait_error_rule, "timeout_ms", one_of({INFINITE, 0, 50}),
        [](Value timeout) {
            Limiter limiter(0);
            const Thread caller = spawn("caller", [&] {
                limiter.run({static_cast<DWORD>(timeout), 9, wait_calls});
            });
            wait_until_blocked();
            limiter.add_permit();
        },
        Budget{200}));
    CHECK(holds(wait_error_rule, [] {
        // A handle without SYNCHRONIZE fails every wait, however often it is tried.
        Limiter limiter(1);
        HANDLE no_waiting = nullptr;
        DuplicateHandle(GetCurrentProcess(), limiter.semaphore, GetCurrentProcess(), &no_waiting,
                        SEMAPHORE_MODIFY_STATE, FALSE, 0);
        Plan plan;
        plan.wait_error = ERROR_ACCESS_DENIED;
        expect_status(limiter.run(plan, no_waiting), PERMIT_WAIT_FAILED, wait_error_rule);
        CloseHandle(no_waiting);
    }));
}

TEST_CASE("the release fails" * topic("faults") * points(1)) {
    for (const DWORD returned : {0, 9}) {
        CHECK(holds(release_error_rule, [returned] {
            Limiter limiter(2);
            expect_status(limiter.run({INFINITE, returned, release_calls}), PERMIT_RAN,
                          release_error_rule);
            expect_status(limiter.run(), PERMIT_RAN, wait_rule);
        }));
    }
    CHECK(holds(release_error_rule, [] {
        // So may the release of a permit that goes back unused.
        Limiter limiter(1);
        const Thread caller = spawn("caller", [&] { limiter.run({INFINITE, 9, release_calls}); });
        limiter.stop();
    }));
    CHECK(holds(release_error_rule, [] {
        // Somebody else's extra release has filled the semaphore.
        Limiter limiter(1, 1);
        Plan plan{INFINITE, 9, 0, [&] { limiter.add_permit(); }};
        plan.release_error = ERROR_TOO_MANY_POSTS;
        expect_status(limiter.run(plan), PERMIT_RAN, release_error_rule);
    }));
    CHECK(holds(release_error_rule, [] {
        // A wait may fail too, and then neither error may hide the other. A handle without
        // SEMAPHORE_MODIFY_STATE fails every release.
        HANDLE permits = named("permits", CreateSemaphoreW(nullptr, 1, 1, nullptr));
        HANDLE stop = named("stop", CreateEventW(nullptr, TRUE, FALSE, nullptr));
        HANDLE no_releasing = nullptr;
        DuplicateHandle(GetCurrentProcess(), permits, GetCurrentProcess(), &no_releasing,
                        SYNCHRONIZE, FALSE, 0);
        const Faults faults(wait_calls);
        const permit_result result = run_with_permit(
            no_releasing, stop, INFINITE, [](void*) { return DWORD{0}; }, nullptr);
        if (result.status == PERMIT_WAIT_FAILED)
            expect_error(result.wait_error, faults.error(), wait_error_rule, "wait_error");
        expect_error(result.release_error, is_signalled(permits) ? 0 : ERROR_ACCESS_DENIED,
                     release_error_rule, "release_error");
        for (HANDLE handle : {no_releasing, stop, permits}) CloseHandle(handle);
    }));
}
