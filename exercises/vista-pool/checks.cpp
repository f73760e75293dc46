#include <algorithm>
#include <climits>
#include <deque>
#include <lockstep/contract.hpp>

#include "vista_pool.h"

using namespace lockstep::check;

namespace {

constexpr Clause create_rule = "vp_create returns NULL if set-up fails, with nothing leaked.";
constexpr Clause refusal_rule =
    "vp_submit returns NULL if set-up fails, and then the job never runs.";
constexpr Clause submit_rule =
    "vp_submit may be called from several threads and does not wait for the job.";
constexpr Clause pool_rule =
    "Jobs run once each, on a private pool from CreateThreadpool; the submission creates no thread "
    "itself.";
constexpr Clause limit_rule =
    "At most max_threads run at once, and none stays queued for ever while fewer run.";
constexpr Clause wait_rule =
    "vp_wait blocks for this job alone, returns its result, and frees the task.";
constexpr Clause freed_rule = "No callback ever touches freed memory.";
constexpr Clause closed_rule =
    "Every pool object must be closed; the pool's own threads may outlive vp_destroy.";

struct Model {
    explicit Model(const Call& create) : max_threads(create.as_int()) {}

    int max_threads;
    int running = 0;
    Values queued;
    Values unfinished;
    Values tasks;  ///< returned by submit, and not yet given to a wait

    /// The job may begin before its task is returned.
    Outcome submit(const Call& call) {
        if (call.step() == 0) {
            if (call.failed() && call.may()) return returns(false, refusal_rule);
            queued.push(call[0]);
            unfinished.push(call[0]);
            return goes_on();
        }
        tasks.push(call[0]);
        return returns(true, refusal_rule).if_stuck(submit_rule);
    }

    Outcome wait_oldest(const Call& call) {
        if (call.step() != 0) return wait_for(call.memo());
        return tasks.empty() ? blocks(wait_rule) : goes_on(tasks.pop());
    }

    Outcome wait_newest(const Call& call) {
        if (call.step() != 0) return wait_for(call.memo());
        if (tasks.empty()) return blocks(wait_rule);
        const int newest = tasks.back();
        tasks.remove(newest);
        return goes_on(newest);
    }

    [[nodiscard]] Outcome wait_for(Value job) const {
        return unfinished.contains(job) ? blocks(wait_rule) : returns(job, wait_rule);
    }

    [[nodiscard]] Outcome destroy() const {
        return unfinished.empty() ? done(closed_rule) : blocks(wait_rule);
    }

    /// Jobs may begin in any order.
    Outcome begin_job(const Call& job) {
        if (!queued.remove(job[0])) return blocks(pool_rule);
        return running++ < max_threads ? done(limit_rule) : blocks(limit_rule);
    }

    Outcome end_job(const Call& job) {
        --running;
        unfinished.remove(job[0]);
        return done(pool_rule);
    }
};

vista_pool* make_pool(int max_threads) {
    forbid("threads", pool_rule);
    vista_pool* const pool = vp_create(static_cast<unsigned>(max_threads));
    expect_made(pool != nullptr, create_rule);
    return pool;
}

class Driver {
public:
    explicit Driver(const Call& create) : pool_(make_pool(create.as_int())) {}

    bool submit(const Call& call) {
        Job& job = jobs_.emplace_back(call);
        job.data.write(1);
        job.task = vp_submit(pool_, run, &job);
        job.is_refused = job.task == nullptr;
        if (job.is_refused) {
            expect(!job.has_begun, refusal_rule, "the job ran, though vp_submit returned NULL");
            return false;
        }
        job.submitted.publish();
        unclaimed_.push_back(&job);
        return true;
    }

    int wait_oldest() {
        Job& job = *unclaimed_.front();
        unclaimed_.pop_front();
        return wait_for(job);
    }

    int wait_newest() {
        Job& job = *unclaimed_.back();
        unclaimed_.pop_back();
        return wait_for(job);
    }

