// A search that only samples, cut into batches so that it can use every core. The batches are the
// same on every machine, and the first with a finding counts, so the result is too.
#pragma once

#include "checking/hosted_program.hpp"

namespace lockstep {

/// Whether `request` is for such a search, and for more than one batch of it.
bool needs_batches(const protocol::Request& request);

/// Runs up to `jobs` hosts at once (0 for one a core), each for at most `cpu_seconds`.
protocol::Exploration explore_in_batches(HostedProgram& program, const protocol::Request& request,
                                         int jobs, double cpu_seconds);

}  // namespace lockstep
