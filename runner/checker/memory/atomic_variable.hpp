#pragma once

#include <array>

#include "checker/memory/atomics.hpp"

namespace lockstep::checker {

struct AtomicStore {
    static constexpr Epoch not_sequenced = -1;

    AtomicValue value = 0;
    int writer = -1;
    bool is_update = false;  ///< it read the store before it, so none can come between them
    /// How many fences had run when a sequentially consistent access first saw it.
    Epoch sequenced_at = not_sequenced;
    VectorClock released;     ///< what a load that acquires it learns
    VectorClock seen;         ///< the epoch in which each thread first saw it, or 0
    VectorClock stale_reads;  ///< how often each has read it although there was a later one
};

class AtomicVariable final : public Object {
public:
    /// The variable at `target`, which is made at first use.
    static AtomicVariable& at(AtomicRef target);

    explicit AtomicVariable(AtomicRef target);

    /// Puts its bytes in the footprint of this step.
    void declare(Use use) const;

    /// Starts again from what is in memory, if a plain write has changed that.
    void follow_memory();

    /// 0 for the latest store, 1 for the one before, and so on.
    AtomicStore& store(unsigned age) { return *stores_[(count_ - 1 - age) % stores_.size()]; }

    [[nodiscard]] bool has_one_store() const { return count_ - first_valid_ == 1; }

    /// How many of the latest stores a load by the current thread may read.
    unsigned readable_stores(bool sequentially_consistent);

    /// Adds a store by the current thread, which releases nothing yet, and puts it in memory.
    AtomicStore& add_store(AtomicValue value);

    /// Moves the latest store back past `age` others, as if it had been slow to leave its
    /// processor.
    void bury_latest(unsigned age);

    /// Joins in what was released through other variables that share some of its bytes.
    void join_overlapping(VectorClock& clock);

    [[nodiscard]] AtomicValue read_memory() const;
    void write_memory(AtomicValue value) const;
    [[nodiscard]] AtomicValue truncated(AtomicValue value) const;

    const std::size_t size;
    bool overlaps_another = false;

private:
    [[nodiscard]] bool overlaps(const AtomicVariable& other) const;
    AtomicStore& next_store(AtomicValue value);

    std::array<AtomicStore*, 8> stores_{};
    unsigned count_ = 0;
    unsigned first_valid_ = 0;
    AtomicVariable* next_in_bucket_ = nullptr;

    friend struct AtomicTable;
};

}  // namespace lockstep::checker
