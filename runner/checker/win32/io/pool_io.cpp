// I/O whose completions are callbacks on the thread pool.
#include "checker/sync/steps.hpp"
#include "checker/win32/io/requests.hpp"
#include "checker/win32/pool.hpp"

namespace lockstep::checker {
namespace {

class PoolIo final : public PoolObject, public IoListener {
public:
    static constexpr Type entity_type = Type::io;

    PoolIo(void* its_context, const TP_CALLBACK_ENVIRON* environment)
        : PoolObject("pool I/O object", entity_type, its_context, environment) {}

    void expect(int more) {
        if (expected_ + more < 0) misuse("CancelThreadpoolIo has no StartThreadpoolIo to undo");
        expected_ += more;
        set_gate(none_expected_, expected_ == 0);
        note_effect();
    }

    void on_completion(const IoRequest& request) override {
        if (callback != nullptr) {
            if (expected_ == 0 && unwanted_ != 0) {
                --unwanted_;
                return;
            }
            if (expected_ == 0)
                misuse(printed("%s completes on ", request.call) + mention(*this) +
                       " with no StartThreadpoolIo before it");
            expect(-1);
        }
        completions_.push_back(
            {request.overlapped, request.error, request.overlapped->InternalHigh});
        queue_callback(request.known, static_cast<DWORD>(completions_.size() - 1));
    }

    /// Cancelling drops the callbacks of requests that are still pending, but not the requests.
    void wait(bool cancel_pending) {
        do {
            if (cancel_pending) {
                unwanted_ += expected_;
                expect(-expected_);
            }
            continue_when(none_expected_, *this, "waits for the I/O of {o}");
            touch_everything();
            wait_for_callbacks(cancel_pending);
            touch_everything();
        } while (expected_ != 0);
    }

    void invoke(PTP_CALLBACK_INSTANCE instance, DWORD index) override {
        const Completion done = completions_[index];
        if (callback != nullptr)
            return callback(instance, context, done.overlapped, done.error, done.bytes,
                            pointer<PTP_IO>());
        routine(done.error, static_cast<DWORD>(done.bytes), done.overlapped);
    }

    PTP_WIN32_IO_CALLBACK callback = nullptr;
    LPOVERLAPPED_COMPLETION_ROUTINE routine = nullptr;  ///< of BindIoCompletionCallback, instead

private:
    struct Completion {
        OVERLAPPED* overlapped;
        DWORD error;
        ULONG_PTR bytes;
    };

    RunVector<Completion> completions_;
    int expected_ = 0;
    int unwanted_ = 0;
    bool none_expected_ = true;
};

/// Null, with the last error set, if the file cannot be tied to the pool.
PoolIo* tie_to_pool(HANDLE handle, void* context, const TP_CALLBACK_ENVIRON* environment) {
    if (inject_fault(setup_calls)) return nullptr;
    FileObject* const file = step_on_file(handle);
    if (file == nullptr) return nullptr;
    auto& io = make<PoolIo>(context, environment);
    if (environment != nullptr && environment->CleanupGroup != nullptr)
        unsupported("pool I/O in a cleanup group");
    return file->tie_to(io) ? &io : nullptr;
}

}  // namespace

LOCKSTEP_EXPORT PTP_IO CreateThreadpoolIo(HANDLE file, PTP_WIN32_IO_CALLBACK callback,
                                          PVOID context, PTP_CALLBACK_ENVIRON environment) {
    enter_win32("CreateThreadpoolIo", Family::pool);
    PoolIo* const io = tie_to_pool(file, context, environment);
    if (io == nullptr) return nullptr;
    io->callback = callback;
    return io->issue<PTP_IO>();
}

LOCKSTEP_EXPORT BOOL BindIoCompletionCallback(HANDLE file, LPOVERLAPPED_COMPLETION_ROUTINE routine,
                                              ULONG /*flags*/) {
    enter_win32("BindIoCompletionCallback", Family::pool);
    PoolIo* const io = tie_to_pool(file, nullptr, nullptr);
    if (io != nullptr) io->routine = routine;
    return io != nullptr ? TRUE : FALSE;
}

LOCKSTEP_EXPORT void StartThreadpoolIo(PTP_IO io) {
    enter_win32("StartThreadpoolIo", Family::pool);
    step_on<PoolIo>(io).expect(1);
}

LOCKSTEP_EXPORT void CancelThreadpoolIo(PTP_IO io) {
    enter_win32("CancelThreadpoolIo", Family::pool);
    step_on<PoolIo>(io).expect(-1);
}

LOCKSTEP_EXPORT void WaitForThreadpoolIoCallbacks(PTP_IO io, BOOL cancel_pending) {
    enter_win32("WaitForThreadpoolIoCallbacks", Family::pool);
    step_on<PoolIo>(io).wait(cancel_pending != FALSE);
}

LOCKSTEP_EXPORT void CloseThreadpoolIo(PTP_IO io) {
    enter_win32("CloseThreadpoolIo", Family::pool);
    step_on<PoolIo>(io).close();
}

}  // namespace lockstep::checker
