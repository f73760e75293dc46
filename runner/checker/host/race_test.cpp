// The race detector's short cuts, against a detector that takes none.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <random>

#include "checker/engine/limits.hpp"
#include "checker/memory/heap.hpp"
#include "checker/memory/ordering.hpp"
#include "checker/memory/small_access.hpp"
#include "checker/strategies/replay.hpp"
#include "checker/strategies/search.hpp"

namespace lockstep::checker {
namespace {

Subject subject_of(std::function<void()> body) {
    settings = {};
    rules.step_limit = limits::check_steps;
    rules.work_limit = limits::check_work;
    return {[] {
                reset_shadow();
                reset_heap();
            },
            std::move(body)};
}

bool races(const Subject& subject) {
    Replay in_order;
    const RunResult& result = execute(subject, in_order);
    if (result.failure) REQUIRE(result.failure->kind == FindingKind::data_race);
    return result.failure.has_value();
}

/// A thread that knows nothing of the others. It never runs: tests act in its name.
Thread& add_thread() {
    return create_thread(Origin::program, {});
}

/// As a hook does it.
void access_as(Thread& thread, std::uintptr_t address, std::size_t size, Access access) {
    run.current = &thread;
    if (passes_unwatched(address, size)) return;
    if (!try_small_access(address, size, access, 0)) check_access(address, size, access, nullptr);
}

/// Keeps every access, and compares each with all before it.
class FullHistory {
public:
    [[nodiscard]] bool would_race(const Thread& thread, AddressRange range, Access access) const {
        const auto is_atomic = [](Access kind) { return kind >= Access::atomic_read; };
        return std::any_of(entries_.begin(), entries_.end(), [&](const Entry& earlier) {
            return is_unordered(earlier, thread, range) &&
                   (is_write(earlier.access) || is_write(access)) &&
                   !(is_atomic(earlier.access) && is_atomic(access));
        });
    }

    [[nodiscard]] bool has_unordered(const Thread& thread, AddressRange range) const {
        return std::any_of(entries_.begin(), entries_.end(), [&](const Entry& earlier) {
            return is_unordered(earlier, thread, range);
        });
    }

    void add(const Thread& thread, AddressRange range, Access access) {
        entries_.push_back({thread.slot(), thread.epoch(), range, access});
    }

private:
    struct Entry {
        int slot;
        Epoch epoch;
        AddressRange range;
        Access access;
    };

    static bool is_unordered(const Entry& earlier, const Thread& thread, AddressRange range) {
        return earlier.epoch > thread.clock[earlier.slot] && earlier.range.begin < range.end &&
               range.begin < earlier.range.end;
    }

    std::vector<Entry> entries_;
};

/// Random accesses that do not race, among random releases and acquires, and then one that does.
class RandomAccesses {
public:
    explicit RandomAccesses(unsigned seed) : random_(seed) {}

    void run_until_a_race() {
        const std::size_t block_size = 8 << below(3);
        const std::uintptr_t block = address_of(heap_provide(block_size));
        for (unsigned count = 1 + below(11); count != 0; --count) add_thread();
        const unsigned writes_in_16 = 1 << below(4);
        const unsigned quiet_steps = below(600);
        for (unsigned step = 0; step < quiet_steps + 200; ++step) {
            Thread& thread = *all_threads()[below(all_threads().size())];
            run.current = &thread;
            if (below(2) == 0) acquire(locks_[below(locks_.size())]);

            const std::size_t size = std::min<std::size_t>(block_size, 1 << below(5));
            const std::size_t offset = below(block_size - size + 1);
            const std::uintptr_t address = block + offset - (below(8) == 0 ? 0 : offset % size);
            const AddressRange range{address, address + size};
            const auto access =
                static_cast<Access>((below(16) < writes_in_16 ? 1 : 0) | (below(4) == 0 ? 2 : 0));
            if (history_.has_unordered(thread, range) != (find_unordered_access(range).thread >= 0))
                ++wrong_answers;
            if (!history_.would_race(thread, range, access)) {
                access_as(thread, address, size, access);
                history_.add(thread, range, access);
            } else if (step >= quiet_steps) {
                has_raced = true;
                access_as(thread, address, size, access);
                return;
            }
            if (below(2) == 0) release(locks_[below(locks_.size())]);
        }
    }

    bool has_raced = false;
    int wrong_answers = 0;

private:
    unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }

    std::mt19937 random_;
    FullHistory history_;
    std::array<VectorClock, 2> locks_;
};

}  // namespace

TEST_CASE("an access is reported exactly when it races with any earlier one") {
    int raced = 0;
    for (unsigned seed = 0; seed < 3000; ++seed) {
        CAPTURE(seed);
        RandomAccesses accesses(seed);
        const bool reported = races(subject_of([&] { accesses.run_until_a_race(); }));
        REQUIRE(reported == accesses.has_raced);
        REQUIRE(accesses.wrong_answers == 0);
        raced += reported ? 1 : 0;
    }
    CHECK(raced > 2500);
}

TEST_CASE("a race is found after more accesses than are kept without a walk") {
    constexpr std::size_t words = std::size_t{2} * shadow::most_unwalked_records;
    for (const std::size_t raced : {std::size_t{0}, words - 1}) {
        CHECK(races(subject_of([&] {
            const std::uintptr_t block = address_of(heap_provide(words * 8));
            for (const Access access : {Access::write, Access::read}) {
                for (std::size_t word = 0; word < words; ++word)
                    access_as(me(), block + word * 8, 8, access);
                tick();
            }
            access_as(add_thread(), block + raced * 8, 1, Access::read);
        })));
    }
}

TEST_CASE("nothing races with an access of an earlier run, however long ago") {
    const Subject by_another =
        subject_of([] { access_as(add_thread(), address_of(heap_provide(8)), 8, Access::write); });
    const Subject by_main =
        subject_of([] { access_as(me(), address_of(heap_provide(8)), 8, Access::write); });
    for (const int runs_between : {0, 65'533, 65'534, 65'535, 65'536}) {
        CHECK_FALSE(races(by_another));
        for (int count = 0; count < runs_between; ++count) reset_shadow();
        CHECK_FALSE(races(by_main));
    }
}

TEST_CASE("a search finds a race on a local variable that only one schedule shares") {
    const Subject subject = subject_of([] {
        Thread& owner = me();
        // Deeper than any other test has shared.
        const std::uintptr_t local = owner.stack.end - (std::size_t{1} << 20);
        owner.call_stack_pointer = local;
        access_as(owner, local, 4, Access::write);
        if (choose(Decision::order, 2) == 1) access_as(add_thread(), local, 4, Access::read);
    });
    const SearchResult result = search(subject, {protocol::Search::delay, {10}, 1, {0, 0}, {}});
    REQUIRE(result.failure.has_value());
    CHECK(result.failure->kind == FindingKind::data_race);
}

}  // namespace lockstep::checker
