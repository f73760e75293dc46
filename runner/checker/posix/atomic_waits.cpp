// C++20's waits on an atomic variable, for the headers of checker/guest/include/.
#include "checker/engine/failure.hpp"
#include "checker/posix/posix.hpp"
#include "checker/sync/address_wait.hpp"

namespace lockstep::checker {

LOCKSTEP_EXPORT bool lockstep___atomic_wait(const volatile void* address, const void* seen,
                                            std::size_t size, long long nanoseconds) {
    enter_standard("atomic wait", Family::addresses);
    if (size > sizeof(std::uint64_t) || (size & (size - 1)) != 0)
        unsupported(printed("waiting on an atomic variable of %d bytes", static_cast<int>(size)));
    const Time deadline = nanoseconds < 0 ? never : deadline_after(nanoseconds);
    return wait_on_address({const_cast<volatile void*>(address), size}, seen, deadline) !=
           AddressWait::timed_out;
}

LOCKSTEP_EXPORT void lockstep___atomic_notify(const volatile void* address, bool all) {
    enter_standard(all ? "notify_all" : "notify_one", Family::addresses);
    wake_by_address(address, all ? ~0U : 1);
}

}  // namespace lockstep::checker
