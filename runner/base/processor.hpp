#pragma once

namespace lockstep {

/// Lockstep is built for x86-64 or for AArch64, and so are its guests.
#ifdef __aarch64__
constexpr bool on_aarch64 = true;
#else
constexpr bool on_aarch64 = false;
#endif

}  // namespace lockstep
