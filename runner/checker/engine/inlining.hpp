// Where the compiler's own guess at what to inline costs a search much of its speed.
#pragma once

/// For a function that schedules call very often: all that it calls becomes part of it.
#define LOCKSTEP_HOT [[gnu::flatten, gnu::noinline]]

/// For one that a search hardly ever calls, to keep it out of those.
#define LOCKSTEP_COLD [[gnu::cold, gnu::noinline]]
