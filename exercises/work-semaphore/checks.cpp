#include "work_queue.h"

#include <climits>
#include <lockstep/contract.hpp>
#include <map>

using namespace lockstep::check;

namespace {

constexpr Clause delivers = "Each item that is put is taken exactly once, oldest first.";
constexpr Clause waits =
    "work_take blocks until it has an item or cancel is set, and returns FALSE only in the second "
    "case.";
constexpr Clause no_sleeper = "No consumer stays blocked while an item is queued.";
constexpr Clause cancels =
    "If cancel is set before the call, work_take returns FALSE even when an item is queued; "
    "setting it wakes a blocked call.";
constexpr Clause loses_nothing =
    "A call that returns FALSE leaves every item for the other consumers.";
constexpr Clause clean =
    "work_create returns NULL if set-up fails; after that, or after work_destroy, nothing is left.";

/// `take` is by a consumer that is never cancelled, and `cancel` cancels each that uses
/// `take_cancellable`.
struct Model {
    Values items;
    bool cancelled = false;

    Outcome put(const Call& call) {
        items.push(call[0]);
        return done(delivers);
    }

    Outcome take() {
        if (items.empty()) return blocks(delivers);
        return returns(items.pop(), delivers).if_stuck(cancelled ? loses_nothing : no_sleeper);
    }

    Outcome take_cancellable(const Call& call) {
        // The driver knows whether this consumer's own event was set before the call.
        if (!cancelled || (!items.empty() && call.overlaps() && call.may())) return take();
        return returns(nothing, delivers).if_stuck(cancels);
    }

    Outcome cancel() {
        cancelled = true;
        return done(cancels);
    }
};

class Queue {
public:
    Queue() { expect_made(queue_ != nullptr, clean); }
    Queue(const Queue&) = delete;

    ~Queue() {
        work_destroy(queue_);
        for (const Consumers* group : {&steady_, &cancellable_}) {
            for (const auto& [thread, consumer] : *group) CloseHandle(consumer.cancel);
        }
    }

    void put(const Call& call) {
        // A caller can know that there is room only by hearing from a consumer.
        if (++puts_ > WORK_CAPACITY) room_made_.wait();
        work_put(queue_, call.as_int());
    }

    std::optional<int> take(const Call& call) { return take_as(consumer_in(steady_, call), false); }

    std::optional<int> take_cancellable(const Call& call) {
        Consumer& consumer = consumer_in(cancellable_, call);
        if (is_cancelling_ && !consumer.is_set) consumer.set();
        return take_as(consumer, true);
    }

    void cancel() {
        is_cancelling_ = true;
        for (auto& [thread, consumer] : cancellable_) consumer.set();
    }

private:
    struct Consumer {
        HANDLE cancel = named("cancel", CreateEventA(nullptr, TRUE, FALSE, nullptr));
        bool is_set = false;

        void set() {
            SetEvent(cancel);
            is_set = true;
        }
    };
    using Consumers = std::map<int, Consumer>;

    static Consumer& consumer_in(Consumers& group, const Call& call) {
        const auto known = group.find(call.thread());
        if (known != group.end()) return known->second;
        const Consumer added;  // first, since other threads may run while its event is made
        return group.emplace(call.thread(), added).first->second;
    }

    std::optional<int> take_as(const Consumer& consumer, bool is_cancellable) {
        const bool was_set = consumer.is_set;
        int item = 0;
        if (work_take(queue_, consumer.cancel, &item) != FALSE) {
            expect(!was_set, cancels, "a call that was cancelled beforehand took an item");
            room_made_.publish();
            return item;
        }
        expect(is_cancellable && is_cancelling_, waits,
               "it returned FALSE without being cancelled");
        return std::nullopt;
    }

