// Each key is up and down by turns, so that a program both idles and comes to its end. The search
// may turn any answer round.
#include <bitset>

#include "checker/engine/scheduler.hpp"
#include "checker/win32/everyday/everyday.hpp"

namespace lockstep::checker {
namespace {

PerRun<std::bitset<256>> keys_down_next;

bool poll_key(int key) {
    const auto index = static_cast<BYTE>(key);
    const bool is_down = keys_down_next->test(index) == (choose(Decision::mishap, 2) == 0);
    keys_down_next->flip(index);
    note_effect();
    return is_down;
}

}  // namespace

LOCKSTEP_EXPORT SHORT GetAsyncKeyState(int key) {
    constexpr SHORT down_and_lately_pressed = -0x7FFF;
    enter_win32("GetAsyncKeyState", Family::everyday);
    return poll_key(key) ? down_and_lately_pressed : SHORT{0};
}

LOCKSTEP_EXPORT SHORT GetKeyState(int key) {
    constexpr SHORT down = -0x80;
    enter_win32("GetKeyState", Family::everyday);
    return poll_key(key) ? down : SHORT{0};
}

}  // namespace lockstep::checker
