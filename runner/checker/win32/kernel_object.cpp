#include "checker/win32/kernel_object.hpp"

#include "checker/sync/steps.hpp"

namespace lockstep::checker {

void take_handle_step(const void* handle) {
    // The handle only tells one step of a loop from another.
    point_before(handle);
    fence_if_win32();
}

void take_kernel_step(const void* handle) {
    take_handle_step(handle);
    touch_everything();
}

}  // namespace lockstep::checker
