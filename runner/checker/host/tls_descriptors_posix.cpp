#include "checker/host/tls_descriptors_posix.hpp"

#include "checker/engine/arrival.hpp"
#include "checker/sync/threads.hpp"

// The assembly below names these.
extern "C" {
[[gnu::used, gnu::visibility("hidden")]] std::byte* lockstep_current_storage = nullptr;
[[gnu::visibility("hidden")]] void lockstep_resolve_descriptor();
}

// It is given the descriptor, and may change no register but that of its answer.
#ifdef __aarch64__
asm(R"(
    .pushsection .text
    .balign 4
lockstep_resolve_descriptor:
    str x1, [sp, -16]!
    adrp x1, lockstep_current_storage
    ldr x1, [x1, :lo12:lockstep_current_storage]
    ldr x0, [x0, 8]
    add x0, x0, x1
    ldr x1, [sp], 16
    ret
    .popsection
)");
#else
asm(R"(
    .pushsection .text
lockstep_resolve_descriptor:
    movq 8(%rax), %rax
    addq lockstep_current_storage(%rip), %rax
    ret
    .popsection
)");
#endif

namespace lockstep::checker {

void bind_tls_descriptor(std::uintptr_t* descriptor, std::uintptr_t offset) {
    descriptor[0] = reinterpret_cast<std::uintptr_t>(lockstep_resolve_descriptor);
    // Every fiber runs on this thread of the system's.
    descriptor[1] = offset - address_of(__builtin_thread_pointer());
    on_arrival = [] { lockstep_current_storage = thread_storage(); };
}

}  // namespace lockstep::checker
