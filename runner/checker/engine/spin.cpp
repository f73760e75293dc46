#include "checker/engine/spin.hpp"

#include <algorithm>
#include <cstring>

#include "checker/engine/execution.hpp"
#include "checker/engine/limits.hpp"

namespace lockstep::checker {

std::uint64_t hash_frames(const Thread& thread) {
    // Missing a change in a huge frame only makes a bounded spin yield early.
    constexpr std::size_t most_words = 512;
    std::size_t words = 0;
    auto hash =
        mix(static_cast<std::uint64_t>(thread.spin.last_clock_read), thread.spin.last_random);
    for (auto frame = thread.frames.rbegin(); frame != thread.frames.rend(); ++frame) {
        for (std::uintptr_t address = frame->memory.begin;
             address + 8 <= frame->memory.end && words < most_words; address += 8, ++words) {
            std::uint64_t word = 0;
            std::memcpy(&word, reinterpret_cast<const void*>(address), sizeof word);
            hash = mix(hash, word);
        }
    }
    return hash;
}

bool has_spun_in_vain(const Thread& thread) {
    return spin_rounds(thread) > rules.spin_rounds &&
           (rules.must_come_to_an_end || thread.spin.is_polling || thread.is_blocked());
}

std::uint32_t& known_rounds(const void* site) {
    // Sites that share an entry only make the search a little less pointed.
    static std::array<std::uint32_t, 1021> rounds{};
    return rounds[(address_of(site) - guest.code.begin) % rounds.size()];
}

void LoopWatch::sample(const Thread& thread, const void* site) {
    if (std::exchange(effects_, run.effects) != run.effects) {
        samples_ = 0;
        repeated_ = false;
    }
    const std::uint64_t state = mix(hash_frames(thread), address_of(site));
    if (samples_ != 0 && state == kept_) repeated_ = true;
    ++samples_;
    if ((samples_ & (samples_ - 1)) == 0) kept_ = state;
}

[[gnu::noinline]] std::uint32_t count_repeat(Thread& thread, std::uint64_t key) {
    SpinState& spin = thread.spin;
    auto* const end = spin.sites.begin() + spin.site_count;
    auto* const site = std::find_if(
        spin.sites.begin(), end, [key](const SpinState::Site& known) { return known.key == key; });
    if (site == end) {
        if (spin.site_count < spin.sites.size()) spin.sites[spin.site_count++] = {key, 0, 1};
        return 1;
    }
    const std::uint32_t visits = ++site->visits;
    spin.rounds = std::max(spin.rounds, visits);
    // Compared at each power of two, since a loop may back off for a while before it settles.
    if (visits > rounds_with_choices && !spin.stuck) {
        if ((visits & (visits - 1)) == 0) {
            site->stack_hash = hash_frames(thread);
        } else if (((visits - 1) & (visits - 2)) == 0) {
            spin.stuck = !thread.frames.empty() && site->stack_hash == hash_frames(thread);
            spin.is_polling = spin.is_polling || spin.stuck;
        }
        if (visits > limits::spin_rounds) spin.stuck = true;
        // From now on the other threads are preferred to it.
        last_result.was_cut = last_result.was_cut || spin.stuck;
    }
    return visits;
}

}  // namespace lockstep::checker
