// Code built for TLS descriptors calls a function that the loader has chosen, and adds the answer
// to the thread pointer. AArch64 always does, and so does the C++ library of a GCC that defaults to
// gnu2.
#pragma once

#include <cstdint>

namespace lockstep::checker {

/// Makes the guest's `descriptor` lead to `offset` in the storage of the model's current thread.
void bind_tls_descriptor(std::uintptr_t* descriptor, std::uintptr_t offset);

}  // namespace lockstep::checker
