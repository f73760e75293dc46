#include "watcher.h"

#include <deque>
#include <lockstep/contract.hpp>

using namespace lockstep::check;

namespace {

constexpr Clause handles =
    "Until watcher_stop is called, the watcher's thread calls handler once each time its wait on "
    "changed succeeds, and at no other time.";
constexpr Clause wakes = "watcher_stop returns even if changed is never set again.";
constexpr Clause finishes =
    "watcher_stop lets a call of handler finish, however long it takes, and returns only when the "
    "thread has ended.";
constexpr Clause stop_wins =
    "A change that is signalled while watcher_stop is waiting is not handled.";
constexpr Clause hands_off =
    "The watcher never sets, resets or closes changed, which other watchers may share.";
constexpr Clause no_kill = "It never calls TerminateThread or SuspendThread.";
constexpr Clause clean =
    "watcher_start returns NULL if set-up fails; after that, or after watcher_stop, nothing is "
    "left.";

struct Event {
    explicit Event(bool is_set = false)
        : handle(named("changed", CreateEventA(nullptr, FALSE, is_set ? TRUE : FALSE, nullptr))) {
        forbid_signals(handle, hands_off);
    }
    Event(const Event&) = delete;
    ~Event() { expect(CloseHandle(handle), hands_off, "it was closed"); }

    HANDLE handle;
};

/// A watcher, with the score of its handler.
class Watch {
public:
    explicit Watch(const Event& changed, std::function<void()> body = interleave)
        : body_(std::move(body)) {
        forbid("TerminateThread", no_kill);
        forbid("SuspendThread", no_kill);
        watcher_ = watcher_start(changed.handle, handle_change, this);
        expect_made(watcher_ != nullptr, clean);
    }
    Watch(const Watch&) = delete;
    ~Watch() {
        if (watcher_ != nullptr) stop();
    }

    void stop() {
        watcher_stop(std::exchange(watcher_, nullptr));
        expect(!is_handling_, finishes, "the handler is still running");
        is_stopped_ = true;
        data_.write(0);
    }

    [[nodiscard]] int calls() const { return calls_; }

private:
    static void handle_change(void* context) {
        Watch& watch = *static_cast<Watch*>(context);
        expect(thread_kind() == ThreadKind::submission, handles, "it ran on another thread");
        expect(!watch.is_stopped_, finishes, "the handler was called after watcher_stop returned");
        expect(!std::exchange(watch.is_handling_, true), handles, "two calls of handler overlap");
        ++watch.calls_;
        watch.body_();
        watch.data_.write(1);
        watch.is_handling_ = false;
    }

    std::function<void()> body_;
    watcher* watcher_ = nullptr;
    Cell<int> data_{"the handler's data", finishes};
    int calls_ = 0;
    bool is_handling_ = false;
    bool is_stopped_ = false;
};

struct Model {
    explicit Model(const Call& create) : is_set(create[0] != 0) {}

    bool is_set;
    bool is_handling = false;
    bool is_stopping = false;
    bool is_stopped = false;

    Outcome change() {
        is_set = is_set || !is_stopping;
        return done(handles);
    }

    Outcome stop(const Call& call) {
        is_stopping = true;
        if (call.step() == 0) return goes_on();
        if (is_handling) return blocks(finishes);
        is_stopped = true;
        return done(wakes);
    }

    /// A change from before the stop may be handled or left.
    Outcome begin_handler(const Call& call) {
        if (!is_set || is_handling || is_stopped || (is_stopping && !call.may()))
            return blocks(is_stopping ? stop_wins : handles);
        is_set = false;
        is_handling = true;
        return done(handles);
    }

    Outcome end_handler() {
        is_handling = false;
        return done(finishes);
    }
};

/// Its size says whether `changed` is set before the watcher starts.
class Driver {
public:
    explicit Driver(const Call& create)
        : changed_(create[0] != 0),
          watch_(changed_, [context = create.context()] { called_back("handler", context); }) {}

    void change() const { SetEvent(changed_.handle); }
    void stop() { watch_.stop(); }

private:
    Event changed_;
    Watch watch_;
};

/// With no other watcher about, every thread must be this one's.
struct SoleDriver : Driver {
    using Driver::Driver;

