#pragma once

#include <string>

#include "checker/engine/recorder.hpp"
#include "checker/win32/win32.hpp"

namespace lockstep::checker {

/// Whatever a handle can refer to.
class KernelObject : public Object {
public:
    enum class Type : std::uint8_t {
        event,
        semaphore,
        mutex,
        timer,
        thread,
        process,
        port,
        file,
        mapping,
        queue,
        snapshot
    };

    KernelObject(const char* kind_name, Type object_type) : Object(kind_name), type(object_type) {}

    /// Whether a wait by `waiter`, which is null for the thread pool, could be satisfied.
    [[nodiscard]] virtual bool is_signalled(const Thread* waiter) const = 0;

    /// Takes what a wait takes. True if it was abandoned.
    virtual bool consume(Thread* /*waiter*/) { return false; }

    /// Whether a wait leaves less for the next waiter.
    [[nodiscard]] virtual bool is_exclusive() const { return false; }

    /// False for a lock, which a loop may take and give back in every round of a spin.
    [[nodiscard]] virtual bool changes_by_waiting() const { return is_exclusive(); }

    virtual void on_last_close() {}

    /// Its state, for the timeline: a label such as "permits ", and a value.
    [[nodiscard]] virtual const char* state_label() const { return ""; }
    [[nodiscard]] virtual std::string state() const { return {}; }

    const Type type;
    int open_handles = 0;
    bool polled = false;    ///< a wait may have timed out, so somebody may be spinning on it
    VectorClock signalled;  ///< what a satisfied waiter learns

protected:
    ~KernelObject() = default;
};

/// A step on the kernel, for a call that must look up its handles after any thread has had its
/// turn. It conflicts with every other step.
void take_kernel_step(const void* handle);

/// The same for a call that declares all that it touches. Looking up a handle as one of a certain
/// type declares its object.
void take_handle_step(const void* handle);

/// Runs `change` and, when recording, adds a step of `thread` that shows what it did to `object`.
template <class Change>
Step* traced_change(const Thread& thread, KernelObject& object, const char* action, Change change) {
    if (run.recorder == nullptr) {
        change();
        return nullptr;
    }
    const std::string before = object.state();
    change();
    const std::string after = object.state();
    Step* const step = trace_for(thread, &object, action);
    if (!before.empty())
        step->state =
            object.state_label() + (before == after ? "still " + after : before + " -> " + after);
    return step;
}

}  // namespace lockstep::checker
