// Where the compiler's own guess at what to inline costs a search much of its speed.
#pragma once

/// For a function that schedules call very often: all that it calls becomes part of it.
#define LOCKSTEP_HOT [[gnu::flatten, gnu::noinline]]

/// For one that a search hardly ever calls, to keep it out of those.
#define LOCKSTEP_COLD [[gnu::cold, gnu::noinline]]

/// For a test that sampled schedules hardly ever pass, to keep what it guards off their path.
#define LOCKSTEP_RARELY(condition) (__builtin_expect(static_cast<long>(condition), 0) != 0)
#define LOCKSTEP_USUALLY(condition) (__builtin_expect(static_cast<long>(condition), 1) != 0)
