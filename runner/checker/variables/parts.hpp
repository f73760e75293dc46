// Which member or element of a variable some bytes are, and what they say.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "checker/variables/debug_info.hpp"

namespace lockstep::checker {

struct Part {
    std::string path;            ///< ".items[2].id", to follow the variable's name
    const Type* type = nullptr;  ///< null unless the bytes are exactly one number or pointer
    /// They are a piece of a library's object, at which the path stops: a deque's cursor, say.
    bool is_internal = false;
};

/// The smallest part of a `whole` that holds `size` bytes from `offset`, if the whole does.
std::optional<Part> part_of(DebugInfo& info, TypeId whole, std::uint64_t offset, std::size_t size);

/// Whether only the compiler or its library would use the name.
bool is_reserved(std::string_view name);

/// The number, truth or enumerator at `address`. Empty for a pointer.
std::string show_number(const Type& type, const void* address);

}  // namespace lockstep::checker
