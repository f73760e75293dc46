// Completion ports, as queues of packets that are posted or that end some I/O.
#include <algorithm>
#include <deque>

#include "checker/engine/failure.hpp"
#include "checker/engine/limits.hpp"
#include "checker/memory/access.hpp"
#include "checker/sync/steps.hpp"
#include "checker/win32/io/requests.hpp"
#include "checker/win32/names.hpp"
#include "checker/win32/thread_object.hpp"

namespace lockstep::checker {
namespace {

struct Packet {
    OVERLAPPED_ENTRY entry;
    VectorClock posted;
    const Thread* handed_to = nullptr;
    bool uses_overlapped = false;  ///< Windows may write the status only as the packet is taken
};

class Port final : public KernelObject {
public:
    static constexpr Type object_type = Type::port;

    explicit Port(DWORD concurrency)
        : KernelObject("completion port", object_type),
          concurrency_(concurrency != 0 ? concurrency : limits::processors) {}

    [[nodiscard]] bool is_signalled(const Thread* /*waiter*/) const override {
        return queued() != 0;
    }
    [[nodiscard]] const char* state_label() const override { return "packets "; }
    [[nodiscard]] std::string state() const override { return std::to_string(queued()); }

    void post(const OVERLAPPED_ENTRY& entry, bool uses_overlapped = false) {
        traced_change(me(), *this, "posts to {o}", [&] {
            packets_.push_back({entry, {}, nullptr, uses_overlapped});
        });
        release(packets_.back().posted);
        note_effect();
        hand_out_packets();
    }

    /// Gives 0 and at least one packet, or an error.
    DWORD dequeue(OVERLAPPED_ENTRY* entries, ULONG capacity, ULONG& removed, DWORD milliseconds,
                  bool alertable) {
        ThreadObject& self = ThreadObject::of(me());
        if (self.port != nullptr) touch(self.port);
        self.port = nullptr;
        if (!can_release()) {
            if (const DWORD error = wait_for_packet(self, milliseconds, alertable);
                error != ERROR_SUCCESS)
                return error;
        }
        if (self.port != this) hand_to(self);
        while (handed_count(self) < capacity && queued() != 0) hand_to(self);
        for (auto packet = packets_.begin();
             packet != packets_.end() && packet->handed_to != nullptr;) {
            if (packet->handed_to != &self.thread) {
                ++packet;
                continue;
            }
            acquire(packet->posted);
            if (packet->uses_overlapped)
                check_alive(packet->entry.lpOverlapped, sizeof(OVERLAPPED));
            entries[removed++] = packet->entry;
            packet = packets_.erase(packet);
            --handed_;
        }
        return ERROR_SUCCESS;
    }

    void on_last_close() override {
        touch(this);
        for (Thread* waiter : waiters_on(*this)) wake(*waiter, Wake::cancelled);
    }

private:
    [[nodiscard]] std::size_t queued() const { return packets_.size() - handed_; }

    [[nodiscard]] std::size_t handed_count(const ThreadObject& taker) const {
        return std::count_if(
            packets_.begin(), packets_.begin() + static_cast<std::ptrdiff_t>(handed_),
            [&](const Packet& packet) { return packet.handed_to == &taker.thread; });
    }

    /// A thread that took a packet holds a slot for as long as it is not blocked.
    [[nodiscard]] bool can_release() const {
        if (queued() == 0) return false;
        DWORD takers = 0;
        DWORD running = 0;
        for (const Thread* thread : all_threads()) {
            const auto* const side = static_cast<const ThreadObject*>(thread->win32);
            if (side == nullptr || side->port != this) continue;
            ++takers;
            if (!thread->finished && thread->suspensions == 0 && !thread->is_blocked()) ++running;
        }
        if (takers >= concurrency_) raise_doubt(Doubt::blocking);
        return running < concurrency_;
    }

    void hand_to(ThreadObject& taker) {
        traced_change(taker.thread, *this, "takes a packet from {o}",
                      [&] { packets_[handed_++].handed_to = &taker.thread; });
        taker.port = this;
        note_effect();
    }

    void hand_out_packets() {
        while (can_release()) {
            const std::vector<Thread*>& waiters = waiters_on(*this);
            const auto count = static_cast<unsigned>(waiters.size());
            if (count == 0) return;
            // Windows wakes the latest waiter; the contracts let any wake.
            Thread& waiter =
                *waiters[count - 1 -
                         (rules.any_waiter_may_wake ? choose(Decision::order, count) : 0)];
            wake(waiter);
            hand_to(ThreadObject::of(waiter));
        }
    }

