#include <array>
#include <climits>
#include <lockstep/contract.hpp>
#include <vector>

#include "cache.h"

using namespace lockstep::check;

namespace {

constexpr Clause gets = "cache_get returns a value that load returned for that key.";
constexpr Clause once =
    "A key is loaded once, however many threads miss it together, and not again until it is "
    "forgotten.";
constexpr Clause forgets =
    "A cache_get that begins after cache_forget has returned never gives a value whose load began "
    "before cache_forget was called.";
constexpr Clause shares =
    "A hit, with no other call under way, takes no exclusive lock and waits on no kernel object.";
constexpr Clause tidy = "After cache_destroy, nothing remains.";

/// The contract is about loads, which the driver watches. This only guides the choice of scenarios.
struct Model {
    std::array<bool, CACHE_KEYS> cached{};

    Outcome get(const Call& call) {
        cached.at(call[0]) = true;
        return done(gets);
    }
    Outcome forget(const Call& call) {
        cached.at(call[0]) = false;
        return done(forgets);
    }
};

int exclusive_calls() {
    int count = 0;
    for (const char* what : {"AcquireSRWLockExclusive", "TryAcquireSRWLockExclusive",
                             "EnterCriticalSection", "TryEnterCriticalSection", "waits"})
        count += calls(what);
    return count;
}

class Cache {
public:
    Cache() : cache_(cache_create(load, this)) { expect_made(cache_ != nullptr, gets); }
    Cache(const Cache&) = delete;
    ~Cache() { cache_destroy(cache_); }

    void get(const Call& call) { get_key(call.as_int()); }
    void forget(const Call& call) { forget_key(call.as_int()); }

    /// For one thread.
    void get_twice(const Call& call) {
        get(call);
        const int before = exclusive_calls();
        get(call);
        expect(exclusive_calls() == before, shares, "a hit took an exclusive lock, or waited");
    }

    void get_key(int key) {
        Key& known = keys_.at(key);
        const int oldest = known.oldest_allowed;
        const bool is_alone = known.begin_call();
        if (is_alone) known.loads_allowed = std::min(known.loads_allowed, 1);
        const int calls_begun = known.calls_begun;
        const int value = cache_get(cache_, key);
        --known.under_way;
        if (is_alone && calls_begun == known.calls_begun) known.loads_allowed = 0;

        note("gets %d for key %d", value, key);
        int load = known.loads - 1;
        while (load >= 0 && value != value_of(key, load)) --load;
        expect(load >= 0, gets, "key %d gave %d, which was never loaded for it", key, value);
        expect(load >= oldest, forgets, "key %d gave %d, which had been forgotten", key, value);
    }

    void forget_key(int key) {
        Key& known = keys_.at(key);
        const int loads = known.loads;
        known.begin_call();
        ++known.loads_allowed;
        cache_forget(cache_, key);
        --known.under_way;
        known.oldest_allowed = std::max(known.oldest_allowed, loads);
    }

    void hold_loads(Gate& gate) { hold_ = &gate; }

private:
    struct Key {
        int loads = 0;
        int loads_allowed = 1;
        int oldest_allowed = 0;  ///< of its loads, for a get that begins now
        int calls_begun = 0;
        int under_way = 0;

        /// Whether no other is under way.
        bool begin_call() {
            ++calls_begun;
            return under_way++ == 0;
        }
    };

    /// Each load gives another value, and none can stand for "missing".
    static int value_of(int key, int load) {
        constexpr std::array<int, CACHE_KEYS> first{0,       -1, 1,       INT_MIN,
                                                    INT_MAX, -2, 1 << 30, INT_MIN + 1};
        return load == 0 ? first.at(key) : 100 * load + key;
    }

    static int load(int key, void* context) {
        auto& self = *static_cast<Cache*>(context);
        expect(0 <= key && key < CACHE_KEYS, gets, "load was asked for key %d", key);
        Key& known = self.keys_.at(key);
        expect(known.loads_allowed-- > 0, once, "key %d is loaded again", key);
        const int value = value_of(key, known.loads++);
        note("loads key %d: %d", key, value);
        if (self.hold_ != nullptr) self.hold_->wait();
        interleave();
        return value;
    }

