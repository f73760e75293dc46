#include <climits>
#include <lockstep/contract.hpp>

#include "event_queue.h"

using namespace lockstep::check;

namespace {

constexpr Clause create_rule = "eq_create returns NULL if set-up fails, with nothing leaked.";
constexpr Clause push_rule =
    "eq_push returns TRUE until the queue is closed, and never blocks for room.";
constexpr Clause pop_rule =
    "eq_pop blocks, and returns FALSE only when the queue is closed and drained.";
constexpr Clause order_rule = "Each accepted job is popped exactly once, in order.";
constexpr Clause wake_rule =
    "No consumer stays blocked while a job is queued, even if the consumer that took the previous "
    "job never calls again.";
constexpr Clause close_rule = "eq_close wakes every consumer, and may be called again.";

constexpr int capacity = 64;

struct Model {
    Values jobs;
    bool closed = false;

    Outcome push(const Call& call) {
        if (!closed) jobs.push(call[0]);
        return returns(!closed, push_rule);
    }

    Outcome pop() {
        if (jobs.empty())
            return closed ? returns(nothing, order_rule).if_stuck(close_rule) : blocks(pop_rule);
        return returns(jobs.pop(), order_rule).if_given(nothing, pop_rule).if_stuck(wake_rule);
    }

    Outcome close() {
        closed = true;
        return done(close_rule);
    }
};

class Queue {
public:
    Queue() { expect_made(queue_ != nullptr, create_rule); }
    Queue(const Queue&) = delete;
    ~Queue() { eq_destroy(queue_); }

    bool push(const Call& call) {
        // A caller can know that there is room only by hearing from a consumer.
        if (++pushes_ > capacity) room_made_.wait();
        return eq_push(queue_, call.as_int()) != FALSE;
    }

    std::optional<int> pop() {
        int job = 0;
        if (eq_pop(queue_, &job) == FALSE) return std::nullopt;
        room_made_.publish();
        return job;
    }

    void close() { eq_close(queue_); }

private:
    event_queue* queue_ = eq_create();
    int pushes_ = 0;
    Gate room_made_;
};

bool has_room(const Caller& caller) {
    return caller.begun("push") - caller.succeeded("pop") < capacity;
}

// Any int is a job, even one that looks like a sentinel.
const Domain any_job = fresh().also({0, -1, 7, INT_MAX, INT_MIN});

const Contract<Model, Queue> queue(
    create_rule,
    {operation("push", &Model::push, &Queue::push).taking({any_job}).only_if(has_room),
     operation("pop", &Model::pop, &Queue::pop), operation("close", &Model::close, &Queue::close)});

}  // namespace

TEST_CASE("jobs come out in order" * topic("ordering") * points(1) * basic()) {
    CHECK(queue.holds(in_sequence("push pop")));
}

TEST_CASE("the queue holds 64 jobs and wraps around" * topic("capacity") * points(1)) {
    CHECK(queue.holds(written("A: push*n pop*n").up_to(capacity)));
    CHECK(queue.holds(written("A: push*63 (push pop)*n pop*63").up_to(4200)));
    // A buffer that grows must do so while its contents are wrapped, and one that shrinks when it
    // is empty must work afterwards, wherever it had got to.
    CHECK(queue.holds(
        written("A: (push*3 pop)*31 pop*62 push*5 pop*5 push*21 pop*21 push*2 pop*2 push*43 pop*43 "
                "push pop push*63 pop*63 push*3 pop*3")));
}

TEST_CASE("two pushes wake two consumers" * topic("coalescing") * points(2)) {
    CHECK(queue.holds(written("A: pop; B: pop; C: push push")));
    CHECK(queue.holds(written("A: pop; B: pop; C: pop | D: push push push").within({1000})));
}

TEST_CASE("a consumer waits for as long as it takes" * topic("blocking") * points(1)) {
    CHECK(queue.holds(written("A: pop later | B: push").within({150})));
    CHECK(queue.holds(at_scale("push pop").up_to(capacity)));
}

TEST_CASE("many producers and consumers share the queue" * topic("ordering") * points(1)) {
    CHECK(queue.holds(overlapping("push pop")));
    CHECK(queue.holds(overlapping().on_two_objects().within({2000})));
}

TEST_CASE("close wakes every consumer" * topic("shutdown") * points(1)) {
    CHECK(queue.holds(written("A: pop; B: pop; C: push close").within({2000})));
    CHECK(queue.holds(at_scale().featuring("close").up_to(capacity)));
}

TEST_CASE("a closed queue drains, then refuses" * topic("shutdown") * points(1)) {
    CHECK(queue.holds(in_sequence().featuring("close")));
    CHECK(queue.holds(written("A: push*n close*3 push | B: pop*n pop").up_to(capacity)));
    CHECK(queue.holds(written("A: close pop*n close push | B: pop").up_to(1100)));
}

TEST_CASE("close may race with any call" * topic("shutdown") * points(1)) {
    CHECK(queue.holds(overlapping().featuring("close")));
}

TEST_CASE("create and destroy leave nothing behind" * topic("resources") * points(1)) {
    // A queue that is returned in spite of a failed call must work.
    CHECK(queue.holds(
        written("A: pop; B: pop | C: push | C: close").with_failing_set_up().within({500})));
    CHECK(queue.holds(in_sequence().on_two_objects()));
    CHECK(queue.holds(written("A: push pop push").on_many_objects()));
}
