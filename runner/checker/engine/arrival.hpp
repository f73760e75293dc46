#pragma once

namespace lockstep::checker {

/// If set, a thread calls this whenever it gains the processor, the first time included. It serves
/// guests that reach their thread-local storage without calling the model.
inline void (*on_arrival)() = nullptr;

}  // namespace lockstep::checker
