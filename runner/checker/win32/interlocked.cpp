#include "checker/engine/scheduler.hpp"
#include "checker/memory/access.hpp"
#include "checker/memory/atomics.hpp"
#include "checker/memory/ordering.hpp"
#include "checker/win32/win32.hpp"

namespace lockstep::checker {
namespace {

Update update_for(int operation) {
    switch (operation) {
        case LOCKSTEP_ADD:
            return Update::add;
        case LOCKSTEP_AND:
            return Update::bit_and;
        case LOCKSTEP_OR:
            return Update::bit_or;
        case LOCKSTEP_XOR:
            return Update::bit_xor;
        default:
            return Update::exchange;
    }
}

AtomicValue widened(LONG64 value) {
    return static_cast<ULONGLONG>(value);
}

AtomicValue operate(int operation, Order order, AtomicRef target, AtomicValue value,
                    AtomicValue comparand) {
    if (operation == LOCKSTEP_LOAD) return atomic_load(target, order);
    if (operation == LOCKSTEP_STORE) {
        atomic_store(target, value, order);
        return 0;
    }
    if (operation != LOCKSTEP_COMPARE_EXCHANGE)
        return atomic_update(target, update_for(operation), value, order);
    atomic_compare_exchange(target, comparand, value, order,
                            order == Order::release ? Order::relaxed : order);
    return comparand;
}

}  // namespace

LOCKSTEP_EXPORT LONG64 lockstep_interlocked(const char* name, int operation, int order,
                                            volatile void* target, int size, LONG64 value,
                                            LONG64 comparand) {
    enter_win32(name, Family::atomics);
    const Order ordering = order == __ATOMIC_SEQ_CST ? Order::full : static_cast<Order>(order);
    return static_cast<LONG64>(operate(operation, ordering,
                                       {target, static_cast<std::size_t>(size)}, widened(value),
                                       widened(comparand)));
}

LOCKSTEP_EXPORT BOOLEAN InterlockedCompareExchange128(volatile LONG64* target, LONG64 high,
                                                      LONG64 low, LONG64* comparand) {
    enter_win32("InterlockedCompareExchange128", Family::atomics);
    check_write(comparand, sizeof(AtomicValue));
    AtomicValue found = widened(comparand[1]) << 64 | widened(comparand[0]);
    const bool swapped =
        atomic_compare_exchange({target, sizeof found}, found, widened(high) << 64 | widened(low),
                                Order::full, Order::full);
    comparand[0] = static_cast<LONG64>(found);
    comparand[1] = static_cast<LONG64>(found >> 64);
    return swapped ? TRUE : FALSE;
}

LOCKSTEP_EXPORT void MemoryBarrier() {
    enter_win32("MemoryBarrier", Family::atomics);
    atomic_fence_step(Order::full);
}

LOCKSTEP_EXPORT void FlushProcessWriteBuffers() {
    Thread& caller = enter_win32("FlushProcessWriteBuffers", Family::atomics);
    point(nullptr);
    touch_everything();
    atomic_fence(Order::full);
    // It is a fence on every thread, wherever that has got to.
    for (Thread* thread : live_threads()) {
        run.current = thread;
        atomic_fence(Order::full);
    }
    run.current = &caller;
    atomic_fence(Order::full);
    trace(nullptr, "fences every thread");
}

}  // namespace lockstep::checker
