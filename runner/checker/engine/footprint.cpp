#include "checker/engine/footprint.hpp"

#include <algorithm>

namespace lockstep::checker {
namespace {

// A step that touches more is taken to touch everything, which keeps comparing two of them cheap.
constexpr std::size_t most_contacts = 48;

bool changes(Use use) {
    return use >= Use::write;
}

}  // namespace

void Footprint::clear() {
    contacts_.clear();
    used_ = changed_ = roused = 0;
    is_global = false;
}

void Footprint::add(Contact contact) {
    const std::uint64_t bit = bit_for(contact.location);
    const bool is_about_a_gate = contact.use >= Use::opens || contact.use == Use::passes;
    if (!is_about_a_gate) {
        is_global = is_global || contacts_.size() >= most_contacts;
        if (is_global) return;
        const auto covers = [contact](Contact known) {
            return known.location == contact.location &&
                   (known.use == contact.use || known.use >= Use::write);
        };
        if ((used_ & bit) != 0 && std::any_of(contacts_.begin(), contacts_.end(), covers)) return;
    }
    contacts_.push_back(contact);
    used_ |= bit;
    if (changes(contact.use)) changed_ |= bit;
}

void Footprint::add(const Footprint& other) {
    is_global = is_global || other.is_global;
    roused |= other.roused;
    // In a union, nothing is left of the order of a gate's changes.
    for (const Contact contact : other.contacts_) {
        const Use plain =
            contact.use == Use::passes ? Use::read : std::min(contact.use, Use::write);
        add({contact.location, plain});
    }
}

bool Footprint::has_clash(const Footprint& other) const {
    for (const Contact mine : contacts_) {
        for (const Contact theirs : other.contacts_) {
            if (mine.location == theirs.location && (changes(mine.use) || changes(theirs.use)))
                return true;
        }
    }
    return false;
}

}  // namespace lockstep::checker
