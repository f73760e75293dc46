#pragma once

#include <atomic>

namespace lockstep {

/// From now on, Ctrl-C, a request to terminate and a closed terminal set this flag instead of
/// ending the program, which can then clean up. The same signal a second time ends it at once.
const std::atomic<bool>& catch_interruption();

}  // namespace lockstep
