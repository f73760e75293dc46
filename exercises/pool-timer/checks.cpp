#include <deque>
#include <lockstep/sweep.hpp>

#include "heartbeat.h"

using namespace lockstep::check;

namespace {

constexpr Clause beats =
    "After heartbeat_start, beat is called again and again on a thread of the system's pool.";
constexpr Clause paced = "The nth call begins no sooner than n times period_ms after the start.";
constexpr Clause alone = "Two calls of beat never overlap, however long one takes.";
constexpr Clause final_stop =
    "When heartbeat_stop returns, no call of beat is running and none will begin.";
constexpr Clause prompt = "heartbeat_stop does not wait for the next period.";
constexpr Clause clean =
    "heartbeat_start returns NULL if set-up fails; after that, or after heartbeat_stop, nothing is "
    "left.";

/// Takes `milliseconds` on the virtual clock.
void take_time(DWORD milliseconds) {
    HANDLE never = named("slow work", CreateEventA(nullptr, TRUE, FALSE, nullptr));
    WaitForSingleObject(never, milliseconds);
    CloseHandle(never);
}

/// A heartbeat, with the score of its beats.
class Monitor {
public:
    explicit Monitor(DWORD period = 100) : period_ms(period) {}
    Monitor(const Monitor&) = delete;

    bool try_start() {
        start_ms_ = now_ms();
        heart_ = heartbeat_start(period_ms, beat, this);
        is_over_ = heart_ == nullptr;
        return !is_over_;
    }

    void start() { expect(try_start(), clean, "it returned NULL, though nothing failed"); }

    void stop() {
        heartbeat_stop(heart_);
        expect(!in_beat_, final_stop, "a beat is still running");
        is_over_ = true;
    }

    /// Returns once `count` beats in all have begun, some perhaps before heartbeat_start returned.
    /// Timeouts must be allowed.
    void await_beats(int count) {
        if (begun >= count) return;
        Gate reached;
        awaited_ = {count, &reached};
        reached.wait();
    }

    /// The beat with this number lasts until `may_end` opens.
    void hold_beat(int number, Gate& may_end) {
        during_beat = [this, number, &may_end] {
            if (begun == number) may_end.wait();
        };
    }

    const DWORD period_ms;
    std::function<void()> during_beat = [] {};
    int begun = 0;

private:
    static void beat(void* context) {
        expect(context != nullptr, beats, "it was not given its context");
        Monitor& m = *static_cast<Monitor*>(context);
        expect(!m.is_over_, m.heart_ != nullptr ? final_stop : clean, "a beat began afterwards");
        expect(!m.in_beat_, alone, "a beat began while another was running");
        const ThreadKind kind = thread_kind();
        expect(kind == ThreadKind::default_pool || kind == ThreadKind::private_pool, beats,
               "it was called on another thread");
        ++m.begun;
        const unsigned long long elapsed = now_ms() - m.start_ms_;
        expect(elapsed / m.period_ms >= static_cast<unsigned>(m.begun), paced,
               "call %d began after %llu ms", m.begun, elapsed);
        m.in_beat_ = true;
        if (m.begun == m.awaited_.first) m.awaited_.second->open();
        m.during_beat();
        m.in_beat_ = false;
    }

