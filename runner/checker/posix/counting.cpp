// POSIX semaphores and barriers.
#include <pthread.h>
#include <semaphore.h>

#include <climits>

#include "checker/engine/failure.hpp"
#include "checker/posix/posix.hpp"
#include "checker/sync/barrier.hpp"
#include "checker/sync/steps.hpp"

namespace lockstep::checker {
namespace {

class PosixSemaphore final : public Resident {
public:
    static constexpr Type type = Type::semaphore;

    PosixSemaphore(sem_t* memory, int permits)
        : Resident("semaphore", memory, type), permits_(permits), available_(permits > 0) {}

    static PosixSemaphore& at(sem_t* memory) {
        auto* const semaphore = find_resident<PosixSemaphore>(memory);
        if (semaphore == nullptr)
            misuse("this semaphore was never initialised, or has been destroyed");
        return *semaphore;
    }

    int take(Time deadline, int error_if_late) {
        if (deadline == never) {
            take_step_when(available_, *this, "waits for {o}");
        } else {
            take_step(this);
            if (!continue_when(available_, *this, "waits for {o}", deadline))
                return fail_with_errno(error_if_late);
        }
        acquire(posted_);
        add(-1, "takes {o}");
        return 0;
    }

    int post() {
        take_step(this);
        if (permits_ == INT_MAX) return fail_with_errno(EOVERFLOW);
        release(posted_);
        add(1, "posts {o}");
        return 0;
    }

    [[nodiscard]] int permits() const { return permits_; }

private:
    void add(int change, const char* action) {
        if (Step* step = trace(this, action))
            step->state = printed("permits %d -> %d", permits_, permits_ + change);
        permits_ += change;
        set_gate(available_, permits_ > 0);
        note_effect();
    }

    int permits_;
    bool available_;
    VectorClock posted_;
};

}  // namespace

LOCKSTEP_EXPORT int lockstep_sem_init(sem_t* semaphore, int /*shared*/, unsigned permits) {
    enter_standard("sem_init", Family::semaphores);
    if (permits > INT_MAX) return fail_with_errno(EINVAL);
    check_write(semaphore, sizeof *semaphore);
    make<PosixSemaphore>(semaphore, static_cast<int>(permits));
    return 0;
}

LOCKSTEP_EXPORT int lockstep_sem_destroy(sem_t* semaphore) {
    enter_standard("sem_destroy", Family::semaphores);
    PosixSemaphore::at(semaphore);
    check_write(semaphore, sizeof *semaphore);
    Resident::clear(semaphore);
    return 0;
}

LOCKSTEP_EXPORT int lockstep_sem_wait(sem_t* semaphore) {
    enter_standard("sem_wait", Family::semaphores);
    return PosixSemaphore::at(semaphore).take(never, 0);
}

LOCKSTEP_EXPORT int lockstep_sem_trywait(sem_t* semaphore) {
    enter_standard("sem_trywait", Family::semaphores);
    return PosixSemaphore::at(semaphore).take(0, EAGAIN);
}

LOCKSTEP_EXPORT int lockstep_sem_timedwait(sem_t* semaphore, const timespec* until) {
    enter_standard("sem_timedwait", Family::semaphores);
    return PosixSemaphore::at(semaphore).take(deadline_of(*until, false), ETIMEDOUT);
}

LOCKSTEP_EXPORT int lockstep_sem_clockwait(sem_t* semaphore, clockid_t clock,
                                           const timespec* until) {
    enter_standard("sem_clockwait", Family::semaphores);
    return PosixSemaphore::at(semaphore).take(deadline_of(*until, clock != CLOCK_REALTIME),
                                              ETIMEDOUT);
}

LOCKSTEP_EXPORT int lockstep_sem_post(sem_t* semaphore) {
    enter_standard("sem_post", Family::semaphores);
    return PosixSemaphore::at(semaphore).post();
}

LOCKSTEP_EXPORT int lockstep_sem_getvalue(sem_t* memory, int* permits) {
    enter_standard("sem_getvalue", Family::semaphores);
    PosixSemaphore& semaphore = PosixSemaphore::at(memory);
    take_step(&semaphore);
    store_result(permits, semaphore.permits());
    return 0;
}

LOCKSTEP_EXPORT int lockstep_pthread_barrier_init(pthread_barrier_t* barrier,
                                                  const void* /*attributes*/, unsigned parties) {
    enter_standard("pthread_barrier_init", Family::barriers);
    if (parties == 0 || parties > INT_MAX) return EINVAL;
    check_write(barrier, sizeof *barrier);
    make<Barrier>(barrier, static_cast<int>(parties));
    return 0;
}

LOCKSTEP_EXPORT int lockstep_pthread_barrier_wait(pthread_barrier_t* barrier) {
    enter_standard("pthread_barrier_wait", Family::barriers);
    return Barrier::at(barrier).arrive() ? PTHREAD_BARRIER_SERIAL_THREAD : 0;
}

LOCKSTEP_EXPORT int lockstep_pthread_barrier_destroy(pthread_barrier_t* barrier) {
    enter_standard("pthread_barrier_destroy", Family::barriers);
    Barrier::at(barrier).destroy();
    return 0;
}

}  // namespace lockstep::checker
