// What happened in one run of a program.
#pragma once

#include "checker/contracts/program.hpp"

namespace lockstep::contracts {

/// Orders the events of a history. It has nothing to do with the virtual clock.
using Instant = std::uint32_t;
constexpr Instant not_yet = ~Instant{0};

/// A call, or the beginning or end of a callback: something that takes effect between two instants.
struct Entry {
    Action action;
    bool is_end = false;  ///< of a callback
    Instant began = 0;
    Instant ended = not_yet;
    Value result = 0;
    bool failed = false;
    bool overlaps = false;
    std::uint64_t began_ms = 0;
    std::uint64_t ended_ms = 0;
};

/// An instant at which no thread could go on.
struct Rest {
    Instant at = 0;
    std::uint64_t at_ms = 0;
    bool timeouts_are_spent = false;
    std::vector<int> excused{};  ///< the threads that a slow callback was holding
};

class History {
public:
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] const std::vector<Rest>& rests() const { return rests_; }
    [[nodiscard]] Instant now() const { return now_; }

    /// Keeps its memory for the next run.
    void clear(int objects);

    /// Returns the index of its entry.
    std::size_t begin_call(const Action& action, std::uint64_t at_ms);
    void end_call(std::size_t entry, Value result, bool failed, std::uint64_t at_ms);

    /// A thread of the submission takes up its work some time before the callback shows it, though
    /// not before the work was given. It may then take until the next rest to notice the end.
    void begin_callback(const Action& action, Instant given_at, std::uint64_t at_ms);
    void end_callback(const Action& action, std::uint64_t at_ms);

    Rest& add_rest(std::uint64_t at_ms, bool timeouts_are_spent);

private:
    struct Traffic {
        int under_way = 0;
        std::size_t lone_call = 0;  ///< the last to begin alone
    };

    Entry& add(const Action& action, std::uint64_t at_ms);
    [[nodiscard]] Instant last_rest() const { return rests_.empty() ? 0 : rests_.back().at; }

    std::vector<Entry> entries_;
    std::vector<Rest> rests_;
    Instant now_ = 0;
    std::vector<Traffic> traffic_{1};  ///< by object
};

}  // namespace lockstep::contracts
