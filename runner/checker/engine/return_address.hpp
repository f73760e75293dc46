#pragma once

#include "checker/engine/thread.hpp"

namespace lockstep::checker {

/// Where the code of `frame` goes on after the call that it is making.
const void* return_address_into(const Frame& frame);

}  // namespace lockstep::checker
