#include "platform/account_limits.hpp"

namespace lockstep {

bool is_held_below(const Limits& /*limits*/) {
    return false;  // Windows sets no such limits on an account.
}

}  // namespace lockstep
