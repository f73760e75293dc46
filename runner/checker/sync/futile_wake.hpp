// Spurious wakes that change nothing.
//
// A thread that wakes spuriously, retakes its lock, writes nothing and goes back to the same wait
// has left everything as it was. Whatever can follow could also have followed without the wake: a
// notification that came meanwhile would have woken the thread, to make the same test. So the
// exhaustive search goes no further, unless a run shows that the program can tell: see Doubt.
#pragma once

namespace lockstep::checker {

struct Object;

/// To be called as an untimed wait on `condition` returns from a spurious wake, holding `lock`.
void note_spurious_return(const Object& condition, const Object& lock);

/// Whether the caller, which is beginning such a wait, has done nothing else since that.
bool is_back_at_the_same_wait(const Object& condition, const Object& lock);

}  // namespace lockstep::checker
