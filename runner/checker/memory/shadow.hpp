// Shadow memory: for each aligned 8 bytes, a cell that lists the accesses which a later one could
// race with.
//
// Most accesses follow all that they conflict with. A cell shows that without a look at its list,
// so such an access is merely added. Any other walks the list, as does one that finds it long.
#pragma once

#include <cstdint>

#include "checker/memory/access.hpp"

namespace lockstep::checker::shadow {

constexpr std::uintptr_t granule_bytes = 8;

/// A bit for each byte of a granule.
using ByteMask = std::uint64_t;

constexpr ByteMask bytes_from(std::uintptr_t offset, std::size_t size) {
    return ((ByteMask{1} << size) - 1) << offset;
}

/// One access to a granule, in a word, so that two are compared at once.
class Touch {
public:
    Touch() = default;
    Touch(Moment moment, ByteMask bytes, Access access)
        : bits_(moment.bits() | bytes << bytes_shift |
                std::uint64_t{static_cast<std::uint8_t>(access)} << access_shift) {}

    [[nodiscard]] Moment moment() const { return Moment::from_bits(bits_); }
    [[nodiscard]] ByteMask bytes() const { return bits_ >> bytes_shift; }
    [[nodiscard]] Access access() const {
        return static_cast<Access>(static_cast<std::uint8_t>(bits_ >> access_shift));
    }

    void drop(ByteMask bytes) { bits_ &= ~(bytes << bytes_shift); }

    /// Whether it was the same thread's, in the same epoch, and says as much as `later`.
    [[nodiscard]] bool covers(Touch later) const {
        const std::uint64_t differences = bits_ ^ later.bits_;
        return LOCKSTEP_RARELY(differences << (64 - Moment::width) == 0) &&
               (differences & later.bits_) >> bytes_shift == 0 &&
               (access() == later.access() || access() == Access::write);
    }

    /// Whether `later` differs only in its bytes.
    [[nodiscard]] bool continues(Touch later) const {
        return ((bits_ ^ later.bits_) & ((std::uint64_t{1} << bytes_shift) - 1)) == 0;
    }

private:
    static constexpr unsigned access_shift = Moment::width;
    static constexpr unsigned bytes_shift = access_shift + 8;

    std::uint64_t bits_ = 0;
};

using RecordIndex = std::uint32_t;

struct Record {
    Touch touch;
    SiteId site;
    RecordIndex next;  ///< the access before; 0 ends a list
};

struct Cell {
    Record latest;
    Moment after_writes;       ///< whoever follows this follows every write in the list
    std::uint16_t generation;  ///< the rest is left from an earlier run unless this is the current
    std::uint16_t length;      ///< of the list after `latest`, as far as longest_unwalked_list
    bool latest_follows_all;
};

constexpr std::uint16_t longest_unwalked_list = 48;
/// Past this, lists are kept as short as they can be, so that the limit on records is one on the
/// memory that is watched.
constexpr RecordIndex most_unwalked_records = 65'536;

struct State {
    Record* records = nullptr;
    RecordIndex record_count = 1;  ///< a cell in use counts as one
    RecordIndex free_records = 0;
    std::uint16_t generation = 0;
};

inline State state;

enum class Region : std::uint8_t { unwatched, data, heap, stack };

/// An aligned 64 KB of the address space.
struct Chunk {
    AddressRange range;
    Cell* cells = nullptr;  ///< null if it is unwatched
    Region region = Region::unwatched;
    int owner = 0;  ///< of a stack

    [[nodiscard]] Cell& cell_at(std::uintptr_t address) const {
        return cells[(address - range.begin) / granule_bytes];
    }
};

const Chunk& chunk_of(std::uintptr_t address);

/// A window on as much of `range` as lies in `chunk`.
Window window_on(const Chunk& chunk, AddressRange range);

inline Cell& cell_in(const Window& window, std::uintptr_t address) {
    return *reinterpret_cast<Cell*>(window.shadow_origin + address / granule_bytes * sizeof(Cell));
}

/// Remembers an access by `thread` without walking the list. False if it must be walked after all.
[[gnu::always_inline]] inline bool try_to_add(Cell& cell, const Thread& thread, ByteMask bytes,
                                              Access access, SiteId site) {
    const Touch touch(thread.now, bytes, access);
    if (cell.generation != state.generation) {
        if (state.record_count >= most_unwalked_records) return false;
        ++state.record_count;
        // Field by field: GCC would build a whole Cell on the stack, and stall as it copied that.
        cell.latest = {touch, site, 0};
        cell.after_writes = is_write(access) ? thread.now : Moment();
        cell.generation = state.generation;
        cell.length = 0;
        cell.latest_follows_all = true;
        return true;
    }
    if (cell.latest.touch.covers(touch)) return true;
    if (!cell.latest_follows_all || !thread.clock.follows(cell.latest.touch.moment())) {
        if (is_write(access) || !thread.clock.follows(cell.after_writes)) return false;
        cell.latest_follows_all = false;
    }
    if (LOCKSTEP_RARELY(cell.length == longest_unwalked_list)) return false;

    RecordIndex index = state.free_records;
    if (LOCKSTEP_RARELY(index != 0)) {
        state.free_records = state.records[index].next;
    } else if (state.record_count < most_unwalked_records) {
        index = state.record_count++;
    } else {
        return false;
    }
    state.records[index] = cell.latest;
    cell.latest = {touch, site, index};
    ++cell.length;
    if (is_write(access)) cell.after_writes = thread.now;
    return true;
}

/// Reports any race with the current thread's access to a range, and remembers the access. All of
/// a long range is checked, but only its start is sure to be remembered.
void check_and_remember(const Chunk& first, AddressRange range, Access access, const void* site);

}  // namespace lockstep::checker::shadow
