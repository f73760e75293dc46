#include "audit/analysis/hazards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "audit/scanner/tokens.hpp"
#include "base/text.hpp"

namespace lockstep::audit {
namespace {

constexpr int deepest_wait_wrapper = 2;
constexpr std::ptrdiff_t furthest_release = 500;

bool is_flag_type(std::string_view type) {
    const std::string lower = to_lower(type);
    return !contains(lower, "atomic") &&
           (contains(lower, "bool") || contains(lower, "int") ||
            is_one_of(lower, {"long", "ulong", "dword", "char", "byte", "short", "unsigned"}));
}

bool sounds_fatal(std::string_view name) {
    const std::string lower = to_lower(name);
    return contains(lower, "fatal") || contains(lower, "abort") || contains(lower, "throw") ||
           contains(lower, "assert") || contains(lower, "panic") || contains(lower, "raise") ||
           lower == "die";
}

class Finder {
public:
    explicit Finder(Program& program) : program_(program), facts_(program.facts) {}

    std::vector<Hazard> run() {
        const std::vector<const Operation*> operations = program_.operations.all();
        std::unordered_set<Id> self_closing;
        for (const Operation* operation : operations) {
            if (operation->api == "_beginthread") {
                self_closing.insert(operation->variable);
            }
        }
        for (const Operation* operation : operations) {
            check(*operation);
            if (operation->action == Action::wait && operation->may_time_out() &&
                !operation->is_scoped && operation->variable != no_id) {
                check_timed_wait(*operation);
            }
            check_beginthread(*operation, self_closing);
        }
        check_condition_waits();

        check_volatile_flags();
        const auto key = [](const Hazard& hazard) {
            return std::tie(hazard.location, hazard.rule->id, hazard.message);
        };
        std::sort(hazards_.begin(), hazards_.end(),
                  [&](const Hazard& a, const Hazard& b) { return key(a) < key(b); });
        hazards_.erase(
            std::unique(hazards_.begin(), hazards_.end(),
                        [&](const Hazard& a, const Hazard& b) { return key(a) == key(b); }),
            hazards_.end());
        return hazards_;
    }

private:
    void add(const Rule& rule, Id call, const std::string& message) {
        hazards_.push_back({&rule, program_.locate_call(call), message});
    }

    std::string name(const Operation& operation) const {
        return "`" + program_.name_of(operation.variable) + "`";
    }

    void check(const Operation& operation) {
        if (operation.action == Action::create && operation.has_name && !is_native(operation.api)) {
            check_name(operation);
        }
        if (operation.is_wrapped()) {
            return;
        }
        if (operation.action == Action::kill_thread) {
            add(rules::terminate_thread, operation.call,
                fmt::format("`{}` ends a thread wherever it is, with its locks still held",
                            operation.api));
            hazards_.back().is_last_resort = follows_a_wait(operation);
        } else if (operation.action == Action::pulse) {
            add(rules::pulse_event, operation.call,
                "pulsing " + name(operation) + " misses any thread not waiting at that instant");
        } else if (operation.action == Action::release && operation.kind == Kind::semaphore &&
                   program_.call_of(operation).discarded && !is_wil(operation)) {
            add(rules::ignored_release, operation.call,
                "releasing " + name(operation) + " can fail, and the result is ignored");
        } else if (operation.action == Action::sleep ||
                   (operation.api == "wait" && operation.kind == Kind::condition_variable)) {
            condition_waits_.push_back(operation.call);
        }
    }

    bool follows_a_wait(const Operation& kill) const {
        for (const Step& step : program_.function_of(kill).steps) {
            if (step.call == kill.call) break;
            for (const Operation& earlier : program_.operations.of_call(step.call)) {
                if (earlier.action == Action::wait && earlier.object.text == kill.object.text)
                    return true;
            }
        }
        return false;
    }

    /// WIL's release ends the process if it fails.
    bool is_wil(const Operation& operation) const {
        return operation.api == "ReleaseSemaphore" && program_.call_of(operation).has_receiver;
    }

    void check_name(const Operation& creation) {
        const Id local = creation.object_name.local;
        const bool from_caller =
            local != no_id && facts_.variables[local].storage == Storage::parameter;
        const Function& origin = facts_.functions[facts_.calls[creation.origin].function];
        if (!from_caller && !program_.operations.is_passed_up(creation) &&
            !origin.tests_already_exists && !program_.function_of(creation).tests_already_exists) {
            add(rules::unchecked_name, creation.call,
                name(creation) +
                    " is created by name, with no test for `ERROR_ALREADY_EXISTS` when it "
                    "succeeds");
        }
    }

    void check_beginthread(const Operation& wait, const std::unordered_set<Id>& self_closing) {
        if (self_closing.empty() || wait.variable == no_id ||
            (wait.action != Action::wait && wait.action != Action::wait_many)) {
            return;
        }
        std::vector<Id> origins = program_.flows.origins(wait.variable);
        origins.push_back(facts_.variables[wait.variable].whole);
        for (const Id origin : origins) {
            if (origin != no_id && self_closing.count(origin) != 0) {
                add(rules::beginthread_wait, wait.call,
                    fmt::format(
                        "`{}` comes from `_beginthread`, which closes it when the thread ends",
                        program_.name_of(origin)));
            }
        }
    }

    /// Whether the function takes no lock, and so is only a part of its caller's wait.
    bool is_wait_wrapper(Id function) const {
        const std::vector<Step>& steps = facts_.functions[function].steps;
        return std::none_of(steps.begin(), steps.end(), [&](const Step& step) {
            const std::vector<Operation>& operations = program_.operations.of_call(step.call);
            return std::any_of(operations.begin(), operations.end(),
                               [](const Operation& one) { return one.action == Action::acquire; });
        });
    }