    std::array<Key, CACHE_KEYS> keys_{};
    Gate* hold_ = nullptr;
    cache* cache_;
};

const Domain any_key = one_of({2, 5}).also({0, 1, 3, 4, 6, 7});

const Contract<Model, Cache> cached(
    tidy, {operation("get", &Model::get, &Cache::get).taking({any_key}),
           operation("get_twice", &Model::get, &Cache::get_twice).taking({any_key}),
           operation("forget", &Model::forget, &Cache::forget).taking({any_key})});

/// While the first load is slow, `count` more threads ask for the same key, and then `meanwhile`
/// runs.
void behind_slow_load(int count, const std::function<void(Cache&)>& meanwhile) {
    Cache slow;
    Gate hold;
    slow.hold_loads(hold);
    std::vector<Thread> threads;
    threads.reserve(count + 1);
    while (count-- > 0) threads.push_back(spawn("reader", [&] { slow.get_key(2); }));
    wait_until_blocked();
    threads.push_back(spawn("latecomer", [&] { meanwhile(slow); }));
    pass_time();
    hold.open();
    threads.clear();
    slow.get_key(2);
}

}  // namespace

TEST_CASE("a value is loaded once and kept" * topic("caching") * points(1) * basic()) {
    CHECK(cached.holds(written("A: (get(0) get(1) get(2) get(3) get(4) get(5) get(6) get(7))*2 "
                               "forget(3) get(3) get(4)")
                           .within({20})));
    CHECK(cached.holds(in_sequence("get forget")));
    CHECK(cached.holds(in_sequence("get forget").on_two_objects()));
    CHECK(cached.holds(written("A: get forget get get").on_many_objects()));
    CHECK(cached.holds(written("A: (get forget)*n get get")));
    CHECK(cached.holds(written("A: get forget*n get get").up_to(65'536)));
    CHECK(cached.holds(written("A: get*n forget get")));
    CHECK(holds(
        forgets,
        [] {
            // Forgetting one key does nothing to any other.
            Cache full;
            for (int forgotten = 0; forgotten <= CACHE_KEYS; ++forgotten) {
                for (int key = 0; key < CACHE_KEYS; ++key) full.get_key(key);
                full.forget_key(forgotten % CACHE_KEYS);
            }
        },
        Budget{5}));
}

TEST_CASE("a hit is not exclusive" * topic("sharing") * points(2)) {
    CHECK(cached.holds(in_sequence("get_twice forget")));
    CHECK(cached.holds(written("A: get; B: get; C: forget | D: get_twice").within({300})));
    CHECK(cached.holds(written("A: get_twice*n")));
}

TEST_CASE("two misses make one load" * topic("upgrade") * points(4)) {
    CHECK(cached.holds(written("A: get; B: get; C: get(5)").within({2000})));
    CHECK(cached.holds(overlapping("get").within({3000})));
    CHECK(cached.holds(overlapping("get").on_two_objects().within({1000})));
    CHECK(holds_at_scale(
        once, "readers", any_number_of_threads,
        [](int count) { behind_slow_load(count, [](Cache& slow) { slow.get_key(5); }); },
        Budget{200}));
}

TEST_CASE("a forget may overlap a get" * topic("upgrade") * points(3)) {
    CHECK(holds_at_scale(
        forgets, "readers", at_most(5),
        [](int count) {
            behind_slow_load(count, [](Cache& slow) {
                slow.forget_key(2);
                slow.get_key(2);
            });
        },
        Budget{300}));
    // A generation that is only a bit or a byte comes round again.
    CHECK(holds_at_scale(forgets, "forgets", any_number, [](int count) {
        behind_slow_load(1, [count](Cache& slow) {
            for (int time = 0; time < count; ++time) slow.forget_key(2);
        });
    }));
    CHECK(cached.holds(written("A: get get; B: forget get").within({2000})));
    CHECK(cached.holds(written("A: get | A: get; B: forget get; C: get | A: get").within({2000})));
    CHECK(cached.holds(written("A: get | A: forget get; B: forget get").within({2000})));
    CHECK(cached.holds(overlapping("get forget").featuring("forget").within({8000})));
}
