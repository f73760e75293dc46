#include "bounded_queue.h"

#include <climits>
#include <lockstep/contract.hpp>

using namespace lockstep::check;

namespace {

constexpr Clause in_order = "Each accepted value is popped exactly once, in order.";
constexpr Clause bounded =
    "bq_push blocks while the queue holds capacity values, and returns FALSE only once it is "
    "closed.";
constexpr Clause drains =
    "bq_pop blocks while the queue is empty, and returns FALSE only when it is closed and drained.";
constexpr Clause closes =
    "bq_close wakes every blocked caller, makes every later bq_push return FALSE, and may be "
    "called again.";
constexpr Clause progress = "No caller stays blocked while it could go on.";
constexpr Clause win32_only =
    "It uses Win32 for its synchronisation, and nothing from pthreads or the C++ library.";
constexpr Clause clean =
    "bq_create returns NULL if set-up fails; after that, or after bq_destroy, nothing is left.";

constexpr int largest_capacity = 1000;

struct Model {
    explicit Model(const Call& create) : capacity(create.as_int()) {}

    int capacity;
    Values values;
    bool closed = false;

    Outcome push(const Call& call) {
        if (closed) return returns(false, closes);
        if (values.size() == capacity) return blocks(bounded);
        values.push(call[0]);
        return returns(true, bounded).if_stuck(progress);
    }

    Outcome pop() {
        if (values.empty())
            return closed ? returns(nothing, in_order).if_stuck(closes) : blocks(drains);
        return returns(values.pop(), in_order).if_given(nothing, drains).if_stuck(progress);
    }

    Outcome close() {
        closed = true;
        return done(closes);
    }
};

class Queue {
public:
    explicit Queue(const Call& create) {
        forbid("std", win32_only);
        queue_ = bq_create(create.as_int());
        expect_made(queue_ != nullptr, clean);
    }
    Queue(const Queue&) = delete;
    ~Queue() { bq_destroy(queue_); }

    bool push(const Call& call) { return bq_push(queue_, call.as_int()) != FALSE; }

    std::optional<int> pop() {
        int value = 0;
        return bq_pop(queue_, &value) != FALSE ? std::optional(value) : std::nullopt;
    }

    void close() { bq_close(queue_); }

private:
    bounded_queue* queue_ = nullptr;
};

// Any int is a value, even one that looks like a sentinel.
const Domain any_value = fresh().also({0, -1, INT_MAX, INT_MIN});

const Contract<Model, Queue> queue(
    clean,
    {operation("push", &Model::push, &Queue::push).taking({any_value}),
     operation("pop", &Model::pop, &Queue::pop), operation("close", &Model::close, &Queue::close)},
    {one_of({1, 2, 3}).up_to(largest_capacity)});

}  // namespace

TEST_CASE("values leave in order, and close drains" * topic("close and drain") * points(2) *
          basic()) {
    CHECK(queue.holds(in_sequence()));
    CHECK(queue.holds(in_sequence().on_two_objects()));
    CHECK(queue.holds(written("A: push pop push").on_many_objects()));
    CHECK(queue.holds(written("create(n) A: push*n pop push close*n push*n | B: pop*n push pop*n")
                          .up_to(largest_capacity)));
    CHECK(queue.holds(written("A: close (push pop close)*n").up_to(4200)));
    CHECK(queue.holds(written("create(3) A: push*2 (push pop)*n pop*2").up_to(65'537)));
    // A buffer that grows must do so while its contents are wrapped.
    CHECK(
        queue.holds(written("create(100) A: (push*3 pop)*49 pop*98 push*100 pop*100").within({1})));
}

TEST_CASE("a full queue blocks its producers" * topic("back-pressure") * points(2)) {
    CHECK(queue.holds(
        written("create(2) A: push push | B: push; C: push later | A: pop pop").within({1000})));
    CHECK(queue.holds(
        written("create(n) A: push*n | B: push | A: pop | A: pop*n").up_to(largest_capacity)));
    CHECK(queue.holds(written("create(2) A: push*2 | n: push | A: pop*n")));
}

TEST_CASE("producers and consumers overlap" * topic("lost wakes") * points(2)) {
    CHECK(queue.holds(written("create(2) A: pop; B: pop later | C: push push").within({500})));
    // With room for one, producers and consumers are asleep at the same time.
    CHECK(queue.holds(written("create(1) 2: pop; 2: push").within({3000})));
    CHECK(queue.holds(written("create(2) 3: pop | 4: push").within({1500})));
    CHECK(queue.holds(overlapping("push pop")));
    CHECK(queue.holds(at_scale("push pop").up_to(largest_capacity)));
    // A wake meant for one queue's caller must not go to another's.
    CHECK(queue.holds(written("A: pop@2 | B: pop | C: push | C: push@2").within({200})));
    CHECK(queue.holds(
        written("A: push push@2 | B: push@2 | C: push | A: pop | A: pop@2").within({200})));
}

TEST_CASE("close wakes everybody" * topic("close and drain") * points(2)) {
    CHECK(queue.holds(written("A: pop; B: pop; C: close").within({1500})));
    CHECK(queue.holds(written("A: push | A: close; B: push; C: push").within({1500})));
    CHECK(queue.holds(written("n: pop | A: close")));
    CHECK(queue.holds(written("A: push | n: push | A: close")));
}

TEST_CASE("every call takes effect at one instant" * topic("close and drain") * points(1)) {
    CHECK(queue.holds(overlapping().featuring("close").within({8000})));
    CHECK(queue.holds(
        written("create(2) A: push*2 | 2: push | A: close pop*2; B: pop*2").within({1500})));
    CHECK(queue.holds(overlapping().on_two_objects().within({1500})));
}

TEST_CASE("set-up fails" * topic("faults") * points(1)) {
    // A queue that is returned in spite of a failed call must work.
    CHECK(queue.holds(written("create(2) A: pop | B: push*4 | A: pop | C: push | A: close")
                          .with_failing_set_up()
                          .within({500})));
    CHECK(queue.holds(written("create(1000) A: push pop").with_failing_set_up().within({50})));
}