    /// Whether the call is under an `if`, as the wait of `if (empty) Sleep...` is.
    bool is_conditional(Id call) const {
        int depth = 0;
        for (const Step& step : facts_.functions[facts_.calls[call].function].steps) {
            if (step.call == call) {
                break;
            }
            depth += step.kind == StepKind::branch || step.kind == StepKind::loop ? 1 : 0;
            depth -= step.kind == StepKind::join ? 1 : 0;
        }
        return depth > 0;
    }

    // A wait in a wrapper is judged where the wrapper is called.
    void check_condition_waits() {
        std::vector<Id> waits = condition_waits_;
        for (int depth = 0; depth <= deepest_wait_wrapper && !waits.empty(); ++depth) {
            std::unordered_map<Id, std::vector<Id>> wrappers;
            for (const Id wait : waits) {
                const Call& call = facts_.calls[wait];
                if (call.loops == 0 &&
                    (wrappers.count(call.function) != 0 || is_wait_wrapper(call.function))) {
                    wrappers[call.function].push_back(wait);
                } else if (call.loops == 0) {
                    add_unlooped(wait);
                }
            }
            waits = callers_of(wrappers);
        }
    }

    bool is_on_a_global(Id wait) const {
        const Call& call = facts_.calls[wait];
        return !call.arguments.empty() && call.arguments.front().local == no_id &&
               facts_.functions[call.function].owner.empty();
    }

    /// A wrapper that nothing calls may be a library's. It is at fault only if it tests a predicate
    /// itself, or is not general.
    std::vector<Id> callers_of(std::unordered_map<Id, std::vector<Id>> wrappers) {
        std::vector<Id> callers;
        for (Id call = 0; call < facts_.calls.size() && !wrappers.empty(); ++call) {
            const auto wrapper = wrappers.find(program_.operations.callee(call).function);
            if (wrapper != wrappers.end()) {
                callers.push_back(call);
                wrapper->second.clear();
            }
        }
        for (const auto& [function, waits] : wrappers) {
            for (const Id wait : waits) {
                if (facts_.calls[wait].discarded &&
                    (is_conditional(wait) || is_on_a_global(wait))) {
                    add_unlooped(wait);
                }
            }
        }
        return callers;
    }

    void add_unlooped(Id wait) {
        add(rules::wait_without_loop, wait,
            fmt::format("`{}` is in no loop, so a spurious or stolen wake is believed",
                        facts_.calls[wait].name));
    }

    /// Looks for a release that is reached whatever the wait returned.
    void check_timed_wait(const Operation& wait) {
        const std::vector<Step>& steps = program_.function_of(wait).steps;
        const Call& call = program_.call_of(wait);
        auto step = steps.begin() + call.step;
        const auto end = step + std::min(furthest_release, steps.end() - step);
        for (int depth = 0; step != end; ++step) {
            depth += step->kind == StepKind::branch || step->kind == StepKind::loop ? 1 : 0;
            depth -= step->kind == StepKind::join && depth > 0 ? 1 : 0;
            const bool jumps =
                (step->kind >= StepKind::go_to && step->kind <= StepKind::stop) ||
                (step->kind == StepKind::call && sounds_fatal(facts_.calls[step->call].name));
            const bool other_arm = step->kind == StepKind::otherwise && depth == 0;
            if (other_arm || (!call.discarded && (jumps || step->loops < call.loops))) {
                return;
            }
            for (const Operation& release : program_.operations.of_call(step->call)) {
                if (release.action == Action::release && release.variable == wait.variable &&
                    release.call != wait.call && (call.discarded || depth == 0)) {
                    add(rules::release_after_timeout, release.call,
                        fmt::format("{} is released even if the wait at line {} timed out",
                                    name(wait), call.line));
                    return;
                }
            }
        }
    }

    std::unordered_set<Id> interlocked_variables() {
        std::unordered_set<Id> variables;
        for (const Call& call : facts_.calls) {
            if (!call.arguments.empty() &&
                (is_interlocked(call.name) || call.name == "WaitOnAddress")) {
                variables.insert(program_.names.variable(call.arguments.front(), call.function));
            }
        }
        return variables;
    }

    // A flag is given a constant in one function, and decides a branch in another.
    void check_volatile_flags() {
        std::unordered_set<std::string_view> names;
        for (const Variable& variable : facts_.variables) {
            if (variable.is_volatile && variable.storage <= Storage::member) {
                names.insert(variable.name);
            }
        }
        std::unordered_set<Id> settled = interlocked_variables();
        for (const Test& test : facts_.tests) {
            if (names.count(last_component(test.operand.text)) == 0) {
                continue;
            }
            const Id id = program_.names.variable(test.operand, test.function);
            const Variable& flag = facts_.variables[id];
            const std::vector<Id> writers = program_.flows.flag_writers(id);
            const auto writer = std::find_if(writers.begin(), writers.end(), [&](Id function) {
                return function != test.function && !facts_.functions[function].name.empty();
            });
            if (writer != writers.end() && flag.storage <= Storage::member && !flag.is_pointer &&
                is_flag_type(flag.type) && !facts_.is_foreign(flag.place) &&
                settled.insert(id).second) {
                hazards_.push_back(
                    {&rules::volatile_flag, program_.locate(flag.place),
                     fmt::format("`{}` is a `volatile` flag, set in `{}` and tested in `{}`",
                                 flag.name, program_.name_of_function(*writer),
                                 program_.name_of_function(test.function))});
            }
        }
    }

    Program& program_;
    const Facts& facts_;
    std::vector<Id> condition_waits_;
    std::vector<Hazard> hazards_;
};

}  // namespace

std::vector<Hazard> find_hazards(Program& program) {
    return Finder(program).run();
}

}  // namespace lockstep::audit
