// What the text and HTML timelines share: which steps are worth a row, and the wording.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "findings/report.hpp"

namespace lockstep {

constexpr std::size_t rows_on_a_screen = 22;

/// The indices, in order, of about `rows` steps: the evidence, the patterns and the end first, then
/// what led to them, then what happened to the objects and variables that they concern. A short
/// schedule is shown whole.
std::vector<std::size_t> steps_to_show(const Finding& finding, std::size_t rows = rows_on_a_screen);

/// The threads that take those steps, in order of creation.
std::vector<std::string> lanes_of(const Finding& finding, const std::vector<std::size_t>& steps);

/// Whether the step is part of the finding itself, shows one of its patterns, or decides it.
bool is_key_step(const Step& step);

/// The index of the step to look at first: a key step on the finding's line, else one that shows
/// a pattern, else the last on that line. The finding must have steps.
std::size_t pivotal_step(const Finding& finding);

/// Whether a call's result is more than plain success.
bool is_notable(const std::string& result);

/// What to point out beside a step: its pattern, or what it reads when all goes well.
std::string remark_on(const Step& step);

/// "queue.c:58", or as much of that as is known.
std::string to_string(const Place& place);

/// "left waits for b (bank.c:20), held by right".
std::string to_string(const Wait& wait);

/// "1,814 schedules", "1 schedule".
std::string counted(std::uint64_t count, const std::string& singular, std::string plural = "");

}  // namespace lockstep
