// Contracts and sweeps on real threads. Each scenario needs a process, so a few stand for the rest.
#include <windows.h>

#include <algorithm>
#include <new>

#include "backend.hpp"
#include "checker/contracts/player.hpp"
#include "checker/contracts/repertoire.hpp"
#include "checker/contracts/venue.hpp"

namespace lockstep::contracts::venue {
namespace {

const DWORD first_thread = GetCurrentThreadId();

}  // namespace

void* allocate(std::size_t bytes) {
    return ::operator new(bytes);
}

int thread_id() {
    const DWORD id = GetCurrentThreadId();
    return id == first_thread ? 0 : static_cast<int>(id);
}

std::optional<std::uint64_t> clock_ms() {
    return std::nullopt;
}

bool is_narrated() {
    return false;
}

std::uint64_t latest_note() {
    return 0;
}

void mark_wrong(std::uint64_t /*note*/) {}

void enter_check() {}

void count_as_paused() {}

void count_work(std::uint64_t /*work*/) {}

void end_scenario() {
    real::conclude("passed");
}

void fail_stuck(int /*thread*/, check::Clause clause) {
    real::conclude("failed", std::string("a call stayed blocked, which breaks \"") + clause + "\"");
}

void give_up(const char* /*why*/) {
    real::leave_out("fewer overlapping calls");
}

void reject_contract(const std::string& why) {
    real::conclude("failed", "the check is at fault: " + why);
}

}  // namespace lockstep::contracts::venue

namespace lockstep::check {

bool detail::holds(const Definition& definition, const Scenarios& scenarios) {
    const contracts::Specification specification(definition);
    for (contracts::Program& program :
         contracts::Repertoire(specification, scenarios, {}).sample()) {
        contracts::Player player(specification, std::move(program));
        check::holds(definition.promise, [&] { player.play(); });
    }
    return true;
}

bool holds_at_scale(Clause promise, const char* /*what*/, Scale scale,
                    const std::function<void(int)>& scenario, Budget /*budget*/) {
    constexpr Value count = 5;
    return holds(promise, [&] { scenario(static_cast<int>(std::min(count, scale.most))); });
}

bool holds_for_each(Clause promise, const char* /*what*/, const Domain& domain,
                    const std::function<void(Value)>& scenario, Budget /*budget*/) {
    constexpr std::size_t most = 3;
    for (std::size_t index = 0; index < std::min(most, domain.common.size()); ++index)
        holds(promise, [&] { scenario(domain.common[index]); });
    return true;
}

}  // namespace lockstep::check
