#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "checker/engine/arena.hpp"

namespace lockstep::checker {

using Epoch = std::int32_t;

/// An epoch of one slot of a clock, in the low bits of a word. Every clock follows the default.
class Moment {
public:
    static constexpr unsigned width = 48;

    Moment() = default;
    Moment(int slot, Epoch epoch)
        : bits_(static_cast<std::uint64_t>(slot) << 32 | static_cast<std::uint32_t>(epoch)) {}

    /// One that no clock follows.
    static Moment unreachable() { return {0, std::numeric_limits<Epoch>::max()}; }

    /// From the low bits of `word`.
    static Moment from_bits(std::uint64_t word) {
        Moment moment;
        moment.bits_ = word & ((std::uint64_t{1} << width) - 1);
        return moment;
    }

    [[nodiscard]] std::uint64_t bits() const { return bits_; }
    [[nodiscard]] int slot() const { return static_cast<int>(bits_ >> 32); }
    [[nodiscard]] Epoch epoch() const { return static_cast<Epoch>(bits_); }

private:
    std::uint64_t bits_ = 0;
};

/// How much of each thread's past is known. Slot 0 counts fences (see memory/ordering.hpp), and
/// thread N has slot N + 1. The first few slots are inline, since most programs have few threads.
class VectorClock {
public:
    VectorClock() = default;
    VectorClock(const VectorClock& other) { join(other); }
    VectorClock& operator=(const VectorClock& other) {
        if (this == &other) return *this;
        near_ = other.near_;
        if ((far_size_ | other.far_size_) != 0) {
            std::fill_n(far_, far_size_, 0);
            join_far(other);
        }
        return *this;
    }

    [[nodiscard]] int size() const { return near_size + far_size_; }

    [[nodiscard]] Epoch operator[](int slot) const {
        if (LOCKSTEP_USUALLY(slot < near_size)) return near_[slot];
        return slot < size() ? far_[slot - near_size] : 0;
    }

    [[nodiscard]] bool follows(Moment moment) const {
        return moment.epoch() <= (*this)[moment.slot()];
    }

    void set(int slot, Epoch epoch) {
        if (LOCKSTEP_USUALLY(slot < near_size)) {
            near_[slot] = epoch;
            return;
        }
        grow(slot - near_size + 1);
        far_[slot - near_size] = epoch;
    }

    void join(const VectorClock& other) {
        const Near theirs = other.near_;  // a copy cannot alias, so the loop is vectorised
        for (int slot = 0; slot < near_size; ++slot)
            near_[slot] = std::max(near_[slot], theirs[slot]);
        if (LOCKSTEP_RARELY(other.far_size_ != 0)) join_far(other);
    }

    void clear() { *this = VectorClock(); }

private:
    static constexpr int near_size = 8;
    using Near = std::array<Epoch, near_size>;

    [[gnu::noinline]] void grow(int far_size);
    [[gnu::noinline]] void join_far(const VectorClock& other);

    Near near_{};
    Epoch* far_ = nullptr;
    int far_size_ = 0;
};

}  // namespace lockstep::checker
