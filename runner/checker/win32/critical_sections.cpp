#include "checker/win32/critical_sections.hpp"

#include "checker/sync/leaks.hpp"
#include "checker/sync/steps.hpp"
#include "checker/win32/results.hpp"
#include "checker/win32/thread_object.hpp"

namespace lockstep::checker {
namespace {

struct Section {
    Lock* lock;
    Resource* resource;
};

PerRun<RunVector<Section>> sections;

BOOL initialise(CRITICAL_SECTION* section, DWORD spin_count) {
    check_write(section, sizeof *section);
    auto* const earlier = static_cast<Lock*>(Resident::find(section, Lock::type));
    // What looks initialised on a stack may be left from an earlier call, which merely leaked it.
    const bool is_local = me().stack.contains(address_of(section));
    if (earlier != nullptr && !earlier->destroyed && !is_local) {
        misuse(mention(me()) + " initialises " + mention(*earlier) + " again without deleting it");
    }
    *section = {};
    section->LockCount = -1;
    section->SpinCount = spin_count;
    auto& lock = make<Lock>("critical section", section);
    lock.recursive = true;
    trace(&lock, "initialises {o}");
    sections->push_back({&lock, &track_resource(lock, "deleted")});
    return TRUE;
}

}  // namespace

Lock& section_lock(CRITICAL_SECTION* section) {
    Lock* const lock = find_resident<Lock>(section);
    if (lock == nullptr) {
        const Resident::Vacancy vacancy = Resident::vacancy(section);
        const bool is_copy =
            vacancy == Resident::Vacancy::idle_copy || vacancy == Resident::Vacancy::busy_copy;
        misuse(is_copy ? "this critical section has been copied or moved since it was initialised"
                       : "this critical section was never initialised");
    }
    if (lock->destroyed)
        misuse(printed("%s is given ", me().call) + mention(*lock) + " after it has been deleted");
    return *lock;
}

void show_owner(CRITICAL_SECTION* section, const Lock& lock) {
    const bool owned = lock.depth() > 0;
    section->RecursionCount = lock.depth();
    section->LockCount = owned ? -2 : -1;
    section->OwningThread =
        reinterpret_cast<HANDLE>(std::uintptr_t{owned ? ThreadObject::of(me()).id() : 0});
}

void leave_section(CRITICAL_SECTION* section) {
    Lock& lock = section_lock(section);
    lock.release(LockMode::exclusive);
    show_owner(section, lock);
}

void require_no_section_held_by(const Thread& thread) {
    if (!sections.exists()) return;
    for (const Section& section : *sections) {
        if (!section.lock->is_held_by(thread, LockMode::exclusive)) continue;
        fail({FindingKind::api_misuse,
              true,
              mention(thread) + " ends without leaving " + mention(*section.lock) +
                  ", which it entered here",
              {},
              address_at(section.lock->acquired_at()),
              stack_at(section.lock->acquired_at())});
    }
}

LOCKSTEP_EXPORT void InitializeCriticalSection(LPCRITICAL_SECTION section) {
    enter_win32("InitializeCriticalSection", Family::locks);
    initialise(section, 0);
}

LOCKSTEP_EXPORT BOOL InitializeCriticalSectionAndSpinCount(LPCRITICAL_SECTION section,
                                                           DWORD spin_count) {
    enter_win32("InitializeCriticalSectionAndSpinCount", Family::locks);
    return initialise(section, spin_count);
}

LOCKSTEP_EXPORT BOOL InitializeCriticalSectionEx(LPCRITICAL_SECTION section, DWORD spin_count,
                                                 DWORD /*flags*/) {
    enter_win32("InitializeCriticalSectionEx", Family::locks);
    return initialise(section, spin_count);
}

LOCKSTEP_EXPORT DWORD SetCriticalSectionSpinCount(LPCRITICAL_SECTION section, DWORD spin_count) {
    enter_win32("SetCriticalSectionSpinCount", Family::locks);
    section_lock(section);
    return static_cast<DWORD>(std::exchange(section->SpinCount, spin_count));
}

LOCKSTEP_EXPORT LOCKSTEP_HOT void EnterCriticalSection(LPCRITICAL_SECTION section) {
    enter_win32("EnterCriticalSection", Family::locks);
    Lock& lock = section_lock(section);
    lock.acquire(LockMode::exclusive);
    show_owner(section, lock);
}

LOCKSTEP_EXPORT BOOL TryEnterCriticalSection(LPCRITICAL_SECTION section) {
    enter_win32("TryEnterCriticalSection", Family::locks);
    Lock& lock = section_lock(section);
    if (!traced_truth(lock.try_acquire(LockMode::exclusive))) return FALSE;
    show_owner(section, lock);
    return TRUE;
}

LOCKSTEP_EXPORT LOCKSTEP_HOT void LeaveCriticalSection(LPCRITICAL_SECTION section) {
    enter_win32("LeaveCriticalSection", Family::locks);
    leave_section(section);
}

LOCKSTEP_EXPORT void DeleteCriticalSection(LPCRITICAL_SECTION section) {
    enter_win32("DeleteCriticalSection", Family::locks);
    Lock& lock = section_lock(section);
    take_step(&lock);
    lock.destroy();
    check_write(section, sizeof *section);
    for (const Section& known : *sections) {
        if (known.lock == &lock) known.resource->released = true;
    }
}

}  // namespace lockstep::checker
