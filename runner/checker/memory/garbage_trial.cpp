#include "checker/memory/garbage_trial.hpp"

#include <algorithm>
#include <utility>

#include "checker/engine/return_address.hpp"
#include "checker/memory/frame_code.hpp"
#include "checker/memory/heap.hpp"

namespace lockstep::checker {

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

void GarbageTrial::on_frame(AddressRange range, std::uintptr_t frame_pointer) {
    if (!share_out(range, nullptr)) return;
    owner_ = &me();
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
    return owner_ == nullptr || suspects_frame() != nullptr;
}

const Frame* GarbageTrial::suspects_frame() const {
    const auto found = std::find_if(
        owner_->frames.begin(), owner_->frames.end(),
        [&](const Frame& frame) { return frame.memory.contains(address_of(suspect_)); });
    return found == owner_->frames.end() ? nullptr : &*found;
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
    const Frame& frame = *suspects_frame();
    const void* const resumes_at = return_address_into(frame);
    if (!is_guest_code(resumes_at)) return;
    Thread* const current = std::exchange(run.current, owner_);
    note_site(next_use(resumes_at, address_of(suspect_), {frame.memory.begin, frame_pointer_}));
    run.current = current;
}

}  // namespace lockstep::checker
