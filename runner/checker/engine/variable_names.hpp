// What the running code would call a piece of memory.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "checker/engine/thread.hpp"
#include "checker/variables/parts.hpp"

namespace lockstep::checker {

/// The guest's file, whose debugging information is read when a name is first wanted.
inline std::string guest_file;

/// Some bytes that the current thread uses, and the heap block that holds them, if one does.
struct Bytes {
    std::uintptr_t address = 0;
    std::size_t size = 0;
    AddressRange block;
};

struct NamedBytes {
    std::string name;
    const Type* type = nullptr;  ///< null unless they have a value to show
};

/// Lasts for one run.
class VariableNames {
public:
    /// By the global or local variable that holds them, or else through a pointer: one of the
    /// calling functions', one that was read lately, or one that led to the same block before.
    std::optional<NamedBytes> name(const Bytes& bytes);

private:
    struct Pointer {
        std::string name;
        const Type* type = nullptr;
        std::uintptr_t value = 0;
        bool is_internal = false;  ///< to one of a container's elements, which it does not number
    };

    struct Found {
        std::string name;
        Part part;
    };

    static std::optional<Found> in_global(const Bytes& bytes);
    static std::optional<Found> in_local(const Bytes& bytes);
    static std::vector<Pointer> pointers_in_frames(const Bytes& bytes);
    static std::optional<Found> through(const Pointer& pointer, const Bytes& bytes, bool may_index);
    std::optional<Found> through_pointers(const Bytes& bytes);

    std::deque<Pointer> recent_;
    std::map<std::uintptr_t, Pointer> to_block_;
};

}  // namespace lockstep::checker
