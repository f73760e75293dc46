// TLS and FLS slots.
#include <algorithm>

#include "checker/engine/scheduler.hpp"
#include "checker/win32/thread_object.hpp"

namespace lockstep::checker {
namespace {

using Values = RunVector<void*> ThreadObject::*;

/// The slots of one kind, and each thread's values for them.
template <Values values, DWORD first, DWORD capacity>
class Slots {
public:
    DWORD allocate(PFLS_CALLBACK_FUNCTION callback) {
        DWORD index = first;
        while (index < slots_.size() && slots_[index].in_use) ++index;
        if (index == capacity) return fail_with(ERROR_NO_MORE_ITEMS, TLS_OUT_OF_INDEXES);
        if (index >= slots_.size()) slots_.resize(index + 1);
        slots_[index] = {true, callback};
        return index;
    }

    BOOL free(DWORD index) {
        if (index >= slots_.size() || !slots_[index].in_use)
            return fail_with(ERROR_INVALID_PARAMETER);
        // A callback may make a thread, and so move the list.
        // NOLINTNEXTLINE(modernize-loop-convert)
        for (std::size_t id = 0; id < all_threads().size(); ++id) {
            touch_everything();
            Thread& thread = *all_threads()[id];
            if (thread.win32 != nullptr && !thread.finished)
                destroy(ThreadObject::of(thread), index);
        }
        touch_everything();
        slots_[index] = {};
        return TRUE;
    }

    void* get(DWORD index) const {
        if (index < first || index >= capacity) return fail_with<void*>(ERROR_INVALID_PARAMETER);
        const RunVector<void*>& mine = ThreadObject::of(me()).*values;
        me().last_error = ERROR_SUCCESS;
        return index < mine.size() ? mine[index] : nullptr;
    }

    BOOL set(DWORD index, void* value) {
        if (index < first || index >= capacity) return fail_with(ERROR_INVALID_PARAMETER);
        RunVector<void*>& mine = ThreadObject::of(me()).*values;
        if (mine.empty()) me().destructors.push_back({destroy_mine, this});
        if (index >= mine.size()) mine.resize(index + 1);
        mine[index] = value;
        return TRUE;
    }

private:
    struct Slot {
        bool in_use = false;
        PFLS_CALLBACK_FUNCTION callback = nullptr;
    };

    void destroy(ThreadObject& thread, DWORD index) {
        if (index >= (thread.*values).size() || index >= slots_.size()) return;
        void* const value = std::exchange((thread.*values)[index], nullptr);
        if (value != nullptr && slots_[index].callback != nullptr) slots_[index].callback(value);
    }

    static void destroy_mine(void* slots) {
        auto& self = *static_cast<Slots*>(slots);
        observe(Shared::process);
        for (DWORD index = first; index < self.slots_.size(); ++index) {
            observe(Shared::process);
            if (self.slots_[index].callback != nullptr) self.destroy(ThreadObject::of(me()), index);
        }
    }

    RunVector<Slot> slots_;
};

PerRun<Slots<&ThreadObject::tls_values, 0, 1088>> tls;
PerRun<Slots<&ThreadObject::fls_values, 1, 4080>> fls;

}  // namespace

LOCKSTEP_EXPORT DWORD TlsAlloc() {
    enter_win32("TlsAlloc", Family::everyday);
    return tls->allocate(nullptr);
}

LOCKSTEP_EXPORT BOOL TlsFree(DWORD index) {
    enter_win32("TlsFree", Family::everyday);
    take_kernel_step(nullptr);
    return tls->free(index);
}

LOCKSTEP_EXPORT LPVOID TlsGetValue(DWORD index) {
    enter_win32("TlsGetValue", Family::everyday);
    return tls->get(index);
}

LOCKSTEP_EXPORT BOOL TlsSetValue(DWORD index, LPVOID value) {
    enter_win32("TlsSetValue", Family::everyday);
    return tls->set(index, value);
}

LOCKSTEP_EXPORT DWORD FlsAlloc(PFLS_CALLBACK_FUNCTION callback) {
    enter_win32("FlsAlloc", Family::everyday);
    return fls->allocate(callback);
}

LOCKSTEP_EXPORT BOOL FlsFree(DWORD index) {
    enter_win32("FlsFree", Family::everyday);
    take_kernel_step(nullptr);
    return fls->free(index);
}

LOCKSTEP_EXPORT PVOID FlsGetValue(DWORD index) {
    enter_win32("FlsGetValue", Family::everyday);
    return fls->get(index);
}

LOCKSTEP_EXPORT BOOL FlsSetValue(DWORD index, PVOID value) {
    enter_win32("FlsSetValue", Family::everyday);
    return fls->set(index, value);
}

}  // namespace lockstep::checker
