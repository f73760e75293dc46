// glibc's macros call setjmp and register the buffer. A jump to it runs the handler, which then
// asks for the next.
#include "checker/posix/cleanups.hpp"

#include <csetjmp>

#include "checker/engine/scheduler.hpp"
#include "checker/posix/posix.hpp"
#include "checker/sync/threads.hpp"

namespace lockstep::checker {
namespace {

struct Cleanup {
    std::jmp_buf* buffer;
    std::size_t frames;
};

RunVector<Cleanup>& own_cleanups() {
    static PerRun<RunVector<RunVector<Cleanup>>> by_thread;
    const auto id = static_cast<std::size_t>(me().id);
    if (id >= by_thread->size()) by_thread->resize(id + 1);
    return (*by_thread)[id];
}

}  // namespace

void run_next_cleanup() {
    RunVector<Cleanup>& cleanups = own_cleanups();
    if (cleanups.empty()) return;
    const Cleanup innermost = cleanups.back();
    cleanups.pop_back();
    me().frames.resize(innermost.frames);
    recall_borrowed_frames();
    std::longjmp(*innermost.buffer, 1);
}

LOCKSTEP_EXPORT void lockstep___pthread_register_cancel(std::jmp_buf* buffer) {
    own_cleanups().push_back({buffer, me().frames.size()});
}

LOCKSTEP_EXPORT void lockstep___pthread_unregister_cancel() {
    if (!own_cleanups().empty()) own_cleanups().pop_back();
}

LOCKSTEP_EXPORT void lockstep___pthread_unwind_next() {
    enter_standard("pthread_exit", Family::threads);
    run_next_cleanup();
    finish_thread();
}

}  // namespace lockstep::checker
