#include "checker/memory/garbage.hpp"

#include <algorithm>
#include <array>

#include "checker/engine/calls.hpp"
#include "checker/engine/scheduler.hpp"
#include "checker/memory/garbage_trial.hpp"

namespace lockstep::checker {
namespace {

constexpr std::uint64_t largest_small_frame = 1024;
// A thread's whole stack on Windows.
constexpr std::uint64_t most_filled_of_a_frame = std::uint64_t{1} << 20;

Garbage in_use = Garbage::usual;

std::uint64_t word_of(Garbage garbage) {
    constexpr std::array<std::uint64_t, garbage_kinds> words{
        usual_garbage_word, 0, 0x0000'0001'0000'0001, 0x0101'0101'0101'0101, ~std::uint64_t{0},
        usual_garbage_word};
    return words[static_cast<unsigned>(garbage)];
}

/// What lockstep___fill_frame has on the stack as it calls lockstep_fill_frame_slowly.
struct FrameRequest {
    std::uint64_t last_word;  ///< its offset
    std::array<std::uint64_t, 8> registers;
    std::uintptr_t frame_pointer;
    const void* return_address;
};

}  // namespace

// The assembly below names these.
extern "C" {
[[gnu::used]] std::uint64_t lockstep_frame_word = usual_garbage_word;
[[gnu::used]] std::uint64_t lockstep_quick_frame_bytes = largest_small_frame;

[[gnu::used]] void lockstep_fill_frame_slowly(const void* saved) {
    const auto* const request = static_cast<const FrameRequest*>(saved);
    const std::uintptr_t stack_pointer = address_of(request + 1);
    const std::uint64_t size = request->last_word + sizeof(std::uint64_t);
    const std::uint64_t filled = std::min(size, most_filled_of_a_frame);
    const AddressRange range{stack_pointer + size - filled, stack_pointer + size};
    if (size > largest_small_frame) charge(static_cast<std::int64_t>(filled / 256));
    fill_with(in_use, range, nullptr);
    if (garbage_trial != nullptr)
        garbage_trial->on_frame(range, stack_pointer, request->frame_pointer);
}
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

void use_garbage(Garbage garbage) {
    in_use = garbage;
    lockstep_frame_word = word_of(garbage);
}

Garbage garbage_in_use() {
    return in_use;
}

void set_garbage_trial(GarbageTrial* trial) {
    garbage_trial = trial;
    lockstep_quick_frame_bytes = trial == nullptr ? largest_small_frame : 0;
}

void fill_with(Garbage garbage, AddressRange range, const std::byte* recycled) {
    auto* const bytes = reinterpret_cast<unsigned char*>(range.begin);
    const std::size_t size = range.end - range.begin;
    if (garbage == Garbage::recycled && recycled != nullptr) {
        std::memcpy(bytes, recycled, size);
    } else if (garbage == Garbage::int_ones) {
        for (std::size_t index = 0; index < size; ++index)
            bytes[index] = (range.begin + index) % sizeof(int) == 0 ? 1 : 0;
    } else {
        std::memset(bytes, static_cast<unsigned char>(word_of(garbage)), size);
    }
}

bool wants_recycled_bytes() {
    return in_use == Garbage::recycled || garbage_trial != nullptr;
}

void fill_block(AddressRange block, const std::byte* recycled) {
    fill_with(in_use, block, recycled);
    if (garbage_trial != nullptr) garbage_trial->on_block(block, recycled);
}

}  // namespace lockstep::checker
