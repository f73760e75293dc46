#include <algorithm>

#include "checker/engine/run.hpp"
#include "checker/memory/frame_code.hpp"

namespace lockstep::checker {

extern "C" [[gnu::used]] void lockstep_fill_frame_slowly(std::uintptr_t begin, std::uintptr_t end,
                                                         std::uintptr_t frame_pointer) {
    fill_frame({begin, end}, frame_pointer);
}

// The guest calls this just before it lowers its stack pointer by x14 bytes, a multiple of 16. Its
// arguments are still in their registers, so only x14, x16 and x17 may change, and not the flags.
asm(R"(
    .pushsection .text
    .balign 4
    .globl lockstep___fill_frame
    .type lockstep___fill_frame, %function
lockstep___fill_frame:
    mov x17, sp
    adrp x16, lockstep_quick_frame_bytes
    ldr x16, [x16, :lo12:lockstep_quick_frame_bytes]
    sub x16, x16, x14
    tbnz x16, 63, 3f
    adrp x16, lockstep_frame_word
    ldr x16, [x16, :lo12:lockstep_frame_word]
1:  cbz x14, 2f
    stp x16, x16, [x17, -16]!
    sub x14, x14, 16
    b 1b
2:  ret

3:  sub x14, x17, x14
    mov sp, x14
    mrs x16, nzcv
    .irp register, x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x15, x16, x17, x18, x30
    str \register, [sp, -16]!
    .endr
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    str q\number, [sp, -16]!
    .endr
    mov x0, x14
    mov x1, x17
    mov x2, x29
    bl lockstep_fill_frame_slowly
    .irp number, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 7, 6, 5, 4, 3, 2, 1, 0
    ldr q\number, [sp], 16
    .endr
    .irp register, x30, x18, x17, x16, x15, x13, x12, x11, x10, x9, x8, x7, x6, x5, x4, x3, x2, x1, x0
    ldr \register, [sp], 16
    .endr
    msr nzcv, x16
    mov sp, x17
    ret
    .popsection
)");

/// A frame is filled before its frame pointer is set, so this goes by the stack pointer, as GCC
/// does wherever that stands still.
const void* next_use(const void* code, std::uintptr_t address, FrameRegisters registers) {
    constexpr std::uintptr_t longest_block = 256;
    // A load or store at the stack pointer plus an offset, which counts in units of its size.
    constexpr std::uint32_t form_mask = 0x3B00'03E0;
    constexpr std::uint32_t at_stack_pointer = 0x3900'03E0;
    const auto* const begin = static_cast<const std::uint32_t*>(code);
    const auto* const end =
        std::min(begin + longest_block, reinterpret_cast<const std::uint32_t*>(guest.code.end));
    const auto* const found = std::find_if(begin, end, [&](std::uint32_t instruction) {
        const unsigned log_size = instruction >> 30;
        return (instruction & form_mask) == at_stack_pointer &&
               (instruction >> 10 & 0xFFF) == (address - registers.stack_pointer) >> log_size;
    });
    return found == end ? code : found + 1;
}

}  // namespace lockstep::checker
