#include "checker/sync/resident.hpp"

#include "checker/engine/failure.hpp"
#include "checker/memory/small_access.hpp"

namespace lockstep::checker {
namespace {

constexpr std::uint32_t tag = 0x5A00'0000;
constexpr std::uint32_t tag_mask = 0xFF00'0000;
constexpr std::uint32_t index_mask = (1U << 23) - 1;

PerRun<RunVector<Resident*>> residents;

std::uint32_t marker_in(const volatile void* memory) {
    std::uint32_t marker = 0;
    std::memcpy(&marker, const_cast<const void*>(memory), sizeof marker);
    return marker;
}

}  // namespace

Resident::Resident(const char* kind_name, volatile void* memory, Type type)
    : Object(kind_name, memory),
      type_(type),
      marker_(tag | static_cast<std::uint32_t>(residents->size())) {
    if (residents->empty()) residents->reserve(8);
    residents->push_back(this);
    set_marker(memory, marker_);
}

Resident* Resident::find(const volatile void* memory, Type type) {
    const std::uint32_t marker = marker_in(memory);
    const std::uint32_t index = marker & index_mask;
    if ((marker & tag_mask) != tag || index >= residents->size()) return nullptr;
    Resident* const resident = (*residents)[index];
    return resident->address == memory && resident->type_ == type ? resident : nullptr;
}

Resident::Vacancy Resident::vacancy(const volatile void* memory) {
    const std::uint32_t marker = marker_in(memory);
    if (marker == 0) return Vacancy::zeroed;
    if ((marker & tag_mask) != tag) return Vacancy::garbage;
    return (marker & busy_bit) != 0 ? Vacancy::busy_copy : Vacancy::idle_copy;
}

[[gnu::noinline]] void check_use(const volatile void* memory) {
    constexpr std::size_t size = sizeof(std::uint32_t);
    if (passes_unwatched(address_of(memory), size)) return;
    if (!try_small_access(address_of(memory), size, Access::atomic_read, code_offset(me().site)))
        check_access(address_of(memory), size, Access::atomic_read, me().site);
}

void require_fresh(const volatile void* memory, const char* kind) {
    const Resident::Vacancy vacancy = Resident::vacancy(memory);
    if (vacancy == Resident::Vacancy::garbage)
        misuse(printed("this %s was never initialised", kind));
    if (vacancy == Resident::Vacancy::busy_copy)
        misuse(printed("this %s is a copy, made while it was in use", kind));
}

}  // namespace lockstep::checker
