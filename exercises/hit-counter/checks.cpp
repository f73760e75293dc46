#include <lockstep/contract.hpp>

#include "hit_counter.h"

using namespace lockstep::check;

namespace {

constexpr Clause starts = "Each counter starts at zero and is independent of every other.";
constexpr Clause hits = "hc_hit adds one and returns the new count, in one indivisible step.";
constexpr Clause reads =
    "hc_read returns the count and changes nothing, whatever other calls are under way.";
constexpr Clause takes = "hc_take returns the count and sets it to zero, in one indivisible step.";
constexpr Clause tidy = "After hc_destroy, nothing remains.";

struct Model {
    int count = 0;

    Outcome hit() { return returns(++count, hits); }
    [[nodiscard]] Outcome read() const { return returns(count, reads); }
    Outcome take() { return returns(std::exchange(count, 0), takes); }
};

class Counter {
public:
    Counter() { expect_made(counter_ != nullptr, starts); }
    Counter(const Counter&) = delete;
    ~Counter() { hc_destroy(counter_); }

    int hit() { return hc_hit(counter_); }
    int read() { return hc_read(counter_); }
    int take() { return hc_take(counter_); }

private:
    hit_counter* counter_ = hc_create();
};

const Contract<Model, Counter> counter(tidy, {operation("hit", &Model::hit, &Counter::hit),
                                              operation("read", &Model::read, &Counter::read),
                                              operation("take", &Model::take, &Counter::take)});

}  // namespace

TEST_CASE("one thread can count" * topic("counting") * points(1) * basic()) {
    CHECK(counter.holds(in_sequence()));
    CHECK(counter.holds(in_sequence().on_two_objects()));
    CHECK(counter.holds(written("A: hit hit take hit read").on_many_objects()));
    CHECK(counter.holds(written("A: hit*n read take read").up_to(65'537)));
    CHECK(counter.holds(written("A: (hit take)*n hit read")));
}

TEST_CASE("no hit is lost" * topic("races") * points(3)) {
    CHECK(counter.holds(written("A: hit hit; B: hit hit | A: read").within({2000})));
    CHECK(counter.holds(written("n: hit | A: read take hit")));
    CHECK(counter.holds(written("A: hit*n | A: hit; B: hit | A: read")));
}

TEST_CASE("each hit gets its own number" * topic("races") * points(2)) {
    CHECK(counter.holds(overlapping("hit").within({2000})));
    CHECK(counter.holds(overlapping("hit").on_two_objects().within({1000})));
}

TEST_CASE("a read may overlap hits" * topic("races") * points(1)) {
    CHECK(counter.holds(overlapping("hit read").featuring("read").within({3000})));
}

TEST_CASE("each hit is taken once" * topic("races") * points(3)) {
    CHECK(counter.holds(overlapping().featuring("take")));
}
