#include <algorithm>
#include <climits>
#include <lockstep/contract.hpp>
#include <set>
#include <vector>

#include "striped_counter.h"

using namespace lockstep::check;

namespace {

constexpr Clause bare =
    "The counter keeps all of its state in words, where all zero is a count of zero, and takes no "
    "lock.";
constexpr Clause adds =
    "sc_add adds the amount to a 64-bit count, and any number of threads may use the same stripe.";
constexpr Clause apart =
    "Adds to different stripes never write to the same 64-byte cache line, at whichever multiple "
    "of 8 bytes the counter starts.";
constexpr Clause reads =
    "sc_read returns the count, and may or may not include an add or a drain that is under way.";
constexpr Clause drains =
    "sc_drain removes what has been counted and returns it, so that every unit is drained exactly "
    "once, even when calls overlap.";

/// A read or a drain need not happen at one instant, so the model leaves its result to Accounts.
struct Model {
    Value count = 0;

    Outcome add(const Call& call) {
        count += call[1];
        return done(adds);
    }

    // NOLINTNEXTLINE(readability-convert-member-functions-to-static): an operation is a member
    [[nodiscard]] Outcome read() const { return done(reads); }

    Outcome drain() {
        count = 0;
        return done(drains);
    }
};

/// Judges the results of calls that overlap, once they have all returned.
class Accounts {
public:
    enum class Kind { add, read, drain };

    /// `perform` gives the amount that was added, read or drained.
    template <class Perform>
    Value record(Kind kind, Perform perform) {
        const int began = ++now_;
        ++under_way_;
        const Value amount = perform();
        entries_.push_back({kind, amount, began, ++now_});
        if (--under_way_ == 0) settle();
        return amount;
    }

private:
    struct Entry {
        Kind kind;
        long long amount;
        int began;
        int ended;

        [[nodiscard]] long long change() const {
            return kind == Kind::add ? amount : kind == Kind::drain ? -amount : 0;
        }
    };

    void settle() {
        for (const Kind kind : {Kind::drain, Kind::read}) {
            for (const Entry& entry : entries_) {
                if (entry.kind == kind) judge(entry);
            }
        }
        Kind blamed = Kind::read;
        for (const Entry& entry : entries_) {
            count_ += entry.change();
            if (entry.kind == Kind::drain || blamed == Kind::read) blamed = entry.kind;
        }
        expect(count_ >= 0, drains, "%lld more were drained than were added", -count_);
        if (blamed != Kind::read || entries_.size() > 1) last_change_ = clause_of(blamed);
        entries_.clear();
    }

    static Clause clause_of(Kind kind) {
        return kind == Kind::add ? adds : kind == Kind::read ? reads : drains;
    }

    void judge(const Entry& own) const {
        long long before = count_;
        long long added = 0;
        long long drained = 0;
        std::set<long long> whole_adds{0};
        for (const Entry& other : entries_) {
            if (&other == &own || other.began > own.ended) continue;
            if (other.ended < own.began) {
                before += other.change();
            } else if (other.kind == Kind::drain) {
                drained += other.amount;
            } else if (other.kind == Kind::add) {
                added += other.amount;
                for (const long long sum : std::set(whole_adds))
                    whole_adds.insert(sum + other.amount);
            }
        }
        const long long least = std::max(before - drained, 0LL);
        const long long most = before + added;
        const char* const name = own.kind == Kind::read ? "sc_read" : "sc_drain";
        // A lone read only shows what an earlier call did.
        const Clause clause =
            own.kind == Kind::read && entries_.size() == 1 ? last_change_ : clause_of(own.kind);
        expect(least != most || own.amount == most, clause, "%s returned %lld, not %lld", name,
               own.amount, most);
        expect(least <= own.amount && own.amount <= most, clause,
               "%s returned %lld, not between %lld and %lld", name, own.amount, least, most);
        expect(
            own.kind == Kind::drain || drained != 0 || whole_adds.count(own.amount - before) != 0,
            clause, "%s returned %lld, which includes only part of an add", name, own.amount);
    }

