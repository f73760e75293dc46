#pragma once

#include <cstdint>
#include <vector>

#include "checker/engine/limits.hpp"

namespace lockstep::checker {

enum class Move : std::uint16_t { run, time_out, wake_spuriously };

struct alignas(4) Option {
    std::uint16_t thread;
    Move move;
};

/// Stands for no thread moving, when none has to. See options.hpp.
constexpr Option lull{limits::threads, Move::run};

/// The ways in which a schedule can go on. The first is the default: the thread that was running
/// if it still can, and otherwise the next in turn.
struct ThreadChoice {
    const Option* options;
    unsigned count;
    unsigned natural;  ///< the options after these inject an early timeout or a spurious wake
    bool continues;    ///< the first option is the thread that was running
};

/// A choice of something other than a thread. Option 0 is the default.
enum class Decision : std::uint8_t {
    order,       ///< which waiter wakes or which callback starts: all are ordinary
    stale_read,  ///< how many stores back a load reads, or a store lands
    mishap,      ///< something rare but allowed, such as a missed pulse
    fault,       ///< a call fails
};

/// Where a choice falls: the Nth that a thread has faced. Unlike a position in the whole
/// schedule, it mostly keeps its meaning when other choices change.
struct Place {
    std::uint32_t thread;
    std::uint32_t ordinal;
};

/// A deviation here marks a run as unabridged. The lulls are numbered on from it.
constexpr Place unabridged_place{lull.thread, 0};

/// A choice that was not the default.
struct Deviation {
    Place place;
    std::uint32_t value;  ///< an option's index or, for a thread, option_value()
};

inline std::uint32_t option_value(Option option) {
    return option.thread * 3U + static_cast<std::uint32_t>(option.move);
}

/// Everything undetermined about one run.
using Schedule = std::vector<Deviation>;

/// Decides the choices of one run after another.
class Strategy {
public:
    /// From pick_thread: this run has nothing new to show.
    static constexpr unsigned abandon = ~0U;

    virtual ~Strategy() = default;

    /// Prepares for a run. False when there is none left to try.
    virtual bool next() = 0;
    /// If so, pick_thread() is called before every step, forced or not, and may take the footprint
    /// of the one before from this_step.
    [[nodiscard]] virtual bool needs_footprints() const { return false; }
    /// See Run::is_unabridged.
    [[nodiscard]] virtual bool is_unabridged() const { return false; }
    virtual void begin_run() {}
    virtual unsigned pick_thread(Place place, const ThreadChoice& choice) = 0;
    virtual unsigned pick(Place place, Decision decision, unsigned count) = 0;
    /// The late round of a spin before which other threads get to run, or 0 for none. In earlier
    /// runs this spin has given up after `known_rounds`.
    virtual unsigned pick_spin_break(Place /*place*/, unsigned /*known_rounds*/) { return 0; }
    /// While the threads are still as the run left them.
    virtual void end_run() {}
};

}  // namespace lockstep::checker
