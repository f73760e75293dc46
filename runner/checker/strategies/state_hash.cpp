#include "checker/strategies/state_hash.hpp"

#include <utility>

namespace lockstep::checker {

void StateHash::end_step(const Thread& thread, const Footprint& footprint) {
    const auto slot = static_cast<unsigned>(thread.slot());
    std::uint64_t past = mix(past_of(slot), std::exchange(choices_, 0));
    past = mix(past, footprint.is_global ? signature() : past_of(0));
    for (const Contact contact : footprint.contacts())
        past = mix(past, locations_[contact.location]);

    for (const Contact contact : footprint.contacts()) {
        if (contact.use >= Use::write) locations_[contact.location] = past;
    }
    for (unsigned other = 1; other < most_slots; ++other) {
        if ((footprint.roused & only(other)) != 0) past_of(other) = mix(past_of(other), past);
    }
    past_of(slot) = past;
    if (footprint.is_global) past_of(0) = past;
}

std::uint64_t StateHash::signature() const {
    auto signature = static_cast<std::uint64_t>(run.now);
    for (const std::uint64_t past : threads_) signature = mix(signature, past);
    return signature;
}

std::uint64_t& StateHash::past_of(unsigned slot) {
    if (slot >= threads_.size()) threads_.resize(slot + 1);
    return threads_[slot];
}

}  // namespace lockstep::checker
