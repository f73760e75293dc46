#include <climits>
#include <cstdlib>
#include <lockstep/sweep.hpp>
#include <vector>

#include "send_later.h"

using namespace lockstep::check;

namespace {

constexpr Clause delivers =
    "send_later starts a thread that calls deliver once, with the report and context, and returns "
    "that thread's handle.";
constexpr Clause copies =
    "The report delivered is the one that was passed, even if the caller changes it as soon as "
    "send_later has returned.";
constexpr Clause no_waiting = "send_later may wait for the thread to start, but never for deliver.";
constexpr Clause independent =
    "Several threads may call send_later at once, and several deliveries may be under way.";
constexpr Clause fails_cleanly =
    "If set-up fails, send_later returns NULL, deliver is never called and nothing leaks.";
constexpr Clause tidy =
    "Once the thread has ended and the caller has closed its handle, nothing remains.";

/// One report, from its sending to the end of its thread.
class Delivery {
public:
    /// Returns whether it was sent. The caller's report is overwritten at once if `reuses`.
    bool send(report contents, Gate* hold = nullptr, bool reuses = true) {
        sent_ = buffer_ = contents;
        hold_ = hold;
        thread_ = send_later(&buffer_, contents.id % 2 == 0 ? receive<0> : receive<1>, this);
        if (!reuses) return thread_ != nullptr;
        buffer_ = {-77, -77};
        note("overwrites its report");
        return thread_ != nullptr;
    }

    void expect_arrival(Clause intact) {
        expect(thread_ != nullptr, delivers, "it returned NULL");
        expect(WaitForSingleObject(thread_, INFINITE) == WAIT_OBJECT_0, delivers,
               "waiting on the handle failed");
        expect(deliveries_ == 1, deliveries_ == 0 ? delivers : intact,
               "deliver was called %d times", deliveries_);
        expect(GetThreadId(thread_) == delivered_on_, delivers,
               "the handle is not that of the thread that delivered");
        CloseHandle(thread_);
        expect(received_.id == sent_.id && received_.bytes == sent_.bytes, intact,
               "{%d, %d} arrived as {%d, %d}", sent_.id, sent_.bytes, received_.id,
               received_.bytes);
        expect(receiver_ == std::abs(sent_.id % 2), intact, "another call's deliver was called");
    }

    [[nodiscard]] bool has_arrived() const { return deliveries_ != 0; }

private:
    template <int receiver>
    static void receive(report got, void* context) {
        auto& self = *static_cast<Delivery*>(context);
        expect(thread_kind() == ThreadKind::submission, delivers,
               "deliver did not run on a new thread");
        if (self.hold_ != nullptr) self.hold_->wait();
        ++self.deliveries_;
        self.received_ = got;
        self.receiver_ = receiver;
        self.delivered_on_ = GetCurrentThreadId();
    }

    report sent_{};
    report buffer_{};
    report received_{};
    Gate* hold_ = nullptr;
    HANDLE thread_ = nullptr;
    DWORD delivered_on_ = 0;
    int receiver_ = 0;
    int deliveries_ = 0;
};

void send_and_expect(report sent, Clause intact) {
    Delivery delivery;
    delivery.send(sent);
    delivery.expect_arrival(intact);
}

}  // namespace

TEST_CASE("the report is delivered" * topic("lifetime") * points(2) * basic()) {
    CHECK(holds_for_each(
        delivers, "id and bytes", one_of({7}).also({0, -1, INT_MIN}).up_to(INT_MAX),
        [](Value value) {
            const auto number = static_cast<int>(value);
            for (const report sent :
                 {report{number, 512}, report{8, number}, report{number, number}}) {
                Delivery delivery;
                delivery.send(sent, nullptr, false);
                delivery.expect_arrival(delivers);
                expect_nothing_left(tidy);
            }
        },
        Budget{1000}));
    CHECK(holds(
        delivers,
        [] {
            // The context is the caller's own business.
            const report sent{7, 512};
            HANDLE thread = send_later(
                &sent, [](report /*got*/, void* context) { expect(context == nullptr, delivers); },
                nullptr);
            expect(thread != nullptr, delivers, "it returned NULL for a null context");
            WaitForSingleObject(thread, INFINITE);
            CloseHandle(thread);
        },
        Budget{20}));
}

TEST_CASE("the caller may reuse its report" * topic("lifetime") * points(3)) {
    CHECK(holds_at_scale(
        copies, "reports in turn", any_number,
        [](int count) {
            for (int id = 1; id <= count; ++id) send_and_expect({id, 100 * id}, copies);
        },
        Budget{500}));
}

TEST_CASE("a slow delivery holds up nobody" * topic("progress") * points(1)) {
    CHECK(holds_at_scale(
        no_waiting, "later reports", any_number,
        [](int count) {
            Gate hold;
            Delivery slow;
            slow.send({0, 1}, &hold);
            for (int id = 1; id <= count; ++id) send_and_expect({id, 100 * id}, independent);
            hold.open();
            slow.expect_arrival(independent);
        },
        Budget{300}));
    CHECK(holds_at_scale(
        no_waiting, "slow deliveries", any_number,
        [](int count) {
            Gate hold;
            std::vector<Delivery> slow(count);
            for (int id = 0; id < count; ++id) slow[id].send({id, 100 * id}, &hold);
            hold.open();
            for (Delivery& delivery : slow) delivery.expect_arrival(independent);
        },
        Budget{300}));
}

TEST_CASE("two senders do not share a report" * topic("lifetime") * points(2)) {
    CHECK(holds_at_scale(
        independent, "other senders", any_number_of_threads,
        [](int count) {
            std::vector<Thread> others(count);
            for (int id = 0; id < count; ++id)
                others[id] = spawn("sender", [id] { send_and_expect({id, 100}, independent); });
            send_and_expect({count, 200}, independent);
        },
        Budget{1500}));
}

TEST_CASE("a failed start leaves nothing" * topic("faults") * points(2)) {
    CHECK(holds_at_scale(
        fails_cleanly, "tries", at_most(3),
        [](int count) {
            while (count-- > 0) {
                Delivery delivery;
                bool is_refused = false;
                {
                    const Faults faults(setup_calls);
                    is_refused = !delivery.send({7, 512}) && faults.injected();
                }
                if (!is_refused) delivery.expect_arrival(delivers);
                wait_until_blocked();
                expect(!is_refused || !delivery.has_arrived(), fails_cleanly,
                       "it returned NULL, yet deliver ran");
                expect_nothing_left(fails_cleanly);
            }
            send_and_expect({8, 64}, fails_cleanly);
        },
        Budget{500}));
}
