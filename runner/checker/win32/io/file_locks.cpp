#include "checker/win32/io/file_locks.hpp"

#include <algorithm>

#include "checker/engine/failure.hpp"
#include "checker/memory/access.hpp"
#include "checker/sync/steps.hpp"

namespace lockstep::checker {
namespace {

struct RangeLock {
    const DiskFile* owner;
    ByteRange range;
    bool is_exclusive;

    [[nodiscard]] bool covers(const DiskFile& file, ByteRange other) const {
        return &owner->contents == &file.contents && range.size != 0 && other.size != 0 &&
               (other.offset >= range.offset ? other.offset - range.offset < range.size
                                             : range.offset - other.offset < other.size);
    }
};

struct RangeLocks {
    RunVector<RangeLock> held;  ///< oldest first
    RunVector<bool*> gates;     ///< of the threads that wait for any to be released
    VectorClock released;
};
PerRun<RangeLocks> range_locks;

template <class Predicate>
const RangeLock* find_range_lock(Predicate is_wanted) {
    const auto found = std::find_if(range_locks->held.begin(), range_locks->held.end(), is_wanted);
    return found == range_locks->held.end() ? nullptr : &*found;
}

void drop_range_lock(const RangeLock& lock) {
    range_locks->held.erase(range_locks->held.begin() + (&lock - range_locks->held.data()));
    release(range_locks->released);
    note_effect();
    for (bool* gate : std::exchange(range_locks->gates, {})) set_gate(*gate, true);
}

ByteRange range_of(DWORD from_low, DWORD from_high, DWORD size_low, DWORD size_high) {
    return {ULONGLONG{from_high} << 32 | from_low, ULONGLONG{size_high} << 32 | size_low};
}

ByteRange range_of(const OVERLAPPED* from, DWORD size_low, DWORD size_high) {
    check_read(from, sizeof *from);
    return range_of(from->Offset, from->OffsetHigh, size_low, size_high);
}

BOOL lock_range(HANDLE handle, ByteRange range, DWORD flags) {
    DiskFile* const file = DiskFile::step_on(handle);
    if (file == nullptr) return FALSE;
    if (file->is_overlapped) unsupported("a lock on an overlapped file");
    const bool is_exclusive = (flags & LOCKFILE_EXCLUSIVE_LOCK) != 0;
    const auto is_obstacle = [&](const RangeLock& lock) {
        return lock.covers(*file, range) &&
               (is_exclusive || (lock.is_exclusive && lock.owner != file));
    };
    while (const RangeLock* const obstacle = find_range_lock(is_obstacle)) {
        if ((flags & LOCKFILE_FAIL_IMMEDIATELY) != 0) return fail_with(ERROR_LOCK_VIOLATION);
        if (obstacle->owner == file) unsupported("waiting for a lock that the same handle holds");
        bool& gate = make<bool>(false);
        range_locks->gates.push_back(&gate);
        continue_when(gate, *file, "waits to lock a range of {o}");
        touch_everything();
    }
    range_locks->held.push_back({file, range, is_exclusive});
    acquire(range_locks->released);
    trace(file, "locks a range of {o}");
    return TRUE;
}

BOOL unlock_range(HANDLE handle, ByteRange range) {
    DiskFile* const file = DiskFile::step_on(handle);
    if (file == nullptr) return FALSE;
    const RangeLock* const lock = find_range_lock([&](const RangeLock& one) {
        return one.owner == file && one.range.offset == range.offset &&
               one.range.size == range.size;
    });
    if (lock == nullptr) return fail_with(ERROR_NOT_LOCKED);
    trace(file, "unlocks a range of {o}");
    drop_range_lock(*lock);
    return TRUE;
}

}  // namespace

bool is_locked_against(const DiskFile& user, ByteRange range, bool writes) {
    return find_range_lock([&](const RangeLock& lock) {
               return lock.covers(user, range) &&
                      (lock.is_exclusive ? lock.owner != &user : writes);
           }) != nullptr;
}

void release_locks_of(const DiskFile& file) {
    const auto is_its_own = [&](const RangeLock& lock) { return lock.owner == &file; };
    while (const RangeLock* const lock = find_range_lock(is_its_own)) drop_range_lock(*lock);
}

LOCKSTEP_EXPORT BOOL LockFile(HANDLE file, DWORD from_low, DWORD from_high, DWORD size_low,
                              DWORD size_high) {
    enter_win32("LockFile", Family::files);
    return lock_range(file, range_of(from_low, from_high, size_low, size_high),
                      LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY);
}

LOCKSTEP_EXPORT BOOL LockFileEx(HANDLE file, DWORD flags, DWORD /*reserved*/, DWORD size_low,
                                DWORD size_high, LPOVERLAPPED from) {
    enter_win32("LockFileEx", Family::files);
    return lock_range(file, range_of(from, size_low, size_high), flags);
}

LOCKSTEP_EXPORT BOOL UnlockFile(HANDLE file, DWORD from_low, DWORD from_high, DWORD size_low,
                                DWORD size_high) {
    enter_win32("UnlockFile", Family::files);
    return unlock_range(file, range_of(from_low, from_high, size_low, size_high));
}

LOCKSTEP_EXPORT BOOL UnlockFileEx(HANDLE file, DWORD /*reserved*/, DWORD size_low, DWORD size_high,
                                  LPOVERLAPPED from) {
    enter_win32("UnlockFileEx", Family::files);
    return unlock_range(file, range_of(from, size_low, size_high));
}

}  // namespace lockstep::checker
