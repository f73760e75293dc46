// Constants of glibc's that must follow the model when it behaves as Microsoft's C library does.
#pragma once

#include <stdlib.h>

#if defined(__GLIBC__) && !defined(LOCKSTEP_WIDE_LONG)
#include <inttypes.h>

#undef RAND_MAX
#define RAND_MAX 0x7FFF

// With `l` standing for 32 bits, PRId64 and its fellows need `ll`.
#undef __PRI64_PREFIX
#define __PRI64_PREFIX "ll"
#undef __PRIPTR_PREFIX
#define __PRIPTR_PREFIX "ll"
#endif
