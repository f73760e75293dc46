#include "checker/engine/scheduler.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "checker/engine/execution.hpp"
#include "checker/engine/fiber.hpp"
#include "checker/engine/hangs.hpp"
#include "checker/engine/options.hpp"
#include "checker/engine/recorder.hpp"
#include "checker/engine/spin.hpp"

namespace lockstep::checker {
namespace {

constexpr std::int64_t fuel_slice = 65'536;
constexpr std::int64_t work_per_step = 16;

struct Threads {
    Threads() {
        all.reserve(16);
        live.reserve(16);
    }

    RunVector<Thread*> all;
    RunVector<Thread*> live;
    LoopWatch loop_watch;
    std::uint64_t spin_steps = 0;
    std::uint64_t next_ticket = 0;
    std::uint64_t steps_at_refuel = ~std::uint64_t{0};
};

Threads* threads = nullptr;
OptionFinder option_finder;
/// For each thread, how far from the top of its stack another has reached, in any run so far.
std::array<std::size_t, limits::threads> deepest_shared;
int* const errno_address = &errno;

Place next_place(Thread& thread) {
    return {static_cast<std::uint32_t>(thread.id), thread.decisions++};
}

void stop_waiting(Thread& thread, Wake reason) {
    thread.asleep = false;
    thread.gate = &Thread::open_gate;
    thread.woken_by = reason;
    thread.wait.deadline = never;
    thread.wait.may_wake_spuriously = false;
}

[[gnu::noinline]] void apply(Move move, Thread& thread, bool injected) {
    if (move == Move::wake_spuriously) {
        stop_waiting(thread, Wake::spurious);
        if (Step* step = trace_for(thread, thread.wait.object, "wakes spuriously")) {
            step->pattern = Pattern::spurious_wake;
        }
        return;
    }
    expire(thread);
    if (run.recorder == nullptr || thread.idle) return;
    const bool slept = thread.wait.kind == Wait::Kind::sleep;
    Step* const step =
        trace_for(thread, thread.wait.object, slept ? "wakes from its sleep" : "times out");
    if (injected) step->pattern = Pattern::early_timeout;
}

LOCKSTEP_HOT void reschedule() {
    Thread& current = me();
    const ThreadChoice choice = option_finder.find(current);
    // Choosing, and the clocks that each step joins, cost more as threads are added.
    if (!settings.checking) charge(static_cast<std::int64_t>(threads->all.size() / 2));
    const Place place = next_place(current);
    const unsigned index = choice.count == 1 && !settings.exporting_graph
                               ? 0
                               : run.strategy->pick_thread(place, choice);
    if (index == Strategy::abandon) {
        last_result.abandoned = true;
        end_run();
    }
    const Option option = choice.options[index];
    const bool injected = index >= choice.natural;
    if (index != 0) {
        last_result.schedule.push_back({place, option_value(option)});
        last_result.injections += injected ? 1 : 0;
        last_result.preemptions += choice.continues && !injected ? 1 : 0;
    }
    Thread& next = *threads->all[option.thread];
    option_finder.took(current, next, option, injected);
    if (option.move != Move::run) apply(option.move, next, injected);
    if (settings.track_history)
        next.history = mix(next.history, static_cast<std::uint64_t>(option.move));
    if (&next == &current) return;

    ++last_result.switches;
    current.saved_errno = std::exchange(*errno_address, next.saved_errno);
    run.current = &next;
    switch_fiber(current.id, next.id);
}

/// Whether other threads are to run before this round of a spin.
[[gnu::noinline]] bool breaks_spin(Thread& thread, std::uint32_t round) {
    if (!is_guest_code(thread.site)) return false;
    std::uint32_t& known = known_rounds(thread.site);
    if (round == rounds_with_choices + 1 && thread.spin.break_at == 0) {
        const Place place = next_place(thread);
        thread.spin.break_at = run.strategy->pick_spin_break(place, known);
        if (thread.spin.break_at != 0) {
            last_result.schedule.push_back({place, thread.spin.break_at});
            ++last_result.preemptions;
        }
    }
    known = std::max(known, round);
    if (round != thread.spin.break_at) return false;
    option_finder.count_long_stretch();
    return true;
}

[[noreturn]] LOCKSTEP_COLD void run_out_of_steps(const Thread& thread) {
    if (settings.checking || option_finder.only_time_is_passing()) fail_livelock(thread);
    fail_too_long("steps", settings.step_limit);
}

/// Counts a step, and says whether another thread may be chosen before it.
bool begin_step(Thread& thread, const void* object) {
    settle();
    charge(work_per_step);
    const std::uint32_t round = count_visit(thread, object);
    const bool spinning = round > rounds_with_choices;
    // A spin has a limit of its own.
    if (++run.steps - (threads->spin_steps += spinning ? 1 : 0) > settings.step_limit)
        run_out_of_steps(thread);
    // Nobody can tell a thread that has yet to take a step from one that has yet to start.
    if (std::exchange(thread.just_started, false)) return false;
    return !spinning || thread.spin.stuck || breaks_spin(thread, round);
}

void begin_wait(Thread& thread, const Wait& wait) {
    thread.wait = wait;
    thread.woken_by = Wake::signalled;
    thread.wait_began = run.now;
    thread.wait_ticket = ++threads->next_ticket;
    if (wait.deadline != never) observe(run.clock_history + static_cast<History>(wait.deadline));
    if (run.recorder != nullptr && thread.is_blocked() && !thread.idle &&
        wait.kind != Wait::Kind::until_others_block) {
        trace_for(thread, wait.object, wait.action)->kind = StepKind::block;
    }
}

Wake finish_wait(Thread& thread) {
    if (thread.wait.object != nullptr) touch(*thread.wait.object->history);
    // It did block, so its next spin is a new one, unless it is polling by timing out.
    if (thread.woken_by == Wake::spurious ||
        (thread.woken_by == Wake::timed_out && !run.timeouts_expire))
        end_spin(thread);
    stop_waiting(thread, thread.woken_by);
    return thread.woken_by;
}

bool wait_at_gate(const bool& gate, Object& object, const char* action, Time deadline) {
    Thread& thread = me();
    thread.gate = &gate;
    begin_wait(thread, {&object, action, deadline});
    reschedule();
    return finish_wait(thread) != Wake::timed_out;
}

void run_thread() {
    me().body();
    end_thread(me());
}

const RunResult& run_schedule(const Subject& subject, Strategy& strategy, Recorder* recorder,
                              bool is_hasty) {
    RunResult& result = last_result;
    result.failure.reset();
    result.abandoned = result.overlooked_accesses = false;
    result.schedule.clear();
    result.output.clear();
    result.preemptions = result.injections = result.switches = 0;

    settings.track_history = strategy.needs_history();
    arena.reset();
    run = Run{};
    run.fuel = fuel_slice;
    run.strategy = &strategy;
    run.recorder = recorder;
    run.is_hasty = is_hasty;
    run.timeouts_expire = !settings.checking;
    threads = &make<Threads>();
    run.all_threads = &threads->all;
    run.live_threads = &threads->live;
    option_finder.reset();
    subject.reset();

    const auto call_body = [](void* body) {
        static_cast<const Subject*>(body)->body();
        end_run();
    };
    const Origin origin = settings.checking ? Origin::scenario : Origin::program;
    run.current = &create_thread(origin, {call_body, const_cast<Subject*>(&subject)});
    me().name = "main";
    *errno_address = 0;
    switch_fiber(home_fiber, 0);

    result.steps = run.steps;
    result.work = run.work + static_cast<std::uint64_t>(fuel_slice - run.fuel);
    result.exit_code = run.exit_code;
    if (recorder != nullptr) recorder->finish();
    run.current = nullptr;
    return result;
}

}  // namespace

void point_before(const void* object) {
    if (begin_step(me(), object)) reschedule();
}

bool point_when(const bool& gate, Object& object, const char* action, Time deadline) {
    if (begin_step(me(), &object) || !gate) return wait_at_gate(gate, object, action, deadline);
    touch(*object.history);
    return true;
}

bool pass_gate(const bool& gate, Object& object, const char* action, Time deadline) {
    if (!gate) return wait_at_gate(gate, object, action, deadline);
    touch(*object.history);
    return true;
}

Wake block(const Wait& wait) {
    settle();
    Thread& thread = me();
    thread.just_started = false;
    thread.asleep = true;
    begin_wait(thread, wait);
    reschedule();
    return finish_wait(thread);
}

void wake(Thread& thread, Wake reason) {
    stop_waiting(thread, reason);
    if (thread.wait.gate_after_wake != nullptr) thread.gate = thread.wait.gate_after_wake;
    if (settings.track_history) thread.history = mix(thread.history, me().history);
    end_spin(thread);
    if (!me().is_system()) option_finder.note_wake();
}

void expire(Thread& thread) {
    thread.timed_out_total += thread.wait.deadline - thread.wait_began;
    run.now = std::max(run.now, thread.wait.deadline);
    stop_waiting(thread, Wake::timed_out);
}

[[gnu::noinline]] const std::vector<Thread*>& waiters_on(const Object& object) {
    static std::vector<Thread*> waiters;
    waiters.clear();
    for (Thread* thread : threads->live) {
        if (thread->asleep && thread->wait.object == &object) waiters.push_back(thread);
    }
    if (waiters.size() > 1) {
        std::sort(waiters.begin(), waiters.end(), [](const Thread* left, const Thread* right) {
            return left->wait_ticket < right->wait_ticket;
        });
    }
    return waiters;
}

[[gnu::noinline]] unsigned choose(Decision decision, unsigned count) {
    const Place place = next_place(me());
    if (count < 2) return 0;
    const unsigned index = run.strategy->pick(place, decision, count);
    if (index != 0) {
        last_result.schedule.push_back({place, index});
        if (decision != Decision::order) ++last_result.injections;
    }
    observe(index);
    return index;
}

Thread& create_thread(Origin origin, Action body) {
    const int id = static_cast<int>(threads->all.size());
    if (id == limits::threads) {
        give_up(FindingKind::limit,
                printed("one schedule made more than %d threads", limits::threads));
    }
    auto& thread = make<Thread>(id, origin);
    thread.body = body;
    thread.stack = start_fiber(id, run_thread);
    thread.call_stack_pointer = thread.stack.end;
    if (run.is_hasty)
        thread.unwatched_stack = {thread.stack.begin, thread.stack.end - deepest_shared[id]};
    thread.frames.reserve(8);
    thread.just_started = origin == Origin::program;
    if (run.current != nullptr) {
        me().just_started = false;
        touch(run.shared_history);
        thread.history = mix(me().history, static_cast<std::uint64_t>(id));
    }
    if (!threads->live.empty())
        thread.next_in_turn = std::exchange(threads->live.back()->next_in_turn, &thread);
    threads->all.push_back(&thread);
    threads->live.push_back(&thread);
    note_effect();
    if (run.recorder != nullptr) run.recorder->add_thread();
    return thread;
}

void share_stack(Thread& owner, std::uintptr_t address) {
    owner.shared_stack_begin = std::min(owner.shared_stack_begin, address);
    if (address >= owner.stack.end) return;
    address -= address % alignof(std::max_align_t);  // so that no small access lies on both sides
    deepest_shared[owner.id] = std::max(deepest_shared[owner.id], owner.stack.end - address);
    if (address >= owner.unwatched_stack.end) return;
    owner.unwatched_stack.end = address;
    last_result.overlooked_accesses = true;
}

void end_thread(Thread& thread) {
    settle();
    thread.finished = true;
    stop_waiting(thread, Wake::cancelled);
    RunVector<Thread*>& live = threads->live;
    const auto place = std::find(live.begin(), live.end(), &thread);
    (place == live.begin() ? live.back() : *(place - 1))->next_in_turn = thread.next_in_turn;
    live.erase(place);
    if (!thread.frames.empty()) recall_borrowed_frames();
    note_effect();
    for (std::size_t index = thread.on_end.size(); index-- > 0;) thread.on_end[index]();
    if (&thread != run.current) return;
    // A process whose main thread has left ends with its last thread.
    if (std::all_of(live.begin(), live.end(), [](const Thread* other) { return other->idle; }))
        end_run();
    // Only now, since ending it may have started or ended others.
    const auto later = std::find_if(live.begin(), live.end(),
                                    [&](const Thread* other) { return other->id > thread.id; });
    thread.next_in_turn = later == live.end() ? live.front() : *later;
    reschedule();
}

void end_run() {
    switch_fiber(me().id, home_fiber);
    std::abort();
}

[[gnu::noinline]] void refuel(const void* site) {
    Thread& thread = me();
    run.work += static_cast<std::uint64_t>(fuel_slice - run.fuel);
    run.fuel = fuel_slice;
    const bool took_no_step = std::exchange(threads->steps_at_refuel, run.steps) == run.steps;
    // Under check, every one of many threads may spin for as long as its contract allows.
    const std::uint64_t limit =
        settings.work_limit * (settings.checking ? 1 + threads->all.size() / 16 : 1);
    if (!took_no_step && run.work <= limit) return;

    thread.call = "";
    thread.site = site;
    if (!thread.frames.empty()) thread.call_stack_pointer = thread.frames.back().memory.begin;
    if (took_no_step) threads->loop_watch.sample(thread, site);
    if (run.work > limit && threads->loop_watch.has_repeated()) fail_endless_loop();
    if (run.work > limit) fail_too_long("operations", limit);
    // It may be spinning on a plain variable, which is a race only if the writer gets to run.
    settle();
    option_finder.count_long_stretch();
    reschedule();
}

const RunResult& execute(const Subject& subject, Strategy& strategy, Recorder* recorder) {
    return run_schedule(subject, strategy, recorder, false);
}

const RunResult& execute_hastily(const Subject& subject, Strategy& strategy) {
    // An access that is known to race is a step, so then none can be passed over.
    return run_schedule(subject, strategy, nullptr, !settings.schedule_races);
}

std::uint64_t state_signature() {
    auto signature = static_cast<std::uint64_t>(run.now);
    for (const Thread* thread : threads->all) signature = mix(signature, thread->history);
    return signature;
}

}  // namespace lockstep::checker