    /// Straight after waiting for every task that is left.
    void destroy() {
        while (!unclaimed_.empty()) wait_oldest();
        vp_destroy(pool_);
    }

private:
    /// It returns its number.
    struct Job {
        explicit Job(const Call& call) : context(call.context()), number(call.as_int()) {}

        void* context;
        int number;
        vp_task* task = nullptr;
        Gate submitted;
        bool is_refused = false;
        bool has_begun = false;
        bool has_ended = false;
        Cell<int> data{"the job's data", wait_rule};
    };

    static int run(void* context) {
        expect(context != nullptr, pool_rule, "a job was not given its context");
        Job& job = *static_cast<Job*>(context);
        expect(!job.is_refused, refusal_rule, "the job ran, though vp_submit returned NULL");
        expect(!std::exchange(job.has_begun, true), pool_rule, "job %d ran twice", job.number);
        expect(thread_kind() == ThreadKind::private_pool, pool_rule, "a job ran on %s",
               thread_kind() == ThreadKind::default_pool ? "the process's default pool"
                                                         : "a thread that is not the pool's");
        called_back("job", job.context);
        job.data.write(job.data.read() + 1);
        job.has_ended = true;
        return job.number;
    }

    static int wait_for(Job& job) {
        job.submitted.wait();
        const int result = vp_wait(job.task);
        expect(job.has_ended, wait_rule, "vp_wait returned before job %d had %s", job.number,
               job.has_begun ? "finished" : "run");
        expect(result == job.number, wait_rule, "vp_wait returned %d, not %d", result, job.number);
        job.data.write(3);
        return result;
    }

    vista_pool* pool_;
    std::deque<Job> jobs_;
    std::deque<Job*> unclaimed_;
};

bool has_a_task(const Caller& caller) {
    return caller.succeeded("submit") > caller.begun("wait_oldest") + caller.begun("wait_newest");
}

const Contract<Model, Driver> pool(
    closed_rule,
    {operation("submit", &Model::submit, &Driver::submit)
         .taking({fresh()})
         .may_fail(setup_calls)
         .from_callbacks(),
     operation("wait_oldest", &Model::wait_oldest, &Driver::wait_oldest).only_if(has_a_task),
     operation("wait_newest", &Model::wait_newest, &Driver::wait_newest).only_if(has_a_task),
     operation("destroy", &Model::destroy, &Driver::destroy).destroys(),
     callback("job", &Model::begin_job, &Model::end_job)},
    {one_of({1, 2})});

/// The context is the job's business too, and is null for a result of 0.
void pass_through(Value wanted) {
    vista_pool* const p = make_pool(1);
    vp_task* const task = vp_submit(
        p, [](void* context) { return static_cast<int>(reinterpret_cast<INT_PTR>(context)); },
        reinterpret_cast<void*>(static_cast<INT_PTR>(wanted)));
    expect(task != nullptr, refusal_rule, "vp_submit returned NULL, though nothing failed");
    const int result = vp_wait(task);
    expect(result == wanted, wait_rule, "vp_wait returned %d", result);
    vp_destroy(p);
}

/// Jobs that run until they are let go: for crowds, which overlap in too many ways for the model.
class HeldJobs {
public:
    struct Job {
        int* running;
        int number;
        vp_task* task = nullptr;
        Gate may_finish;
    };

    explicit HeldJobs(int max_threads) : pool_(make_pool(max_threads)) {}
    HeldJobs(const HeldJobs&) = delete;

    ~HeldJobs() {
        for (Job& job : jobs) job.may_finish.open();
        for (auto job = jobs.rbegin(); job != jobs.rend(); ++job) {
            if (job->task != nullptr) wait(*job);
        }
        vp_destroy(pool_);
    }

    Job& submit() {
        Job& job =
            jobs.emplace_back(Job{&running_, static_cast<int>(jobs.size()) + 1, nullptr, {}});
        job.task = vp_submit(pool_, run, &job);
        expect(job.task != nullptr, refusal_rule, "job %d was refused, though nothing failed",
               job.number);
        return job;
    }

    static void wait(Job& job) {
        const int result = vp_wait(std::exchange(job.task, nullptr));
        expect(result == job.number, wait_rule, "vp_wait returned %d, not %d", result, job.number);
    }

