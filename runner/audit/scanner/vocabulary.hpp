#pragma once

// The names that the audit knows: Win32's, and those of its ATL, MFC, WRL and WIL wrappers.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "audit/kind.hpp"

namespace lockstep::audit {

enum class Action : std::uint8_t {
    create,
    open,
    initialise,
    acquire,
    try_acquire,
    release,
    wait,
    wait_many,
    sleep,  ///< On a condition variable.
    signal,
    pulse,
    watch,  ///< The system waits on it, or sets it, for the program.
    share,  ///< Its handle is duplicated or made inheritable.
    destroy,
    use,
    start_thread,
    kill_thread,
};

/// Where a call takes its object: in an argument, counted from 0, or as one of these.
constexpr int in_result = -1;
constexpr int absent = -2;

/// One thing that a function does to one object.
struct Api {
    std::string_view name;
    std::size_t arity;
    Action action;
    std::optional<Kind> kind;  ///< None if it takes any handle.
    int object = 0;
    int detail = absent;       ///< The argument that holds a timeout, or the kind of reset.
    int object_name = absent;  ///< The argument that names the object to other processes.
};

/// A run of rows in a table.
struct Apis {
    const Api* first = nullptr;
    const Api* last = nullptr;

    const Api* begin() const { return first; }
    const Api* end() const { return last; }
    bool empty() const { return first == last; }
};

/// What the Win32 function does. It is found under its `A` and `W` names too, and under the names
/// commonly given to a pointer to it, such as `pAcquireSRWLockShared`.
Apis find_function(std::string_view name);

/// What the method of a wrapper does to the object that it is called on.
std::optional<Action> find_method(std::string_view name);

struct KnownType {
    std::string_view name;
    Kind kind;
    bool is_wrapper = false;
    int reset = absent;  ///< Arguments of a wrapper's constructor, as in `Api`.
    int object_name = absent;
};

/// The type whose variables are primitives, by its qualified or its plain name.
const KnownType* find_type(std::string_view name);

/// Whether constructing one of these takes the lock in its first argument.
bool is_guard_type(std::string_view name);

/// Whether the name is of the native API, beneath Win32.
bool is_native(std::string_view name);

/// Whether it sounds like a native call that synchronises, and find_function does not know it.
bool is_unread_native_call(std::string_view name);

bool is_interlocked(std::string_view name);
bool is_win32_name(std::string_view name);

/// Whether a macro that uses this word is worth expanding.
bool is_synchronisation(std::string_view word);

}  // namespace lockstep::audit
