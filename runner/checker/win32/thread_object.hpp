#pragma once

#include "checker/win32/kernel_object.hpp"

namespace lockstep::checker {

/// A queued call, run by its thread in an alertable wait.
struct Apc {
    PAPCFUNC function = nullptr;
    ULONG_PTR parameter = 0;
    // Or, from a waitable timer:
    const KernelObject* timer = nullptr;
    PTIMERAPCROUTINE timer_routine = nullptr;
    LONGLONG fired_at = 0;
    VectorClock queued;
};

/// The Win32 side of a thread, made when it is first needed.
class ThreadObject final : public KernelObject {
public:
    static constexpr Type object_type = Type::thread;

    static ThreadObject& of(Thread& thread);

    explicit ThreadObject(Thread& its_thread)
        : KernelObject("thread", object_type), thread(its_thread) {
        location = location_of(&thread.finished);
    }

    [[nodiscard]] bool is_signalled(const Thread* /*waiter*/) const override {
        return thread.finished;
    }
    [[nodiscard]] std::vector<int> holders() const override { return {thread.id}; }
    [[nodiscard]] DWORD id() const { return 1000 + 4 * static_cast<DWORD>(thread.id); }

    [[nodiscard]] bool has_apcs() const { return !apcs.empty(); }
    void queue_apc(const Apc& apc);
    /// Runs them all, and gives WAIT_IO_COMPLETION.
    DWORD run_apcs();

    Thread& thread;
    DWORD exit_code = 0;
    bool terminated = false;
    bool alertable = false;  ///< it is blocked, and an APC would wake it
    RunVector<Apc> apcs;
    RunVector<void*> tls_values;
    RunVector<void*> fls_values;
    const wchar_t* description = L"";
    KernelObject* port = nullptr;  ///< the completion port that counts it as running

private:
    void on_end();
};

}  // namespace lockstep::checker
