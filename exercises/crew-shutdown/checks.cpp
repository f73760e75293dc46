#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <lockstep/contract.hpp>

#include "crew.h"

using namespace lockstep::check;

namespace {

constexpr Clause fixed_rule = "crew_start makes a fixed set of 1 to 8 workers.";
constexpr Clause start_rule = "It returns NULL if set-up fails, with nothing running or leaked.";
constexpr Clause submit_rule =
    "crew_submit returns TRUE until crew_stop is called and FALSE once that has returned; in "
    "between either answer passes.";
constexpr Clause once_rule =
    "A job runs exactly once, on a worker, if and only if it was accepted.";
constexpr Clause idle_rule =
    "No job stays queued while a worker is idle, so one job may wait for another.";
constexpr Clause nested_rule = "A job may call crew_submit.";
constexpr Clause stop_rule =
    "crew_stop returns only when every accepted job has finished and every worker's handle is "
    "signalled.";
constexpr Clause terminate_rule = "No TerminateThread.";

constexpr int capacity = 64;
constexpr int most_workers = 8;

struct Model {
    explicit Model(const Call& create) : workers(create.as_int()) {}

    int workers;
    int running = 0;
    Values waiting;
    bool is_stopping = false;
    bool is_stopped = false;

    [[nodiscard]] bool is_idle() const { return running == 0 && waiting.empty(); }

    Outcome submit(const Call& call) {
        if (is_stopped) return returns(false, submit_rule);
        const bool is_from_job = is_stopping && call.thread() <= 0;
        // A caller from outside the crew may be kept waiting until it has stopped.
        if (is_stopping && !is_from_job && call.may()) return blocks(submit_rule);
        const bool is_accepted = !is_stopping || call.may();
        if (is_accepted) waiting.push(call[0]);
        return returns(is_accepted, submit_rule).if_stuck(is_from_job ? nested_rule : submit_rule);
    }

    Outcome stop(const Call& call) {
        is_stopping = true;
        if (call.step() == 0) return goes_on();
        if (!is_idle()) return blocks(stop_rule);
        is_stopped = true;
        return done(stop_rule);
    }

    /// Jobs may begin in any order.
    Outcome begin_job(const Call& job) {
        if (!waiting.remove(job[0])) return blocks(once_rule);
        return running++ < workers ? done(idle_rule) : blocks(fixed_rule);
    }

    Outcome end_job() {
        --running;
        return done(once_rule);
    }
};

/// A crew that keeps the score of its jobs. Declare it before any threads that use it.
class Crew {
public:
    explicit Crew(int workers) : workers_(workers) {
        forbid("TerminateThread", terminate_rule);
        crew_ = crew_start(static_cast<unsigned>(workers));
        expect_made(crew_ != nullptr, start_rule);
    }
    explicit Crew(const Call& create) : Crew(create.as_int()) {}
    Crew(const Crew&) = delete;

    ~Crew() {
        if (!stop_called_) stop();
        crew_destroy(crew_);
        for (const Job& job : jobs_) {
            expect(job.has_begun == job.is_accepted, once_rule, "%s",
                   job.is_accepted ? "an accepted job never ran" : "a refused job ran");
        }
    }

    bool submit(const Call& call) {
        return offer([context = call.context()] { called_back("job", context); });
    }

    bool offer(std::function<void()> body) {
        // A caller can know that there is room only by hearing from a job.
        if (jobs_.size() >= capacity && room_made_.is_open()) room_made_.wait();
        Job& job = jobs_.emplace_back(*this, std::move(body));
        job.data.write(1);
        job.is_accepted = crew_submit(crew_, run, &job) != FALSE;
        expect(job.is_accepted || stop_called_, submit_rule,
               "a job was refused before crew_stop was called");
        return job.is_accepted;
    }

