// Reading, off a line of source, what the programmer calls an object or a thread. Each function
// returns an empty string when the line leaves any doubt: a wrong name misleads more than none.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

/// What a call that makes something is assigned to: `q->ready` in `q->ready = CreateEvent(...)`.
std::string assigned_expression(std::string_view line);

/// The object of the given kind that the line works on: `q->lock` in
/// `EnterCriticalSection(&q->lock)`, `ready_` in `ready_.notify_one()`.
std::string operand_expression(std::string_view line, std::string_view call, std::string_view kind);

/// The variable that one of the lines writes and all of them mention.
std::string shared_variable(const std::vector<std::string>& lines);

/// The thread that a line of C++ starts: `producer` in `std::thread producer([&] {`.
std::string started_thread(std::string_view line);

}  // namespace lockstep
