// Structured exceptions: RaiseException, and the host's half of __try.
#pragma once

#include <cstdint>

namespace lockstep::checker {

enum class HardwareException : std::uint8_t { access_violation, division_by_zero, other };

/// Returns only if the current thread has no __except that might take it. `site` is null if the
/// fault was not in the guest's own code.
void offer_to_handlers(HardwareException exception, const void* site);

}  // namespace lockstep::checker
