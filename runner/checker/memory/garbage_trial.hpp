// An experiment on a run that depends on garbage, to find which byte matters and where it is read.
#pragma once

#include <cstdint>
#include <optional>

#include "checker/memory/access.hpp"
#include "checker/memory/garbage.hpp"

namespace lockstep::checker {

/// While one exists, the first bytes that a run fills get the garbage in use, and the rest get
/// another kind. The last of the first is the *suspect*. From its filling on, each block of code
/// that is entered and each access is a *moment*. One serves for one run.
class GarbageTrial {
public:
    static constexpr std::uint64_t all = ~std::uint64_t{0};

    struct Plan {
        Garbage other = Garbage::usual;
        std::uint64_t first_bytes = all;
        std::uint64_t repair_at = all;    ///< the moment at which the suspect gets the other kind
        std::uint64_t read_before = all;  ///< the moment that follows the read, if that is known
    };

    explicit GarbageTrial(const Plan& plan) : plan_(plan) { set_garbage_trial(this); }
    GarbageTrial(const GarbageTrial&) = delete;
    GarbageTrial& operator=(const GarbageTrial&) = delete;
    ~GarbageTrial() { set_garbage_trial(nullptr); }

    [[nodiscard]] std::uint64_t bytes_filled() const { return bytes_filled_; }
    [[nodiscard]] std::uint64_t moments() const { return moments_; }

    /// After a recorded run: adds the read to its timeline, and says where it was. Empty if
    /// unknown.
    protocol::Stack show_read(Recorder& recorder) const;

    void on_block(AddressRange block, const std::byte* recycled);
    void on_frame(AddressRange range, std::uintptr_t frame_pointer);
    [[gnu::cold]] void on_code(const void* site);
    [[gnu::cold]] void on_access(AddressRange range, Access access, const void* site);

private:
    /// Whether the suspect is in `range`.
    bool share_out(AddressRange range, const std::byte* recycled);
    [[nodiscard]] bool is_untouched() const;
    [[nodiscard]] const Frame* suspects_frame() const;
    void pass_moment(const void* site, bool reads_suspect);
    void note_site(const void* site);
    void note_unseen_read();

    Plan plan_;
    std::uint64_t bytes_filled_ = 0;
    std::uint64_t moments_ = 0;
    std::optional<SiteId> read_;

    std::byte* suspect_ = nullptr;
    std::byte garbage_{};
    std::byte repaired_{};
    bool is_overwritten_ = false;

    // If the suspect is in a frame
    Thread* owner_ = nullptr;
    std::uintptr_t frame_pointer_ = 0;
};

}  // namespace lockstep::checker
