#include <unwind.h>

#include "checker/memory/frame_size.hpp"

namespace lockstep::checker {
namespace {

struct Walk {
    const void* site;
    AddressRange frame;
};

/// What the unwinder calls a context's frame address is its stack pointer as it made its call.
_Unwind_Reason_Code visit(_Unwind_Context* context, void* state) {
    Walk& walk = *static_cast<Walk*>(state);
    if (walk.frame.begin != 0) {
        walk.frame.end = _Unwind_GetCFA(context);
        return _URC_END_OF_STACK;
    }
    if (_Unwind_GetIP(context) == address_of(walk.site))
        walk.frame.begin = walk.frame.end = _Unwind_GetCFA(context);
    return _URC_NO_REASON;
}

}  // namespace

std::size_t read_frame_size(const void* site) {
    Walk walk{site, {}};
    _Unwind_Backtrace(visit, &walk);
    return walk.frame.end - walk.frame.begin;
}

}  // namespace lockstep::checker
