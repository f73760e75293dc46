#pragma once

#include <cstdint>
#include <vector>

#include "checker/engine/inlining.hpp"
#include "protocol/finding.hpp"

namespace lockstep::checker {

inline std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ (hash >> 29) ^ value) * 0x9e37'79b9'7f4a'7c15 + 0x632b'e59b'd9b4'e019;
    return (hash ^ (hash >> 32)) * 0xd6e8'feb8'6659'fd93;
}

/// A hash of everything that has led to the state of a thread or of something shared. Two
/// schedules that differ only in the order of independent steps give equal histories.
using History = std::uint64_t;

/// Anything that threads meet at: a lock, an event, an atomic variable. It lives in the arena.
struct Object {
    explicit Object(const char* kind_name, const volatile void* location = nullptr)
        : kind(kind_name), address(location) {}
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;

    /// The threads that keep a waiter waiting, if the object has owners.
    [[nodiscard]] virtual std::vector<int> holders() const { return {}; }

    const char* kind;
    const char* name = "";
    const volatile void* address;     ///< in the guest's memory, if it has one
    const void* handle = nullptr;     ///< by which the guest knows it, if it has no address
    History* history = &own_history;  ///< objects that act on one another share one
    History own_history = 0;
    int trace_id = protocol::no_object;

protected:
    ~Object() = default;
};

/// An object with no state of its own.
struct PlainObject final : Object {
    using Object::Object;
};

}  // namespace lockstep::checker
