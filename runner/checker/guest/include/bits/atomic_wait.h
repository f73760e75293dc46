// Takes the place of libstdc++'s own, which spins, and hashes addresses into a table of waiters.
// Some releases of that lose wakes, and the search would blame the program for it. Here a wait is
// the model's wait on an address, as it is with MSVC.
#pragma once

#include <bits/c++config.h>

#if _GLIBCXX_RELEASE > 15
#include_next <bits/atomic_wait.h>
#else

#include <bits/functional_hash.h>
#include <bits/gthr.h>
#include <bits/std_mutex.h>
#include <ext/numeric_traits.h>

#include <cerrno>
#include <climits>

#ifndef __cpp_lib_atomic_wait
#define __cpp_lib_atomic_wait 201907L
#endif

extern "C" {
/// Sleeps while `address` holds the bytes at `seen`. False once `nanoseconds` have passed, which
/// they never do if negative.
bool lockstep___atomic_wait(const volatile void* address, const void* seen, std::size_t size,
                            long long nanoseconds);
void lockstep___atomic_notify(const volatile void* address, bool all);
}

namespace std {
namespace __detail {

using __platform_wait_t = int;
inline constexpr size_t __platform_wait_alignment = alignof(__platform_wait_t);

inline void __thread_yield() noexcept {
    __gthread_yield();
}

inline void __thread_relax() noexcept {}

}  // namespace __detail

template <class Value, class Load>
void __atomic_wait_address_v(const Value* address, Value old, Load load) noexcept {
    for (Value seen = load(); __builtin_memcmp(&seen, &old, sizeof old) == 0; seen = load()) {
        lockstep___atomic_wait(address, &seen, sizeof seen, -1);
    }
}

template <class Value, class Predicate>
void __atomic_wait_address(const Value* address, Predicate is_done) noexcept {
    for (;;) {
        Value seen;
        __atomic_load(address, &seen, __ATOMIC_RELAXED);
        if (is_done()) return;
        lockstep___atomic_wait(address, &seen, sizeof seen, -1);
    }
}

template <class Value>
void __atomic_notify_address(const Value* address, bool all) noexcept {
    lockstep___atomic_notify(address, all);
}

}  // namespace std

#endif