    long long count_ = 0;
    Clause last_change_ = bare;
    std::vector<Entry> entries_;
    int under_way_ = 0;
    int now_ = 0;
};

constexpr int words_per_line = SC_CACHE_LINE / sizeof(LONG64);

/// The cache lines in which a counter lies, and a spare one on each side.
using Memory = std::array<LONG64, SC_WORDS + 3 * words_per_line>;

/// A counter that starts `skew` words into a cache line.
class Counter {
public:
    explicit Counter(const Call& create) : Counter(create.as_int()) {}
    explicit Counter(int skew = 0) : start_(words_per_line + skew) {
        for (const char* family : {"locks", "conditions", "events", "semaphores", "mutexes",
                                   "waits", "addresses", "once", "ports", "barriers"}) {
            forbid(family, bare);
        }
    }
    Counter(const Counter&) = delete;

    ~Counter() {
        for (int word = 0; word < static_cast<int>(memory.size()); ++word) {
            expect((word >= start_ && word < start_ + SC_WORDS) || memory.at(word) == 0, bare,
                   "it wrote to words[%d]", word - start_);
        }
    }

    striped_counter* get() { return reinterpret_cast<striped_counter*>(&memory.at(start_)); }

    void add(const Call& call) {
        accounts_.record(Accounts::Kind::add, [&] {
            sc_add(get(), call.as_int(0), call[1]);
            return call[1];
        });
    }
    Value read() {
        return accounts_.record(Accounts::Kind::read, [&] { return sc_read(get()); });
    }
    Value drain() {
        return accounts_.record(Accounts::Kind::drain, [&] { return sc_drain(get()); });
    }

