#include "checker/contracts/venue.hpp"

#include "checker/engine/hangs.hpp"
#include "checker/engine/scheduler.hpp"
#include "checker/host/checks.hpp"
#include "checker/host/scenario.hpp"

namespace lockstep::contracts::venue {

using checker::me;
using checker::run;

void* allocate(std::size_t bytes) {
    return checker::arena.allocate(bytes);
}

int thread_id() {
    return me().id;
}

std::optional<std::uint64_t> clock_ms() {
    return check::now_ms();
}

bool is_narrated() {
    return run.recorder != nullptr;
}

std::uint64_t latest_note() {
    return run.recorder->latest_step();
}

void mark_wrong(std::uint64_t note) {
    run.recorder->mark_wrong(note);
}

void enter_check() {
    checker::enter_check();
}

void count_as_paused() {
    me().just_started = true;
}

void count_work(std::uint64_t work) {
    run.work += work;
}

void end_scenario() {
    checker::end_run();
}

void fail_stuck(int thread, check::Clause clause) {
    run.promise = clause;
    for (const checker::Thread* live : checker::live_threads()) {
        if (live->id == thread) checker::fail_deadlock(*live);
    }
    checker::fail_deadlock();
}

void give_up(const char* why) {
    checker::give_up(checker::FindingKind::limit, why);
}

void reject_contract(const std::string& why) {
    checker::reject_check(why);
}

}  // namespace lockstep::contracts::venue