    /// With one job more than may run.
    void saturate(int max_threads) {
        for (int count = 0; count <= max_threads; ++count) submit();
        expect_running(max_threads);
    }

    void expect_running(int count) const {
        wait_until_blocked();
        expect(running_ == count, limit_rule, "%d jobs are running, not %d", running_, count);
    }

    std::deque<Job> jobs;

private:
    static int run(void* context) {
        Job& job = *static_cast<Job*>(context);
        ++*job.running;
        job.may_finish.wait();
        --*job.running;
        return job.number;
    }

    vista_pool* pool_;
    int running_ = 0;
};

/// Each thread waits for a job of its own, and the jobs end one at a time, the latest first.
void release_waiters_in_turn(int count) {
    HeldJobs held(count);
    std::deque<Thread> waiters;
    for (int index = 0; index < count; ++index) {
        waiters.push_back(spawn("waiter", [&] { HeldJobs::wait(held.submit()); }));
        wait_until_blocked();
    }
    for (int index = count - 1; index >= 0; --index) {
        held.jobs.at(index).may_finish.open();
        waiters.at(index).join();
    }
}

/// Jobs that pile up behind two busy workers. One of them then waits for all the rest, so any that
/// its worker has set aside are stranded. It is chosen as they begin, which may be in any order.
struct Backlog {
    static constexpr int workers = 2;

    Backlog(int queued, int before_waiter)
        : jobs(workers + queued), waiter(workers + before_waiter) {}

    void run_job() {
        const int place = begun++;
        may_move.wait();
        if (place == waiter) rest_finished.wait();
        ++finished;
    }

    void expect_rest_to_finish() {
        wait_until_blocked();
        may_move.open();
        wait_until_blocked();
        expect(finished == jobs - 1, limit_rule, "jobs left queued while a worker is idle: %d",
               jobs - 1 - finished);
        rest_finished.open();
    }

    int jobs;
    int waiter;
    int begun = 0;
    int finished = 0;
    Gate may_move;
    Gate rest_finished;
};

void work_off_backlog(int queued, int before_waiter) {
    Backlog backlog(queued, before_waiter);
    vista_pool* const busy = make_pool(Backlog::workers);
    const auto run = [](void* context) {
        static_cast<Backlog*>(context)->run_job();
        return 0;
    };
    std::deque<vp_task*> tasks;
    for (int job = 0; job < backlog.jobs; ++job) {
        tasks.push_back(vp_submit(busy, run, &backlog));
        expect(tasks.back() != nullptr, refusal_rule, "a job was refused, though nothing failed");
        if (job < Backlog::workers) wait_until_blocked();
    }
    backlog.expect_rest_to_finish();
    for (vp_task* task : tasks) vp_wait(task);
    vp_destroy(busy);
}

/// With the least and the greatest limit of so many bits, three jobs run at once if they may.
void use_wide_limit(int bits) {
    const unsigned least = 1U << (bits - 1);
    for (const unsigned limit : {least, least + (least - 1)}) {
        // A design that sets something aside for each thread may refuse.
        vista_pool* const trial = vp_create(limit);
        if (trial == nullptr) return;
        vp_destroy(trial);

        HeldJobs held(static_cast<int>(limit));
        for (int count = 0; count < 3; ++count) held.submit();
        held.expect_running(static_cast<int>(std::min(limit, 3U)));
    }
}

}  // namespace

TEST_CASE("a job runs on a private pool and gives its result" * topic("results") * points(1) *
          basic()) {
    CHECK(pool.holds(written("create(2) (A: submit | A: wait_oldest |)*2").within({300})));
    CHECK(holds_for_each(wait_rule, "result", one_of({0}).also({-1, INT_MIN}).up_to(INT_MAX),
                         pass_through));
}

TEST_CASE("no callback touches a task that has been waited for" * topic("lifetimes") * points(2)) {
    CHECK(holds(freed_rule, [] { pass_through(1); }));
    CHECK(pool.holds(written("create(2) A: submit submit destroy").within({2000})));
    CHECK(pool.holds(written("A: submit wait_oldest submit destroy").within({1000})));
}

