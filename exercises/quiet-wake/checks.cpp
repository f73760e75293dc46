#include <deque>
#include <lockstep/contract.hpp>

#include "tickets.h"

using namespace lockstep::check;

namespace {

constexpr Clause counts =
    "tickets_post adds one ticket, and tickets_take removes one, blocking while there is none.";
constexpr Clause wakes =
    "No taker stays blocked while a ticket is available, however many threads post and take.";
constexpr Clause orders =
    "What a thread wrote before it posted is visible to the thread that takes that ticket.";
constexpr Clause quiet =
    "With no other call under way, a post makes no waking or waiting call, and nor does a take "
    "that finds a ticket.";
constexpr Clause tidy = "After tickets_destroy, nothing remains.";

struct Model {
    Value available = 0;

    Outcome post() {
        ++available;
        return done(counts);
    }

    Outcome take() {
        if (available == 0) return blocks(counts);
        --available;
        return done(wakes);
    }
};

/// Tickets, and the jobs that the first few stand for.
class Tickets {
public:
    Tickets() { expect_made(tickets_ != nullptr, counts); }
    Tickets(const Tickets&) = delete;
    ~Tickets() { tickets_destroy(tickets_); }

    void post() {
        const int job = posted_++;
        if (job < watched) jobs_.at(job).write(1);
        tickets_post(tickets_);
    }

    void take() {
        tickets_take(tickets_);
        if (first_taker_ == 0) first_taker_ = thread_number() + 1;
        // Tickets are alike, so whose a thread has is known only if it has them all.
        if (first_taker_ != thread_number() + 1 || ++first_takers_share_ != posted_) return;
        for (int job = 0; job < watched && job < posted_; ++job)
            expect(jobs_.at(job).read() == 1, orders);
    }

private:
    static constexpr int watched = 3;

    tickets* tickets_ = tickets_create();
    int posted_ = 0;
    int first_taker_ = 0;
    int first_takers_share_ = 0;
    std::array<Cell<int>, watched> jobs_{
        {{"the first job", orders}, {"the second job", orders}, {"the third job", orders}}};
};

int calls_of(std::initializer_list<const char*> names) {
    int count = 0;
    for (const char* name : names) count += calls(name);
    return count;
}

/// The same, where each call that overlaps no other must be silent.
class QuietTickets {
public:
    void post() { listen(&Tickets::post, "a post made one, with nobody waiting"); }
    void take() { listen(&Tickets::take, "a take made one, with a ticket available"); }

private:
    static int costly_calls() {
        return calls_of(
            {"addresses", "conditions", "events", "semaphores", "mutexes", "ports", "waits"});
    }

    void listen(void (Tickets::*call)(), const char* complaint) {
        const bool began_alone = begun_ == ended_ && (call == &Tickets::post || balance_ > 0);
        const int number = ++begun_;
        const int before = costly_calls();
        (tickets_.*call)();
        ++ended_;
        balance_ += call == &Tickets::post ? 1 : -1;
        if (began_alone && begun_ == number)
            expect(costly_calls() == before, quiet, "%s", complaint);
    }

    Tickets tickets_;
    int begun_ = 0;
    int ended_ = 0;
    int balance_ = 0;
};

template <class Driver>
Contract<Model, Driver> contract_for() {
    return {tidy,
            {operation("post", &Model::post, &Driver::post),
             operation("take", &Model::take, &Driver::take)}};
}

const auto counting = contract_for<Tickets>();
const auto silence = contract_for<QuietTickets>();

int waking_calls() {
    return calls_of({"WakeByAddressSingle", "WakeByAddressAll", "WakeConditionVariable",
                     "WakeAllConditionVariable", "SetEvent", "ReleaseSemaphore",
                     "PostQueuedCompletionStatus"});
}

/// Every post comes while the takers have said that they will sleep, and are not yet waiting. A
/// semaphore must then hold all their wakes at once. Suspending a thread takes it out of its wait.
void post_to_late_takers(int count) {
    Tickets awaited;
    if (calls("semaphores") == 0) return;
    std::deque<HANDLE> handles;
    std::deque<Thread> takers;
    for (int index = 0; index < count; ++index) {
        takers.push_back(spawn("taker", [&] {
            handles.push_back(OpenThread(THREAD_SUSPEND_RESUME, FALSE, GetCurrentThreadId()));
            awaited.take();
        }));
    }
    wait_until_blocked();
    for (HANDLE taker : handles) SuspendThread(taker);
    // In the first schedule it runs after the last post, or as soon as a post needs a taker.
    const Thread resumer = spawn("resumer", [&] {
        for (HANDLE taker : handles) {
            ResumeThread(taker);
            CloseHandle(taker);
        }
    });
    for (int index = 0; index < count; ++index) awaited.post();
}

}  // namespace

TEST_CASE("a taker blocks until a post" * topic("waking") * points(1) * basic()) {
    CHECK(counting.holds(written("A: post take | B: take later | A: post post").within({200})));
    CHECK(counting.holds(in_sequence()));
}

TEST_CASE("a post with nobody waiting is silent" * topic("cost") * points(3)) {
    CHECK(silence.holds(in_sequence()));
    CHECK(silence.holds(written("A: post*n | B: take*n")));
    CHECK(silence.holds(written("A: (post take)*n")));
    CHECK(holds(
        wakes,
        [] {
            Tickets awaited;
            Tickets unused;
            const Thread taker = spawn("taker", [&] { awaited.take(); });
            wait_until_blocked();
            const int before = waking_calls();
            unused.post();
            expect(waking_calls() == before, quiet,
                   "a post made one because other tickets have a taker");
            awaited.post();
        },
        Budget{100}));
}

TEST_CASE("it is silent again once the sleeper has left" * topic("cost") * points(2)) {
    CHECK(silence.holds(written("A: take; B: post | A: post post take take")));
    CHECK(silence.holds(written("A: take; B: take; C: post post | A: post take").within({3000})));
    CHECK(silence.holds(written("A: take | B: post; C: post | A: take post take").within({1000})));
    CHECK(silence.holds(written("A: take | B: post take post | C: post take").within({1000})));
    CHECK(silence.holds(written("A: take later | B: post | B: post take").within({50})));
    CHECK(silence.holds(written("n: take | A: post*n | A: post take")));
    CHECK(silence.holds(written("(B: take | A: post |)*n A: post take")));
}

TEST_CASE("a post may race a taker to sleep" * topic("waking") * points(2)) {
    CHECK(counting.holds(written("A: take; B: post")));
    CHECK(counting.holds(written("A: take take; B: post post")));
    CHECK(counting.holds(written("A: take take; B: post; C: post").within({2000})));
}

TEST_CASE("two posts wake two sleepers" * topic("waking") * points(2)) {
    CHECK(counting.holds(written("A: take; B: take; C: post post")));
    CHECK(counting.holds(written("A: take; B: take | C: post | C: post").within({1000})));
    CHECK(counting.holds(written("A: take; B: take | C: post; D: post").within({2000})));
    CHECK(counting.holds(overlapping()));
    CHECK(counting.holds(at_scale()));
    CHECK(holds_at_scale(wakes, "late takers", any_number_of_threads, post_to_late_takers));
    // Enough to fill half of a word.
    CHECK(counting.holds(written("A: post*n take*n | B: take | A: post").up_to(65'536)));
    CHECK(counting.holds(overlapping().on_two_objects().within({1500})));
    CHECK(counting.holds(written("A: take; B: take@2 | C: post | C: post@2").within({500})));
    CHECK(counting.holds(written("A: take | B: post post").on_many_objects()));
}
