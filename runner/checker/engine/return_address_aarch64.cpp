// A call leaves its return address in a register, and the callee saves that in its frame record.
#include "checker/engine/fiber.hpp"
#include "checker/engine/return_address.hpp"

namespace lockstep::checker {
namespace {

struct FrameRecord {
    const FrameRecord* callers;
    const void* return_address;
};

}  // namespace

const void* return_address_into(const Frame& frame) {
    const void* const parked = parked_frame_record(fiber_owning(frame.memory.begin));
    const auto* record =
        static_cast<const FrameRecord*>(parked != nullptr ? parked : __builtin_frame_address(0));
    for (; record != nullptr; record = record->callers) {
        if (frame.memory.contains(address_of(record->callers))) return record->return_address;
    }
    return nullptr;
}

}  // namespace lockstep::checker
