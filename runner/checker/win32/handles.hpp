// The handle table. Windows reuses a closed handle's value at once, so that a stale one may act on
// a stranger's object. The model never reuses one, and reports the stale use instead.
#pragma once

#include "checker/win32/kernel_object.hpp"

namespace lockstep::checker {

constexpr DWORD all_rights = 0x1F'FFFF;
/// The same bit for events, semaphores and timers.
constexpr DWORD modify_state = EVENT_MODIFY_STATE;

inline HANDLE current_process_handle() {
    return INVALID_HANDLE_VALUE;
}

inline HANDLE current_thread_handle() {
    return reinterpret_cast<HANDLE>(std::intptr_t{-2});
}

inline bool is_pseudo(HANDLE handle) {
    return handle == current_process_handle() || handle == current_thread_handle();
}

HANDLE open_handle(KernelObject& object, DWORD rights = all_rights);

/// Closes a handle that is known to be open, as part of a step.
void close_handle(HANDLE handle);

/// Marks the handle of a _beginthread thread, which the thread closes itself.
void make_self_closing(HANDLE handle);

/// Null, with the last error set, unless `handle` is open and has `rights`.
KernelObject* object_of(HANDLE handle, DWORD rights);

/// The same, and the object must be of that type.
KernelObject* object_of(HANDLE handle, DWORD rights, KernelObject::Type type);

template <class T>
T* object_of(HANDLE handle, DWORD rights) {
    return static_cast<T*>(object_of(handle, rights, T::object_type));
}

/// The object of an open handle, or null. It has no effect and finds no fault.
KernelObject* peek_object(HANDLE handle);

}  // namespace lockstep::checker
