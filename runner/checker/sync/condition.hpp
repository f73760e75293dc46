#pragma once

#include "checker/sync/lock.hpp"

namespace lockstep::checker {

class Condition final : public Resident {
public:
    static constexpr Type type = Type::condition;

    Condition(const char* kind_name, volatile void* memory) : Resident(kind_name, memory, type) {}

    /// False if `deadline` passed. The lock is held again either way.
    bool wait(Lock& lock, LockMode mode, Time deadline);
    void wake_one();
    void wake_all();

    bool uses_steady_clock = false;  ///< for a pthread deadline

private:
    void notify(unsigned most);
};

/// Wakes at most `most` of the threads that are blocked on `object`, and says how many it woke.
/// They are chosen freely unless `in_order`.
unsigned wake_waiters(Object& object, unsigned most, bool in_order = false);

}  // namespace lockstep::checker
