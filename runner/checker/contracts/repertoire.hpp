// The programs that a check asks for.
#pragma once

#include "checker/contracts/sweeps.hpp"

namespace lockstep::contracts {

/// It has programs or sweeps, never both.
class Repertoire {
public:
    /// `constants` are the submission's. Throws Mistake if nothing can be made.
    Repertoire(const Specification& specification, const check::Scenarios& wanted,
               const std::vector<Value>& constants);

    [[nodiscard]] const std::vector<Program>& programs() const { return programs_; }
    [[nodiscard]] const std::vector<Sweep>& sweeps() const { return sweeps_; }
    [[nodiscard]] Program at_size(const Sweep& sweep, Value size) const;

    /// A few short programs that need no virtual clock if any does not, for real threads.
    [[nodiscard]] std::vector<Program> sample() const;

private:
    const Specification& specification_;
    const check::Scenarios& wanted_;
    std::vector<Program> programs_;
    std::vector<Sweep> sweeps_;
};

}  // namespace lockstep::contracts
