// The commonest work of a search, inline so that each hook has it for its own size and kind.
#pragma once

#include "checker/engine/scheduler.hpp"
#include "checker/memory/shadow.hpp"

namespace lockstep::checker {

/// A write is an effect unless it is to a part of the thread's stack that no other has touched.
inline void note_write(const Thread& thread, const Window& window, std::uintptr_t address) {
    if (&window != &thread.windows.own_stack || address >= thread.shared_stack_begin) note_effect();
}

/// Does what check_access() does, for an access that lies in one granule, and is unwatched or, in
/// one of the thread's windows, plainly races with nothing. For any other it gives false and has
/// checked nothing.
[[gnu::always_inline]] inline bool try_small_access(std::uintptr_t address, std::size_t size,
                                                    Access access, SiteId site) {
    using namespace shadow;
    const Thread& thread = me();
    const std::uintptr_t offset = address % granule_bytes;
    if (size > granule_bytes - offset) return false;
    if (thread.unwatched_stack.contains(address)) {
        charge(work_per_access);
        return true;
    }
    const Windows& windows = thread.windows;
    const Window* window = &windows.own_stack;
    if (!window->contains(address)) {
        window = &windows.borrowed_frame;
        if (!window->contains(address)) window = &windows.heap_block;
        if (!window->contains(address)) window = &windows.data;
    }
    if (!window->contains(address) || address - window->begin + size > window->size ||
        !try_to_add(cell_in(*window, address), thread, bytes_from(offset, size), access, site)) {
        return false;
    }
    charge(work_per_access);
    if (access == Access::write) note_write(thread, *window, address);
    return true;
}

}  // namespace lockstep::checker