    void stop() {
        Driver::stop();
        expect(running_threads() == 0, finishes, "the thread has not ended");
    }
};

bool is_first_stop(const Caller& caller) {
    return caller.begun("stop") == 0;
}

template <class Watcher>
Contract<Model, Watcher> contract_for() {
    return {wakes,
            {operation("change", &Model::change, &Watcher::change).from_callbacks(),
             operation("stop", &Model::stop, &Watcher::stop).only_if(is_first_stop),
             callback("handler", &Model::begin_handler, &Model::end_handler)},
            {one_of({0, 1})}};
}

const auto one_watcher = contract_for<SoleDriver>();
const auto watchers = contract_for<Driver>();

/// The watcher's thread is held up somewhere between a change and its next wait. Meanwhile
/// watcher_stop signals it and waits, and then there is another change.
void change_while_the_thread_is_late() {
    const Event changed;
    Gate has_begun;
    DWORD id = 0;
    Watch watch(changed, [&] {
        id = GetCurrentThreadId();
        has_begun.open();
    });
    SetEvent(changed.handle);
    has_begun.wait();
    HANDLE thread = OpenThread(THREAD_SUSPEND_RESUME, FALSE, id);
    SuspendThread(thread);

    const int signals = calls("SetEvent");
    const int waits = calls("WaitForSingleObject");
    const auto has_asked = [=] {
        return calls("SetEvent") > signals && calls("WaitForSingleObject") > waits;
    };
    Thread stopper = spawn("stopper", [&] { watch.stop(); });
    // It may never get that far, if the thread was held up with a lock.
    for (int turn = 0; turn < 10 && !has_asked(); ++turn) SwitchToThread();
    if (has_asked()) {
        wait_until_blocked();
        SetEvent(changed.handle);
    }
    ResumeThread(thread);
    CloseHandle(thread);
    stopper.join();
    expect(watch.calls() == 1, stop_wins, "the handler was called for it");
}

int calls_without_context = 0;

}  // namespace

TEST_CASE("an idle watcher stops of its own accord" * topic("shutdown") * points(3) * basic()) {
    CHECK(one_watcher.holds(written("A: change | A: change | A: stop").within({500})));
    CHECK(
        one_watcher.holds(written("later | A: change later | A: stop | A: change").within({100})));
    CHECK(one_watcher.holds(written("(A: change |)*n A: stop")));
    CHECK(holds(
        handles,
        [] {
            // The context is the handler's business, and may be null.
            calls_without_context = 0;
            const Event changed;
            watcher* const started = watcher_start(
                changed.handle, [](void*) { ++calls_without_context; }, nullptr);
            expect(started != nullptr, clean,
                   "watcher_start returned NULL although nothing failed");
            SetEvent(changed.handle);
            wait_until_blocked();
            expect(calls_without_context == 1, handles,
                   "a handler with a null context was called %d times", calls_without_context);
            watcher_stop(started);
        },
        Budget{20}));
}

TEST_CASE("stop waits for a slow handler, and wins the tie" * topic("shutdown") * points(3)) {
    CHECK(one_watcher.holds(
        written("A: change | B: stop later | A: change finish_all").within({500})));
    CHECK(one_watcher.holds(written("A: change | B: stop | A: change finish_all").within({500})));
    CHECK(holds(wakes, change_while_the_thread_is_late, Budget{300}));
    // Until then, a change that comes during the handler is not lost.
    CHECK(one_watcher.holds(
        written("A: change | A: change | A: finish | A: finish_all | A: stop").within({200})));
}

TEST_CASE("stop races the start and a change" * topic("shutdown") * points(1)) {
    CHECK(one_watcher.holds(written("A: change; B: stop").within({1000})));
    CHECK(one_watcher.holds(written("create(1) | A: change | A: stop").within({200})));
    CHECK(one_watcher.holds(overlapping("change stop finish").within({4000})));
    CHECK(holds_for_each(
        wakes, "changed is set", one_of({0, 1}),
        [](Value is_set) {
            // The thread may not have run at all.
            const Event changed(is_set != 0);
            Watch watch(changed);
            watch.stop();
            expect(running_threads() == 0, finishes, "the thread has not ended");
            expect(watch.calls() <= is_set, handles, "the handler was called %d times",
                   watch.calls());
        },
        Budget{300}));
}

TEST_CASE("two watchers share the event" * topic("shutdown") * points(2)) {
    CHECK(holds_at_scale(
        handles, "other watchers", any_number_of_threads,
        [](int others) {
            // They stop one by one, and each change goes to exactly one of those that are left.
            const Event changed;
            int handled = 0;
            std::deque<Watch> all;
            for (int index = 0; index <= others; ++index)
                all.emplace_back(changed, [&] { ++handled; });
            for (int index = 0; index < others; ++index) {
                const int threads = running_threads();
                all[index].stop();
                expect(running_threads() < threads, finishes, "the thread has not ended");
                SetEvent(changed.handle);
                wait_until_blocked();
                expect(handled == index + 1, handles,
                       "after another watcher stopped, a change was handled %d times",
                       handled - index);
            }
        },
        Budget{300}));
    CHECK(holds_at_scale(handles, "watchers in turn", any_number, [](int count) {
        const Event changed;
        for (int index = 0; index < count; ++index) {
            const Watch watch(changed);
            SetEvent(changed.handle);
            wait_until_blocked();
            expect(watch.calls() == 1, handles, "the handler was called %d times, not once",
                   watch.calls());
        }
    }));
    // A slow handler, or a stop that waits for it, holds up no other watcher.
    CHECK(watchers.holds(
        written("A: change | B: stop | A: change@2 | A: finish(2) | A: stop@2").within({200})));
    CHECK(watchers.holds(written("A: stop; B: stop@2").within({500})));
    CHECK(watchers.holds(overlapping("change stop").on_two_objects().within({1500})));
}

TEST_CASE("set-up fails" * topic("faults") * points(1)) {
    // A watcher that is returned in spite of a failed call must work.
    CHECK(one_watcher.holds(
        written("A: change | A: change | A: stop").with_failing_set_up().within({500})));
}
