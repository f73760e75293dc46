#include "shelf.h"

#include <climits>
#include <lockstep/contract.hpp>

using namespace lockstep::check;

namespace {

constexpr Clause adds = "shelf_add raises the stock by items, and shelf_count returns the stock.";
constexpr Clause takes =
    "shelf_take lowers the stock by items and returns TRUE if there are that many; otherwise it "
    "changes nothing and returns FALSE.";
constexpr Clause tops_up =
    "shelf_top_up raises the stock to level if it is lower, and returns how many items it added.";
constexpr Clause one_instant = "Each call takes effect at one instant, whatever other threads do.";
constexpr Clause uses_lock =
    "Every call waits while another thread holds the shelf's lock exclusively.";

struct Model {
    explicit Model(const Call& create) : stock(create.as_int()) {}

    int stock;
    int holders = 0;

    /// Calls that are right one at a time, and wrong together, did not take one instant.
    [[nodiscard]] Outcome unless_locked(const Call& call, Value result, Clause clause) const {
        if (holders != 0) return blocks(uses_lock);
        return returns(result, call.overlaps() ? one_instant : clause);
    }

    Outcome add(const Call& call) {
        stock += call.as_int();
        return holders != 0 ? blocks(uses_lock) : done(adds);
    }

    Outcome take(const Call& call) {
        const bool enough = stock >= call[0];
        if (enough) stock -= call.as_int();
        return unless_locked(call, enough, takes);
    }

    [[nodiscard]] Outcome count(const Call& call) const { return unless_locked(call, stock, adds); }

    Outcome top_up(const Call& call) {
        const int added = std::max(call.as_int() - stock, 0);
        stock += added;
        return unless_locked(call, added, tops_up);
    }

    Outcome lock() { return holders++ != 0 ? blocks(uses_lock) : returns(stock, one_instant); }

    Outcome set_and_unlock(const Call& call) {
        stock = call.as_int();
        --holders;
        return done(uses_lock);
    }
};

class Shelf {
public:
    explicit Shelf(const Call& create) : shelf_{SRWLOCK_INIT, create.as_int()} {}

    void add(const Call& call) { shelf_add(&shelf_, call.as_int()); }
    bool take(const Call& call) { return shelf_take(&shelf_, call.as_int()) != FALSE; }
    int count() { return shelf_count(&shelf_); }
    int top_up(const Call& call) { return shelf_top_up(&shelf_, call.as_int()); }

    // The other code that takes the lock, reads the stock and changes it.

    int lock() {
        AcquireSRWLockExclusive(&shelf_.lock);
        return shelf_.stock;
    }

    void set_and_unlock(const Call& call) {
        shelf_.stock = call.as_int();
        ReleaseSRWLockExclusive(&shelf_.lock);
    }

private:
    shelf shelf_;
};

bool is_not_holder(const Caller& caller) {
    return caller.holds == 0;
}

// No sequence of these adds up to more than an int holds.
const Domain items = one_of({1, 3}).also({0, 70'000, 20'000'000});
const Domain level = one_of({2, 5}).also({0, 70'000, 20'000'000});

const Contract<Model, Shelf> stock(
    one_instant,
    {operation("add", &Model::add, &Shelf::add).taking({items}).only_if(is_not_holder),
     operation("take", &Model::take, &Shelf::take).taking({items}).only_if(is_not_holder),
     operation("count", &Model::count, &Shelf::count).only_if(is_not_holder),
     operation("top_up", &Model::top_up, &Shelf::top_up).taking({level}).only_if(is_not_holder),
     operation("lock", &Model::lock, &Shelf::lock).acquires().only_if(is_not_holder),
     operation("set_and_unlock", &Model::set_and_unlock, &Shelf::set_and_unlock)
         .taking({one_of({0, 4})})
         .releases()},
    {one_of({0, 1, 3})});

}  // namespace

TEST_CASE("a top-up returns" * topic("recursion") * points(3) * basic()) {
    CHECK(stock.holds(written("create(2) A: top_up(5) top_up(4) top_up(5) lock set_and_unlock")));
    CHECK(stock.holds(in_sequence("top_up take count lock set_and_unlock").featuring("top_up")));
    CHECK(stock.holds(
        written("create(1) A: top_up(n) count top_up(n) take(n) count").up_to(INT_MAX)));
}

TEST_CASE("add, take and count" * topic("exclusion") * points(1)) {
    CHECK(stock.holds(in_sequence("add take count lock set_and_unlock")));
    CHECK(stock.holds(in_sequence("add take count").on_two_objects()));
    CHECK(stock.holds(written("A: take(n) add(n) count take(n) take(0) count").up_to(INT_MAX)));
}

TEST_CASE("two top-ups fill the shelf once" * topic("exclusion") * points(2)) {
    CHECK(stock.holds(written("A: top_up(5); B: top_up(5) | A: count").within({500})));
    CHECK(stock.holds(overlapping("top_up count").within({2000})));
    CHECK(stock.holds(written("n: top_up(5) | A: count")));
}

TEST_CASE("calls that overlap lose nothing" * topic("exclusion") * points(2)) {
    CHECK(stock.holds(written("create(1) A: top_up(5); B: add count").within({500})));
    CHECK(stock.holds(overlapping("add take count top_up").within({10'000})));
    CHECK(stock.holds(overlapping("add take count top_up").on_two_objects().within({3000})));
}

TEST_CASE("every call uses the shelf's lock" * topic("exclusion") * points(2)) {
    // Even the calls that have nothing to change.
    CHECK(stock.holds(written("create(3) A: lock | B: add(0); C: take(0); D: take(9); E: count; "
                              "F: top_up(0); G: top_up(3) later | A: set_and_unlock(3)")
                          .within({200})));
    CHECK(stock.holds(overlapping().featuring("lock")));
    CHECK(stock.holds(
        written("A: lock | n: add take top_up | A: set_and_unlock | A: count").up_to(3)));
    CHECK(stock.holds(written("A: lock | n: count | A: set_and_unlock(4)")));
}
