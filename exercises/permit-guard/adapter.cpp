#include "adapter.h"

#include <type_traits>
#include <utility>

#include "permit.hpp"

struct Guard {
    Permit permit;
};

namespace {
struct OperationFailed {};
}  // namespace

Ending run_guarded(HANDLE permits, DWORD timeout_ms, bool (*operation)(void*), void* context) {
    try {
        Permit permit(permits, timeout_ms);
        if (!permit) return Ending::not_admitted;
        if (!operation(context)) throw OperationFailed{};
        return Ending::returned;
    } catch (const OperationFailed&) {
        return Ending::threw;
    }
}

Guard* guard_take(HANDLE permits, DWORD timeout_ms) {
    return new Guard{Permit(permits, timeout_ms)};
}

Guard* guard_move(Guard* source) {
    return new Guard(std::move(*source));
}

void guard_assign(Guard* target, Guard* source) {
    *target = std::move(*source);
}

bool guard_holds(Guard* guard) {
    return static_cast<bool>(guard->permit);
}

DWORD guard_release(Guard* guard) {
    return guard->permit.release();
}

void guard_destroy(Guard* guard) {
    delete guard;
}

bool guard_is_copyable() {
    return std::is_constructible_v<Permit, Permit&> || std::is_assignable_v<Permit&, Permit&>;
}
