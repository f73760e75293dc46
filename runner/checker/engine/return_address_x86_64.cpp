#include "checker/engine/return_address.hpp"

namespace lockstep::checker {

const void* return_address_into(const Frame& frame) {
    return *reinterpret_cast<const void* const*>(frame.memory.begin - sizeof(void*));
}

}  // namespace lockstep::checker
