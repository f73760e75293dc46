// The reads and writes of a recorded run, with their names and values.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "checker/engine/variable_names.hpp"
#include "protocol/finding.hpp"

namespace lockstep::checker {

/// One place that a thread passed, and what it read there, if anything.
struct Waypoint {
    protocol::Address code = 0;
    std::string read;
    std::uint32_t value_number = 0;
};

/// For each thread, in order.
using Trails = std::map<int, std::vector<Waypoint>>;

class ValueLog {
public:
    /// Whether an access from `site` is worth naming. A loop shows itself in its first rounds.
    bool has_room_for(const void* site);

    /// The current thread's access, if its memory has a name. A write is yet to happen, so its
    /// text is left for the next call of complete().
    std::optional<protocol::Value> describe(const Bytes& bytes, bool is_write,
                                            protocol::Stack stack);

    /// To be called before anything else can write. `latest` is where the last value now is.
    void complete(protocol::Value& latest) const;

    std::string name_of(const Bytes& bytes);
    void note_step(const protocol::Step& step);
    [[nodiscard]] std::uint32_t next_number() const { return next_number_; }

    Trails trails;

private:
    VariableNames names_;
    std::map<const void*, int> visits_;  ///< since the last step
    std::uint32_t next_number_ = 1;
    std::uint32_t attempts_ = 0;
    const Type* latest_type_ = nullptr;
};

}  // namespace lockstep::checker
