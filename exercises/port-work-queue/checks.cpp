#include <climits>
#include <lockstep/contract.hpp>

#include "work_port.h"

using namespace lockstep::check;

namespace {

constexpr Clause dialect =
    "Every job is posted to a completion port, and no event, semaphore, condition variable, "
    "WaitOnAddress or pthread call is used.";
constexpr Clause creates = "wp_create returns NULL only if set-up fails, and then nothing leaks.";
constexpr Clause pushes =
    "wp_push accepts any int and returns TRUE until the queue is closed, and FALSE after that.";
constexpr Clause in_order = "Each accepted job is popped exactly once, in the order of the pushes.";
constexpr Clause pops =
    "wp_pop blocks while the queue is open and empty, and returns FALSE only when it is closed and "
    "drained.";
constexpr Clause closes =
    "wp_close wakes every consumer, present and future, and may be called again.";
constexpr Clause tidy =
    "After wp_destroy, nothing remains, even if the queue was open or held jobs.";

struct Model {
    Values jobs;
    bool closed = false;

    Outcome push(const Call& call) {
        if (!closed) jobs.push(call[0]);
        return returns(!closed, pushes);
    }

    Outcome pop() {
        if (jobs.empty())
            return closed ? returns(nothing, in_order).if_stuck(closes) : blocks(pops);
        return returns(jobs.pop(), in_order).if_given(nothing, pops).if_stuck(pops);
    }

    Outcome close() {
        closed = true;
        return done(closes);
    }
};

class Queue {
public:
    Queue() {
        // By name, since the whole dialect would take in C11's atomics, which are allowed.
        for (const char* what :
             {"events", "semaphores", "conditions", "addresses", "pthread_create", "pthread_once",
              "pthread_barrier_wait", "pthread_mutex_lock", "pthread_mutex_trylock",
              "pthread_rwlock_rdlock", "pthread_rwlock_wrlock", "pthread_spin_lock"}) {
            forbid(what, dialect);
        }
        queue_ = wp_create();
        expect_made(queue_ != nullptr, creates);
    }
    Queue(const Queue&) = delete;
    ~Queue() { wp_destroy(queue_); }

    bool push(const Call& call) { return wp_push(queue_, call.as_int()) != FALSE; }

    std::optional<int> pop() {
        int job = 0;
        return wp_pop(queue_, &job) != FALSE ? std::optional(job) : std::nullopt;
    }

    void close() { wp_close(queue_); }

private:
    work_port* queue_ = nullptr;
};

// Any int is a job, even one that looks like a sentinel.
const Domain any_job = fresh().also({0, -1, -2, 7, INT_MAX, INT_MIN});

const Contract<Model, Queue> queue(tidy,
                                   {operation("push", &Model::push, &Queue::push).taking({any_job}),
                                    operation("pop", &Model::pop, &Queue::pop),
                                    operation("close", &Model::close, &Queue::close)});

}  // namespace

TEST_CASE("jobs travel through a port" * topic("porting") * points(2) * basic()) {
    CHECK(queue.holds(written("A: push*3 pop*3")));
    CHECK(holds_for_each(
        pops, "job", one_of({1}).also({0, -1, INT_MIN}).up_to(INT_MAX), [](Value job) {
            Queue port;
            for (int pushed = 1; pushed <= 2; ++pushed) {
                expect(port.push(Call(Call::Facts{{job}})), pushes, "it was refused");
                expect(calls("PostQueuedCompletionStatus") >= pushed, dialect,
                       "a job was not posted");
            }
            for (int popped = 1; popped <= 2; ++popped)
                expect(port.pop() == job, pushes, "the job did not come out again");
        }));
}

TEST_CASE("two consumers share the jobs" * topic("delivery") * points(1)) {
    CHECK(queue.holds(in_sequence("push pop")));
    CHECK(queue.holds(overlapping("push pop")));
    CHECK(queue.holds(written("A: pop later | B: push").within({100})));
    CHECK(queue.holds(at_scale("push pop")));
    CHECK(queue.holds(overlapping().on_two_objects().within({1500})));
}

TEST_CASE("close reaches every consumer" * topic("shutdown") * points(3)) {
    CHECK(queue.holds(in_sequence().featuring("close")));
    CHECK(queue.holds(written("A: pop; B: pop; C: close | A: pop pop").within({2000})));
    CHECK(queue.holds(at_scale().featuring("close")));
    CHECK(queue.holds(written("A: push*n close*3 push | B: pop*n pop")));
    CHECK(queue.holds(written("A: push close*n push pop pop")));
    // More pops than any fixed number of end packets that is meant to be "plenty".
    CHECK(queue.holds(written("A: close pop*n close push | B: pop").up_to(10'001)));
}

TEST_CASE("a push may race the close" * topic("shutdown") * points(3)) {
    CHECK(queue.holds(written("A: push; B: close pop | B: pop pop")));
    CHECK(queue.holds(written("A: push; B: close; C: close pop | C: pop").within({2000})));
    CHECK(queue.holds(overlapping().featuring("close")));
}

TEST_CASE("nothing is left behind" * topic("faults") * points(1)) {
    CHECK(queue.holds(written("A: pop | B: push push push").with_failing_set_up().within({200})));
    CHECK(queue.holds(written("A: push*n")));
    CHECK(queue.holds(written("A: push*n close push")));
    CHECK(queue.holds(written("A: push; B: close").within({500})));
    CHECK(queue.holds(in_sequence().on_two_objects()));
    CHECK(queue.holds(written("A: push pop push").on_many_objects()));
}
