// Memory for the model's own objects. It is all dropped at once between schedules, and no
// destructor runs: what lives here must keep nothing on the ordinary heap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>
#include <utility>
#include <vector>

#include "checker/engine/inlining.hpp"

namespace lockstep::checker {

class Arena {
public:
    void* allocate(std::size_t size) {
        const std::size_t rounded = (size + 15) & ~std::size_t{15};
        if (rounded > static_cast<std::size_t>(end_ - next_)) overflow();
        return std::exchange(next_, next_ + rounded);
    }

    void reset();

    /// Changes at every reset.
    [[nodiscard]] std::uint64_t generation() const { return generation_; }

private:
    [[noreturn]] LOCKSTEP_COLD void overflow();

    std::byte* begin_ = nullptr;
    std::byte* next_ = nullptr;
    std::byte* end_ = nullptr;
    std::uint64_t generation_ = 0;
};

inline Arena arena;

template <class T, class... Arguments>
T& make(Arguments&&... arguments) {
    return *new (arena.allocate(sizeof(T))) T(std::forward<Arguments>(arguments)...);
}

/// A copy of `text` that lasts until the schedule ends.
const char* keep(std::string_view text);

template <class T>
struct ArenaAllocator {
    using value_type = T;

    ArenaAllocator() = default;
    template <class Other>
    ArenaAllocator(const ArenaAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): T is often a pointer
        return static_cast<T*>(arena.allocate(count * sizeof(T)));
    }
    void deallocate(T* /*items*/, std::size_t /*count*/) {}
    bool operator==(const ArenaAllocator& /*other*/) const { return true; }
    bool operator!=(const ArenaAllocator& /*other*/) const { return false; }
};

template <class T>
using RunVector = std::vector<T, ArenaAllocator<T>>;

/// A global that starts afresh in every schedule, and costs nothing in one that does not use it.
template <class T>
class PerRun {
public:
    T* operator->() { return &**this; }
    T& operator*() {
        if (!exists()) {
            value_ = &make<T>();
            generation_ = arena.generation();
        }
        return *value_;
    }
    [[nodiscard]] bool exists() const { return generation_ == arena.generation(); }

private:
    T* value_ = nullptr;
    std::uint64_t generation_ = ~std::uint64_t{0};
};

}  // namespace lockstep::checker
