#include <sys/time.h>

#include <algorithm>

#include "checker/memory/access.hpp"
#include "checker/posix/posix.hpp"

namespace lockstep::checker {
namespace {

constexpr Time second = 1000 * millisecond;

Time origin_of(bool steady_clock) {
    return steady_clock ? uptime_origin : wall_clock_origin;
}

}  // namespace

Time duration_of(const timespec& time) {
    constexpr Time most_seconds = never / second - 1;
    return std::clamp<Time>(time.tv_sec, -1, most_seconds) * second + time.tv_nsec;
}

Time deadline_of(const timespec& time, bool steady_clock) {
    return duration_of(time) - origin_of(steady_clock);
}

LOCKSTEP_EXPORT int lockstep_clock_gettime(clockid_t clock, timespec* time) {
    enter_c("clock_gettime", Family::pure);
    const Time now = read_clock() + origin_of(clock != CLOCK_REALTIME);
    store_result(time, timespec{now / second, static_cast<long>(now % second)});
    return 0;
}

LOCKSTEP_EXPORT int lockstep_gettimeofday(timeval* time, void* /*zone*/) {
    enter_c("gettimeofday", Family::pure);
    const Time now = read_clock() + wall_clock_origin;
    store_result(time,
                 timeval{static_cast<long>(now / second), static_cast<long>(now % second / 1000)});
    return 0;
}

LOCKSTEP_EXPORT int lockstep_nanosleep(const timespec* duration, timespec* /*remaining*/) {
    enter_standard("nanosleep", Family::sleeps);
    sleep_for(duration_of(*duration));
    return 0;
}

LOCKSTEP_EXPORT int lockstep_clock_nanosleep(clockid_t clock, int flags, const timespec* time,
                                             timespec* /*remaining*/) {
    enter_standard("clock_nanosleep", Family::sleeps);
    sleep_for(flags == TIMER_ABSTIME ? deadline_of(*time, clock != CLOCK_REALTIME) - current_time()
                                     : duration_of(*time));
    return 0;
}

LOCKSTEP_EXPORT int lockstep_usleep(unsigned microseconds) {
    enter_standard("usleep", Family::sleeps);
    sleep_for(Time{microseconds} * 1000);
    return 0;
}

LOCKSTEP_EXPORT unsigned lockstep_sleep(unsigned seconds) {
    enter_standard("sleep", Family::sleeps);
    sleep_for(Time{seconds} * second);
    return 0;
}

LOCKSTEP_EXPORT int lockstep_sched_yield() {
    enter_standard("sched_yield", Family::sleeps);
    sleep_for(0);
    return 0;
}

LOCKSTEP_ALIAS(pthread_yield, sched_yield);
LOCKSTEP_ALIAS(thrd_yield, sched_yield);
LOCKSTEP_ALIAS(thrd_sleep, nanosleep);

}  // namespace lockstep::checker
