#include <lockstep/contract.hpp>
#include <set>
#include <vector>

#include "lazy.h"

using namespace lockstep::check;

namespace {

constexpr Clause dialect = "The code synchronises with Win32, not with pthreads.";
constexpr Clause gets =
    "lazy_get returns the pointer that make returned, which may have any alignment.";
constexpr Clause once =
    "Only lazy_get calls make, never on two threads at once, and never again after it has "
    "succeeded.";
constexpr Clause waits = "A caller that arrives while make is running waits for it.";
constexpr Clause visible = "A caller that gets the pointer sees everything that make wrote.";
constexpr Clause retries =
    "If make fails, the call that ran it may return NULL, and the next caller, waiting or new, "
    "tries again.";
constexpr Clause cheap =
    "Once make has succeeded, lazy_get takes no lock and waits on no kernel object.";
constexpr Clause tidy = "After lazy_destroy, nothing remains.";

/// The contract is about make, which the driver watches. This only guides the choice of scenarios.
struct Model {
    explicit Model(const Call& create) : attempts_left(create.as_int() + 1) {}

    int attempts_left;

    Outcome get() {
        attempts_left = std::max(attempts_left - 1, 0);
        return done(retries);
    }
};

/// The sizes are how often make fails, and how far its object is from an aligned address.
class Lazy {
public:
    Lazy(int failures, int misalignment)
        : failures_left_(failures), object_(&storage_[misalignment]) {
        forbid("std", dialect);
        lazy_ = lazy_create(make, this);
        expect_made(lazy_ != nullptr, gets);
    }
    explicit Lazy(const Call& create) : Lazy(create.as_int(0), create.as_int(1)) {}
    Lazy(const Lazy&) = delete;
    ~Lazy() { lazy_destroy(lazy_); }

    void get() {
        ++callers_;
        const void* got = lazy_get(lazy_);
        --callers_;
        const bool ran_a_failure = failed_on_.erase(thread_number()) != 0;
        if (got == nullptr) {
            expect(ran_a_failure || failures_elsewhere_-- > 0,
                   is_making_ ? waits
                   : is_made_ ? gets
                              : retries,
                   "it returned NULL, though no make that it ran had failed");
            return;
        }
        expect(got == object_ && is_made_, gets,
               "it returned a pointer that make has not returned");
        expect(contents_.read() == 42, visible);
    }

    /// For when no other call is under way.
    void get_cheaply() {
        if (!is_made_) return get();
        const int before = calls("locks") + calls("waits");
        get();
        expect(calls("locks") + calls("waits") == before, cheap, "it took a lock, or waited");
    }

    void hold_make(Gate& gate) { hold_ = &gate; }

private:
    static void* make(void* context) {
        auto& self = *static_cast<Lazy*>(context);
        expect(self.callers_ != 0, once, "make is called outside lazy_get");
        expect(!std::exchange(self.is_making_, true), once, "make is already running");
        expect(!self.is_made_, once, "make has already succeeded");
        if (self.hold_ != nullptr) self.hold_->wait();
        interleave();
        self.is_making_ = false;
        if (self.failures_left_-- > 0) return self.fail();
        self.contents_.write(42);
        self.is_made_ = true;
        return self.object_;
    }

    void* fail() {
        note("make fails");
        if (thread_kind() == ThreadKind::scenario) {
            failed_on_.insert(thread_number());
        } else {
            ++failures_elsewhere_;
        }
        return nullptr;
    }

    int failures_left_;
    alignas(8) char storage_[8] = {};
    void* object_;
    Cell<int> contents_{"the object", visible};
    int callers_ = 0;
    bool is_making_ = false;
    bool is_made_ = false;
    std::set<int> failed_on_;     ///< the threads whose present call has run a make that failed
    int failures_elsewhere_ = 0;  ///< on threads of the submission
    Gate* hold_ = nullptr;
    lazy* lazy_ = nullptr;
};

const Contract<Model, Lazy> object(waits,
                                   {operation("get", &Model::get, &Lazy::get),
                                    operation("get_cheaply", &Model::get, &Lazy::get_cheaply)},
                                   {one_of({0, 1, 2}), one_of({1}).also({0, 2, 3, 4})});

/// `count` threads call while the first make is slow.
void crowd(int count, int failures) {
    Lazy slow(failures, 1);
    Gate hold;
    slow.hold_make(hold);
    std::vector<Thread> callers(count);
    for (Thread& caller : callers) caller = spawn("caller", [&] { slow.get(); });
    pass_time();
    hold.open();
}

}  // namespace

TEST_CASE("it is made on first use" * topic("once") * points(1) * basic()) {
    CHECK(holds(
        tidy,
        [] {
            Lazy(0, 0).get();
            const Lazy never_used(0, 0);
        },
        Budget{10}));
    CHECK(object.holds(written("create(0,n) A: get get").up_to(7)));
    CHECK(object.holds(written("A: get get").on_many_objects()));
    CHECK(object.holds(written("A: get*n")));
}

TEST_CASE("two callers get one object" * topic("ordering") * points(4)) {
    CHECK(object.holds(written("A: get; B: get").within({2000})));
    CHECK(object.holds(written("A: get get; B: get; C: get").within({2000})));
    CHECK(object.holds(written("A: get get@2; B: get@2 get").within({1000})));
}

TEST_CASE("latecomers block" * topic("once") * points(1)) {
    CHECK(holds_at_scale(
        waits, "callers", any_number_of_threads, [](int count) { crowd(count, 0); }, Budget{500}));
}

TEST_CASE("a failure is tried again" * topic("faults") * points(2)) {
    CHECK(object.holds(written("create(1) A: get; B: get | A: get").within({2000})));
    CHECK(object.holds(overlapping("get")));
    CHECK(object.holds(in_sequence("get").on_two_objects()));
    CHECK(object.holds(written("create(n) A: get*n get get")));
    CHECK(holds_at_scale(
        retries, "callers", any_number_of_threads, [](int count) { crowd(count + 1, 1); },
        Budget{300}));
    CHECK(holds_at_scale(
        retries, "failures", at_most(17), [](int count) { crowd(count + 2, count + 1); },
        Budget{300}));
}

TEST_CASE("later calls take no lock" * topic("cost") * points(2)) {
    CHECK(object.holds(written("A: get get_cheaply | B: get_cheaply").within({50})));
    CHECK(object.holds(written("create(1) A: get; B: get | C: get_cheaply").within({300})));
    CHECK(object.holds(written("A: get get_cheaply*n")));
}
