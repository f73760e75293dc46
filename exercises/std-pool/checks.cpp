#include "adapter.h"

#include <deque>
#include <lockstep/contract.hpp>

using namespace lockstep::check;

namespace {

constexpr Clause runs =
    "Each job runs exactly once, on one of the pool's threads, and its future gives what it "
    "returned.";
constexpr Clause rethrows =
    "If a job throws, its future rethrows that exception and the pool carries on.";
constexpr Clause parallel =
    "The pool never has more than threads threads, and no job waits while fewer than threads are "
    "running.";
constexpr Clause bounded =
    "submit blocks while capacity jobs are waiting for a thread, and only then.";
constexpr Clause idle =
    "wait_idle blocks until no job is waiting or running, and then sees what the jobs did.";
constexpr Clause drains =
    "The destructor runs every job that was submitted, and joins every thread.";
constexpr Clause portable = "It calls no Win32 function.";

struct Model {
    explicit Model(const Call& create) : threads(create.as_int(0)), capacity(create.as_int(1)) {}

    int threads;
    int capacity;
    int running = 0;
    Values waiting;

    [[nodiscard]] bool is_idle() const { return running == 0 && waiting.empty(); }

    Outcome submit(const Call& call) {
        if (waiting.size() == capacity) return blocks(bounded);
        waiting.push(call[0]);
        return done(bounded);
    }

    [[nodiscard]] Outcome wait_idle() const { return is_idle() ? done(idle) : blocks(idle); }
    [[nodiscard]] Outcome destroy() const { return is_idle() ? done(drains) : blocks(drains); }

    /// Jobs may begin in any order.
    Outcome begin_job(const Call& job) {
        if (job.thread() != 0 || !waiting.remove(job[0])) return blocks(runs);
        return running++ < threads ? done(parallel) : blocks(parallel);
    }

    Outcome end_job() {
        --running;
        return done(runs);
    }
};

class Driver {
public:
    explicit Driver(const Call& create) {
        forbid("win32", portable);
        pool_ = pool_create(create.as_int(0), create.as_int(1));
    }
    Driver(const Driver&) = delete;

    /// The futures outlive the pool.
    ~Driver() {
        for (const Job& job : jobs_) job.expect_result();
    }

    void submit(const Call& call) { add(call, call.as_int()); }
    void submit_thrower(const Call& call) { add(call, -call.as_int()); }

    void wait_idle() {
        const Job* const latest = latest_;
        pool_wait_idle(pool_);
        if (latest != nullptr) expect(latest->output.read() == 1, idle, "a job had not finished");
    }

    void destroy() { pool_destroy(pool_); }

private:
    /// It returns `number`, or throws it if it is negative.
    struct Job {
        Job(void* its_context, int its_number) : context(its_context), number(its_number) {}

        void* context;
        int number;
        Ticket* ticket = nullptr;
        Cell<int> output{"the job's output", idle};

        void expect_result() const {
            int got = 0;
            const Ending ending = ticket_redeem(ticket, &got);
            if (number < 0) {
                expect(ending == Ending::job_threw && got == number, rethrows,
                       "the future did not rethrow the job's exception");
            } else {
                expect(ending == Ending::value && got == number, runs, "the future did not give %d",
                       number);
            }
        }
    };

    static int run(void* context) {
        Job& job = *static_cast<Job*>(context);
        called_back("job", job.context);
        job.output.write(1);
        return job.number;
    }

    void add(const Call& call, int number) {
        Job& job = jobs_.emplace_back(call.context(), number);
        job.ticket = pool_submit(pool_, run, &job);
        latest_ = &job;
    }

    Pool* pool_ = nullptr;
    std::deque<Job> jobs_;
    const Job* latest_ = nullptr;  ///< whose submit has returned
};

const Contract<Model, Driver> pool(
    drains,
    {operation("submit", &Model::submit, &Driver::submit).taking({fresh()}),
     operation("submit_thrower", &Model::submit, &Driver::submit_thrower).taking({fresh()}),
     operation("wait_idle", &Model::wait_idle, &Driver::wait_idle),
     operation("destroy", &Model::destroy, &Driver::destroy).destroys(),
     callback("job", &Model::begin_job, &Model::end_job)},
    {one_of({1, 2}).up_to(17), one_of({1, 2}).up_to(65)});

/// Jobs that run until they are let go: for crowds, which overlap in too many ways for the model.
class HeldJobs {
public:
    HeldJobs(int threads, std::size_t capacity) : pool(pool_create(threads, capacity)) {}
    HeldJobs(const HeldJobs&) = delete;

    ~HeldJobs() {
        may_finish.open();
        for (Ticket* ticket : tickets_) expect_zero(ticket);
        pool_destroy(pool);
    }

    void submit(int count) {
        for (int index = 0; index < count; ++index)
            tickets_.push_back(pool_submit(pool, hold, this));
    }

    static void expect_zero(Ticket* ticket) {
        int number = -1;
        expect(ticket_redeem(ticket, &number) == Ending::value && number == 0, runs,
               "the future did not give 0");
    }

    Pool* const pool;
    Gate may_finish;
    int begun = 0;

private:
    static int hold(void* context) {
        auto& self = *static_cast<HeldJobs*>(context);
        ++self.begun;
        self.may_finish.wait();
        return 0;
    }

