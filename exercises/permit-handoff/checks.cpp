#include <array>
#include <deque>
#include <functional>
#include <lockstep/contract.hpp>

#include "permit_handoff.h"

using namespace lockstep::check;

namespace {

constexpr Clause launch_rule =
    "launch_with_permit blocks until it has one permit, then runs job on a new thread.";
constexpr Clause handle_rule =
    "It returns the new thread's handle, which the caller closes, or NULL if the wait or set-up "
    "fails.";
constexpr Clause no_wait_rule = "It may wait for that thread to start, never for the job.";
constexpr Clause permit_rule =
    "The permit is held until job has returned and is back before the thread's handle is "
    "signalled.";
constexpr Clause remains_rule =
    "Once the handle is signalled and the call has also returned, nothing else remains.";
constexpr Clause failure_rule =
    "When it returns NULL, job never runs, nothing leaks and the count is what it was.";

struct Permits {
    // The maximum leaves room for a release too many.
    explicit Permits(int count)
        : handle(named("permits", CreateSemaphoreW(nullptr, count, count + 16, nullptr))),
          total(count) {}
    Permits(const Permits&) = delete;
    ~Permits() {
        expect_count(total, permit_rule);
        CloseHandle(handle);
    }

    void expect_count(int wanted, Clause clause) const {
        const int count = ledger(handle).count;
        expect(count == wanted, clause, "the semaphore permits has a count of %d, not %d", count,
               wanted);
    }

    void expect_one_for_each_job() const {
        const int held = total - ledger(handle).count;
        expect(jobs_running <= held, permit_rule, "jobs running: %d; permits held: %d",
               jobs_running, held);
    }

    HANDLE handle;
    int total;
    int jobs_running = 0;
};

class Job {
public:
    explicit Job(Permits& permits, std::function<void()> body = interleave)
        : permits_(permits), body_(std::move(body)) {}

    /// Null only if the call may have failed.
    HANDLE try_launch(HANDLE permits) {
        data_.write(1);
        thread_ = launch_with_permit(permits, run, this);
        note(thread_ != nullptr ? "is given a handle" : "is given NULL");
        return thread_;
    }

    void launch() {
        expect(try_launch(permits_.handle) != nullptr, handle_rule,
               "it returned NULL, though nothing failed");
    }

    void join() {
        expect(WaitForSingleObject(thread_, INFINITE) == WAIT_OBJECT_0, handle_rule,
               "the handle cannot be waited on");
        expect(finished, handle_rule, "the handle is signalled, and the job has not finished");
        data_.write(3);
        close();
    }

    void close() { CloseHandle(thread_); }

    bool started = false;
    bool finished = false;

private:
    static void run(void* context) {
        auto& self = *static_cast<Job*>(context);
        expect(!std::exchange(self.started, true), launch_rule, "the job runs twice");
        expect(thread_kind() == ThreadKind::submission, launch_rule,
               "the job is not on a thread that the call made");
        self.data_.write(self.data_.read() + 1);
        ++self.permits_.jobs_running;
        self.permits_.expect_one_for_each_job();
        self.body_();
        self.permits_.expect_one_for_each_job();
        --self.permits_.jobs_running;
        self.finished = true;
    }

    Permits& permits_;
    std::function<void()> body_;
    HANDLE thread_ = nullptr;
    Cell<int> data_{"the job's data", launch_rule};
};

void expect_clean_failure(const Permits& permits, const Job& job) {
    permits.expect_count(permits.total, failure_rule);
    wait_until_blocked();
    expect(!job.started, failure_rule, "the job ran");
    permits.expect_count(permits.total, failure_rule);
    expect_nothing_left(failure_rule);
}

/// One launch in which one of `calls` may fail.
void launch_with_faults(unsigned calls, int count) {
    Permits permits(count);
    Job job(permits);
    HANDLE thread = nullptr;
    {
        const Faults faults(calls, permits.handle);
        thread = job.try_launch(permits.handle);
        expect(thread != nullptr || faults.injected(), handle_rule,
               "it returned NULL, though nothing failed");
    }
    if (thread != nullptr) return job.join();
    expect_clean_failure(permits, job);
    // A failure must leave it able to try again.
    job.launch();
    job.join();
}

int runs_without_context = 0;

struct Model {
    explicit Model(const Call& create) : permits(create.as_int()) {}

