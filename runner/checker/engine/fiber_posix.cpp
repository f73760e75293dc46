#include <array>
// The public fiber class unwinds a fiber that is destroyed, which a stuck guest cannot survive.
#include <boost/context/detail/fcontext.hpp>

#include "base/processor.hpp"
#include "checker/engine/fiber.hpp"
#include "checker/engine/fiber_stack.hpp"
#include "checker/engine/limits.hpp"

namespace lockstep::checker {
namespace {

namespace context = boost::context::detail;

struct Fiber {
    context::fcontext_t context = nullptr;
    void (*entry)() = nullptr;
    const void* frame_record = nullptr;
};

std::array<Fiber, limits::threads + 1> fibers;
Fiber* arriving = nullptr;

Fiber& fiber_at(int number) {
    return fibers[static_cast<std::size_t>(number - home_fiber)];
}

void remember_sender(context::transfer_t transfer) {
    static_cast<Fiber*>(transfer.data)->context = transfer.fctx;
}

void enter(context::transfer_t transfer) {
    remember_sender(transfer);
    arriving->entry();
}

}  // namespace

AddressRange start_fiber(int fiber, void (*entry)()) {
    Fiber& started = fiber_at(fiber);
    const AddressRange stack = fiber_stack(fiber);
    started.entry = entry;
    started.context =
        context::make_fcontext(reinterpret_cast<void*>(stack.end), stack.end - stack.begin, enter);
    return stack;
}

void switch_fiber(int from, int to) {
    if constexpr (on_aarch64) fiber_at(from).frame_record = __builtin_frame_address(0);
    arriving = &fiber_at(to);
    remember_sender(context::jump_fcontext(arriving->context, &fiber_at(from)));
}

const void* parked_frame_record(int fiber) {
    return &fiber_at(fiber) == arriving ? nullptr : fiber_at(fiber).frame_record;
}

}  // namespace lockstep::checker
