#pragma once

#include "checker/sync/resident.hpp"

namespace lockstep::checker {

enum class LockMode : std::uint8_t { exclusive, shared };

/// Every lock that lives in the guest's memory. It is not fair: whoever runs first gets it.
class Lock final : public Resident {
public:
    static constexpr Type type = Type::lock;

    Lock(const char* kind_name, volatile void* memory) : Resident(kind_name, memory, type) {}

    // Each of these is a step.
    /// False if `deadline` passed first.
    bool acquire(LockMode mode, Time deadline = never);
    bool try_acquire(LockMode mode);
    void release(LockMode mode);

    // The two halves of a wait on a condition variable, which are parts of its step.
    void release_now(LockMode mode);
    void acquire_again(LockMode mode, bool is_at_gate);

    /// Ends its life, which must have no holder.
    void destroy();

    [[nodiscard]] bool is_held_by(const Thread& thread, LockMode mode) const;
    [[nodiscard]] int depth() const { return depth_; }
    [[nodiscard]] SiteId acquired_at() const { return acquired_at_; }
    [[nodiscard]] const bool& gate(LockMode mode) const {
        return mode == LockMode::shared ? readable_ : free_;
    }
    /// Open if a thread that wants the lock can do anything: take it, or queue to bar readers.
    [[nodiscard]] const bool& first_gate(LockMode mode) const {
        return mode == LockMode::exclusive && queued_writer_blocks_readers ? unowned_ : gate(mode);
    }
    [[nodiscard]] std::vector<int> holders() const override;

    bool recursive = false;
    bool queued_writer_blocks_readers = false;
    bool destroyed = false;
    bool has_had_sleepers = false;  ///< on a condition variable

private:
    [[nodiscard]] const char* waiting_action(LockMode mode) const;
    void look_without_waiting() const;
    bool wait_for_turn(LockMode mode, Time deadline);
    void take(LockMode mode);
    void update_gates();
    LOCKSTEP_COLD void describe_waiting_readers() const;
    LOCKSTEP_COLD void trace_take(LockMode mode);
    LOCKSTEP_COLD void trace_release(LockMode mode);
    [[noreturn]] LOCKSTEP_COLD void refuse_release(LockMode mode);
    [[noreturn]] LOCKSTEP_COLD void refuse_dead();

    const Thread* owner_ = nullptr;
    int depth_ = 0;
    int queued_writers_ = 0;
    bool free_ = true;
    bool readable_ = true;
    bool unowned_ = true;
    bool polled_ = false;
    bool was_shared_ = false;
    SiteId acquired_at_ = 0;
    RunVector<const Thread*> readers_;
    VectorClock released_by_writers_;
    VectorClock released_by_readers_;
};

}  // namespace lockstep::checker
