// What calls return, for the timeline.
#pragma once

#include "checker/win32/win32.hpp"

namespace lockstep::checker {

LOCKSTEP_COLD void trace_wait_result(DWORD result);

/// Each gives `result` back.
inline DWORD traced_wait(DWORD result) {
    if (run.recorder != nullptr) trace_wait_result(result);
    return result;
}

bool traced_truth(bool result);

}  // namespace lockstep::checker
