#include "adapter.h"

#include <deque>
#include <lockstep/contract.hpp>

using namespace lockstep::check;

namespace {

constexpr Clause accepts =
    "submit returns true until stop is called and false once that has returned; in between either "
    "answer passes.";
constexpr Clause runs = "A job runs exactly once, on a worker, if and only if it was accepted.";
constexpr Clause parallel =
    "There are at most workers threads, and no job stays queued while fewer than that are running "
    "one.";
constexpr Clause reentrant = "A job may call submit.";
constexpr Clause drains =
    "stop returns only when every accepted job has finished and every worker has ended.";
constexpr Clause destructor = "The destructor stops the crew, unless stop has been called.";
constexpr Clause throws =
    "If a thread cannot be created or an allocation fails, the constructor throws, with nothing "
    "running or leaked.";
constexpr Clause portable = "It calls no Win32 function.";

struct Model {
    explicit Model(const Call& create) : workers(create.as_int()) {}

    int workers;
    int running = 0;
    Values waiting;
    bool is_stopping = false;
    bool is_stopped = false;

    [[nodiscard]] bool is_idle() const { return running == 0 && waiting.empty(); }

    Outcome submit(const Call& call) {
        if (is_stopped) return returns(false, accepts);
        const bool is_from_job = is_stopping && call.thread() <= 0;
        // A caller from outside the crew may be kept waiting until it has stopped.
        if (is_stopping && !is_from_job && call.may()) return blocks(accepts);
        const bool is_accepted = !is_stopping || call.may();
        if (is_accepted) waiting.push(call[0]);
        return returns(is_accepted, accepts).if_stuck(is_from_job ? reentrant : accepts);
    }

    Outcome stop(const Call& call) {
        is_stopping = true;
        if (call.step() == 0) return goes_on();
        if (!is_idle()) return blocks(drains);
        is_stopped = true;
        return done(drains);
    }

    /// Jobs may begin in any order.
    Outcome begin_job(const Call& job) {
        if (!waiting.remove(job[0])) return blocks(runs);
        return running++ < workers ? done(parallel) : blocks(parallel);
    }

    Outcome end_job() {
        --running;
        return done(runs);
    }

    [[nodiscard]] Outcome destroy() const {
        return is_idle() ? done(destructor) : blocks(destructor);
    }
};

/// A crew that keeps the score of its jobs.
class Driver {
public:
    /// With no other crew about, every thread must be one of its workers.
    explicit Driver(int workers, bool is_sole = true) : workers_(workers), is_sole_(is_sole) {
        forbid("win32", portable);
        team_ = crew_create(static_cast<unsigned>(workers));
        expect_made(team_ != nullptr, throws);
    }
    explicit Driver(const Call& create) : Driver(create.as_int()) {}
    Driver(const Driver&) = delete;

    bool submit(const Call& call) {
        return offer([context = call.context()] { called_back("job", context); });
    }

    bool offer(std::function<void()> body) {
        Job& job = jobs_.emplace_back(*this, std::move(body));
        job.data.write(1);
        job.is_accepted = crew_post(team_, run, &job);
        expect(job.is_accepted || is_stopping_, accepts, "it returned false before stop");
        expect_threads(workers_, parallel);
        return job.is_accepted;
    }

    void stop() {
        is_stopping_ = true;
        crew_halt(team_);
        expect_drained(drains);
    }

    void destroy() {
        const bool was_stopped = std::exchange(is_stopping_, true);
        crew_delete(team_);
        expect_drained(was_stopped ? runs : destructor);
        for (const Job& job : jobs_)
            expect(job.is_accepted || !job.has_begun, runs, "a refused job ran");
    }

private:
    struct Job {
        Job(Driver& its_crew, std::function<void()> its_body)
            : crew(its_crew), body(std::move(its_body)) {}

        Driver& crew;
        std::function<void()> body;
        bool is_accepted = false;
        bool has_begun = false;
        bool has_finished = false;
        Cell<int> data{"the job's data", runs};
    };

    static void run(void* context) {
        Job& job = *static_cast<Job*>(context);
        expect(!std::exchange(job.has_begun, true), runs, "a job ran twice");
        expect(thread_kind() == ThreadKind::submission, runs, "a job ran on its caller's thread");
        job.crew.expect_threads(job.crew.workers_, parallel);
        job.data.write(job.data.read() + 1);
        job.body();
        job.has_finished = true;
    }

    void expect_threads(int most, Clause clause) const {
        if (!is_sole_) return;
        expect(running_threads() <= most, clause, "threads running: %d", running_threads());
    }

    void expect_drained(Clause clause) {
        for (Job& job : jobs_) {
            expect(job.has_finished || !(job.is_accepted || job.has_begun), clause,
                   "an accepted job has not %s", job.has_begun ? "finished" : "run");
            if (job.has_finished) job.data.write(3);
        }
        expect_threads(0, clause);
    }

