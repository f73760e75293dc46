// The state of the schedule that is running. It is global because the guest's hooks take no
// context, and a host runs one schedule at a time.
#pragma once

#include <cstdint>
#include <string>

#include "checker/engine/strategy.hpp"
#include "checker/engine/thread.hpp"

namespace lockstep::checker {

class Recorder;

/// What stays the same for every schedule of a search.
struct Settings {
    bool checking = false;  ///< the contracts' rules apply, rather than those of explore
    bool idle_timeouts = false;
    bool ms_volatile = false;
    bool windows_dialect = false;
    bool schedule_races = false;
    bool faults = false;
    bool capture_output = false;
    bool track_history = false;
    /// Even a forced move is offered to the strategy, and starting or ending is no move of its own.
    bool exporting_graph = false;
    bool trap_at_finding = false;
    std::uint64_t step_limit = 0;
    std::uint64_t work_limit = 0;
};

inline Settings settings;

/// Where the guest lies in memory.
struct GuestLayout {
    AddressRange code;
    AddressRange library_code;  ///< the uninstrumented part of `code`
    AddressRange data;
    AddressRange library_data;     ///< the part of `data` that holds the standard streams
    std::uintptr_t load_bias = 0;  ///< address in memory minus address in the file
    const std::byte* tls_image = nullptr;
    std::size_t tls_image_size = 0;
    std::size_t tls_size = 0;
};

inline GuestLayout guest;

inline bool is_guest_code(const void* address) {
    return guest.code.contains(address_of(address));
}

inline bool is_library_code(const void* address) {
    return guest.library_code.contains(address_of(address));
}

struct Run {
    Thread* current = nullptr;
    const RunVector<Thread*>* all_threads = nullptr;
    const RunVector<Thread*>* live_threads = nullptr;
    std::int64_t fuel = 0;  ///< work that may be done before the next call to refuel()
    /// Counts changes to shared state. While it stands still, a thread that loops is spinning.
    std::uint64_t effects = 0;
    /// Work that must be done before anything else looks at memory. See memory/atomics.hpp.
    void (*unsettled)() = nullptr;
    Recorder* recorder = nullptr;  ///< null during search
    Strategy* strategy = nullptr;

    Time now = 0;
    bool timeouts_expire = true;  ///< false while no thread may rely on one
    bool in_main = false;         ///< the program's main has been called and has not returned
    bool starting_up = false;     ///< static constructors are running
    bool fault_injected = false;
    bool is_hasty = false;  ///< see execute_hastily()
    std::uint64_t steps = 0;
    std::uint64_t work = 0;  ///< up to the last refuel()
    std::uint64_t printed_bytes = 0;
    int exit_code = 0;
    const char* promise = "";  ///< the clause that a deadlock breaks

    /// For shared state with no object of its own, such as the output and the environment.
    History shared_history = 0;
    History clock_history = 0;
};

inline Run run;

inline Thread& me() {
    return *run.current;
}

/// Says that shared state has changed, so that a loop which does this is not taken for a spin.
inline void note_effect() {
    ++run.effects;
}

/// Says that this step depends on, and may change, what `history` stands for. The exhaustive search
/// tries both orders of two steps only if they touch a common history.
inline void touch(History& history) {
    if (settings.track_history) history = me().history = mix(me().history, history);
}

/// Like touch(), for a step that changes nothing.
inline void observe(History history) {
    if (settings.track_history) me().history = mix(me().history, history);
}

inline void settle() {
    if (run.unsettled != nullptr) run.unsettled();
}

}  // namespace lockstep::checker