    int permits;
    Values launched;  ///< and not yet begun

    Outcome launch(const Call& call) {
        if (call.step() == 1) {
            return returns(true, handle_rule)
                .if_stuck(launched.contains(call[0]) ? launch_rule : no_wait_rule);
        }
        if (call.failed() && call.may()) return returns(false, handle_rule);
        if (permits == 0) return blocks(launch_rule);
        --permits;
        launched.push(call[0]);
        return goes_on();
    }

    Outcome begin_job(const Call& job) {
        return launched.remove(job[0]) ? done(launch_rule) : blocks(launch_rule);
    }

    Outcome end_job() {
        ++permits;
        return done(permit_rule);
    }
};

class Launcher {
public:
    explicit Launcher(const Call& create) : permits_(create.as_int()) {}
    Launcher(const Launcher&) = delete;

    ~Launcher() {
        for (Job* job : launched_) job->join();
        if (launched_.size() != jobs_.size()) permits_.expect_count(permits_.total, failure_rule);
    }

    bool launch(const Call& call) {
        Job& job = jobs_.emplace_back(permits_,
                                      [context = call.context()] { called_back("job", context); });
        if (job.try_launch(permits_.handle) == nullptr) {
            expect(!job.started, failure_rule, "the job ran");
            return false;
        }
        launched_.push_back(&job);
        return true;
    }

private:
    Permits permits_;
    std::deque<Job> jobs_;
    std::deque<Job*> launched_;
};

const Contract<Model, Launcher> launcher(
    launch_rule,
    {operation("launch", &Model::launch, &Launcher::launch).taking({fresh()}).may_fail(setup_calls),
     callback("job", &Model::begin_job, &Model::end_job)},
    {one_of({1, 2})});

}  // namespace

TEST_CASE("the job runs once, on a new thread, holding a permit" * topic("permit accounting") *
          points(1) * basic()) {
    for (const int count : {1, 3}) {
        CHECK(holds(launch_rule, [count] {
            Permits permits(count);
            Job job(permits, [&] {
                interleave();
                permits.expect_count(count - 1, launch_rule);
            });
            job.launch();
            job.join();
            wait_until_blocked();
        }));
    }
    CHECK(holds(
        launch_rule,
        [] {
            // The context is the job's business, and may be null.
            runs_without_context = 0;
            const Permits permits(1);
            HANDLE thread = launch_with_permit(
                permits.handle, [](void*) { ++runs_without_context; }, nullptr);
            expect(thread != nullptr, handle_rule,
                   "it returned NULL for a job with a null context");
            WaitForSingleObject(thread, INFINITE);
            CloseHandle(thread);
            expect(runs_without_context == 1, launch_rule, "a job with a null context ran %d times",
                   runs_without_context);
        },
        Budget{50}));
}

TEST_CASE("the permit is back, and all else gone, when the handle is signalled" *
          topic("permit accounting") * points(2)) {
    CHECK(holds(permit_rule, [] {
        Permits permits(1);
        for (int again = 0; again < 2; ++again) {
            Job job(permits);
            job.launch();
            job.join();
            permits.expect_count(1, permit_rule);
            expect_nothing_left(remains_rule);
        }
    }));
    CHECK(holds(handle_rule, [] {
        // The handle is the caller's to close at once.
        Permits permits(1);
        Job job(permits);
        job.launch();
        job.close();
        wait_until_blocked();
        expect(job.finished, launch_rule, "the job has not run");
    }));
}

