// Due times, and the times at which work was handed in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lockstep::classroom {

struct Moment {
    std::int64_t seconds = 0;   ///< since 1970, by the clock on the wall
    std::optional<int> offset;  ///< of that clock from UTC, in seconds, if it is known
};

/// A date, perhaps with a time and an offset, as ISO 8601 or a spreadsheet writes it. A day or a
/// minute stands for its last second. Throws Error, with a message to follow the text's name, if
/// it is no such thing or could be two.
Moment parse_moment(std::string_view text);

/// "2026-03-01 23:59:59", and then any offset.
std::string to_string(const Moment& moment);

/// The days, whole or begun, from `due` to `handed_in`. Empty if only `handed_in` has an offset,
/// since `due` could then be anywhere's; if only `due` has one, both are by the same clock.
std::optional<int> days_late(const Moment& handed_in, const Moment& due);

}  // namespace lockstep::classroom
