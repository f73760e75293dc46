#include <algorithm>
#include <array>
#include <cstring>

#include "checker/engine/calls.hpp"
#include "checker/memory/frame_code.hpp"

namespace lockstep::checker {
namespace {

/// What lockstep___fill_frame has on the stack as it calls lockstep_fill_frame_slowly.
struct FrameRequest {
    std::uint64_t last_word;  ///< its offset
    std::array<std::uint64_t, 8> registers;
    std::uintptr_t frame_pointer;
    const void* return_address;
};

}  // namespace

extern "C" [[gnu::used]] void lockstep_fill_frame_slowly(const void* saved) {
    const auto* const request = static_cast<const FrameRequest*>(saved);
    const std::uintptr_t stack_pointer = address_of(request + 1);
    fill_frame({stack_pointer, stack_pointer + request->last_word + sizeof(std::uint64_t)},
               request->frame_pointer);
}

/// The guest calls this just after it has lowered its stack pointer by r11 bytes: see
/// runner/guest/assembly.hpp. Its arguments are still in their registers, so only r11 may change.
LOCKSTEP_EXPORT [[gnu::naked]] void lockstep___fill_frame() {
    asm(R"(
    subq $8, %r11
    cmpq lockstep_quick_frame_bytes(%rip), %r11
    jae 2f
    pushq %rax
    movq lockstep_frame_word(%rip), %rax
1:  movq %rax, 16(%rsp,%r11)
    subq $8, %r11
    jae 1b
    popq %rax
    ret

2:  pushq %rbp
    movq %rsp, %rbp
    .irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11
    pushq %\register
    .endr
    movq %rsp, %rdi
    movq %rsp, %rcx
    andq $-16, %rsp
    subq $544, %rsp
    fxsave 32(%rsp)
    call lockstep_fill_frame_slowly
    fxrstor 32(%rsp)
    leaq -72(%rbp), %rsp
    .irp register, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax
    popq %\register
    .endr
    popq %rbp
    ret
)");
}

const void* next_use(const void* code, std::uintptr_t address, FrameRegisters registers) {
    constexpr std::uintptr_t longest_block = 1024;
    constexpr unsigned operand_mask = 0xC7;
    constexpr unsigned rbp_plus_byte = 0x45;
    constexpr unsigned rbp_plus_word = 0x85;
    const auto offset = static_cast<std::int64_t>(address - registers.frame_pointer);
    const auto* const bytes = static_cast<const unsigned char*>(code);
    const std::uintptr_t length = std::min(longest_block, guest.code.end - address_of(code));
    for (std::uintptr_t at = 0; at + 1 + sizeof(std::int32_t) < length; ++at) {
        std::int32_t displacement = 0;
        std::memcpy(&displacement, bytes + at + 1, sizeof displacement);
        const unsigned operand = bytes[at] & operand_mask;
        if (operand != rbp_plus_byte && operand != rbp_plus_word) continue;
        if (operand == rbp_plus_byte) displacement = ((displacement & 0xFF) ^ 0x80) - 0x80;
        // Only a prefix, two bytes back, makes an operand eight bytes wide.
        const bool is_wide = at >= 2 && (bytes[at - 2] & 0xF8) == 0x48;
        if (displacement == offset || displacement == (offset & (is_wide ? ~7 : ~3)))
            return bytes + at + 1;
    }
    return code;
}

}  // namespace lockstep::checker
