#include "checker/win32/win32.hpp"

#include <algorithm>

#include "checker/memory/access.hpp"

namespace lockstep::checker {
namespace {

constexpr Time tick_length = 100;
constexpr LONGLONG most_ticks = never / tick_length - 1;
constexpr LONGLONG ticks_from_1601_to_1970 = 116'444'736'000'000'000;

}  // namespace

LONGLONG file_time_now() {
    return ticks_from_1601_to_1970 + (wall_clock_origin + current_time()) / tick_length;
}

Time deadline_at(LONGLONG due) {
    const LONGLONG ticks = due < 0 ? -std::max(due, -most_ticks) : due - file_time_now();
    return deadline_after(std::clamp<LONGLONG>(ticks, 0, most_ticks) * tick_length);
}

Time deadline_at(const FILETIME& due) {
    check_read(&due, sizeof due);
    return deadline_at(
        static_cast<LONGLONG>(ULONGLONG{due.dwHighDateTime} << 32 | due.dwLowDateTime));
}

LOCKSTEP_EXPORT DWORD GetLastError() {
    return me().last_error;
}

LOCKSTEP_EXPORT void SetLastError(DWORD error) {
    me().last_error = error;
}

}  // namespace lockstep::checker
