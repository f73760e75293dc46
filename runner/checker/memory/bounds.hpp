// Indexes outside their arrays, which the guest's -fsanitize=bounds-strict reports.
#pragma once

#include <cstdint>

namespace lockstep::checker {

/// What the compiler's report does not say, and the runner has read from the source. The layout is
/// that of `lockstep_array_idioms`, which runner/guest/assembly.cpp puts in each guest.
struct ArrayIdioms {
    std::uint32_t has_unread_files;
    /// Whether a structure may end in an array of one that stands for any number.
    std::uint32_t may_extend_arrays;
    /// Two lists that end in 0: the lines that take the address of a row's start, as in
    /// `&grid[ROWS][0]`, and those that use such a structure's array.
    std::uint32_t lines[1];  // NOLINT(modernize-avoid-c-arrays): of any length
};

inline const ArrayIdioms* array_idioms = nullptr;

}  // namespace lockstep::checker
