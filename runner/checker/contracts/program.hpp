// A scenario as data, so that it can be generated, shrunk and printed.
#pragma once

#include <optional>
#include <string>

#include "checker/contracts/specification.hpp"

namespace lockstep::contracts {

/// The threads of a stage run together, each making its own calls in order. The next stage begins
/// when every thread is blocked or has nothing left to do.
struct Stage {
    std::vector<Action> actions;
    bool time_passes = false;  ///< afterwards, timeouts expire
};

struct Program {
    Arguments sizes{};
    int objects = 1;
    std::vector<Stage> stages;
    bool has_slow_callbacks = false;  ///< each waits for `finish`, `finish_all` or the end
    std::optional<Action> reentry;    ///< made by the first callback
    bool has_faults = false;
    bool set_up_fails = false;   ///< that of the first object
    bool threads_linger = true;  ///< so that a thread's end cannot make up for what it forgot
    unsigned weight = 1;         ///< in sharing out the schedules

    [[nodiscard]] std::size_t calls() const;
    /// The highest number that a thread has.
    [[nodiscard]] int threads() const;
};

/// Whether its object has a size that is not one of the common ones.
bool has_rare_size(const Specification& specification, const Program& program);

/// "A" to "Z", and then "T27".
std::string thread_name(int thread);

/// "push(1)", or "second.push(1)" or "object7.push(1)" in a program with more objects.
std::string describe(const Specification& specification, const Program& program,
                     const Action& action);

/// "thread A: push(1); thread B: pop(), pop(); then thread A: close()". Repeats are folded.
std::string describe(const Specification& specification, const Program& program);

}  // namespace lockstep::contracts
