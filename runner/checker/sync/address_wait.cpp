#include "checker/sync/address_wait.hpp"

#include <cstring>
#include <map>

#include "checker/sync/condition.hpp"
#include "checker/sync/steps.hpp"

namespace lockstep::checker {
namespace {

using Address = const volatile void*;

PerRun<std::map<Address, Object*, std::less<>, ArenaAllocator<std::pair<const Address, Object*>>>>
    queues;

Object& queue_at(Address address) {
    Object*& queue = (*queues)[address];
    if (queue == nullptr) queue = &make<PlainObject>("address", address);
    return *queue;
}

}  // namespace

AddressWait wait_on_address(AtomicRef target, const void* undesired, Time deadline) {
    Object& queue = queue_at(target.address);
    take_step(&queue);
    AtomicValue comparand = 0;
    std::memcpy(&comparand, undesired, target.size);
    if (atomic_peek(target) != comparand) {
        trace(&queue, "finds {o} changed, and does not wait");
        return AddressWait::differed;
    }
    const Wake reason = wait_for_wake({&queue, "waits on {o}", deadline, Wait::Kind::plain, true});
    return reason == Wake::timed_out ? AddressWait::timed_out : AddressWait::woken;
}

unsigned wake_by_address(const volatile void* address, unsigned most) {
    Object& queue = queue_at(address);
    take_step(&queue);
    // Windows documents that the first waiter wakes; the contracts let any.
    return wake_waiters(queue, most, me().dialect == Dialect::win32 && !rules.any_waiter_may_wake);
}

}  // namespace lockstep::checker
