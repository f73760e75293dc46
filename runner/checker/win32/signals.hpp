// Events, semaphores and mutexes. Each function here is part of a step that has begun, and fails
// with the last error set.
#pragma once

#include <algorithm>

#include "checker/win32/kernel_object.hpp"

namespace lockstep::checker {

/// Whether another process could open it, and this one has never signalled it.
inline bool is_named_and_unused(const KernelObject& object) {
    for (int slot = 0; slot < object.signalled.size(); ++slot) {
        if (object.signalled[slot] != 0) return false;
    }
    return *object.name != '\0';
}

/// Who takes and signals an event or a semaphore, which shows what a program uses it for.
class Usage {
public:
    void note_taken(const Thread* taker) { taker_ = taker; }

    void note_signalled() {
        is_passed_on_ = is_passed_on_ || std::exchange(taker_, nullptr) != &me();
        if (!rules.has_scenario && std::count(signallers_.begin(), signallers_.end(), me().id) == 0)
            signallers_.push_back(me().id);
    }

    /// One signal, which whoever takes it gives back, is a lock. This is its holder, if another's.
    [[nodiscard]] std::vector<int> lock_holder(int waiter) const {
        const bool is_held = !is_passed_on_ && taker_ != nullptr && taker_->id != waiter;
        return is_held ? std::vector<int>{taker_->id} : std::vector<int>{};
    }

    [[nodiscard]] std::vector<int> signallers() const {
        return {signallers_.begin(), signallers_.end()};
    }

private:
    const Thread* taker_ = nullptr;  ///< of the latest signal, until it gives one
    bool is_passed_on_ = false;
    RunVector<int> signallers_;
};

/// An event, and the signalled state of a waitable timer.
class Flag : public KernelObject {
public:
    Flag(const char* kind_name, Type flag_type, bool manual_reset, bool initially_set)
        : KernelObject(kind_name, flag_type), is_manual(manual_reset), is_set(initially_set) {}

    [[nodiscard]] bool is_signalled(const Thread* /*waiter*/) const override { return is_set; }
    bool consume(Thread* waiter) override;
    [[nodiscard]] bool is_exclusive() const override { return !is_manual; }
    [[nodiscard]] std::string state() const override {
        if (is_pulsing) return "";
        return is_set ? "set" : "clear";
    }
    [[nodiscard]] bool is_for_outsiders() const override {
        return type == Type::event && is_named_and_unused(*this);
    }

    const bool is_manual;
    bool is_set;
    bool is_pulsing = false;  ///< set for less than a step, which is no state to show

protected:
    ~Flag() = default;
};

class Semaphore final : public KernelObject {
public:
    static constexpr Type object_type = Type::semaphore;

    Semaphore(LONG initial_count, LONG maximum_count)
        : KernelObject("semaphore", object_type),
          count(initial_count),
          initial(initial_count),
          maximum(maximum_count) {}

    [[nodiscard]] bool is_signalled(const Thread* /*waiter*/) const override { return count > 0; }
    bool consume(Thread* waiter) override;
    [[nodiscard]] bool is_exclusive() const override { return true; }
    [[nodiscard]] const char* state_label() const override { return "permits "; }
    [[nodiscard]] std::string state() const override { return std::to_string(count); }

    [[nodiscard]] std::vector<int> keepers(int waiter) const override {
        return initial == 1 && maximum == 1 && count == 0 ? usage.lock_holder(waiter)
                                                          : std::vector<int>{};
    }
    [[nodiscard]] std::vector<int> signallers() const override { return usage.signallers(); }

    [[nodiscard]] bool is_for_outsiders() const override {
        return initial != 1 && is_named_and_unused(*this);
    }

    Usage usage;
    LONG count;
    const LONG initial;
    const LONG maximum;
    const bool made_by_guest = called_by_guest();
    // By the guest, for the checks' ledger.
    int taken = 0;
    int release_attempts = 0;
};

bool set_event(HANDLE handle);
bool release_semaphore(HANDLE handle, LONG count, LONG* previous);
bool release_mutex(HANDLE handle);

/// Whichever of the three suits the handle.
bool signal_any(HANDLE handle);

/// From now on, the guest breaks `clause` if it sets, resets or pulses this event.
void forbid_signals_on(KernelObject& event, const char* clause);

/// For a thread that has ended.
void abandon_mutexes_of(const Thread& thread);

}  // namespace lockstep::checker
