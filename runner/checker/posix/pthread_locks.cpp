// Mutexes, reader-writer locks, spin locks and condition variables.
#include "checker/engine/failure.hpp"
#include "checker/posix/mutex_kind.hpp"
#include "checker/posix/posix.hpp"
#include "checker/sync/condition.hpp"
#include "checker/sync/steps.hpp"

namespace lockstep::checker {
namespace {

constexpr LockMode exclusive = LockMode::exclusive;

/// Zeroes an object, as its static initialiser would.
template <class T>
void initialise(T* memory) {
    check_write(memory, sizeof(T));
    std::memset(const_cast<std::remove_volatile_t<T>*>(memory), 0, sizeof(T));
}

Lock& mutex_at(pthread_mutex_t* mutex) {
    Lock& lock = zero_initialised<Lock>(with_zero_initialiser(mutex), "mutex");
    lock.recursive = mutex_kind(*mutex) == PTHREAD_MUTEX_RECURSIVE;
    return lock;
}

Lock& rwlock_at(pthread_rwlock_t* lock) {
    return zero_initialised<Lock>(with_zero_initialiser(lock), "reader-writer lock");
}

Lock& spin_lock_at(pthread_spinlock_t* lock) {
    return zero_initialised<Lock>(with_zero_initialiser(lock), "spin lock");
}

Condition& condition_at(pthread_cond_t* condition) {
    return zero_initialised<Condition>(with_zero_initialiser(condition), "condition variable");
}

int lock_mutex(pthread_mutex_t* mutex, Time deadline) {
    Lock& lock = mutex_at(mutex);
    if (mutex_kind(*mutex) == PTHREAD_MUTEX_ERRORCHECK && lock.is_held_by(me(), exclusive))
        return EDEADLK;
    return lock.acquire(exclusive, deadline) ? 0 : ETIMEDOUT;
}

int lock_until(pthread_rwlock_t* lock, LockMode mode, Time deadline) {
    return rwlock_at(lock).acquire(mode, deadline) ? 0 : ETIMEDOUT;
}

int destroy(Lock& lock) {
    take_step(&lock);
    lock.destroy();
    check_write(lock.address, sizeof(std::uint32_t));
    return 0;
}

int wait_until(pthread_cond_t* condition, pthread_mutex_t* mutex, Time deadline) {
    return condition_at(condition).wait(mutex_at(mutex), exclusive, deadline) ? 0 : ETIMEDOUT;
}

}  // namespace

LOCKSTEP_EXPORT int lockstep_pthread_mutex_init(pthread_mutex_t* mutex,
                                                const pthread_mutexattr_t* attributes) {
    enter_standard("pthread_mutex_init", Family::locks);
    int kind = PTHREAD_MUTEX_DEFAULT;
    if (attributes != nullptr) pthread_mutexattr_gettype(attributes, &kind);
    initialise(mutex);
    set_mutex_kind(*mutex, kind);
    return 0;
}

LOCKSTEP_EXPORT int lockstep_pthread_mutex_destroy(pthread_mutex_t* mutex) {
    enter_standard("pthread_mutex_destroy", Family::locks);
    return destroy(mutex_at(mutex));
}

LOCKSTEP_EXPORT LOCKSTEP_HOT int lockstep_pthread_mutex_lock(pthread_mutex_t* mutex) {
    enter_standard("pthread_mutex_lock", Family::locks);
    return lock_mutex(mutex, never);
}

LOCKSTEP_EXPORT int lockstep_pthread_mutex_timedlock(pthread_mutex_t* mutex,
                                                     const timespec* until) {
    enter_standard("pthread_mutex_timedlock", Family::locks);
    return lock_mutex(mutex, deadline_of(*until, false));
}

LOCKSTEP_EXPORT int lockstep_pthread_mutex_clocklock(pthread_mutex_t* mutex, clockid_t clock,
                                                     const timespec* until) {
    enter_standard("pthread_mutex_clocklock", Family::locks);
    return lock_mutex(mutex, deadline_of(*until, clock != CLOCK_REALTIME));
}

LOCKSTEP_EXPORT int lockstep_pthread_mutex_trylock(pthread_mutex_t* mutex) {
    enter_standard("pthread_mutex_trylock", Family::locks);
    return mutex_at(mutex).try_acquire(exclusive) ? 0 : EBUSY;
}

LOCKSTEP_EXPORT LOCKSTEP_HOT int lockstep_pthread_mutex_unlock(pthread_mutex_t* mutex) {
    const Thread& thread = enter_standard("pthread_mutex_unlock", Family::locks);
    Lock& lock = mutex_at(mutex);
    if (mutex_kind(*mutex) == PTHREAD_MUTEX_ERRORCHECK && !lock.is_held_by(thread, exclusive))
        return EPERM;
    lock.release(exclusive);
    return 0;
}

LOCKSTEP_EXPORT int lockstep_pthread_rwlock_init(pthread_rwlock_t* lock,
                                                 const void* /*attributes*/) {
    enter_standard("pthread_rwlock_init", Family::locks);
    initialise(lock);
    return 0;
}

/// For checker/guest/include/shared_mutex. POSIX lets a reader lock again, and C++ does not.
LOCKSTEP_EXPORT void lockstep___before_lock_shared(pthread_rwlock_t* memory) {
    const Thread& thread = enter_standard("lock_shared", Family::locks);
    Lock& lock = rwlock_at(memory);
    if (!lock.is_held_by(thread, LockMode::shared)) return;
    misuse(mention(thread) + " takes a shared lock on " + mention(lock) +
           ", which it holds already; that is undefined in C++, and with MSVC it hangs once a "
           "writer waits");
}

LOCKSTEP_EXPORT int lockstep_pthread_rwlock_destroy(pthread_rwlock_t* lock) {
    enter_standard("pthread_rwlock_destroy", Family::locks);
    return destroy(rwlock_at(lock));
}

LOCKSTEP_EXPORT int lockstep_pthread_rwlock_unlock(pthread_rwlock_t* memory) {
    const Thread& thread = enter_standard("pthread_rwlock_unlock", Family::locks);
    Lock& lock = rwlock_at(memory);
    lock.release(lock.is_held_by(thread, exclusive) ? exclusive : LockMode::shared);
    return 0;
}

#define RWLOCK_CALLS(way, mode)                                                           \
    LOCKSTEP_EXPORT int lockstep_pthread_rwlock_##way##lock(pthread_rwlock_t* lock) {     \
        enter_standard("pthread_rwlock_" #way "lock", Family::locks);                     \
        return lock_until(lock, mode, never);                                             \
    }                                                                                     \
    LOCKSTEP_EXPORT int lockstep_pthread_rwlock_try##way##lock(pthread_rwlock_t* lock) {  \
        enter_standard("pthread_rwlock_try" #way "lock", Family::locks);                  \
        return rwlock_at(lock).try_acquire(mode) ? 0 : EBUSY;                             \
    }                                                                                     \
    LOCKSTEP_EXPORT int lockstep_pthread_rwlock_timed##way##lock(pthread_rwlock_t* lock,  \
                                                                 const timespec* until) { \
        enter_standard("pthread_rwlock_timed" #way "lock", Family::locks);                \
        return lock_until(lock, mode, deadline_of(*until, false));                        \
    }                                                                                     \
    LOCKSTEP_EXPORT int lockstep_pthread_rwlock_clock##way##lock(                         \
        pthread_rwlock_t* lock, clockid_t clock, const timespec* until) {                 \
        enter_standard("pthread_rwlock_clock" #way "lock", Family::locks);                \
        return lock_until(lock, mode, deadline_of(*until, clock != CLOCK_REALTIME));      \
    }

RWLOCK_CALLS(rd, LockMode::shared)
RWLOCK_CALLS(wr, LockMode::exclusive)

LOCKSTEP_EXPORT int lockstep_pthread_spin_init(pthread_spinlock_t* lock, int /*shared*/) {
    enter_standard("pthread_spin_init", Family::locks);
    initialise(lock);
    return 0;
}

LOCKSTEP_EXPORT int lockstep_pthread_spin_destroy(pthread_spinlock_t* lock) {
    enter_standard("pthread_spin_destroy", Family::locks);
    return destroy(spin_lock_at(lock));
}

LOCKSTEP_EXPORT int lockstep_pthread_spin_lock(pthread_spinlock_t* lock) {
    enter_standard("pthread_spin_lock", Family::locks);
    spin_lock_at(lock).acquire(exclusive);
    return 0;
}

LOCKSTEP_EXPORT int lockstep_pthread_spin_trylock(pthread_spinlock_t* lock) {
    enter_standard("pthread_spin_trylock", Family::locks);
    return spin_lock_at(lock).try_acquire(exclusive) ? 0 : EBUSY;
}

LOCKSTEP_EXPORT int lockstep_pthread_spin_unlock(pthread_spinlock_t* lock) {
    enter_standard("pthread_spin_unlock", Family::locks);
    spin_lock_at(lock).release(exclusive);
    return 0;
}

LOCKSTEP_EXPORT int lockstep_pthread_cond_init(pthread_cond_t* condition,
                                               const pthread_condattr_t* attributes) {
    enter_standard("pthread_cond_init", Family::conditions);
    clockid_t clock = CLOCK_REALTIME;
    if (attributes != nullptr) pthread_condattr_getclock(attributes, &clock);
    initialise(condition);
    condition_at(condition).uses_steady_clock = clock != CLOCK_REALTIME;
    return 0;
}

LOCKSTEP_EXPORT int lockstep_pthread_cond_destroy(pthread_cond_t* memory) {
    enter_standard("pthread_cond_destroy", Family::conditions);
    Condition& condition = condition_at(memory);
    touch(&condition);
    const std::vector<Thread*>& sleepers = waiters_on(condition);
    if (!sleepers.empty()) {
        misuse(mention(me()) + " destroys " + mention(condition) + " while " +
               mention(*sleepers.front()) + " sleeps on it");
    }
    check_write(memory, sizeof(std::uint32_t));
    return 0;
}

LOCKSTEP_EXPORT LOCKSTEP_HOT int lockstep_pthread_cond_wait(pthread_cond_t* condition,
                                                            pthread_mutex_t* mutex) {
    enter_standard("pthread_cond_wait", Family::conditions);
    return wait_until(condition, mutex, never);
}

LOCKSTEP_EXPORT int lockstep_pthread_cond_timedwait(pthread_cond_t* condition,
                                                    pthread_mutex_t* mutex, const timespec* until) {
    enter_standard("pthread_cond_timedwait", Family::conditions);
    return wait_until(condition, mutex,
                      deadline_of(*until, condition_at(condition).uses_steady_clock));
}

LOCKSTEP_EXPORT int lockstep_pthread_cond_clockwait(pthread_cond_t* condition,
                                                    pthread_mutex_t* mutex, clockid_t clock,
                                                    const timespec* until) {
    enter_standard("pthread_cond_clockwait", Family::conditions);
    return wait_until(condition, mutex, deadline_of(*until, clock != CLOCK_REALTIME));
}

LOCKSTEP_EXPORT LOCKSTEP_HOT int lockstep_pthread_cond_signal(pthread_cond_t* condition) {
    enter_standard("pthread_cond_signal", Family::conditions);
    condition_at(condition).wake_one();
    return 0;
}

LOCKSTEP_EXPORT int lockstep_pthread_cond_broadcast(pthread_cond_t* condition) {
    enter_standard("pthread_cond_broadcast", Family::conditions);
    condition_at(condition).wake_all();
    return 0;
}

// C11's mutexes and condition variables have the same layout as those above.

LOCKSTEP_EXPORT int lockstep_mtx_init(pthread_mutex_t* mutex, int type) {
    constexpr int recursive = 1;
    enter_standard("mtx_init", Family::locks);
    initialise(mutex);
    set_mutex_kind(*mutex,
                   (type & recursive) != 0 ? PTHREAD_MUTEX_RECURSIVE : PTHREAD_MUTEX_DEFAULT);
    return 0;
}

LOCKSTEP_EXPORT int lockstep_mtx_timedlock(pthread_mutex_t* mutex, const timespec* until) {
    enter_standard("mtx_timedlock", Family::locks);
    return c11_result(lock_mutex(mutex, deadline_of(*until, false)));
}

LOCKSTEP_EXPORT int lockstep_mtx_trylock(pthread_mutex_t* mutex) {
    enter_standard("mtx_trylock", Family::locks);
    return c11_result(mutex_at(mutex).try_acquire(exclusive) ? 0 : EBUSY);
}

LOCKSTEP_EXPORT int lockstep_cnd_init(pthread_cond_t* condition) {
    enter_standard("cnd_init", Family::conditions);
    initialise(condition);
    return 0;
}

LOCKSTEP_EXPORT int lockstep_cnd_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                           const timespec* until) {
    enter_standard("cnd_timedwait", Family::conditions);
    return c11_result(wait_until(condition, mutex, deadline_of(*until, false)));
}

LOCKSTEP_ALIAS(mtx_destroy, pthread_mutex_destroy);
LOCKSTEP_ALIAS(mtx_lock, pthread_mutex_lock);
LOCKSTEP_ALIAS(mtx_unlock, pthread_mutex_unlock);
LOCKSTEP_ALIAS(cnd_broadcast, pthread_cond_broadcast);
LOCKSTEP_ALIAS(cnd_destroy, pthread_cond_destroy);
LOCKSTEP_ALIAS(cnd_signal, pthread_cond_signal);
LOCKSTEP_ALIAS(cnd_wait, pthread_cond_wait);

}  // namespace lockstep::checker
