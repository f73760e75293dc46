#include "checker/sync/futile_wake.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "checker/engine/run.hpp"

namespace lockstep::checker {
namespace {

// A thread with more on its stack is never found to be back.
constexpr std::size_t largest_stack = 32'768;

/// All that a thread can change without taking a step, but for its stack. Guests keep nothing in
/// callee-saved registers.
auto state_at(const Object& condition, const Object& lock, std::uint64_t calls) {
    const Thread& thread = me();
    return std::tuple(&thread, &condition, &lock, thread.site, thread.call_stack_pointer,
                      thread.last_error, run.steps, run.effects, calls);
}

using State = decltype(state_at(std::declval<Object&>(), std::declval<Object&>(), 0));

PerRun<State> at_return;
std::vector<std::byte> stack_at_return;

const std::byte* byte_at(std::uintptr_t address) {
    return reinterpret_cast<const std::byte*>(address);
}

}  // namespace

void note_spurious_return(const Object& condition, const Object& lock) {
    const Thread& thread = me();
    if (!this_step.is_recorded || thread.stack.end - thread.call_stack_pointer > largest_stack)
        return;
    *at_return = state_at(condition, lock, run.calls + 1);
    stack_at_return.assign(byte_at(thread.call_stack_pointer), byte_at(thread.stack.end));
}

bool is_back_at_the_same_wait(const Object& condition, const Object& lock) {
    return at_return.exists() && !this_step.ran_scenario_code &&
           *at_return == state_at(condition, lock, run.calls) &&
           std::equal(stack_at_return.begin(), stack_at_return.end(),
                      byte_at(me().call_stack_pointer));
}

}  // namespace lockstep::checker
