#include "audit/analysis/counted_work.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace lockstep::audit {
namespace {

/// How far from the set or the wait, in steps, the change to the queue is looked for.
constexpr std::ptrdiff_t reach = 200;
constexpr std::size_t most_sites = 16;

bool name_suggests(std::string_view name, StepKind change) {
    const std::string lower = to_lower(name);
    const auto has_any = [&](std::initializer_list<std::string_view> words) {
        return std::any_of(words.begin(), words.end(),
                           [&](std::string_view word) { return contains(lower, word); });
    };
    return change == StepKind::adds ? has_any({"push", "enqueue", "emplace", "insert", "addtail",
                                               "addhead", "increment"})
                                    : has_any({"pop_", "_pop", "popentry", "dequeue", "removehead",
                                               "removetail", "decrement"}) ||
                                          lower == "pop";
}

/// How many loops enclose the change that this step makes, itself or in the function that it
/// calls; empty if it makes none.
std::optional<int> depth_of_change(const Program& program, const Step& step, StepKind change) {
    if (step.kind != StepKind::call) {
        return step.kind == change ? std::optional<int>(step.loops) : std::nullopt;
    }
    if (name_suggests(program.facts.calls[step.call].name, change)) {
        return step.loops;
    }
    const Id callee = program.operations.callee(step.call).function;
    if (callee != no_id) {
        const std::vector<Step>& steps = program.facts.functions[callee].steps;
        const auto end =
            steps.begin() + std::min<std::ptrdiff_t>(reach, steps.end() - steps.begin());
        for (auto inner = steps.begin(); inner != end; ++inner) {
            if (inner->kind == change ||
                (inner->kind == StepKind::call &&
                 name_suggests(program.facts.calls[inner->call].name, change))) {
                return step.loops + inner->loops;
            }
        }
    }
    return std::nullopt;
}

/// The depth of the first such change near the operation; before it too, if `look_back`.
std::optional<int> change_near(const Program& program, const Operation& operation, StepKind change,
                               bool look_back) {
    const std::vector<Step>& steps = program.function_of(operation).steps;
    const auto here = steps.begin() + program.call_of(operation).step;
    const auto first = here - (look_back ? std::min(reach, here - steps.begin()) : 0);
    for (auto step = first; step != here + std::min(reach, steps.end() - here); ++step) {
        if (const auto depth = depth_of_change(program, *step, change)) {
            return depth;
        }
    }
    return std::nullopt;
}

std::vector<const Operation*> first_few(std::vector<const Operation*> operations) {
    operations.resize(std::min(operations.size(), most_sites));
    return operations;
}

}  // namespace

std::optional<Reason> find_counted_work(const Program& program, const Object& event) {
    const std::vector<const Operation*> sets = first_few(event.doing({Action::signal}));
    const std::vector<const Operation*> waits =
        first_few(event.doing({Action::wait, Action::wait_many}));
    // A function that both waits for it and sets it is using it as a lock or a turnstile.
    const auto producer = std::find_if(sets.begin(), sets.end(), [&](const Operation* set) {
        const bool also_waits = std::any_of(waits.begin(), waits.end(), [&](const Operation* wait) {
            return &program.function_of(*wait) == &program.function_of(*set);
        });
        return !also_waits && change_near(program, *set, StepKind::adds, true).has_value();
    });
    if (producer == sets.end()) {
        return std::nullopt;
    }
    const std::string adder = program.name_of_function(program.call_of(**producer).function);
    bool drains = false;
    for (const Operation* wait : waits) {
        const Call& call = program.call_of(*wait);
        const auto depth = change_near(program, *wait, StepKind::takes, false);
        if (depth && *depth <= call.loops) {
            return Reason{
                Cause::counts_work, Change::yes,
                fmt::format("it counts work: `{}` adds an item and sets it, and `{}` takes "
                            "one for each wake, though two sets can be one wake",
                            adder, program.name_of_function(call.function)),
                program.locate_call(wait->call)};
        }
        drains |= depth.has_value();
    }
    if (drains) {
        return std::nullopt;
    }
    return Reason{
        Cause::counts_work, Change::cannot_tell,
        fmt::format("`{}` adds to something and sets it, so it may be counting work", adder),
        program.locate_call((*producer)->call)};
}

}  // namespace lockstep::audit
