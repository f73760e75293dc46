// Microsoft's volatile makes each read and each write atomic, but not `++count`. An update is taken
// to be a read and a write of one variable with no branch between them, and no call that prints or
// synchronises.
#pragma once

#include "checker/memory/atomic_variable.hpp"

namespace lockstep::checker {

void note_volatile_read(const AtomicVariable& variable, AtomicValue value);

/// Before a volatile write. If that ends an update, and another thread has changed the variable
/// since its read, the change is lost.
void note_volatile_write(AtomicVariable& variable);

/// For the end of a schedule. Until then a program with assertions may show the harm itself.
void require_no_lost_update();

}  // namespace lockstep::checker