    heartbeat* heart_ = nullptr;
    std::uint64_t start_ms_ = 0;
    std::pair<int, Gate*> awaited_{};
    bool in_beat_ = false;
    bool is_over_ = false;
};

/// Gives a timer that is still set the time to fire.
void expect_silence() {
    pass_time();
    expect_nothing_left(clean);
}

void stop_after(int count, const std::function<void()>& during_beat) {
    allow_timeouts();
    Monitor m;
    m.during_beat = during_beat;
    m.start();
    m.await_beats(count);
    m.stop();
    expect_silence();
}

/// A beat lasts for longer than any timeout, and so does another thread's wait to stop it.
void stop_during_an_endless_beat() {
    allow_timeouts();
    Gate may_end;
    Monitor m;
    m.hold_beat(1, may_end);
    m.start();
    m.await_beats(1);
    Thread stopper = spawn("stopper", [&] { m.stop(); });
    pass_time();
    may_end.open();
    stopper.join();
    expect_silence();
}

void beat_with_period(Value period) {
    Monitor m(static_cast<DWORD>(period));
    m.start();
    pass_time();
    expect(m.begun > 1 || next_due_ms(), beats, "nothing is due after %d beats", m.begun);
    m.stop();
    expect_silence();
}

/// A sleep always ends, so waiting for the next period in one shows only on the clock.
void stop_without_sleeping(int after_beats) {
    allow_timeouts();
    Monitor m(10'000);
    m.start();
    m.await_beats(after_beats);
    take_time(1);
    const bool is_asleep = calls("sleeps") != 0;
    const std::uint64_t began = now_ms();
    const std::uint64_t waited = timed_out_ms();
    m.stop();
    const std::uint64_t slept = is_asleep              ? now_ms() - began
                                : calls("sleeps") != 0 ? timed_out_ms() - waited
                                                       : 0;
    expect(slept < m.period_ms / 2, prompt, "it took %u ms", static_cast<unsigned>(slept));
    expect_silence();
}

}  // namespace

TEST_CASE("stop waits for a beat that is running" * topic("shutdown") * points(3) * basic()) {
    CHECK(holds(final_stop, [] { stop_after(1, [] { take_time(50); }); }));
}

TEST_CASE("stop races the end of a beat" * topic("shutdown") * points(3)) {
    CHECK(holds(
        final_stop, [] { stop_after(1, [] {}); }, Budget{10'000}));
    CHECK(holds(final_stop, [] { stop_after(2, interleave); }));
    CHECK(holds(final_stop, [] { stop_after(1, [] { take_time(250); }); }));
    CHECK(holds(final_stop, stop_during_an_endless_beat, Budget{50}));
}

TEST_CASE("beats go on, and a slow one is not overtaken" * topic("timers") * points(2)) {
    for (const int slow : {1, 2}) {
        CHECK(holds(
            beats,
            [slow] {
                allow_timeouts();
                Monitor m;
                m.during_beat = [&] {
                    if (m.begun == slow) take_time(m.period_ms * 7 / 2);
                };
                m.start();
                m.await_beats(slow + 2);
                m.stop();
                expect_silence();
            },
            Budget{1000}));
    }
    CHECK(holds(
        beats,
        [] {
            allow_timeouts();
            Gate may_end;
            Monitor m;
            m.hold_beat(1, may_end);
            m.start();
            m.await_beats(1);
            pass_time();
            may_end.open();
            m.await_beats(3);
            m.stop();
            expect_silence();
        },
        Budget{5}));
    CHECK(holds_at_scale(beats, "beats", any_number, [](int count) { stop_after(count, [] {}); }));
    CHECK(holds_for_each(beats, "period_ms", one_of({1, 1999}).up_to(INFINITE - 1),
                         beat_with_period, Budget{4}));
    CHECK(holds(
        beats,
        [] {
            // The context is the caller's business, and may be null.
            heartbeat* const heart = heartbeat_start(
                100, [](void*) {}, nullptr);
            expect(heart != nullptr, clean, "it returned NULL, though nothing failed");
            heartbeat_stop(heart);
        },
        Budget{20}));
    CHECK(holds(
        beats,
        [] {
            // One's endless beat holds up neither the other's beats nor its stop.
            allow_timeouts();
            Gate may_end;
            Monitor stuck(100);
            Monitor lively(150);
            stuck.hold_beat(1, may_end);
            stuck.start();
            stuck.await_beats(1);
            lively.start();
            lively.await_beats(2);
            lively.stop();
            may_end.open();
            stuck.await_beats(3);
            stuck.stop();
            expect_silence();
        },
        Budget{200}));
    CHECK(holds_at_scale(beats, "heartbeats", any_number_of_threads, [](int count) {
        allow_timeouts();
        std::deque<Monitor> monitors;
        for (int index = 0; index < count; ++index) monitors.emplace_back(200 - index % 2).start();
        for (Monitor& m : monitors) {
            m.await_beats(2);
            m.stop();
        }
        expect_silence();
    }));
}

TEST_CASE("stop straight after start" * topic("shutdown") * points(1)) {
    // No timeout is allowed here, so a stop that waits for one is a deadlock.
    CHECK(holds(prompt, [] {
        Monitor m;
        m.start();
        m.stop();
        expect_silence();
    }));
    CHECK(holds_for_each(
        prompt, "beats", one_of({0, 1}),
        [](Value count) { stop_without_sleeping(static_cast<int>(count)); }, Budget{10}));
    CHECK(holds(
        prompt,
        [] {
            Gate may_end;
            Monitor m;
            m.hold_beat(1, may_end);
            m.start();
            pass_time();
            may_end.open();
            m.stop();
            expect_silence();
        },
        Budget{30}));
    CHECK(holds_at_scale(beats, "earlier heartbeats", any_number, [](int count) {
        for (int index = 0; index < count; ++index) {
            Monitor m;
            m.start();
            m.stop();
        }
        stop_after(2, [] {});
    }));
}

TEST_CASE("set-up fails" * topic("faults") * points(1)) {
    CHECK(holds(clean, [] {
        allow_timeouts();
        Monitor m;
        bool is_started = false;
        {
            const Faults faults(setup_calls);
            is_started = m.try_start();
            expect(is_started || faults.injected(), clean,
                   "it returned NULL, though nothing failed");
        }
        // One that is returned in spite of a failed call must work.
        if (is_started) {
            m.await_beats(1);
            m.stop();
        }
        expect_silence();
    }));
}
