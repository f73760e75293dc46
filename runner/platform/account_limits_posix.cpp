#include <sys/resource.h>

#include "platform/account_limits.hpp"

namespace lockstep {

bool is_held_below(const Limits& limits) {
    const auto is_below = [](decltype(RLIMIT_CPU) resource, rlim_t wanted) {
        rlimit limit{};
        return getrlimit(resource, &limit) == 0 && limit.rlim_cur < wanted;
    };
    return is_below(RLIMIT_CPU, static_cast<rlim_t>(limits.cpu_seconds)) ||
           is_below(RLIMIT_AS, limits.address_space_bytes) ||
           is_below(RLIMIT_DATA, limits.address_space_bytes) ||
           is_below(RLIMIT_FSIZE, limits.file_bytes);
}

}  // namespace lockstep
