#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "checker/engine/strategy.hpp"

namespace lockstep::checker {

/// Depth-first search of the tree of choices. A bounded one tries every schedule that costs 0, then
/// every one that costs at most 1, and so on.
class Systematic final : public Strategy {
public:
    enum class Kind {
        delay_bounded,       ///< passing over a thread costs 1, as does any other deviation
        preemption_bounded,  ///< only interrupting a thread and injecting an event cost anything
        unreduced,           ///< every schedule, unabridged
    };

    explicit Systematic(Kind kind) : kind_(kind) {}

    bool next() override;
    [[nodiscard]] bool is_unabridged() const override { return kind_ == Kind::unreduced; }
    unsigned pick_thread(Place place, const ThreadChoice& choice) override;
    unsigned pick(Place place, Decision decision, unsigned count) override;
    void end_run() override;

    [[nodiscard]] unsigned bound() const { return bound_; }

    /// The highest bound within which it has tried every schedule.
    [[nodiscard]] std::optional<unsigned> finished_bound() const { return finished_bound_; }

    /// False once a run has been cut, or was too long for all its choices to be varied.
    [[nodiscard]] bool misses_nothing() const { return !too_deep_ && !was_cut_; }

    /// Whether the same choices have led to different options.
    [[nodiscard]] bool has_diverged() const { return diverged_; }

private:
    enum class Price : std::uint8_t { free, flat, by_position };

    struct Branch {
        std::uint16_t count;
        std::uint16_t natural;
        Price price;  ///< of a natural option; an injection always costs 1
        std::uint16_t taken;
        std::uint32_t spent_before;

        [[nodiscard]] unsigned cost(unsigned option) const;
    };

    unsigned follow(unsigned count, unsigned natural, Price price);
    bool advance(Branch& branch);

    Kind kind_;
    std::vector<Branch> trail_;
    std::size_t depth_ = 0;
    unsigned bound_ = 0;
    std::optional<unsigned> finished_bound_;
    bool started_ = false;
    bool cut_by_bound_ = false;
    bool too_deep_ = false;
    bool was_cut_ = false;
    bool diverged_ = false;
};

}  // namespace lockstep::checker