    work_queue* queue_ = work_create();
    Consumers steady_;
    Consumers cancellable_;
    bool is_cancelling_ = false;
    int puts_ = 0;
    Gate room_made_;
};

bool has_room(const Caller& caller) {
    return caller.begun("put") - caller.succeeded("take") - caller.succeeded("take_cancellable") <
           WORK_CAPACITY;
}

// Any int is an item, even one that looks like a sentinel.
const Domain any_item = fresh().also({0, -1, 7, INT_MAX, INT_MIN});

const Contract<Model, Queue> queue(
    clean, {operation("put", &Model::put, &Queue::put).taking({any_item}).only_if(has_room),
            operation("take", &Model::take, &Queue::take),
            operation("take_cancellable", &Model::take_cancellable, &Queue::take_cancellable),
            operation("cancel", &Model::cancel, &Queue::cancel)});

}  // namespace

TEST_CASE("a unit is used up with its item" * topic("work counting") * points(2) * basic()) {
    CHECK(queue.holds(written("A: put put take take take | B: put").within({100})));
    CHECK(queue.holds(in_sequence("put take")));
}

TEST_CASE("producers and consumers overlap" * topic("work counting") * points(3)) {
    CHECK(queue.holds(written("A: take; B: take; C: put put").within({2000})));
    CHECK(queue.holds(overlapping("put take")));
    CHECK(queue.holds(written("A: take later | B: put").within({100})));
    CHECK(queue.holds(written("n: take | A: put*n").up_to(WORK_CAPACITY)));
    CHECK(queue.holds(written("n: take | (A: put |)*n")));
    CHECK(queue.holds(written("A: take; B: take@2 | C: put@2 | C: put").within({200})));
    CHECK(queue.holds(overlapping("put take").on_two_objects().within({1000})));
}

TEST_CASE("a cancelled consumer leaves the item" * topic("cancellation") * points(2)) {
    CHECK(queue.holds(written("A: put cancel take_cancellable | B: take").within({100})));
    // Nor does it leave with a wake that was meant for the item.
    CHECK(queue.holds(written("A: take_cancellable; B: take | C: put cancel").within({1500})));
    CHECK(queue.holds(written("A: take_cancellable; B: take | C: cancel put").within({1500})));
    CHECK(queue.holds(written("A: cancel take | B: put; C: take_cancellable").within({1000})));
    CHECK(queue.holds(in_sequence().featuring("cancel")));
    CHECK(queue.holds(overlapping().featuring("take_cancellable")));
    CHECK(queue.holds(
        written("A: put*64 cancel take_cancellable*n take*64 take | B: put").up_to(65)));
}

TEST_CASE("cancel wakes a blocked consumer" * topic("cancellation") * points(1)) {
    CHECK(queue.holds(written("A: take_cancellable; B: cancel | A: take | B: put").within({500})));
    CHECK(queue.holds(
        written("A: take | B: take_cancellable later | C: cancel | C: put").within({200})));
    CHECK(queue.holds(written("A: take_cancellable | B: take | C: cancel | C: put").within({200})));
    CHECK(queue.holds(written("n: take_cancellable | A: cancel | A: put take take | B: put")));
}

TEST_CASE("a full ring wraps round" * topic("work counting") * points(1)) {
    CHECK(queue.holds(written("A: put*n take*n put").up_to(WORK_CAPACITY)));
    CHECK(queue.holds(written("A: put*63 (put take)*n take*63").up_to(4200)));
    // A buffer that grows must do so while its contents are wrapped.
    CHECK(
        queue.holds(written("A: (put*3 take)*31 take*62 put*5 take*5 put*64 take*63").within({8})));
    // The slot that a consumer has just emptied is filled at once.
    CHECK(queue.holds(written("A: put*63 | A: take; B: take put put | A: take*63").within({200})));
}

TEST_CASE("set-up fails" * topic("faults") * points(1)) {
    // A queue that is returned in spite of a failed call must work.
    CHECK(
        queue.holds(written("A: take; B: take | C: put put").with_failing_set_up().within({300})));
    CHECK(queue.holds(written("A: put take put").on_many_objects()));
}
