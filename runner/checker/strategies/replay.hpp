#pragma once

#include "checker/engine/strategy.hpp"

namespace lockstep::checker {

/// Runs one schedule. A deviation that no longer applies is ignored, which shrinking relies on.
class Replay final : public Strategy {
public:
    explicit Replay(Schedule schedule = {});

    bool next() override { return false; }
    [[nodiscard]] bool is_unabridged() const override { return find(unabridged_place) != nullptr; }
    unsigned pick_thread(Place place, const ThreadChoice& choice) override;
    unsigned pick(Place place, Decision decision, unsigned count) override;

    unsigned pick_spin_break(Place place, unsigned known_rounds) override;

private:
    [[nodiscard]] const Deviation* find(Place place) const;

    Schedule by_place_;
};

}  // namespace lockstep::checker
