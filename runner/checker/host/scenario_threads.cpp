// The check API: threads, time and gates.
#include <algorithm>

#include "checker/engine/clock.hpp"
#include "checker/engine/recorder.hpp"
#include "checker/engine/scheduler.hpp"
#include "checker/host/scenario.hpp"
#include "checker/memory/ordering.hpp"
#include "checker/sync/threads.hpp"

namespace lockstep::check {

using checker::enter_check;
using checker::me;
using checker::Origin;
using checker::run;

struct Thread::State {
    std::function<void()> body;
    checker::Thread* thread = nullptr;
    checker::PlainObject object{"thread"};
    bool was_seen_to_end = false;
};

namespace {

bool can_another_run() {
    checker::touch_everything();
    const auto& threads = checker::live_threads();
    return std::any_of(threads.begin(), threads.end(), [](const checker::Thread* thread) {
        return thread != &me() && thread->suspensions == 0 && !thread->is_blocked();
    });
}

void block_until_others_do() {
    // A timeout or a spurious wake may be injected after this thread is woken and before it runs.
    do {
        checker::block({nullptr, "waits for the others to block", checker::never,
                        checker::Wait::Kind::until_others_block});
    } while (can_another_run());
}

checker::Thread* next_to_time_out() {
    checker::Thread* earliest = nullptr;
    for (checker::Thread* thread : checker::live_threads()) {
        if (thread->wait.deadline == checker::never || !thread->is_blocked()) continue;
        if (earliest == nullptr || thread->wait.deadline < earliest->wait.deadline)
            earliest = thread;
    }
    return earliest;
}

/// Ends the earliest timed wait of the submission, if it has any.
bool expire_a_timeout() {
    checker::Thread* const earliest = next_to_time_out();
    if (earliest == nullptr) return false;
    checker::touch_everything();
    checker::rouse(*earliest);
    checker::expire(*earliest);
    if (!earliest->idle) checker::trace_for(*earliest, earliest->wait.object, "times out");
    return true;
}

}  // namespace

Thread spawn(const char* name, std::function<void()> body) {
    enter_check();
    Thread spawned;
    spawned.state_ = &checker::make<Thread::State>();
    spawned.state_->body = std::move(body);
    const auto run_body = [](void* pointer) {
        checker::note_scenario_code();
        std::function<void()>& its_body = static_cast<Thread::State*>(pointer)->body;
        its_body();
        // The arena runs no destructors.
        its_body = nullptr;
        enter_check();
        checker::finish_thread();
    };
    checker::Thread& thread =
        checker::start_thread(Origin::scenario, {run_body, spawned.state_}, nullptr);
    thread.name = name;
    spawned.state_->thread = &thread;
    return spawned;
}

void Thread::join() {
    if (state_ == nullptr) return;
    enter_check();
    const checker::Thread& thread = *state_->thread;
    const char* const action =
        run.recorder == nullptr ? "" : checker::keep("waits to join " + checker::mention(thread));
    // A step of its own commutes with the thread's end, but a check that knows of the end counts on
    // not being interrupted here.
    const bool is_known_to_have_ended =
        thread.finished && (state_->was_seen_to_end || thread.lulls_at_end != run.lulls);
    if (!is_known_to_have_ended && checker::goes_the_long_way()) {
        me().just_started = false;
        checker::point_when(thread.finished, state_->object, action);
    } else {
        checker::pass_gate(thread.finished, state_->object, action);
    }
    checker::note_scenario_code();
    checker::follow(thread);
    state_ = nullptr;
}

bool Thread::finished() const {
    if (state_ == nullptr) return true;
    checker::observe(&state_->thread->finished);
    state_->was_seen_to_end = state_->thread->finished;
    return state_->was_seen_to_end;
}

void wait_until_blocked() {
    enter_check();
    block_until_others_do();
    checker::return_to_check();
}

void pass_time() {
    constexpr int most_timeouts = 150;
    // A design may spin for thousands of rounds after each.
    constexpr std::uint64_t most_work = 2'000'000;
    enter_check();
    block_until_others_do();
    for (int timeouts = 0; timeouts < most_timeouts && run.work < most_work && expire_a_timeout();
         ++timeouts)
        block_until_others_do();
    checker::return_to_check();
}

void interleave() {
    enter_check().just_started = false;
    checker::point(nullptr);
    checker::return_to_check();
}

void detail::pause_before_call() {
    checker::Thread& thread = enter_check();
    thread.just_started = false;
    checker::point(nullptr);
    checker::note_scenario_code();
    thread.just_started = true;
}

void allow_timeouts() {
    checker::touch_everything();
    run.timeouts_expire = true;
}

std::uint64_t now_ms() {
    return static_cast<std::uint64_t>(checker::current_time() / checker::millisecond);
}

std::optional<std::uint64_t> next_due_ms() {
    checker::touch_everything();
    const checker::Thread* const earliest = next_to_time_out();
    if (earliest == nullptr) return std::nullopt;
    return static_cast<std::uint64_t>(earliest->wait.deadline / checker::millisecond);
}

std::uint64_t timed_out_ms() {
    return static_cast<std::uint64_t>(me().timed_out_total / checker::millisecond);
}

void Gate::open() {
    enter_check();
    checker::set_gate(open_, true);
    checker::note_effect();
}

void Gate::publish() {
    if (published_ == nullptr) published_ = &checker::make<checker::VectorClock>();
    checker::release(*static_cast<checker::VectorClock*>(published_));
    open();
}

void Gate::wait() {
    enter_check();
    checker::observe(&open_);
    if (!open_)
        checker::pass_gate(open_, checker::make<checker::PlainObject>("gate"),
                           protocol::action_held);
    if (published_ != nullptr)
        checker::acquire(*static_cast<const checker::VectorClock*>(published_));
    checker::return_to_check();
}

int running_threads() {
    checker::touch_everything();
    const auto& threads = checker::live_threads();
    return static_cast<int>(std::count_if(
        threads.begin(), threads.end(),
        [](const checker::Thread* thread) { return thread->origin == Origin::program; }));
}

int thread_number() {
    return me().id;
}

ThreadKind thread_kind() {
    switch (me().origin) {
        case Origin::program:
            return ThreadKind::submission;
        case Origin::default_pool:
            return ThreadKind::default_pool;
        case Origin::private_pool:
            return ThreadKind::private_pool;
        default:
            return ThreadKind::scenario;
    }
}

}  // namespace lockstep::check
