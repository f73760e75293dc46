#include <lockstep/contract.hpp>

#include "adapter.h"

using namespace lockstep::check;

namespace {

constexpr Clause push_rule =
    "push blocks while the queue is full, and returns false once it is closed.";
constexpr Clause pop_rule =
    "pop blocks while the queue is empty, and returns nullopt only when it is closed and drained.";
constexpr Clause close_rule = "close wakes every blocked caller, and may be called again.";
constexpr Clause order_rule = "Each accepted value is popped exactly once, in order.";
constexpr Clause capacity_rule = "The queue never holds more than capacity.";
constexpr Clause progress_rule = "No caller stays blocked while it could go on.";

struct Model {
    explicit Model(const Call& create) : capacity(create[0]) {}

    Value capacity;
    Values values;
    bool closed = false;

    Outcome push(const Call& call) {
        if (closed) return returns(false, push_rule).if_stuck(close_rule);
        if (values.size() == capacity) return blocks(capacity_rule).if_given(false, push_rule);
        values.push(call[0]);
        return returns(true, push_rule).if_stuck(progress_rule);
    }

    Outcome pop() {
        if (values.empty())
            return closed ? returns(nothing, order_rule).if_stuck(close_rule) : blocks(pop_rule);
        return returns(values.pop(), order_rule)
            .if_given(nothing, pop_rule)
            .if_stuck(progress_rule);
    }

    Outcome close() {
        closed = true;
        return done(close_rule);
    }
};

class Queue {
public:
    explicit Queue(const Call& create) : queue_(lockstep_bq_create(create[0])) {}
    Queue(const Queue&) = delete;
    ~Queue() { lockstep_bq_destroy(queue_); }

    bool push(const Call& call) { return lockstep_bq_push(queue_, call.as_int()); }

    std::optional<int> pop() {
        int value = 0;
        if (!lockstep_bq_pop(queue_, &value)) return std::nullopt;
        expect(value != lockstep_bq_hollow, order_rule,
               "pop gave a value that had been moved from");
        return value;
    }

    void close() { lockstep_bq_close(queue_); }

private:
    lockstep_bq* queue_;
};

const Contract<Model, Queue> queue(progress_rule,
                                   {operation("push", &Model::push, &Queue::push).taking({fresh()}),
                                    operation("pop", &Model::pop, &Queue::pop),
                                    operation("close", &Model::close, &Queue::close)},
                                   {one_of({1, 2, 3}).up_to(5000)});

/// With the least and the greatest capacity of so many bits.
void use_wide_capacity(int bits) {
    // A design that allocates all its room at once reaches the heap's limit here. That ends the
    // sweep with no finding, before any size at which it could only throw or overflow.
    if (bits > 17) lockstep_bq_destroy(lockstep_bq_create(std::size_t{1} << 40));
    const std::size_t least = std::size_t{1} << (bits - 1);
    for (const std::size_t capacity : {least, least + (least - 1)}) {
        lockstep_bq* const wide = lockstep_bq_create(capacity);
        const int batch = capacity > 1 ? 2 : 1;
        for (int round = 0; round < 3; ++round) {
            for (int value = 0; value < batch; ++value)
                expect(lockstep_bq_push(wide, value), push_rule, "an open queue refused a value");
            for (int value = 0; value < batch; ++value) {
                int popped = 0;
                expect(lockstep_bq_pop(wide, &popped) && popped == value, order_rule);
            }
        }
        lockstep_bq_destroy(wide);
    }
}

}  // namespace

TEST_CASE("values come out in order" * topic("ordering") * points(1) * basic()) {
    CHECK(queue.holds(in_sequence("push pop")));
    CHECK(queue.holds(written("create(n) A: push*n pop push pop*n push*n")));
    CHECK(queue.holds(written("create(3) A: push*2 (push pop)*n pop*2").up_to(1100)));
    // A buffer that grows must do so while its contents are wrapped.
    CHECK(
        queue.holds(written("create(100) A: (push*3 pop)*49 pop*98 push*100 pop*100").within({1})));
}

TEST_CASE("push blocks while the queue is full" * topic("back-pressure") * points(1)) {
    CHECK(queue.holds(
        written("A: push | B: push; C: push later | A: pop | A: pop pop").within({300})));
    CHECK(queue.holds(written("create(n) A: push*n | B: push | A: pop | A: pop*n")));
    CHECK(queue.holds(written("create(2) A: push*2 | n: push | A: pop*n")));
    CHECK(holds_at_scale(progress_rule, "bits in the capacity", at_most(64), use_wide_capacity));
}

TEST_CASE("pop blocks while the queue is empty" * topic("blocking") * points(1)) {
    CHECK(queue.holds(written("create(2) A: pop; B: pop later | C: push | C: push").within({500})));
    CHECK(queue.holds(written("create(n) n: pop | A: push*n")));
}

TEST_CASE("no wake-up is lost" * topic("coalescing") * points(2)) {
    // Each of these callers leaves after one call, so none makes up for a wake that another missed.
    CHECK(queue.holds(written("create(2) A: pop; B: pop; C: push push").within({1500})));
    CHECK(queue.holds(
        written("create(2) A: push push | B: push; C: push; A: pop pop").within({1500})));
    // With room for one, producers and consumers are asleep at the same time.
    CHECK(queue.holds(written("create(1) 2: pop; 2: push").within({3000})));
    CHECK(queue.holds(written("create(2) 3: pop | 4: push").within({1500})));
    CHECK(queue.holds(written("create(3) A: push*3 | 3: push | 3: pop").within({1000})));
    CHECK(queue.holds(at_scale("push pop")));
}

TEST_CASE("many producers and consumers share the queue" * topic("ordering") * points(1)) {
    CHECK(queue.holds(overlapping("push pop")));
    // A wake meant for one queue's caller must not go to another's.
    CHECK(queue.holds(written("A: pop@2 | B: pop | C: push | C: push@2").within({200})));
    CHECK(queue.holds(
        written("A: push push@2 | B: push@2 | C: push | A: pop | A: pop@2").within({200})));
    CHECK(queue.holds(overlapping().on_two_objects().within({1500})));
    CHECK(queue.holds(written("A: push pop push").on_many_objects()));
}

TEST_CASE("close wakes every blocked caller" * topic("shutdown") * points(2)) {
    CHECK(queue.holds(written("A: pop; B: pop; C: close").within({1500})));
    CHECK(queue.holds(written("A: push | A: close; B: push; C: push").within({1500})));
    CHECK(queue.holds(written("n: pop | A: close")));
    CHECK(queue.holds(written("A: push | n: push | A: close")));
}

TEST_CASE("a closed queue drains, then refuses" * topic("shutdown") * points(1)) {
    CHECK(queue.holds(in_sequence().featuring("close")));
    CHECK(queue.holds(in_sequence().on_two_objects()));
    CHECK(queue.holds(written("create(n) A: push*n close*n push*n | B: pop*n push pop*n")));
    // Draining makes room, which must not let a blocked push in.
    CHECK(queue.holds(
        written("create(2) A: push*2 | 2: push | A: close pop*2; B: pop*2").within({1500})));
}

TEST_CASE("close may race with any call" * topic("shutdown") * points(1)) {
    CHECK(queue.holds(overlapping().featuring("close").within({8000})));
}