TEST_CASE("a wait is for its own job alone" * topic("completion") * points(2)) {
    CHECK(pool.holds(
        written("create(2) A: submit | A: submit | A: finish(2) wait_newest").within({500})));
    CHECK(pool.holds(
        written("create(2) A: submit | A: submit | A: finish(1) wait_oldest").within({500})));
    CHECK(pool.holds(
        written("create(2) A: submit submit | B: wait_oldest; C: wait_oldest | A: finish")
            .within({1000})));
    // However long it takes, and even if the job has yet to start.
    CHECK(pool.holds(
        written("A: submit | A: submit | B: wait_newest later | A: finish_all").within({100})));
    CHECK(pool.holds(overlapping("submit wait_oldest wait_newest finish")
                         .featuring("wait_oldest wait_newest")
                         .within({1500})));
    CHECK(holds_at_scale(wait_rule, "waiters", any_number_of_threads, release_waiters_in_turn));
}

TEST_CASE("exactly max_threads jobs run at once" * topic("concurrency") * points(2)) {
    CHECK(pool.holds(written("create(1) A: submit*2 | A: finish").within({500})));
    CHECK(pool.holds(written("create(2) A: submit*3 | A: finish").within({1000})));
    CHECK(holds_at_scale(limit_rule, "max_threads", any_number_of_threads,
                         [](int threads) { HeldJobs(threads).saturate(threads); }));
    CHECK(
        holds_at_scale(limit_rule, "bits in max_threads", at_most(31), use_wide_limit, Budget{4}));
    // One thread is busy throughout, so the other must take all the rest.
    CHECK(pool.holds(
        written("create(2) A: submit | A: submit*3 | (A: finish(2) |)*3").within({300})));
    CHECK(holds_at_scale(
        limit_rule, "jobs queued", any_number,
        [](int queued) {
            for (const int before_waiter : {0, queued / 2}) work_off_backlog(queued, before_waiter);
        },
        Budget{10}));
    // Each pool has a limit of its own.
    CHECK(holds(
        limit_rule,
        [] {
            HeldJobs wide(2);
            HeldJobs narrow(1);
            wide.saturate(2);
            narrow.saturate(1);
        },
        Budget{50}));
}

TEST_CASE("several threads submit at once" * topic("concurrency") * points(1)) {
    CHECK(pool.holds(written("A: submit wait_oldest; B: submit wait_newest").within({1000})));
    CHECK(pool.holds(overlapping("submit finish").within({1000})));
    CHECK(pool.holds(in_sequence("submit wait_oldest wait_newest")));
    CHECK(holds_at_scale(submit_rule, "jobs outstanding", any_number, [](int count) {
        HeldJobs held(2);
        for (int index = 0; index < count; ++index) held.submit();
    }));
    CHECK(holds_at_scale(wait_rule, "jobs that overtake the first", any_number, [](int count) {
        HeldJobs held(2);
        held.submit();
        for (int index = 0; index < count; ++index) {
            HeldJobs::Job& job = held.submit();
            job.may_finish.open();
            HeldJobs::wait(job);
        }
    }));
}

TEST_CASE("a failed set-up leaves nothing behind" * topic("resources") * points(1)) {
    // A pool that is returned in spite of a failed call must work.
    CHECK(pool.holds(
        written("create(2) A: submit*3 | A: finish_all").with_failing_set_up().within({500})));
    CHECK(pool.holds(written("A: submit*3").with_faults().within({1000})));
    CHECK(pool.holds(written("create(2) A: submit*4 | A: finish_all").with_faults().within({500})));
}

TEST_CASE("destroy closes every pool object" * topic("resources") * points(1)) {
    CHECK(pool.holds(written("A: destroy").within({50})));
    CHECK(pool.holds(written("A: submit submit | A: finish_all").within({300})));
    CHECK(pool.holds(written("A: submit submit@2 destroy submit@2").within({300})));
    CHECK(pool.holds(written("A: submit wait_oldest submit").on_many_objects()));
}