    void stop() {
        stop_called_ = true;
        crew_stop(crew_);
        stop_returned_ = true;
        for (Job& job : jobs_) {
            expect(job.has_finished || !(job.is_accepted || job.has_begun), stop_rule,
                   "crew_stop returned, and an accepted job has not %s",
                   job.has_begun ? "finished" : "run");
            if (job.has_finished) job.data.write(3);
        }
    }

    [[nodiscard]] crew* get() const { return crew_; }

private:
    struct Job {
        Job(Crew& its_crew, std::function<void()> its_body)
            : crew(its_crew), body(std::move(its_body)) {}

        Crew& crew;
        std::function<void()> body;
        bool is_accepted = false;
        bool has_begun = false;
        bool has_finished = false;
        Cell<int> data{"the job's data", once_rule};
    };

    static void run(void* context) {
        Job& job = *static_cast<Job*>(context);
        expect(!std::exchange(job.has_begun, true), once_rule, "a job ran twice");
        expect(thread_kind() != ThreadKind::scenario, once_rule,
               "a job ran on its caller's thread");
        expect(!job.crew.stop_returned_, stop_rule, "a job began after crew_stop had returned");
        job.crew.count_worker(GetCurrentThreadId());
        job.crew.room_made_.publish();
        job.data.write(job.data.read() + 1);
        job.body();
        job.has_finished = true;
    }

    void count_worker(DWORD id) {
        auto* const end = worker_ids_.begin() + workers_seen_;
        if (std::find(worker_ids_.begin(), end, id) != end) return;
        expect(workers_seen_ < workers_, fixed_rule, "jobs ran on more than %d threads", workers_);
        worker_ids_.at(workers_seen_++) = id;
    }

    crew* crew_ = nullptr;
    int workers_;
    std::array<DWORD, most_workers> worker_ids_{};
    int workers_seen_ = 0;
    std::deque<Job> jobs_;
    Gate room_made_;
    bool stop_called_ = false;
    bool stop_returned_ = false;
};

/// With no other crew about, every thread must be one of its workers.
struct SoleCrew : Crew {
    using Crew::Crew;

