// Interlocked singly linked lists. Each call is one fully ordered step on the header's first word,
// and the second word holds the depth and the top entry.
#include "checker/engine/failure.hpp"
#include "checker/memory/access.hpp"
#include "checker/memory/atomics.hpp"
#include "checker/win32/everyday/everyday.hpp"

namespace lockstep::checker {
namespace {

constexpr int address_bits = 48;

[[gnu::always_inline]] inline void enter_list(const char* name) {
    enter(name, Dialect::win32, Family::atomics);
}

void require_aligned(const void* address) {
    if (address_of(address) % MEMORY_ALLOCATION_ALIGNMENT == 0) return;
    misuse(printed("%s is given an address that is not a multiple of 16", me().call));
}

USHORT depth_of(const SLIST_HEADER& list) {
    return static_cast<USHORT>(list.Region >> address_bits);
}

PSLIST_ENTRY top_of(const SLIST_HEADER& list) {
    return reinterpret_cast<PSLIST_ENTRY>(list.Region & ((ULONGLONG{1} << address_bits) - 1));
}

/// Takes the step, and gives the top entry.
PSLIST_ENTRY reach(PSLIST_HEADER list, const char* action) {
    require_aligned(list);
    atomic_step({&list->Alignment, sizeof list->Alignment}, action);
    return top_of(*list);
}

void set_top(SLIST_HEADER& list, PSLIST_ENTRY top, ULONG depth) {
    list.Region = ULONGLONG{depth} << address_bits | address_of(top);
    note_effect();
}

PSLIST_ENTRY push(PSLIST_HEADER list, PSLIST_ENTRY first, PSLIST_ENTRY last, ULONG count) {
    require_aligned(first);
    check_write(&last->Next, sizeof(void*));  // before the step, which publishes it
    last->Next = reach(list, "pushes onto {o}");
    set_top(*list, first, depth_of(*list) + count);
    return last->Next;
}

}  // namespace

LOCKSTEP_EXPORT void InitializeSListHead(PSLIST_HEADER list) {
    enter_list("InitializeSListHead");
    require_aligned(list);
    store_required(list, SLIST_HEADER{});
}

LOCKSTEP_EXPORT PSLIST_ENTRY InterlockedPushEntrySList(PSLIST_HEADER list, PSLIST_ENTRY entry) {
    enter_list("InterlockedPushEntrySList");
    return push(list, entry, entry, 1);
}

LOCKSTEP_EXPORT PSLIST_ENTRY InterlockedPushListSListEx(PSLIST_HEADER list, PSLIST_ENTRY first,
                                                        PSLIST_ENTRY last, ULONG count) {
    enter_list("InterlockedPushListSListEx");
    return push(list, first, last, count);
}

LOCKSTEP_EXPORT PSLIST_ENTRY InterlockedPopEntrySList(PSLIST_HEADER list) {
    enter_list("InterlockedPopEntrySList");
    SLIST_ENTRY* const top = reach(list, "pops from {o}");
    if (top == nullptr) return nullptr;
    check_read(&top->Next, sizeof(void*));
    set_top(*list, top->Next, depth_of(*list) - 1);
    return top;
}

LOCKSTEP_EXPORT PSLIST_ENTRY InterlockedFlushSList(PSLIST_HEADER list) {
    enter_list("InterlockedFlushSList");
    SLIST_ENTRY* const top = reach(list, "empties {o}");
    if (top != nullptr) set_top(*list, nullptr, 0);
    return top;
}

LOCKSTEP_EXPORT USHORT QueryDepthSList(PSLIST_HEADER list) {
    enter_list("QueryDepthSList");
    reach(list, "reads the depth of {o}");
    return depth_of(*list);
}

}  // namespace lockstep::checker
