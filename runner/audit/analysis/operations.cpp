#include "audit/analysis/operations.hpp"

#include <algorithm>

#include "audit/scanner/tokens.hpp"
#include "base/text.hpp"

namespace lockstep::audit {
namespace {

constexpr int deepest_wrapping = 5;
constexpr std::size_t most_effects = 12;

bool is_null(const Operand& operand) {
    return is_one_of(operand.text, {"NULL", "nullptr", "0", "0L", "0u", "0U", "FALSE", "false"});
}

bool returns_guard(std::string_view method) {
    return starts_with(method, "lock") || starts_with(method, "try_lock") ||
           is_one_of(method, {"acquire", "LockShared", "LockExclusive"});
}

}  // namespace

bool Operation::may_time_out() const {
    if (is_native(api)) {
        return has_detail && !is_null(detail);  // A pointer to the timeout.
    }
    return has_detail && !contains(detail.text, "INFINITE") &&
           !is_one_of(to_lower(detail.text), {"0xffffffff", "0xffffffffu"});
}

Reset Operation::reset() const {
    if (starts_with(api, "WSA")) {
        return Reset::manual;
    }
    if (!has_detail) {
        return action == Action::open ? Reset::unknown : Reset::automatic;
    }
    const std::string_view text = detail.text;
    if (is_native(api)) {
        if (text == "NotificationEvent" || is_null(detail)) return Reset::manual;
        return is_one_of(text, {"SynchronizationEvent", "1"}) ? Reset::automatic : Reset::unknown;
    }
    const bool flags = contains(api, "CreateEventEx");
    if (contains(text, "MANUAL_RESET") || contains(text, "ManualReset") ||
        is_one_of(text, {"TRUE", "true", "1"}) || (flags && text == "3")) {
        return Reset::manual;
    }
    const bool automatic = is_null(detail) || text == "CREATE_EVENT_INITIAL_SET" ||
                           (flags && text == "2") || contains(text, "EventOptions");
    return automatic ? Reset::automatic : Reset::unknown;
}

Operations::Operations(Facts& facts, Names& names, Flows& flows)
    : facts_(facts), names_(names), flows_(flows), callees_(facts.calls.size()) {
    for (Id id = 0; id < facts.calls.size(); ++id) {
        const Call& call = facts.calls[id];
        const Apis apis = call.has_receiver || call.constructs ? Apis{} : find_function(call.name);
        std::vector<Operation> found;
        if (!apis.empty() && apis.first->arity == call.arguments.size()) {
            found = of_function(id, apis);
        } else if (call.constructs && (is_guard_type(call.name) || call.name == "CMultiLock" ||
                                       is_one_of(call.name, {"std::lock_guard", "std::scoped_lock",
                                                             "std::unique_lock"}))) {
            found = of_guard(id);
        } else if (call.constructs || (call.has_receiver && find_method(call.name))) {
            found = of_wrapper_object(id);
        }
        if (found.empty()) {
            callees_[id] = names.callee(call);
        } else {
            by_call_[id] = std::move(found);
        }
    }
    for (int depth = 0; depth < deepest_wrapping; ++depth) {
        pass_up(effects());
    }
}

Operation Operations::make(Id call, Action action, std::optional<Kind> kind,
                           const Operand& object) {
    Operation operation;
    operation.action = action;
    operation.kind = kind;
    operation.api = facts_.calls[call].name;
    operation.call = operation.origin = call;
    operation.object = object;
    if (!is_constant(object)) {
        operation.variable = names_.variable(object, facts_.calls[call].function);
    }
    if (operation.variable != no_id) {
        flows_.add_element(operation.variable);
    }
    return operation;
}

void Operations::read_arguments(Operation& operation, int detail, int object_name) const {
    const std::vector<Operand>& arguments = facts_.calls[operation.call].arguments;
    const auto given = [&](int at) { return at >= 0 && at < static_cast<int>(arguments.size()); };
    if (given(detail)) {
        operation.detail = arguments[detail];
        operation.has_detail = true;
    }
    if (given(object_name)) {
        operation.object_name = arguments[object_name];
        operation.has_name = !is_null(operation.object_name);
    }
}

std::vector<Operation> Operations::of_function(Id id, Apis apis) {
    const Call& call = facts_.calls[id];
    // Given an existing port, CreateIoCompletionPort only adds a file to it.
    if (apis.first->kind == Kind::port && apis.first->action == Action::create &&
        !is_null(call.arguments[1])) {
        return {make(id, Action::watch, Kind::port, call.arguments[1])};
    }
    std::vector<Operation> found;
    for (const Api& api : apis) {
        // A message queue is one more thing to wait for.
        const bool is_single = api.action == Action::wait_many && call.arguments[0].text == "1" &&
                               !starts_with(api.name, "Msg") && !starts_with(api.name, "Co");
        Operation& operation = found.emplace_back(
            make(id, is_single ? Action::wait : api.action, api.kind,
                 api.object == in_result ? call.target : call.arguments[api.object]));
        operation.api = api.name;
        read_arguments(operation, api.detail, api.object_name);
    }
    return found;
}

std::vector<Operation> Operations::of_guard(Id id) {
    const Call& call = facts_.calls[id];
    if (call.arguments.empty()) {
        return {};
    }
    if (call.name == "CMultiLock") {
        return {make(id, Action::wait_many, std::nullopt, call.arguments[0])};
    }
    // MFC's guard waits to be told; the others lock unless told not to.
    const bool locks = call.arguments.size() > 1 ? !is_null(call.arguments[1])
                                                 : last_component(call.name) != "CSingleLock";
    Operation operation =
        make(id, locks ? Action::acquire : Action::try_acquire, std::nullopt, call.arguments[0]);
    operation.is_scoped = true;
    return {operation};
}

std::vector<Operation> Operations::of_wrapper_object(Id id) {
    const Call& call = facts_.calls[id];
    const Id object = names_.variable(call.receiver, call.function);
    const KnownType* type = object == no_id ? nullptr : names_.type_of(object).known;
    if (type == nullptr || !type->is_wrapper) {
        return {};
    }
    const Action action =
        call.constructs ? Action::create : find_method(call.name).value_or(Action::use);
    if (call.constructs && call.arguments.size() == 1 && call.arguments[0].form == Form::other &&
        !contains(call.arguments[0].text, "ManualReset")) {
        return {};  // It adopts a handle, and the call that makes the handle says the rest.
    }
    Operation operation = make(id, action, type->kind, call.receiver);
    operation.is_scoped = returns_guard(call.name) || call.target.is_path();
    if (call.name == "Create" || (type->name == "ATL::CEvent" && call.arguments.size() == 4)) {
        // ATL takes the arguments of the Win32 call.
        read_arguments(operation, 1, static_cast<int>(call.arguments.size()) - 1);
    } else if (action == Action::create) {
        read_arguments(operation, type->reset, type->object_name);
    } else if (action == Action::open) {
        operation.has_name = true;
    } else if (action == Action::acquire && !lives_in_a_variable(type->kind)) {
        operation.action = Action::wait;
        read_arguments(operation, call.name == "Lock" ? 0 : 1, absent);
    }
    return {operation};
}

const std::vector<Operation>& Operations::of_call(Id call) const {
    static const std::vector<Operation> none;
    const auto found = by_call_.find(call);
    return found == by_call_.end() ? none : found->second;
}

std::vector<const Operation*> Operations::all() const {
    std::vector<const Operation*> operations;
    for (Id call = 0; call < facts_.calls.size(); ++call) {
        for (const Operation& operation : of_call(call)) {
            operations.push_back(&operation);
        }
    }
    return operations;
}

bool Operations::is_passed_up(const Operation& operation) const {
    return passed_up_.count(operation.call) != 0 && interface_variable(operation) != no_id;
}

Id Operations::interface_variable(const Operation& operation) const {
    if (operation.variable == no_id) {
        return no_id;
    }
    const Id function = facts_.calls[operation.call].function;
    const bool makes = operation.action == Action::create || operation.action == Action::open ||
                       operation.action == Action::start_thread;
    const std::vector<Id> candidates = makes ? std::vector<Id>{flows_.home(operation.variable)}
                                             : flows_.origins(operation.variable);
    for (const Id candidate : candidates) {
        const Variable& variable = facts_.variables[candidate];
        if (variable.function == function && (variable.storage == Storage::parameter ||
                                              (makes && variable.storage == Storage::result))) {
            return candidate;
        }
    }
    return no_id;
}

Operations::Effects Operations::effects() const {
    Effects effects;
    for (const Operation* operation : all()) {
        const Id variable = interface_variable(*operation);
        if (variable == no_id) {
            continue;
        }
        std::vector<Operation>& known = effects[facts_.calls[operation->call].function];
        if (known.size() < most_effects) {
            known.emplace_back(*operation).variable = variable;
        }
    }
    return effects;
}

std::optional<Operation> Operations::rebind(Operation effect, Id id) {
    const Call& call = facts_.calls[id];
    const Function& wrapper = facts_.functions[callees_[id].function];
    const auto argument_for = [&](Id parameter) -> const Operand* {
        const auto at = static_cast<std::size_t>(
            std::find(wrapper.parameters.begin(), wrapper.parameters.end(), parameter) -
            wrapper.parameters.begin());
        const bool given = at < wrapper.parameters.size() && at < call.arguments.size();
        return parameter != no_id && given ? &call.arguments[at] : nullptr;
    };
    const Operand* object =
        effect.variable == wrapper.result ? &call.target : argument_for(effect.variable);
    if (object == nullptr || !object->is_path() || is_constant(*object)) {
        return std::nullopt;
    }
    passed_up_.insert(effect.call);
    effect.object = *object;
    effect.variable = make(id, effect.action, effect.kind, *object).variable;
    effect.call = id;
    effect.is_scoped = call.constructs;
    if (const Operand* detail = argument_for(effect.detail.local)) {
        effect.detail = *detail;
    }
    if (const Operand* name = argument_for(effect.object_name.local)) {
        effect.object_name = *name;
        effect.has_name = !is_null(*name);
    }
    return effect;
}

void Operations::pass_up(const Effects& effects) {
    for (Id call = 0; call < facts_.calls.size(); ++call) {
        const auto found = effects.find(callees_[call].function);
        if (found == effects.end() || found->first == facts_.calls[call].function) {
            continue;
        }
        std::vector<Operation>& operations = by_call_[call];
        operations.clear();
        for (const Operation& effect : found->second) {
            if (const auto operation = rebind(effect, call)) {
                operations.push_back(*operation);
            }
        }
    }
}

}  // namespace lockstep::audit
