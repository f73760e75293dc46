// Objects that live in the guest's own memory, such as locks. Four bytes of that memory hold a
// marker that leads to the model's object, so zeroed or reused memory makes a new one.
#pragma once

#include <cstdint>
#include <cstring>

#include "checker/engine/run.hpp"
#include "checker/memory/access.hpp"

namespace lockstep::checker {

class Resident : public Object {
public:
    enum class Type : std::uint8_t { lock, condition, once, barrier, semaphore };

    /// What a marker says about memory that no object of the wanted type lives in.
    enum class Vacancy : std::uint8_t { zeroed, idle_copy, busy_copy, garbage };

    /// Null if no such object lives at `memory`.
    static Resident* find(const volatile void* memory, Type type);
    static Vacancy vacancy(const volatile void* memory);

    /// Makes `memory` hold no object.
    static void clear(volatile void* memory) { set_marker(memory, 0); }

protected:
    Resident(const char* kind_name, volatile void* memory, Type type);
    ~Resident() = default;

    /// A copy that is made while it is busy cannot be used.
    void set_busy(bool busy) {
        set_marker(const_cast<volatile void*>(address), marker_ | (busy ? busy_bit : 0));
    }

private:
    static constexpr std::uint32_t busy_bit = 1U << 23;

    static void set_marker(volatile void* memory, std::uint32_t marker) {
        std::memcpy(const_cast<void*>(memory), &marker, sizeof marker);
    }

    Type type_;
    std::uint32_t marker_;
};

/// Checks a use of the object in `memory`. Uses do not race with one another, but they do with
/// initialising, destroying or freeing it.
void check_use(const volatile void* memory);

/// Checks a use, and gives the T that lives in `memory`, if one does.
template <class T>
T* find_resident(const volatile void* memory) {
    check_use(memory);
    return static_cast<T*>(Resident::find(memory, T::type));
}

/// Fails unless `memory`, in which no object lives, is ready to be a `kind` with no call to
/// initialise it.
[[gnu::noinline]] void require_fresh(const volatile void* memory, const char* kind);

/// The T that lives in `memory`, which is made at first use if the memory was zeroed.
template <class T>
T& zero_initialised(volatile void* memory, const char* kind) {
    if (T* const known = find_resident<T>(memory)) return *known;
    require_fresh(memory, kind);
    return make<T>(kind, memory);
}

}  // namespace lockstep::checker
