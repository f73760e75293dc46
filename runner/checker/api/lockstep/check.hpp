// The check API: what an exercise's checks.cpp is written against.
//
//     TEST_CASE("close wakes a blocked consumer" * topic("shutdown") * points(2)) {
//         CHECK(holds("eq_close wakes every consumer.", [] {
//             event_queue* queue = eq_create();
//             Thread consumer = spawn("consumer", [&] { int job; eq_pop(queue, &job); });
//             wait_until_blocked();
//             eq_close(queue);
//             consumer.join();
//             eq_destroy(queue);
//         }));
//     }
//
// A scenario runs once for each schedule, so it keeps its state in local variables. Its own code is
// not watched for races, and is interrupted only inside the submission, inside Win32 calls and
// where this file says so: plain variables are safe for keeping score.
#pragma once

#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

namespace lockstep::check {

/// A sentence of the exercise's contract, word for word. It must outlive the scenario.
using Clause = const char*;

// ---- Describing a TEST_CASE

/// A doctest decorator, made by the three functions below.
struct Label {
    const char* topic = nullptr;
    int points = 0;
    bool basic = false;

    void fill(doctest::detail::TestCase& test) const;
};

inline Label topic(const char* name) {
    return {name, 0, false};
}

inline Label points(int worth) {
    return {nullptr, worth, false};
}

/// Marks the check that code which does nothing cannot pass. No points count unless it passes.
inline Label basic() {
    return {nullptr, 0, true};
}

// ---- Exploring a scenario

/// The most schedules that one scenario is given.
struct Budget {
    std::uint64_t schedules = 2000;
};

/// Runs `scenario` under many schedules, and says whether all were clean. A deadlock or livelock
/// breaks `promise`. When the scenario returns, whatever the submission made must be gone.
bool holds(Clause promise, const std::function<void()>& scenario, Budget budget = {});

/// Fails the schedule unless `condition` is true.
void expect(bool condition, Clause clause);

/// The same, saying what was seen in the manner of printf: "the count is %d, not 1".
[[gnu::format(printf, 3, 4)]] void expect(bool condition, Clause clause, const char* seen, ...);

/// Adds a step to the timeline, in the manner of printf: "eq_pop returned job %d".
[[gnu::format(printf, 1, 2)]] void note(const char* format, ...);

/// Gives `handle` back, with a name for its object in the timeline.
void* named(const char* name, void* handle);

/// Fails the schedule if a handle, thread, critical section, pool object or heap block that the
/// submission made is left, once the pool's callbacks have returned.
void expect_nothing_left(Clause clause);

// ---- Threads and time

/// A thread of the scenario. Spawning and joining order memory; destruction joins.
class Thread {
public:
    Thread() = default;
    Thread(Thread&& other) noexcept : state_(std::exchange(other.state_, nullptr)) {}
    Thread& operator=(Thread&& other) noexcept {
        join();
        state_ = std::exchange(other.state_, nullptr);
        return *this;
    }
    ~Thread() { join(); }

