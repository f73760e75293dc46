#include "checker/memory/atomic_variable.hpp"

#include <cstring>

#include "checker/memory/ordering.hpp"

namespace lockstep::checker {

/// Variables that could overlap lie in one aligned 16 bytes, and so in one bucket.
struct AtomicTable {
    RunVector<AtomicVariable*> buckets = RunVector<AtomicVariable*>(16);
    std::size_t size = 0;

    AtomicVariable*& bucket(const volatile void* address) {
        return buckets[(address_of(address) / 16 * 0x9e37'79b9'7f4a'7c15 >> 32) &
                       (buckets.size() - 1)];
    }

    void link(AtomicVariable& variable) {
        variable.next_in_bucket_ = std::exchange(bucket(variable.address), &variable);
    }

    void add(AtomicVariable& variable) {
        if (++size > buckets.size()) {
            for (AtomicVariable* old :
                 std::exchange(buckets, RunVector<AtomicVariable*>(size / 2 * 8))) {
                while (old != nullptr) link(*std::exchange(old, old->next_in_bucket_));
            }
        }
        link(variable);
    }
};

namespace {

PerRun<AtomicTable> table;

bool known_to(const AtomicStore& store, const VectorClock& clock) {
    for (int slot = 1; slot < store.seen.size(); ++slot) {
        if (store.seen[slot] != 0 && store.seen[slot] <= clock[slot]) return true;
    }
    return false;
}

}  // namespace

AtomicVariable& AtomicVariable::at(AtomicRef target) {
    AtomicVariable* const first = table->bucket(target.address);
    for (AtomicVariable* known = first; known != nullptr; known = known->next_in_bucket_) {
        if (known->address == target.address && known->size == target.size) return *known;
    }
    static_cast<void>(*fences);
    auto& variable = make<AtomicVariable>(target);
    for (AtomicVariable* known = first; known != nullptr; known = known->next_in_bucket_) {
        if (!known->overlaps(variable)) continue;
        known->overlaps_another = variable.overlaps_another = true;
    }
    table->add(variable);
    return variable;
}

AtomicVariable::AtomicVariable(AtomicRef target)
    : Object("atomic variable", target.address), size(target.size) {
    next_store(read_memory());
}

bool AtomicVariable::overlaps(const AtomicVariable& other) const {
    return address_of(address) < address_of(other.address) + other.size &&
           address_of(other.address) < address_of(address) + size;
}

AtomicStore& AtomicVariable::next_store(AtomicValue value) {
    AtomicStore*& place = stores_[count_++ % stores_.size()];
    if (place == nullptr) {
        place = &make<AtomicStore>();
    } else {
        *place = AtomicStore();
    }
    place->value = value;
    return *place;
}

void AtomicVariable::declare(Use use) const {
    if (!this_step.is_recorded) return;
    // In whole words, so that variables which overlap have a location in common.
    constexpr std::size_t word = 4;
    for (Location at = location / word * word; at < location + size; at += word)
        this_step.footprint.add({at, use});
}

void AtomicVariable::follow_memory() {
    const AtomicValue value = read_memory();
    if (value == store(0).value) return;
    first_valid_ = count_;
    next_store(value);
}

unsigned AtomicVariable::readable_stores(bool sequentially_consistent) {
    const auto kept = std::min<unsigned>(count_ - first_valid_, stores_.size());
    if (kept == 1 || overlaps_another) return 1;
    const VectorClock& clock = me().clock;
    const Epoch fence = clock[0];
    // A sequentially consistent load follows every such access so far, and the program's fences.
    if (sequentially_consistent) heed_fences(Use::read);
    for (unsigned age = 0; age + 1 < kept; ++age) {
        const AtomicStore& candidate = store(age);
        const bool sequenced = candidate.sequenced_at != AtomicStore::not_sequenced;
        if ((sequenced && sequentially_consistent) || known_to(candidate, clock)) return age + 1;
        if ((sequenced && candidate.sequenced_at < fence) ||
            (fence != 0 && known_to(candidate, fences->view(fence))) ||
            (sequentially_consistent && known_to(candidate, fences->program_view))) {
            raise_doubt(Doubt::fence_order);
            return age + 1;
        }
    }
    return kept;
}

AtomicStore& AtomicVariable::add_store(AtomicValue value) {
    Thread& thread = me();
    thread.last_atomic_access = thread.epoch();
    AtomicStore& added = next_store(truncated(value));
    added.writer = thread.id;
    added.seen.set(thread.slot(), thread.epoch());
    write_memory(value);
    return added;
}

void AtomicVariable::bury_latest(unsigned age) {
    for (unsigned place = count_ - 1; age > 0; --age, --place) {
        std::swap(stores_[place % stores_.size()], stores_[(place - 1) % stores_.size()]);
    }
    write_memory(store(0).value);
}

void AtomicVariable::join_overlapping(VectorClock& clock) {
    for (AtomicVariable* other = table->bucket(address); other != nullptr;
         other = other->next_in_bucket_) {
        if (!overlaps(*other)) continue;
        for (const AtomicStore* kept : other->stores_) {
            if (kept != nullptr) clock.join(kept->released);
        }
    }
}

AtomicValue AtomicVariable::read_memory() const {
    const void* const bytes = const_cast<const void*>(address);
    if (size == sizeof(std::uint32_t)) return *static_cast<const std::uint32_t*>(bytes);
    AtomicValue value = 0;
    std::memcpy(&value, bytes, size);
    return value;
}

void AtomicVariable::write_memory(AtomicValue value) const {
    std::memcpy(const_cast<void*>(address), &value, size);
}

AtomicValue AtomicVariable::truncated(AtomicValue value) const {
    return size == sizeof value ? value : value & ((AtomicValue{1} << (8 * size)) - 1);
}

}  // namespace lockstep::checker
