// The exhaustive search: one run for each order of conflicting steps. It is source-set dynamic
// partial-order reduction with sleep sets (Abdulla, Aronis, Jonsson and Sagonas, 2014), extended to
// threads that block and to injections, which may happen but need not.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "checker/engine/strategy.hpp"
#include "checker/strategies/causality.hpp"

namespace lockstep::checker {

class Reduced final : public Strategy {
public:
    bool next() override;
    [[nodiscard]] bool needs_footprints() const override { return true; }
    [[nodiscard]] bool is_unabridged() const override { return true; }
    void begin_run() override;
    unsigned pick_thread(Place place, const ThreadChoice& choice) override;
    unsigned pick(Place place, Decision decision, unsigned count) override;
    void end_run() override;

    /// False once a run has been cut, or was too long or had too many threads to be analysed.
    [[nodiscard]] bool misses_nothing() const { return misses_nothing_; }

    /// Whether the same choices have led to different options.
    [[nodiscard]] bool has_diverged() const { return has_diverged_; }

    /// The share of the runs that are known of that it has made. More may come to light.
    [[nodiscard]] double progress() const;

private:
    /// The threads that can make each Move.
    struct Offer {
        std::array<Slots, 3> by_move{};
        Slots natural = 0;

        [[nodiscard]] Slots any() const { return by_move[0] | by_move[1] | by_move[2]; }
        /// The threads that have a move here which they lack in `other`.
        [[nodiscard]] Slots beyond(const Offer& other) const;
    };

    /// The state before a step of the current run.
    struct Node {
        Offer offer;
        unsigned slot = 0;  ///< whose step is being tried
        Slots wanted = 0;   ///< whose steps must be
        Slots asleep = 0;  ///< whose steps have been, here or at a node that this one commutes with
        Slots tried = 0;
        // Where its own entries begin, in the stacks below.
        std::uint32_t first_answer = 0;
        std::uint32_t first_sleeper = 0;
        std::uint32_t first_footprint = 0;
    };

    /// To a choice within a step: which move, which waiter, which store.
    struct Answer {
        std::uint32_t taken;
        std::uint32_t count;
    };

    /// A thread whose next step need not be tried until another conflicts with it.
    struct Sleeper {
        unsigned slot;
        std::uint32_t footprint;  ///< of that step, under all its answers
    };

    bool advance();
    void start_afresh();
    [[nodiscard]] bool has_woken_in_vain();
    void finish_step(const Offer& after);
    void plan_for(const std::vector<Race>& races);
    void plan_for_gates(Slots threads);
    bool add_node(const Offer& offer, const ThreadChoice& choice);
    void begin_trying(unsigned slot);
    unsigned option_of(unsigned slot, const ThreadChoice& choice);
    unsigned answer(unsigned count);
    unsigned leave_the_tree(unsigned option);

    std::vector<Node> nodes_;
    std::vector<Answer> answers_;
    std::vector<Sleeper> sleepers_;
    std::vector<Footprint> footprints_;  ///< those past footprints_used_ are kept for their memory
    std::uint32_t footprints_used_ = 0;
    Causality causality_;

    std::uint32_t repeated_steps_ = 0;  ///< how many the current run shares with the last
    std::uint32_t answers_given_ = 0;
    bool is_in_tree_ = false;  ///< false for the rest of a run that is not being analysed
    bool must_start_afresh_ = true;
    Doubts heeded_;
    bool misses_nothing_ = true;
    bool has_diverged_ = false;
};

}  // namespace lockstep::checker
