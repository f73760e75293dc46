#include "checker/memory/garbage.hpp"

#include <algorithm>
#include <array>

#include "checker/engine/calls.hpp"
#include "checker/engine/scheduler.hpp"
#include "checker/memory/frame_code.hpp"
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

}  // namespace

extern "C" {
[[gnu::used]] std::uint64_t lockstep_frame_word = usual_garbage_word;
[[gnu::used]] std::uint64_t lockstep_quick_frame_bytes = largest_small_frame;
}

void fill_frame(AddressRange taken, std::uintptr_t frame_pointer) {
    const std::uint64_t size = taken.end - taken.begin;
    const std::uint64_t filled = std::min(size, most_filled_of_a_frame);
    const AddressRange range{taken.end - filled, taken.end};
    if (size > largest_small_frame) charge(static_cast<std::int64_t>(filled / 256));
    fill_with(in_use, range, nullptr);
    if (garbage_trial != nullptr) garbage_trial->on_frame(range, frame_pointer);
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
