#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "checker/engine/run.hpp"

namespace lockstep::checker {

/// Names the state of a run by all that has led to it, so that two runs which differ only in the
/// order of independent steps agree.
class StateHash {
public:
    /// Adds a choice that belongs to the step in progress.
    void decide(std::uint64_t choice) { choices_ = mix(choices_, choice); }

    void end_step(const Thread& thread, const Footprint& footprint);

    [[nodiscard]] std::uint64_t signature() const;

private:
    std::uint64_t& past_of(unsigned slot);

    std::vector<std::uint64_t> threads_;  ///< by slot; the first stands for the global steps
    std::map<Location, std::uint64_t> locations_;
    std::uint64_t choices_ = 0;
};

}  // namespace lockstep::checker
