#include "checker/memory/static_strings.hpp"

#include <algorithm>
#include <cstring>

#include "checker/engine/scheduler.hpp"
#include "checker/memory/memory_findings.hpp"
#include "checker/memory/ordering.hpp"

namespace lockstep::checker {
namespace {

/// libstdc++'s layout.
struct ShortString {
    static constexpr std::uint64_t room = 16;

    std::uintptr_t text;
    std::uint64_t length;
    std::array<char, room> own_text;
};

bool is_short_string(std::uintptr_t address) {
    if (!guest.data.contains(address + sizeof(ShortString) - 1)) return false;
    ShortString string{};
    std::memcpy(&string, reinterpret_cast<const void*>(address), sizeof string);
    return string.text == address + offsetof(ShortString, own_text) &&
           string.length < ShortString::room;
}

bool has_joined_all() {
    return std::all_of(all_threads().begin(), all_threads().end(),
                       [](const Thread* thread) { return me().clock.follows(thread->now); });
}

}  // namespace

void watch_static_strings(void (*run_destructors)()) {
    tick();
    const Moment before = me().now;
    run_destructors();
    if (has_joined_all()) return;
    // Only now, since a later destructor may be the one that joins the threads.
    for (const std::uintptr_t address : words_read_since(before, guest.data)) {
        if (!is_short_string(address)) continue;
        const Conflict use = find_unordered_access({address, address + sizeof(ShortString)});
        if (use.thread < 0) continue;
        // Nothing is freed, so it does harm only if the thread is really still at work.
        report_early_destruction(use, !all_threads()[use.thread]->finished && !run.timed_out_early);
    }
}

}  // namespace lockstep::checker
