// Random numbers, sorting, and the rest of stdlib.h that cannot be left to the host's library.
#include <cerrno>
#include <cstring>

#include "checker/engine/failure.hpp"
#include "checker/engine/scheduler.hpp"
#include "checker/libc/library.hpp"
#include "checker/libc/text.hpp"
#include "checker/memory/heap.hpp"

namespace lockstep::checker {
namespace {

/// The generator is Microsoft's, whose rand shows 15 bits of each state.
std::uint32_t advance(std::uint32_t& seed) {
    seed = seed * 214'013 + 2'531'011;
    me().spin.last_random = seed;
    return seed;
}

int next_31_bits(std::uint32_t& seed) {
    return static_cast<int>(mix(0, advance(seed)) >> 33);
}

/// What stands in for entropy: the same in every schedule, and different for each thread.
std::uint32_t next_entropy() {
    static PerRun<RunVector<std::uint32_t>> seeds;
    const auto id = static_cast<std::uint32_t>(me().id);
    if (id >= seeds->size()) seeds->resize(id + 1);
    return static_cast<std::uint32_t>(mix(id, advance((*seeds)[id])) >> 32);
}

/// A heap sort, which needs no memory that an abandoned schedule would leak.
class Sorter {
public:
    using Compare = int (*)(const void*, const void*);

    Sorter(char* items, std::size_t size, Compare compare)
        : items_(items), size_(size), compare_(compare) {}

    void sort(std::size_t count) {
        for (std::size_t root = count / 2; root-- > 0;) sift(root, count);
        for (std::size_t end = count; end-- > 1;) {
            swap(0, end);
            sift(0, end);
        }
    }

private:
    [[nodiscard]] char* item(std::size_t index) const { return items_ + index * size_; }
    [[nodiscard]] bool less(std::size_t left, std::size_t right) const {
        return compare_(item(left), item(right)) < 0;
    }
    void swap(std::size_t left, std::size_t right) {
        std::swap_ranges(item(left), item(left + 1), item(right));
    }

    void sift(std::size_t root, std::size_t end) {
        for (std::size_t child = 2 * root + 1; child < end; root = child, child = 2 * root + 1) {
            if (child + 1 < end && less(child, child + 1)) ++child;
            if (!less(root, child)) return;
            swap(root, child);
        }
    }

    char* items_;
    std::size_t size_;
    Compare compare_;
};

void* allocate_aligned(std::size_t size, std::size_t alignment) {
    if (alignment == 0 || (alignment & (alignment - 1)) != 0) {
        misuse(printed("%s is given an alignment that is not a power of two", me().call));
    }
    return heap_allocate(size, Fill::garbage, alignment);
}

[[gnu::always_inline]] inline void enter_heap(const char* name) {
    enter(name, Dialect::neither, Family::heap);
}

}  // namespace

LOCKSTEP_EXPORT int lockstep_rand() {
    enter_pure("rand");
    std::uint32_t& seed = hidden_state().seed;
    return settings.windows_dialect ? static_cast<int>(advance(seed) >> 16 & 0x7FFF)
                                    : next_31_bits(seed);
}

LOCKSTEP_EXPORT void lockstep_srand(unsigned seed) {
    enter_pure("srand");
    hidden_state().seed = seed;
}

LOCKSTEP_EXPORT long lockstep_random() {
    enter_pure("random");
    return next_31_bits(hidden_state().seed);
}

LOCKSTEP_EXPORT double lockstep_drand48() {
    enter_pure("drand48");
    return next_31_bits(hidden_state().seed) / 2147483648.0;
}

LOCKSTEP_ALIAS(srandom, srand);
LOCKSTEP_ALIAS(srand48, srand);
LOCKSTEP_ALIAS(lrand48, random);

LOCKSTEP_EXPORT int lockstep_rand_r(std::uint32_t* seed) {
    enter_pure("rand_r");
    check_write(seed, sizeof *seed);
    return next_31_bits(*seed);
}

LOCKSTEP_EXPORT int lockstep_rand_s(unsigned* value) {
    enter_pure("rand_s");
    store_result(value, next_entropy());
    return 0;
}

LOCKSTEP_EXPORT std::uint32_t lockstep_arc4random() {
    enter_pure("arc4random");
    return next_entropy();
}

LOCKSTEP_EXPORT void lockstep_qsort(char* items, std::size_t count, std::size_t size,
                                    Sorter::Compare compare) {
    enter_pure("qsort");
    if (count > 1) check_write(items, count * size);
    Sorter(items, size, compare).sort(count);
}

/// The guest stays in the C locale, whatever it asks for.
LOCKSTEP_EXPORT const wchar_t* lockstep__wsetlocale() {
    enter_pure("_wsetlocale");
    return L"C";
}

LOCKSTEP_EXPORT const char* lockstep_setlocale() {
    enter_pure("setlocale");
    return "C";
}

LOCKSTEP_EXPORT int lockstep__get_errno(int* value) {
    enter_pure("_get_errno");
    store_result(value, errno);
    return 0;
}

LOCKSTEP_EXPORT int lockstep__set_errno(int value) {
    enter_pure("_set_errno");
    errno = value;
    return 0;
}

LOCKSTEP_EXPORT void* lockstep__aligned_malloc(std::size_t size, std::size_t alignment) {
    enter_heap("_aligned_malloc");
    return allocate_aligned(size, alignment);
}

LOCKSTEP_EXPORT void* lockstep__aligned_realloc(void* block, std::size_t size,
                                                std::size_t alignment) {
    enter_heap("_aligned_realloc");
    void* const moved = size == 0 ? nullptr : allocate_aligned(size, alignment);
    if (moved != nullptr && block != nullptr) {
        const std::size_t kept = std::min(size, heap_size(block));
        check_write(moved, kept);
        std::memcpy(moved, block, kept);
    }
    if (moved != nullptr || size == 0) heap_free(block);
    return moved;
}

LOCKSTEP_EXPORT void lockstep__aligned_free(void* block) {
    enter_heap("_aligned_free");
    heap_free(block);
}

LOCKSTEP_EXPORT std::size_t lockstep__msize(const void* block) {
    enter_heap("_msize");
    return heap_size(block);
}

}  // namespace lockstep::checker
