#pragma once

#include "platform/process.hpp"

namespace lockstep {

/// Whether this process is itself held to less than `limits` allows, as by `ulimit`. A program that
/// it runs may then be stopped before it reaches them.
bool is_held_below(const Limits& limits);

}  // namespace lockstep