    int workers_;
    bool is_sole_;
    Team* team_ = nullptr;
    std::deque<Job> jobs_;
    bool is_stopping_ = false;
};

struct OneOfMany : Driver {
    explicit OneOfMany(const Call& create) : Driver(create.as_int(), false) {}
};

bool is_first_stop(const Caller& caller) {
    return caller.begun("stop") == 0;
}

template <class Crew>
Contract<Model, Crew> contract_for() {
    return {drains,
            {operation("submit", &Model::submit, &Crew::submit).taking({fresh()}).from_callbacks(),
             operation("stop", &Model::stop, &Crew::stop).only_if(is_first_stop),
             operation("destroy", &Model::destroy, &Crew::destroy).destroys(),
             callback("job", &Model::begin_job, &Model::end_job)},
            {one_of({1, 2})}};
}

const auto one_crew = contract_for<Driver>();
const auto crews = contract_for<OneOfMany>();

constexpr int most_workers = 8;

/// A job submits another, and with a worker to spare waits for it, while `end` is called.
void submit_from_job(int workers, void (*end)(Driver&)) {
    Gate child_ran;
    Driver crew(workers);
    crew.offer([&] {
        if (crew.offer([&] { child_ran.open(); }) && workers > 1) child_ran.wait();
    });
    end(crew);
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

void work_off_backlog(int queued, int before_waiter, bool is_stopping) {
    Backlog backlog(queued, before_waiter);
    Driver crew(Backlog::workers);
    for (int job = 0; job < backlog.jobs; ++job) {
        crew.offer([&] { backlog.run_job(); });
        if (job < Backlog::workers) wait_until_blocked();
    }
    Thread stopper = is_stopping ? spawn("stopper", [&] { crew.stop(); }) : Thread();
    backlog.expect_rest_to_finish();
    stopper.join();
    crew.destroy();
}

}  // namespace

TEST_CASE("stop drains the queue and joins the workers" * topic("shutdown") * points(2) * basic()) {
    CHECK(one_crew.holds(written("create(1) A: submit*3 stop submit").within({500})));
    CHECK(one_crew.holds(written("create(2) A: submit*3 stop submit").within({800})));
}

TEST_CASE("stop races submit" * topic("shutdown") * points(2)) {
    CHECK(one_crew.holds(written("A: submit; B: stop").within({800})));
    CHECK(one_crew.holds(overlapping("submit stop finish").featuring("stop").within({3000})));
    // However long a job takes; and one that is accepted late is not left behind it.
    CHECK(one_crew.holds(
        written("create(2) A: submit | B: stop later | A: submit | C: finish_all").within({300})));
    CHECK(crews.holds(
        written("A: submit | B: stop | A: submit@2 | A: finish(2) | A: stop@2").within({200})));
    CHECK(crews.holds(overlapping("submit stop").on_two_objects().within({500})));
}

TEST_CASE("one job waits for another" * topic("lost wakes") * points(1)) {
    CHECK(one_crew.holds(written("create(2) A: submit*2 | A: finish_all").within({500})));
    CHECK(one_crew.holds(written("create(2) A: submit*2 stop | B: finish_all").within({500})));
    CHECK(one_crew.holds(
        written("create(2) later | A: submit*4 | A: finish(2) | A: finish(2)").within({500})));
    CHECK(one_crew.holds(
        written("create(n) | A: submit*n submit | A: stop | B: finish | B: finish_all")
            .up_to(most_workers)));
    CHECK(one_crew.holds(overlapping("submit finish").within({1500})));
    CHECK(holds_at_scale(accepts, "jobs", any_number, [](int jobs) {
        // The queue has no bound, and a buffer that grows must do so while its contents are
        // wrapped.
        Driver crew(1);
        for (const int batch : {3, jobs}) {
            Gate all_submitted;
            int finished = 0;
            for (int job = 0; job < batch; ++job) {
                crew.offer([&] {
                    all_submitted.wait();
                    ++finished;
                });
            }
            all_submitted.open();
            wait_until_blocked();
            expect(finished == batch, runs, "%d of %d jobs have run", finished, batch);
        }
        crew.destroy();
    }));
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
    CHECK(one_crew.holds(written("create(2) (A: submit |)*n")));
    CHECK(crews.holds(written("A: submit | A: submit@2 | A: submit").within({200})));
    CHECK(crews.holds(written("A: submit").on_many_objects()));
}

TEST_CASE("a job submits while stop waits for it" * topic("shutdown") * points(2)) {
    CHECK(holds_for_each(
        reentrant, "workers", one_of({1, 2}),
        [](Value workers) {
            submit_from_job(static_cast<int>(workers), [](Driver& crew) {
                crew.stop();
                crew.destroy();
            });
        },
        Budget{500}));
    CHECK(holds(
        reentrant,
        [] {
            // Before stop it is accepted, and a job that goes to another crew is run by that crew.
            Gate child_ran;
            Driver other(1, false);
            Driver crew(1, false);
            crew.offer([&] {
                crew.offer(interleave);
                other.offer([&] { child_ran.open(); });
                child_ran.wait();
            });
            child_ran.wait();
            crew.destroy();
            other.destroy();
        },
        Budget{200}));
}

TEST_CASE("the destructor stops the crew" * topic("shutdown") * points(1)) {
    CHECK(one_crew.holds(written("create(2) A: submit*3 destroy").within({500})));
    CHECK(one_crew.holds(written("A: submit*2 destroy later | B: finish_all").within({200})));
    CHECK(holds_for_each(
        destructor, "workers", one_of({1, 2}),
        [](Value workers) {
            submit_from_job(static_cast<int>(workers), [](Driver& crew) { crew.destroy(); });
        },
        Budget{500}));
    CHECK(holds_at_scale(
        destructor, "workers", at_most(most_workers),
        [](int workers) {
            Driver(workers).destroy();
            Driver next(workers);
            next.offer(interleave);
            next.destroy();
        },
        Budget{200}));
}

TEST_CASE("a thread cannot be created" * topic("faults") * points(2)) {
    // A crew that comes through must be whole.
    CHECK(one_crew.holds(
        written("create(2) A: submit*2 | A: finish_all").with_failing_set_up().within({800})));
    CHECK(one_crew.holds(
        written("create(8) A: submit*8 | A: finish_all").with_failing_set_up().within({150})));
}