    std::deque<Ticket*> tickets_;
};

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
        expect(finished == jobs - 1, parallel, "jobs left queued while a worker is idle: %d",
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

void work_off_backlog(int queued, int before_waiter, bool is_destroying) {
    Backlog backlog(queued, before_waiter);
    Pool* const busy = pool_create(Backlog::workers, queued);
    const auto run = [](void* context) {
        static_cast<Backlog*>(context)->run_job();
        return 0;
    };
    std::deque<Ticket*> tickets;
    for (int job = 0; job < backlog.jobs; ++job) {
        tickets.push_back(pool_submit(busy, run, &backlog));
        if (job < Backlog::workers) wait_until_blocked();
    }
    Thread owner = is_destroying ? spawn("owner", [&] { pool_destroy(busy); }) : Thread();
    backlog.expect_rest_to_finish();
    owner.join();
    if (!is_destroying) pool_destroy(busy);
    for (Ticket* ticket : tickets) HeldJobs::expect_zero(ticket);
}

/// With the least and the greatest capacity of so many bits.
void use_wide_capacity(int bits) {
    // A design that allocates all its room at once reaches the heap's limit here. That ends the
    // sweep with no finding, before any size at which it could only throw or overflow.
    if (bits > 17) pool_destroy(pool_create(1, std::size_t{1} << 40));
    const std::size_t least = std::size_t{1} << (bits - 1);
    for (const std::size_t capacity : {least, least + (least - 1)}) {
        HeldJobs jobs(1, capacity);
        jobs.submit(capacity > 1 ? 3 : 2);
    }
}

}  // namespace

TEST_CASE("the destructor drains" * topic("shutdown") * points(2) * basic()) {
    CHECK(pool.holds(written("create(1,3) A: submit*3 destroy").within({1000})));
    CHECK(pool.holds(written("create(2,3) A: submit*3 destroy").within({1000})));
    CHECK(pool.holds(written("A: submit submit | A: destroy later | B: finish_all").within({100})));
    CHECK(pool.holds(written("create(2,n) A: submit*n destroy | B: finish_all").up_to(65)));
    CHECK(holds(
        drains,
        [] {
            pool_destroy(pool_create(2, 1));
            expect(running_threads() == 0, drains, "a thread outlived the pool");
        },
        Budget{200}));
}

TEST_CASE("a job throws" * topic("futures") * points(2)) {
    CHECK(pool.holds(written("A: submit_thrower submit_thrower submit wait_idle").within({500})));
    CHECK(pool.holds(in_sequence().featuring("submit_thrower")));
}

TEST_CASE("two threads run two jobs at once" * topic("pools") * points(1)) {
    CHECK(pool.holds(written("create(2,3) A: submit*3 | A: finish(2)").within({1000})));
    CHECK(holds(
        runs,
        [] {
            // A future is ready when its own job has returned, whatever the others do.
            HeldJobs jobs(2, 2);
            jobs.submit(1);
            HeldJobs::expect_zero(pool_submit(
                jobs.pool, [](void*) { return 0; }, nullptr));
        },
        Budget{200}));
    CHECK(holds_at_scale(
        parallel, "jobs queued", any_number,
        [](int queued) {
            for (const int before_waiter : {0, queued / 2})
                work_off_backlog(queued, before_waiter, false);
        },
        Budget{10}));
    CHECK(holds_at_scale(
        parallel, "jobs queued", any_number, [](int queued) { work_off_backlog(queued, 0, true); },
        Budget{10}));
    CHECK(pool.holds(in_sequence("submit wait_idle").on_two_objects()));
    CHECK(holds_at_scale(parallel, "threads", any_number_of_threads, [](int threads) {
        HeldJobs jobs(threads, 2);
        jobs.submit(threads + 2);
        wait_until_blocked();
        expect(jobs.begun == threads, parallel, "%d jobs are running", jobs.begun);
        expect(running_threads() == threads, parallel, "the pool has %d threads",
               running_threads());
    }));
}

TEST_CASE("a full queue blocks its submitters" * topic("back-pressure") * points(3)) {
    CHECK(pool.holds(written("create(1,2) A: submit*3 | 2: submit | A: finish_all").within({500})));
    CHECK(pool.holds(overlapping("submit finish finish_all").within({3000})));
    CHECK(pool.holds(at_scale("submit finish_all").up_to(65)));
    CHECK(
        holds_at_scale(bounded, "bits in the capacity", at_most(64), use_wide_capacity, Budget{4}));
    CHECK(holds_at_scale(bounded, "capacity", any_number, [](int capacity) {
        HeldJobs jobs(1, capacity);
        jobs.submit(1 + capacity);
        const Thread submitter = spawn("submitter", [&] { jobs.submit(1); });
        pass_time();
        expect(!submitter.finished(), bounded, "it returned though the queue is full");
        jobs.may_finish.open();
    }));
}

TEST_CASE("wait_idle waits for the job that is running" * topic("pools") * points(2)) {
    CHECK(pool.holds(written("A: submit | A: wait_idle later | B: finish_all").within({200})));
    CHECK(pool.holds(written("A: submit | 2: wait_idle | A: finish_all").within({200})));
    CHECK(pool.holds(overlapping("submit wait_idle finish").featuring("wait_idle").within({3000})));
    CHECK(pool.holds(at_scale("submit wait_idle finish_all").featuring("wait_idle").up_to(65)));
}