    alignas(SC_CACHE_LINE) Memory memory{};

private:
    int start_;
    Accounts accounts_;
};

const Domain any_stripe = one_of({0, 3}).also({1, 2});
const Domain any_amount = fresh().also({INT_MAX, UINT_MAX, 5'000'000'000, (Value{1} << 53) + 1});
const Domain any_skew = one_of({0}).up_to(words_per_line - 1).also({1, 2, 3, 4, 5});

const Contract<Model, Counter> contract(
    bare,
    {operation("add", &Model::add, &Counter::add).taking({any_stripe, any_amount}),
     operation("read", &Model::read, &Counter::read),
     operation("drain", &Model::drain, &Counter::drain)},
    {any_skew});

void expect_count(long long seen, long long wanted, Clause clause) {
    expect(seen == wanted, clause, "the count is %lld, not %lld", seen, wanted);
}

void count_one_amount(Value amount) {
    for (unsigned stripe = 0; stripe < SC_STRIPES; ++stripe) {
        Counter counter;
        sc_add(counter.get(), stripe, amount);
        expect_count(sc_read(counter.get()), amount, adds);
        expect_count(sc_drain(counter.get()), amount, drains);
        expect_count(sc_read(counter.get()), 0, drains);
    }
}

/// Whatever is in the words is the count, however it got there.
void clear_and_restore_the_words() {
    Counter counter;
    const auto add_to_each = [&](Value amount) {
        for (unsigned stripe = 0; stripe < SC_STRIPES; ++stripe)
            sc_add(counter.get(), stripe, amount);
    };
    add_to_each(1);
    sc_drain(counter.get());
    add_to_each(10);
    const long long saved_count = sc_read(counter.get());
    const Memory saved = std::exchange(counter.memory, {});
    expect_count(sc_read(counter.get()), 0, bare);
    add_to_each(100);
    expect_count(sc_drain(counter.get()), 100LL * SC_STRIPES, bare);
    counter.memory = saved;
    expect_count(sc_read(counter.get()), saved_count, bare);
}

/// A lock of the submission's own making shows when its holder is stopped part-way through a call.
void go_on_past_a_suspended_thread(void (*slow_call)(striped_counter*)) {
    Counter counter;
    sc_add(counter.get(), 0, 1);
    // Counting calls also keeps this from a real run, where suspending a thread is not safe.
    expect(calls("threads") == 0, bare, "it uses a thread");
    Gate started;
    HANDLE slow = nullptr;
    const Thread other = spawn("slow thread", [&] {
        slow = OpenThread(THREAD_SUSPEND_RESUME, FALSE, GetCurrentThreadId());
        started.publish();
        slow_call(counter.get());
    });
    started.wait();
    SuspendThread(slow);
    note("goes on alone, which only a lock could prevent");
    sc_add(counter.get(), 0, 1);
    sc_drain(counter.get());
    ResumeThread(slow);
    CloseHandle(slow);
}

/// Which cache lines each stripe's adds have been seen to change.
class Lines {
public:
    explicit Lines(const Counter& counter) : counter_(counter) {}

    /// What has changed since the last look is no stripe's doing.
    void skip() { before_ = counter_.memory; }

    void blame(unsigned stripe) {
        for (std::size_t word = 0; word < before_.size(); ++word) {
            if (before_.at(word) == counter_.memory.at(word)) continue;
            std::optional<unsigned>& writer = writers_.at(word / words_per_line);
            expect(writer.value_or(stripe) == stripe, apart, "stripes %u and %u write to one line",
                   writer.value_or(stripe), stripe);
            writer = stripe;
        }
        skip();
    }

private:
    const Counter& counter_;
    Memory before_{};
    std::array<std::optional<unsigned>, Memory().size() / words_per_line> writers_{};
};

void add_in_turn(int rounds, Value amount) {
    for (int skew = 0; skew < words_per_line; ++skew) {
        Counter counter(skew);
        Lines lines(counter);
        for (int drained = 0; drained < 2; ++drained) {
            for (int turn = 0; turn < rounds * SC_STRIPES; ++turn) {
                const Memory before = counter.memory;
                sc_add(counter.get(), turn % SC_STRIPES, amount);
                expect(counter.memory != before, bare, "an add changed none of the words");
                lines.blame(turn % SC_STRIPES);
            }
            sc_drain(counter.get());
            lines.skip();
        }
    }
}

/// Two threads contend for one stripe and then for the next, and are watched part-way through.
void contend_from(Value first) {
    Counter counter;
    Lines lines(counter);
    for (unsigned turn = 0; turn < SC_STRIPES; ++turn) {
        const auto stripe = static_cast<unsigned>((first + turn) % SC_STRIPES);
        const auto add = [&] { sc_add(counter.get(), stripe, 1); };
        Thread neighbour = turn < 2 ? spawn("worker", add) : Thread();
        interleave();
        lines.blame(stripe);
        add();
        neighbour.join();
        lines.blame(stripe);
    }
}

}  // namespace

TEST_CASE("one thread can count" * topic("counting") * points(1) * basic()) {
    CHECK(contract.holds(in_sequence()));
    CHECK(contract.holds(in_sequence().on_two_objects()));
    CHECK(holds_for_each(adds, "amount", one_of({1}).up_to(LLONG_MAX), count_one_amount));
    CHECK(contract.holds(written("A: (add(0) add(3))*n | B: read drain read")));
    CHECK(contract.holds(written("A: (add(1) read drain)*n read")));
    CHECK(contract.holds(written("A: add(2) read drain").on_many_objects()));
    CHECK(holds(bare, clear_and_restore_the_words));
}

TEST_CASE("stripes write to different cache lines" * topic("false sharing") * points(5)) {
    CHECK(holds_at_scale(apart, "rounds", any_number, [](int rounds) { add_in_turn(rounds, 1); }));
    CHECK(holds_for_each(apart, "amount", one_of({2}).up_to(Value{1} << 56),
                         [](Value amount) { add_in_turn(3, amount); }));
    CHECK(
        holds_for_each(apart, "the first stripe", one_of({0, 1, 2, 3}), contend_from, Budget{300}));
}

TEST_CASE("two threads may share a stripe" * topic("races") * points(2)) {
    CHECK(contract.holds(overlapping("add read").within({3000})));
    CHECK(contract.holds(written("A: add(1,1) add(2,2); B: add(1,4) add(2,8) | A: read")));
    // This one carries into the upper half of the word.
    CHECK(contract.holds(written("A: add(0,4294967295) | A: add(0,1); B: read | A: read")));
    CHECK(contract.holds(written("n: add | A: read")));
    CHECK(holds(bare, [] {
        go_on_past_a_suspended_thread([](striped_counter* counter) { sc_add(counter, 0, 1); });
    }));
}

TEST_CASE("each unit is drained once" * topic("races") * points(2)) {
    CHECK(contract.holds(overlapping().featuring("drain")));
    CHECK(contract.holds(written("A: add(0,1) | A: add(0,10); B: drain; C: drain | A: read")));
    CHECK(contract.holds(written("A: add(0,1) add(3,2) | A: drain; B: add(0,4) drain | A: read")));
    CHECK(contract.holds(written("A: add(0,1) | A: read; B: add(0,2) drain | A: read")));
    CHECK(contract.holds(written("A: add(0,4294967295) | A: add(0,1); B: drain | A: read")));
    CHECK(holds(bare, [] {
        go_on_past_a_suspended_thread([](striped_counter* counter) { sc_drain(counter); });
    }));
}