TEST_CASE("the launcher does not wait for the job" * topic("permit accounting") * points(1)) {
    CHECK(launcher.holds(
        written("create(2) A: launch launch | A: finish(2) | A: launch").within({2000})));
    // Only the permits limit how many jobs are under way, and a thread may be slow to start.
    CHECK(launcher.holds(written("create(n) A: launch*n | A: finish_all").up_to(17)));
    CHECK(holds_at_scale(no_wait_rule, "jobs", any_number_of_threads, [](int count) {
        Permits permits(count);
        Gate all_running;
        const auto meet = [&] {
            permits.jobs_running == count ? all_running.open() : all_running.wait();
        };
        std::deque<Job> jobs;
        for (int index = 0; index < count; ++index) jobs.emplace_back(permits, meet).launch();
        for (Job& job : jobs) job.join();
    }));
    CHECK(holds(
        no_wait_rule,
        [] {
            // A job may launch another, and wait for it.
            Permits permits(2);
            Job child(permits);
            Job parent(permits, [&] {
                child.launch();
                child.join();
            });
            parent.launch();
            parent.join();
        },
        Budget{300}));
}

TEST_CASE("a launch blocks until it has a permit" * topic("permit accounting") * points(1)) {
    CHECK(launcher.holds(written("A: launch | B: launch later | A: finish_all").within({500})));
    CHECK(launcher.holds(written("A: launch | n: launch | A: finish_all").up_to(17)));
    CHECK(launcher.holds(written("create(2) A: launch*n")));
    // One job outlasts many.
    CHECK(launcher.holds(written("create(2) A: launch | (A: launch | A: finish(2) |)*n")));
}

TEST_CASE("launchers on several threads stay within the limit" * topic("permit accounting") *
          points(1)) {
    CHECK(launcher.holds(written("create(2) A: launch; B: launch").within({1500})));
    CHECK(launcher.holds(overlapping("launch finish").within({4000})));
    // Each permit goes back to its own semaphore, and a full one holds up no other.
    CHECK(launcher.holds(
        written("A: launch | B: launch | C: launch@2 | C: finish | C: finish_all").within({300})));
    CHECK(launcher.holds(written("A: launch; B: launch@2").within({500})));
    CHECK(launcher.holds(written("A: launch | A: finish_all | A: launch").on_many_objects()));
}

TEST_CASE("a failed set-up gives the permit back" * topic("faults") * points(2)) {
    for (const int count : {1, 2})
        CHECK(holds(
            failure_rule, [count] { launch_with_faults(setup_calls, count); }, Budget{500}));
    // It disturbs neither a job that is running nor a launcher that is waiting.
    CHECK(launcher.holds(
        written("create(2) A: launch launch | A: finish_all").with_faults().within({500})));
    CHECK(launcher.holds(written("A: launch; B: launch").with_faults().within({1000})));
}

TEST_CASE("a failed wait releases nothing" * topic("faults") * points(2)) {
    CHECK(holds(
        failure_rule, [] { launch_with_faults(wait_calls, 1); }, Budget{500}));
    CHECK(holds(
        failure_rule,
        [] {
            // With no permit free, a design that looks first has a second wait that can fail.
            Permits permits(1);
            Job job(permits);
            HANDLE thread = nullptr;
            WaitForSingleObject(permits.handle, 0);
            Thread caller = spawn("launcher", [&] {
                const Faults faults(wait_calls, permits.handle);
                thread = job.try_launch(permits.handle);
                expect(thread != nullptr || faults.injected(), handle_rule,
                       "it returned NULL, though nothing failed");
            });
            wait_until_blocked();
            expect(!job.started, launch_rule, "the job ran without a permit");
            ReleaseSemaphore(permits.handle, 1, nullptr);
            caller.join();
            thread != nullptr ? job.join() : expect_clean_failure(permits, job);
        },
        Budget{300}));
    CHECK(holds(
        failure_rule,
        [] {
            // A handle without SYNCHRONIZE fails every wait, on whichever thread.
            Permits permits(1);
            Job job(permits);
            HANDLE no_waiting = nullptr;
            DuplicateHandle(GetCurrentProcess(), permits.handle, GetCurrentProcess(), &no_waiting,
                            SEMAPHORE_MODIFY_STATE, FALSE, 0);
            expect(job.try_launch(no_waiting) == nullptr, handle_rule,
                   "it returned a handle, though the wait failed");
            expect_clean_failure(permits, job);
            CloseHandle(no_waiting);
        },
        Budget{500}));
}