    void join();
    [[nodiscard]] bool finished() const;

private:
    friend Thread spawn(const char* name, std::function<void()> body);
    struct State;
    State* state_ = nullptr;
};

/// Threads that share a name are numbered in the timeline.
[[nodiscard]] Thread spawn(const char* name, std::function<void()> body);

/// Returns when every other thread is blocked or has finished. It orders no memory, so join a
/// thread before destroying what it used.
void wait_until_blocked();

/// Like wait_until_blocked, but first lets the submission's timeouts expire many times over.
void pass_time();

/// Lets other threads run here. Call it inside a job, so that jobs can overlap.
void interleave();

/// By default a timed wait or timer of the submission may expire, but nothing can rely on it. After
/// this call they expire whenever every thread is blocked: use it when the caller passes a timeout.
void allow_timeouts();

/// Milliseconds on the virtual clock since the scenario began.
std::uint64_t now_ms();

/// When the next timer or timed wait is due on that clock, if any is. Ask once the others have
/// blocked.
std::optional<std::uint64_t> next_due_ms();

/// The total length of the calling thread's waits that have timed out.
std::uint64_t timed_out_ms();

/// A one-shot signal between threads of the scenario, or from a job.
class Gate {
public:
    /// Orders no memory, so that it cannot hide a race in the submission.
    void open();
    /// Opens it and orders memory, to hand an object to another thread.
    void publish();
    void wait();
    [[nodiscard]] bool is_open() const { return open_; }

private:
    bool open_ = false;
    void* published_ = nullptr;
};

// ---- Data that the submission must protect

namespace detail {
/// Like interleave(), and the submission then takes its first step at once.
void pause_before_call();
void created(const void* address, std::size_t size, const char* name);
void accessed(const void* address, std::size_t size, bool is_write, Clause clause);
}  // namespace detail

/// A local variable of the scenario that is watched for races. A race on it breaks `clause`.
template <class T>
class Cell {
public:
    Cell(const char* name, Clause clause, T value = T{}) : clause_(clause), value_(value) {
        detail::created(&value_, sizeof value_, name);
    }
    Cell(const Cell&) = delete;
    Cell& operator=(const Cell&) = delete;

    [[nodiscard]] T read() const {
        detail::accessed(&value_, sizeof value_, false, clause_);
        return value_;
    }
    void write(T value) {
        detail::accessed(&value_, sizeof value_, true, clause_);
        value_ = value;
    }

private:
    Clause clause_;
    T value_;
};

// ---- Faults

/// Calls that can be made to fail. Combine them with |.
enum Fallible : unsigned {
    setup_calls = 1,    ///< Create*, thread creation, TrySubmitThreadpoolCallback and allocations
    wait_calls = 2,     ///< waits on kernel objects
    release_calls = 4,  ///< ReleaseSemaphore
    access_checks = 8,  ///< creating or opening a named object, with ERROR_ACCESS_DENIED
};

/// While it lives, one such call that the submission makes on this thread may fail: each in turn,
/// and in some schedules none.
class Faults {
public:
    /// With `only_handle`, waits and releases fail only when they involve that handle's object.
    explicit Faults(unsigned calls, void* only_handle = nullptr);
    Faults(const Faults&) = delete;
    Faults& operator=(const Faults&) = delete;
    ~Faults();

    /// The last error that the failed call set, or 0 if none has failed.
    [[nodiscard]] std::uint32_t error() const;
    [[nodiscard]] bool injected() const { return error() != 0; }
};

// ---- Watching the submission
//
// `what` is a function, without its A or W ("CreateEvent", "pthread_mutex_lock"); a dialect
// ("win32", or "std" for the C++ library and pthreads); or a family: "threads", "locks",
// "conditions", "events", "semaphores", "mutexes", "waits", "addresses", "once", "timers", "pool",
// "ports", "barriers", "atomics", "sleeps", "handles" or "heap". Any other name is an error.

/// How many such calls the submission has made since the scenario began.
int calls(const char* what);

/// From now on, such a call by the submission breaks `clause`.
void forbid(const char* what, Clause clause);

/// From now on, the submission breaks `clause` if it sets, resets or pulses this event.
void forbid_signals(void* event, Clause clause);

/// A semaphore's books, read without touching it.
struct Ledger {
    int count = 0;
    int taken = 0;             ///< by the submission
    int release_attempts = 0;  ///< by the submission, failed ones included
};
Ledger ledger(void* semaphore);

/// Whether a wait on the handle would succeed now. It consumes nothing.
bool is_signalled(void* handle);

/// Whether the calling thread owns the kernel mutex.
bool owns(void* mutex);

/// The threads that the submission has created, the pool's aside, and that have not finished.
int running_threads();

enum class ThreadKind { scenario, submission, default_pool, private_pool };

/// Who made the calling thread.
ThreadKind thread_kind();

/// A number that no other thread has.
int thread_number();

}  // namespace lockstep::check