    DWORD wait_for_packet(ThreadObject& self, DWORD milliseconds, bool alertable) {
        if (alertable && self.has_apcs()) return self.run_apcs();
        if (milliseconds == 0) trace(this, "finds no packet in {o}");
        Wait wait{this, "waits for a packet from {o}", deadline_in(milliseconds)};
        // A slot comes free when its holder blocks, which no call on the port announces.
        wait.ready = [](const Thread& waiter) {
            return static_cast<const Port*>(waiter.wait.object)->can_release();
        };
        self.alertable = alertable;
        const Wake reason = wait_for_wake(wait);
        self.alertable = false;
        touch(this);
        if (reason == Wake::alerted) return self.run_apcs();
        if (reason == Wake::cancelled) return ERROR_ABANDONED_WAIT_0;
        return reason == Wake::timed_out ? WAIT_TIMEOUT : ERROR_SUCCESS;
    }

    const DWORD concurrency_;
    std::deque<Packet, ArenaAllocator<Packet>> packets_;
    std::size_t handed_ = 0;  ///< the first packets have takers, who have yet to collect them
};

struct Association final : IoListener {
    Association(Port& its_port, ULONG_PTR its_key) : port(its_port), key(its_key) {}

    void on_completion(const IoRequest& request) override {
        const OVERLAPPED& result = *request.overlapped;
        port.post(
            {key, request.overlapped, result.Internal, static_cast<DWORD>(result.InternalHigh)},
            request.event == nullptr);
    }

    Port& port;
    ULONG_PTR key;
};

HANDLE associate(HANDLE file_handle, HANDLE port_handle, ULONG_PTR key, DWORD concurrency) {
    if (peek_object(file_handle) == nullptr) return fail_with<HANDLE>(ERROR_INVALID_HANDLE);
    // Making a new port can fail by itself, below.
    if (port_handle != nullptr && inject_fault(setup_calls)) return nullptr;
    FileObject* const file = step_on_file(file_handle);
    if (file == nullptr) return nullptr;
    if (!file->is_overlapped || file->listener != nullptr)
        return fail_with<HANDLE>(ERROR_INVALID_PARAMETER);
    if (port_handle == nullptr) port_handle = create_object<Port>(nullptr, all_rights, concurrency);
    auto* const port = port_handle == nullptr ? nullptr : object_of<Port>(port_handle, 0);
    return port != nullptr && file->tie_to(make<Association>(*port, key)) ? port_handle : nullptr;
}

}  // namespace

LOCKSTEP_EXPORT HANDLE CreateIoCompletionPort(HANDLE file, HANDLE existing_port, ULONG_PTR key,
                                              DWORD concurrency) {
    enter_win32("CreateIoCompletionPort", Family::ports);
    if (file != INVALID_HANDLE_VALUE) return associate(file, existing_port, key, concurrency);
    if (existing_port != nullptr) return fail_with<HANDLE>(ERROR_INVALID_PARAMETER);
    return create_object<Port>(nullptr, all_rights, concurrency);
}

LOCKSTEP_EXPORT BOOL PostQueuedCompletionStatus(HANDLE handle, DWORD bytes, ULONG_PTR key,
                                                LPOVERLAPPED overlapped) {
    enter_win32("PostQueuedCompletionStatus", Family::ports);
    take_handle_step(handle);
    auto* const port = object_of<Port>(handle, 0);
    if (port == nullptr) return FALSE;
    port->post({key, overlapped, 0, bytes});
    return TRUE;
}

LOCKSTEP_EXPORT BOOL GetQueuedCompletionStatus(HANDLE handle, LPDWORD bytes, PULONG_PTR key,
                                               LPOVERLAPPED* overlapped, DWORD milliseconds) {
    enter_win32("GetQueuedCompletionStatus", Family::ports);
    store_result(overlapped, nullptr);
    take_handle_step(handle);
    auto* const port = object_of<Port>(handle, 0);
    if (port == nullptr) return FALSE;
    OVERLAPPED_ENTRY entry{};
    ULONG removed = 0;
    if (const DWORD error = port->dequeue(&entry, 1, removed, milliseconds, false);
        error != ERROR_SUCCESS)
        return fail_with(error);
    store_result(bytes, entry.dwNumberOfBytesTransferred);
    store_result(key, entry.lpCompletionKey);
    store_result(overlapped, entry.lpOverlapped);
    return entry.Internal == 0 ? TRUE : fail_with(error_of(entry.Internal));
}

LOCKSTEP_EXPORT BOOL GetQueuedCompletionStatusEx(HANDLE handle, LPOVERLAPPED_ENTRY entries,
                                                 ULONG capacity, PULONG removed, DWORD milliseconds,
                                                 BOOL alertable) {
    enter_win32("GetQueuedCompletionStatusEx", Family::ports);
    if (capacity == 0) return fail_with(ERROR_INVALID_PARAMETER);
    check_write(entries, capacity * sizeof *entries);
    take_handle_step(handle);
    auto* const port = object_of<Port>(handle, 0);
    if (port == nullptr) return FALSE;
    ULONG count = 0;
    const DWORD error = port->dequeue(entries, capacity, count, milliseconds, alertable != FALSE);
    store_result(removed, count);
    return error == ERROR_SUCCESS ? TRUE : fail_with(error);
}

}  // namespace lockstep::checker