    void stop() {
        Crew::stop();
        expect(running_threads() == 0, stop_rule,
               "crew_stop returned before every worker had ended");
    }
};

bool is_first_stop(const Caller& caller) {
    return caller.begun("stop") == 0;
}

// No generated scenario has as many as 64 jobs, and the written ones keep within that.
template <class Driver>
Contract<Model, Driver> contract_for() {
    Operation submit = operation("submit", &Model::submit, &Driver::submit).taking({fresh()});
    // Nothing would order the job of one crew before the destruction of another.
    if (std::is_same_v<Driver, SoleCrew>) submit.from_callbacks();
    return {stop_rule,
            {submit, operation("stop", &Model::stop, &Driver::stop).only_if(is_first_stop),
             callback("job", &Model::begin_job, &Model::end_job)},
            {one_of({1, 2})}};
}

const auto one_crew = contract_for<SoleCrew>();
const auto crews = contract_for<Crew>();

const Domain any_size = one_of({1, 2, 3}).also({4, 5, 6, 7, most_workers});

/// None of the jobs finishes until all have been submitted.
void run_batch(Crew& crew, int jobs) {
    Gate all_submitted;
    int finished = 0;
    for (int job = 0; job < jobs; ++job) {
        crew.offer([&] {
            all_submitted.wait();
            ++finished;
        });
    }
    all_submitted.open();
    wait_until_blocked();
    expect(finished == jobs, idle_rule, "every worker is idle, and %d of %d jobs have run",
           finished, jobs);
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
        expect(finished == jobs - 1, idle_rule, "jobs left queued while a worker is idle: %d",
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
    Crew crew(Backlog::workers);
    for (int job = 0; job < backlog.jobs; ++job) {
        crew.offer([&] { backlog.run_job(); });
        if (job < Backlog::workers) wait_until_blocked();
    }
    Thread stopper = is_stopping ? spawn("stopper", [&] { crew.stop(); }) : Thread();
    backlog.expect_rest_to_finish();
    stopper.join();
}

constexpr Scale any_backlog = at_most(capacity - Backlog::workers);

int runs_without_context = 0;

}  // namespace

TEST_CASE("a job runs once, on a worker" * topic("jobs") * points(1) * basic()) {
    CHECK(one_crew.holds(written("create(1) A: submit*3").within({250})));
    CHECK(one_crew.holds(written("create(2) A: submit*3").within({250})));
    CHECK(holds(
        once_rule,
        [] {
            // A null context is no signal to stop, and the same job may be submitted twice.
            runs_without_context = 0;
            Crew crew(1);
            for (int again = 0; again < 2; ++again)
                crew_submit(
                    crew.get(), [](void*) { ++runs_without_context; }, nullptr);
            wait_until_blocked();
            expect(runs_without_context == 2, once_rule, "of two jobs with a null context, %d ran",
                   runs_without_context);
        },
        Budget{50}));
}

TEST_CASE("no job waits while a worker is idle" * topic("coalescing") * points(1)) {
    CHECK(one_crew.holds(written("create(2) A: submit submit | A: finish_all").within({600})));
    CHECK(one_crew.holds(
        written("create(2) later | A: submit submit | A: finish_all").within({250})));
    CHECK(one_crew.holds(written("create(3) A: submit*3 | A: finish_all").within({400})));
    CHECK(one_crew.holds(
        written("create(n) | A: submit*n submit | A: finish_all").up_to(most_workers)));
    // One worker is busy throughout, so the other must take all the rest.
    CHECK(one_crew.holds(
        written("create(2) A: submit*4 | A: finish(2) | A: finish(2)").within({400})));
    CHECK(one_crew.holds(overlapping("submit finish").within({1500})));
    CHECK(holds_at_scale(
        idle_rule, "jobs queued", any_backlog,
        [](int queued) {
            for (const int before_waiter : {0, queued / 2})
                work_off_backlog(queued, before_waiter, false);
        },
        Budget{10}));
    // A wake meant for one crew's worker must not go to another's.
    CHECK(crews.holds(written("A: submit | A: submit@2 | A: submit").within({250})));
}

TEST_CASE("stop finishes every accepted job" * topic("shutdown") * points(2)) {
    CHECK(one_crew.holds(written("create(1) A: submit*3 stop").within({400})));
    CHECK(one_crew.holds(written("create(2) A: submit*3 stop").within({1000})));
    // Jobs that need one another must still meet after stop has been called.
    CHECK(one_crew.holds(written("create(2) A: submit*2 stop | B: finish_all").within({600})));
    CHECK(one_crew.holds(written("create(n) A: submit*n submit stop | B: finish | B: finish_all")
                             .up_to(most_workers)));
    CHECK(holds_at_scale(
        idle_rule, "jobs queued", any_backlog,
        [](int queued) { work_off_backlog(queued, 0, true); }, Budget{10}));
    // However long a job takes, and whichever thread stops the crew.
    CHECK(one_crew.holds(
        written("create(2) A: submit | B: stop later | A: finish_all").within({250})));
}

TEST_CASE("stop joins every idle worker" * topic("shutdown") * points(1)) {
    for (const bool already_idle : {false, true}) {
        CHECK(holds_for_each(
            stop_rule, "workers", any_size,
            [=](Value workers) {
                SoleCrew crew(static_cast<int>(workers));
                if (already_idle) wait_until_blocked();
                crew.stop();
            },
            Budget{250}));
    }
    CHECK(one_crew.holds(written("A: stop submit*n | B: submit")));
}

TEST_CASE("submit may race with stop" * topic("shutdown") * points(2)) {
    CHECK(one_crew.holds(written("create(1) A: submit; B: stop").within({1000})));
    CHECK(one_crew.holds(written("create(2) A: submit submit; B: stop").within({1500})));
    CHECK(one_crew.holds(overlapping("submit stop finish").featuring("stop").within({3000})));
    // A job that is accepted late is not left behind a slow one.
    CHECK(one_crew.holds(
        written("create(2) A: submit | B: stop | A: submit | C: finish_all").within({250})));
}

TEST_CASE("a job may submit another" * topic("jobs") * points(1)) {
    for (const bool stop_at_once : {false, true}) {
        CHECK(holds(
            nested_rule,
            [=] {
                SoleCrew crew(1);
                crew.offer([&] { crew.offer(interleave); });
                if (!stop_at_once) wait_until_blocked();
                crew.stop();
            },
            Budget{250}));
        CHECK(holds(
            idle_rule,
            [=] {
                Gate child_ran;
                SoleCrew crew(2);
                crew.offer([&] {
                    if (crew.offer([&] { child_ran.open(); })) child_ran.wait();
                });
                if (!stop_at_once) child_ran.wait();
                crew.stop();
            },
            Budget{600}));
    }
    CHECK(holds_at_scale(nested_rule, "children", at_most(capacity - 1), [](int children) {
        Crew crew(1);
        crew.offer([&] {
            for (int child = 0; child < children; ++child) crew.offer(interleave);
        });
        wait_until_blocked();
    }));
    CHECK(holds(
        nested_rule,
        [] {
            // A job that goes to another crew is run by that crew.
            Gate child_ran;
            Crew other(1);
            Crew crew(1);
            crew.offer([&] {
                other.offer([&] { child_ran.open(); });
                child_ran.wait();
            });
        },
        Budget{200}));
}

TEST_CASE("the crew holds 64 jobs and wraps around" * topic("capacity") * points(1)) {
    for (const int workers : {1, 2, most_workers}) {
        CHECK(holds_at_scale(stop_rule, "jobs", at_most(capacity), [=](int jobs) {
            // Three jobs first, since a buffer that grows must do so while its contents are
            // wrapped.
            SoleCrew crew(workers);
            run_batch(crew, 3);
            Gate may_finish;
            for (int job = 0; job < jobs; ++job) crew.offer([&] { may_finish.wait(); });
            const Thread stopper = spawn("stopper", [&] { crew.stop(); });
            wait_until_blocked();
            may_finish.open();
        }));
    }
    CHECK(holds(
        stop_rule,
        [] {
            // The workers may not have taken any of them.
            SoleCrew crew(most_workers);
            for (int job = 0; job < capacity; ++job) crew.offer(interleave);
            crew.stop();
        },
        Budget{30}));
    CHECK(holds(
        submit_rule,
        [] {
            // Uneven rounds move the start of a ring.
            Crew crew(2);
            for (int round = 0; round < 20; ++round) run_batch(crew, capacity - round % 3 * 7);
        },
        Budget{3}));
    CHECK(one_crew.holds(written("(A: submit |)*n")));
}

TEST_CASE("a failed start leaves nothing behind" * topic("resources") * points(1)) {
    // A crew that is returned in spite of a failed call must be whole.
    CHECK(one_crew.holds(written("create(1) A: submit").with_failing_set_up().within({300})));
    CHECK(one_crew.holds(
        written("create(3) | A: submit*3 | A: finish_all").with_failing_set_up().within({400})));
    CHECK(one_crew.holds(
        written("create(8) | A: submit*8 | A: finish_all").with_failing_set_up().within({150})));
    // Crews share nothing.
    CHECK(crews.holds(
        written("A: submit | B: stop | A: submit@2 | A: finish(2) | A: stop@2").within({300})));
    CHECK(crews.holds(overlapping("submit stop").on_two_objects().within({600})));
    CHECK(crews.holds(written("A: submit | A: stop").on_many_objects()));
    CHECK(holds_at_scale(submit_rule, "crews in turn", any_number_of_threads, [](int count) {
        for (int index = 0; index < count; ++index) Crew(1).offer(interleave);
    }));
}
