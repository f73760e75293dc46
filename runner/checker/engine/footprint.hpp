// What a step touches. The exhaustive search tries both orders of two steps only if their
// footprints conflict, so whatever threads share, and the race detector does not order, must be
// declared here by each step that uses it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "checker/engine/address_space.hpp"
#include "checker/engine/inlining.hpp"

namespace lockstep::checker {

/// An address, or one of Shared. It must mean the same in every run that begins in the same way.
using Location = std::uintptr_t;

/// State that has no address of its own.
enum class Shared : std::uint8_t {
    heap = 1,        ///< which address the next block gets
    thread_numbers,  ///< which number the next thread gets
    handle_numbers,
    names,  ///< of kernel objects
    clock,
    fences,   ///< see memory/ordering.hpp
    pool,     ///< every thread pool, and all that belongs to one
    process,  ///< the output, the environment and the C library's own state
    faults,
    scenario,  ///< the variables of a check, which nothing watches
};

enum class Use : std::uint8_t {
    read,
    passes,  ///< a read of a gate, without which the step could not have been taken
    write,
    opens,  ///< a write that opens a gate
    closes,
};

struct Contact {
    Location location;
    Use use;
};

/// A bit for each Thread::slot(). Slot 0 stands for the lull: see options.hpp.
using Slots = std::uint64_t;
constexpr unsigned most_slots = 64;

constexpr Slots only(unsigned slot) {
    return slot < most_slots ? Slots{1} << slot : 0;
}

class Footprint {
public:
    void clear();
    [[gnu::noinline]] void add(Contact contact);
    void add(const Footprint& other);

    /// Whether the order of the two steps could make a difference.
    [[nodiscard]] bool conflicts_with(const Footprint& other) const {
        if (is_global || other.is_global) return true;
        return ((changed_ & other.used_) | (other.changed_ & used_)) != 0 && has_clash(other);
    }

    [[nodiscard]] bool uses_the_same_as(const Footprint& other) const {
        const auto is_same = [](Contact left, Contact right) {
            return left.location == right.location && left.use == right.use;
        };
        return used_ == other.used_ && is_global == other.is_global &&
               std::equal(contacts_.begin(), contacts_.end(), other.contacts_.begin(),
                          other.contacts_.end(), is_same);
    }

    [[nodiscard]] bool may_change(Location location) const {
        return (changed_ & bit_for(location)) != 0;
    }

    /// The openings and closings of a gate are in the order in which they were made.
    [[nodiscard]] const std::vector<Contact>& contacts() const { return contacts_; }

    bool is_global = false;  ///< it conflicts with every step
    Slots roused = 0;        ///< the threads that it made, woke or otherwise moved on

private:
    static std::uint64_t bit_for(Location location) {
        return std::uint64_t{1} << (location * 0x9e37'79b9'7f4a'7c15 >> 58);
    }

    [[nodiscard]] bool has_clash(const Footprint& other) const;

    std::vector<Contact> contacts_;
    // A bit for each location, which rules most conflicts out at a glance.
    std::uint64_t used_ = 0;
    std::uint64_t changed_ = 0;
};

/// Something that the exhaustive search takes to make no difference, until a run shows that it may.
/// It then starts again, and heeds it.
enum class Doubt : std::uint8_t {
    fence_order,   ///< a fence has kept a load from some store: see memory/ordering.hpp
    blocking,      ///< whether other threads were blocked has decided what a call did
    futile_wakes,  ///< a call could have seen a thread go round its wait: see sync/futile_wake.hpp
};

class Doubts {
public:
    void add(Doubt doubt) { bits_ |= bit_for(doubt); }
    /// True if any is new.
    bool add(Doubts more) {
        const unsigned before = std::exchange(bits_, bits_ | more.bits_);
        return bits_ != before;
    }
    [[nodiscard]] bool has(Doubt doubt) const { return (bits_ & bit_for(doubt)) != 0; }

private:
    static unsigned bit_for(Doubt doubt) { return 1U << static_cast<unsigned>(doubt); }

    unsigned bits_ = 0;
};

/// The step that is being taken.
struct StepInProgress {
    bool is_recorded = false;  ///< only if the strategy needs footprints
    bool ran_scenario_code = false;
    bool is_futile = false;  ///< it is a spurious wake that has changed nothing
    Doubts heeded;           ///< by the strategy
    Doubts raised;           ///< by this run
    Footprint footprint;
};

inline StepInProgress this_step;

inline Location location_of(Shared state) {
    return static_cast<Location>(state);
}

inline Location location_of(const volatile void* address) {
    return address_of(address);
}

/// Says that this step may change `what`: an address, an Object's address, or one of Shared.
template <class What>
void touch(What what, Use use = Use::write) {
    if (LOCKSTEP_RARELY(this_step.is_recorded)) this_step.footprint.add({location_of(what), use});
}

/// Says that this step depends on `what`, and leaves it as it is.
template <class What>
void observe(What what) {
    touch(what, Use::read);
}

/// For a step whose reach is wide or unknown. It is always safe, and only slows the search.
inline void touch_everything() {
    this_step.footprint.is_global = true;
}

inline void raise_doubt(Doubt doubt) {
    this_step.raised.add(doubt);
}

/// The one way to change a flag that threads wait at.
inline void set_gate(bool& gate, bool is_open) {
    if (LOCKSTEP_RARELY(this_step.is_recorded) && gate != is_open)
        touch(&gate, is_open ? Use::opens : Use::closes);
    gate = is_open;
}

}  // namespace lockstep::checker
