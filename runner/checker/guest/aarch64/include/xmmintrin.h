// Of x86's intrinsics, the one that spin loops use.
#pragma once

static inline void _mm_pause(void) {}
