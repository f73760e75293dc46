#include "adapter.h"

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
        for (int index = 0; index < submitted_; ++index) jobs_.at(index).expect_result();
    }

    void submit(const Call& call) { add(call, call.as_int()); }
    void submit_thrower(const Call& call) { add(call, -call.as_int()); }

    void wait_idle() {
        const bool had_a_job = jobs_[0].ticket != nullptr;
        pool_wait_idle(pool_);
        if (had_a_job) expect(first_output_.read() == 1, idle, "a job had not finished");
    }

    void destroy() { pool_destroy(pool_); }

private:
    /// It returns `number`, or throws it if it is negative.
    struct Job {
        Driver* driver;
        void* context;
        int number;
        Ticket* ticket;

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
        const Job& job = *static_cast<Job*>(context);
        Driver& driver = *job.driver;
        called_back("job", job.context);
        if (&job == driver.jobs_.data()) driver.first_output_.write(1);
        return job.number;
    }

    void add(const Call& call, int number) {
        Job& job = jobs_.at(submitted_++) = {this, call.context(), number, nullptr};
        job.ticket = pool_submit(pool_, run, &job);
    }

    Pool* pool_ = nullptr;
    std::array<Job, 300> jobs_{};
    int submitted_ = 0;
    Cell<int> first_output_{"the first job's output", idle};
};

const Contract<Model, Driver> pool(
    drains,
    {operation("submit", &Model::submit, &Driver::submit).taking({fresh()}),
     operation("submit_thrower", &Model::submit, &Driver::submit_thrower).taking({fresh()}),
     operation("wait_idle", &Model::wait_idle, &Driver::wait_idle),
     operation("destroy", &Model::destroy, &Driver::destroy).destroys(),
     callback("job", &Model::begin_job, &Model::end_job)},
    {one_of({1, 2}).up_to(17), one_of({1, 2}).up_to(65)});

}  // namespace

TEST_CASE("the destructor drains" * topic("shutdown") * points(2) * basic()) {
    CHECK(pool.holds(written("create(1,3) A: submit*3 destroy").within({1000})));
    CHECK(pool.holds(written("create(2,3) A: submit*3 destroy").within({1000})));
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
    CHECK(pool.holds(written("A: submit_thrower submit wait_idle").within({500})));
    CHECK(pool.holds(in_sequence().featuring("submit_thrower")));
}

TEST_CASE("two threads run two jobs at once" * topic("pools") * points(1)) {
    CHECK(pool.holds(written("create(2,3) A: submit*3 | A: finish(2)").within({1000})));
    CHECK(pool.holds(written("create(n,1) A: submit*n submit | A: finish_all").up_to(17)));
    CHECK(pool.holds(in_sequence("submit wait_idle").on_two_objects()));
    CHECK(holds(
        parallel,
        [] {
            Gate finish;
            const auto hold = [](void* gate) {
                static_cast<Gate*>(gate)->wait();
                return 0;
            };
            Pool* const busy = pool_create(2, 3);
            std::array<Ticket*, 4> tickets{};
            for (Ticket*& ticket : tickets) ticket = pool_submit(busy, hold, &finish);
            wait_until_blocked();
            expect(running_threads() == 2, parallel, "the pool has %d threads", running_threads());
            finish.open();
            int number = 0;
            for (Ticket* ticket : tickets) ticket_redeem(ticket, &number);
            pool_destroy(busy);
        },
        Budget{50}));
}

TEST_CASE("a full queue blocks its submitters" * topic("back-pressure") * points(3)) {
    CHECK(pool.holds(overlapping("submit finish finish_all").within({3000})));
    CHECK(pool.holds(at_scale("submit finish_all").up_to(65)));
}

TEST_CASE("wait_idle waits for the job that is running" * topic("pools") * points(2)) {
    CHECK(pool.holds(written("A: submit | A: wait_idle | B: finish_all").within({200})));
    CHECK(pool.holds(overlapping("submit wait_idle finish").featuring("wait_idle").within({3000})));
    CHECK(pool.holds(at_scale("submit wait_idle finish_all").featuring("wait_idle").up_to(65)));
}
