#include "checker/memory/garbage_trial.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "checker/memory/heap.hpp"

namespace lockstep::checker {
namespace {

/// A place in the first instruction after `code` that has as an operand the variable around
/// `offset` from the frame pointer; failing that, `code`. It goes by the bytes of that operand
/// alone.
const void* next_use(const void* code, std::int64_t offset) {
    constexpr std::uintptr_t longest_block = 1024;
    constexpr unsigned operand_mask = 0xC7;
    constexpr unsigned rbp_plus_byte = 0x45;
    constexpr unsigned rbp_plus_word = 0x85;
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

}  // namespace

bool GarbageTrial::share_out(AddressRange range, const std::byte* recycled) {
    const std::uint64_t size = range.end - range.begin;
    const std::uint64_t before = std::exchange(bytes_filled_, bytes_filled_ + size);
    if (range.contains(address_of(suspect_))) is_overwritten_ = true;
    if (plan_.first_bytes > bytes_filled_ || size == 0) return false;
    if (plan_.first_bytes <= before) {
        fill_with(plan_.other, range, recycled);
        return false;
    }
    const std::uint64_t offset = plan_.first_bytes - before - 1;
    suspect_ = reinterpret_cast<std::byte*>(range.begin + offset);
    garbage_ = *suspect_;
    fill_with(plan_.other, {range.begin + offset, range.end},
              recycled == nullptr ? nullptr : recycled + offset);
    repaired_ = std::exchange(*suspect_, garbage_);
    return true;
}

void GarbageTrial::on_block(AddressRange block, const std::byte* recycled) {
    share_out(block, recycled);
}

void GarbageTrial::on_frame(AddressRange range, std::uintptr_t stack_pointer,
                            std::uintptr_t frame_pointer) {
    if (!share_out(range, nullptr)) return;
    owner_ = &me();
    stack_pointer_ = stack_pointer;
    frame_pointer_ = frame_pointer;
}

void GarbageTrial::on_code(const void* site) {
    if (suspect_ != nullptr) pass_moment(site, false);
}

void GarbageTrial::on_access(AddressRange range, Access access, const void* site) {
    if (suspect_ == nullptr) return;
    const bool covers = range.contains(address_of(suspect_));
    // An atomic operation is checked after it has read, so its own moment is already too late.
    if (covers && access >= Access::atomic_read && moments_ + 1 == plan_.read_before)
        note_site(site);
    pass_moment(site, covers && access != Access::write);
    if (covers && access == Access::write) is_overwritten_ = true;
}

bool GarbageTrial::is_untouched() const {
    if (is_overwritten_ || *suspect_ != garbage_) return false;
    // The model's own frames come to lie where one of the guest's has been.
    return owner_ == nullptr ||
           std::any_of(owner_->frames.begin(), owner_->frames.end(), [&](const Frame& frame) {
               return frame.memory.contains(address_of(suspect_));
           });
}

void GarbageTrial::pass_moment(const void* site, bool reads_suspect) {
    ++moments_;
    if (moments_ == plan_.repair_at && is_untouched()) *suspect_ = repaired_;
    if (moments_ + 1 != plan_.read_before) return;
    if (reads_suspect) {
        note_site(site);
    } else if (owner_ != nullptr && is_untouched()) {
        note_unseen_read();
    }
}

void GarbageTrial::note_site(const void* site) {
    if (run.recorder != nullptr) read_ = site_id(site);
}

protocol::Stack GarbageTrial::show_read(Recorder& recorder) const {
    if (!read_) return {};
    std::string action = "reads a local variable that was never initialised";
    for (const HeapBlock& block : heap_blocks()) {
        if (address_of(suspect_) - block.begin >= block.size) continue;
        recorder.add_evidence(block.allocated_at, nullptr, "allocates memory, which holds garbage");
        action = "reads a part of that memory that was never initialised";
    }
    recorder.add_evidence(*read_, nullptr, action);
    return recorder.stack_at(*read_);
}

/// The compiler reports no access to a local variable whose address is never taken. The read is in
/// the straight run of code to which its function is about to return.
void GarbageTrial::note_unseen_read() {
    const void* resumes_at = nullptr;
    std::memcpy(&resumes_at, reinterpret_cast<const void*>(stack_pointer_ - sizeof resumes_at),
                sizeof resumes_at);
    if (!is_guest_code(resumes_at)) return;
    Thread* const current = std::exchange(run.current, owner_);
    note_site(
        next_use(resumes_at, static_cast<std::int64_t>(address_of(suspect_) - frame_pointer_)));
    run.current = current;
}

}  // namespace lockstep::checker
