#include "audit/analysis/primitives.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "audit/analysis/counted_work.hpp"
#include "audit/analysis/held_locks.hpp"
#include "audit/analysis/reentry.hpp"
#include "audit/scanner/tokens.hpp"
#include "base/text.hpp"

namespace lockstep::audit {
namespace {

constexpr std::size_t most_instances = 100;

bool is_waitable(Kind kind) {
    return kind == Kind::event || kind == Kind::semaphore || kind == Kind::mutex;
}

bool only_looks(std::string_view function) {
    return contains(function, "ssert") || contains(function, "ASSERT") ||
           contains(function, "printf");
}

/// Where each class that holds a primitive has objects of its own declared.
std::unordered_map<std::string_view, std::vector<Location>> find_instances(const Program& program) {
    std::unordered_map<std::string_view, std::vector<Location>> instances;
    for (const Object& object : program.objects()) {
        if (object.variable != no_id && !program.facts.variables[object.variable].owner.empty()) {
            instances[program.facts.variables[object.variable].owner];
        }
    }
    for (Id id = 0; id < program.facts.variables.size(); ++id) {
        const Variable& variable = program.facts.variables[id];
        if (variable.storage > Storage::local || variable.is_pointer || variable.is_extern) {
            continue;
        }
        const Type type = program.names.type_of(id);
        if (const auto found = instances.find(type.name);
            found != instances.end() && !type.is_pointer && found->second.size() < most_instances) {
            found->second.push_back(program.locate(variable.place));
        }
    }
    return instances;
}

/// For each object that is handed to a function that the audit cannot see into, one such call.
std::unordered_map<Id, Id> find_escapes(Program& program) {
    std::unordered_set<std::string_view> names;
    for (const Object& object : program.objects()) {
        if (object.variable != no_id) {
            names.insert(program.facts.variables[object.variable].name);
        }
    }
    std::unordered_map<Id, Id> escapes;
    for (Id id = 0; id < program.facts.calls.size(); ++id) {
        const Call& call = program.facts.calls[id];
        const std::vector<Operation>& operations = program.operations.of_call(id);
        if (call.name.empty() || only_looks(call.name) ||
            program.facts.is_foreign(program.facts.place_of(call))) {
            continue;
        }
        for (const Operand& argument : call.arguments) {
            const auto is_its_object = [&](const Operation& operation) {
                return operation.object.text == argument.text;
            };
            if (argument.is_path() && names.count(last_component(argument.text)) != 0 &&
                std::none_of(operations.begin(), operations.end(), is_its_object)) {
                for (const Id object :
                     program.objects_in(program.names.variable(argument, call.function))) {
                    escapes.emplace(object, id);
                }
            }
        }
    }
    return escapes;
}

void sort_and_thin(std::vector<Location>& locations) {
    std::sort(locations.begin(), locations.end());
    locations.erase(std::unique(locations.begin(), locations.end()), locations.end());
}

class Describer {
public:
    Describer(const Program& program, const Object& object) : program_(program), object_(object) {
        primitive_.kind = object.kind;
        note_sites();
        note_name();
        note_reset();
    }

    Primitive describe(const LockUse& use, std::optional<Id> escape) {
        if (is_waitable(object_.kind) || object_.kind == Kind::waitable_timer) {
            check_other_processes();
            check_waits();
        }
        check_system();
        const bool may_recurse =
            object_.kind == Kind::critical_section || object_.kind == Kind::mutex;
        if (may_recurse) {
            add(find_reentry(program_, object_, use));
        }
        if (object_.kind == Kind::event && primitive_.reset != Reset::manual) {
            add(find_counted_work(program_, object_));
        }
        if (primitive_.reasons.empty() &&
            (may_recurse || is_waitable(object_.kind) || primitive_.used.empty())) {
            check_unseen(escape);
        }
        std::stable_sort(primitive_.reasons.begin(), primitive_.reasons.end(),
                         [](const Reason& a, const Reason& b) { return a.change > b.change; });
        return primitive_;
    }

private:
    void add(std::optional<Reason> reason) {
        if (reason) {
            primitive_.reasons.push_back(std::move(*reason));
        }
    }

    /// Keeps one reason of each cause: the first of the gravest.
    void add(Cause cause, Change change, const std::string& text, const Location& location) {
        for (Reason& known : primitive_.reasons) {
            if (known.cause == cause) {
                known = change > known.change ? Reason{cause, change, text, location} : known;
                return;
            }
        }
        primitive_.reasons.push_back({cause, change, text, location});
    }

    Location at(const Operation* operation) const { return program_.locate_call(operation->call); }

    void note_sites() {
        for (const Operation* operation : object_.operations) {
            const bool makes = operation->action <= Action::initialise;
            (makes ? primitive_.made : primitive_.used).push_back(at(operation));
            if (makes) {
                primitive_.made.push_back(program_.locate_call(operation->origin));
            }
            note_evidence(*operation);
            primitive_.has_timeout |=
                operation->action == Action::wait && operation->may_time_out();
            primitive_.has_readers |=
                contains(to_lower(operation->api), "shared") || sleeps_as_reader(*operation);
        }
        sort_and_thin(primitive_.made);
        sort_and_thin(primitive_.used);
    }

    void note_evidence(const Operation& operation) {
        const Action action = operation.action;
        if (!primitive_.first_wait && action >= Action::acquire && action <= Action::sleep &&
            action != Action::release) {
            primitive_.first_wait = at(&operation);
            if (operation.is_wrapped()) primitive_.wrapper = program_.call_of(operation).name;
        }
        if (!primitive_.first_signal && (action == Action::release || action == Action::signal)) {
            primitive_.first_signal = at(&operation);
        }
    }

    bool sleeps_as_reader(const Operation& operation) const {
        return operation.api == "SleepConditionVariableSRW" &&
               contains(program_.facts.calls[operation.origin].arguments.back().text, "SHARED");
    }

    void note_name() {
        primitive_.name = program_.name_of(object_.variable);
        const Variable* variable =
            object_.variable == no_id ? nullptr : &program_.facts.variables[object_.variable];
        while (variable != nullptr && variable->whole != no_id) {
            variable = &program_.facts.variables[variable->whole];
        }
        if (variable != nullptr) {
            primitive_.declared_as = program_.facts.variables[object_.variable].type;
            primitive_.location = program_.locate(variable->place);
            primitive_.scope = variable->function == no_id
                                   ? std::string(variable->owner)
                                   : program_.name_of_function(variable->function);
        }
        if ((variable == nullptr || variable->storage >= Storage::result) &&
            !object_.operations.empty()) {
            primitive_.location = at(object_.operations.front());
        }
    }

    void note_reset() {
        if (object_.kind != Kind::event) {
            return;
        }
        const std::vector<const Operation*> creations = object_.doing({Action::create});
        if (!creations.empty()) {
            const Reset first = creations.front()->reset();
            const bool agree =
                std::all_of(creations.begin(), creations.end(),
                            [&](const Operation* one) { return one->reset() == first; });
            primitive_.reset = agree ? first : Reset::unknown;
        } else if (contains(primitive_.declared_as, "manual_reset")) {
            primitive_.reset = Reset::manual;
        } else if (contains(primitive_.declared_as, "slim_event") ||
                   (primitive_.declared_as == "CEvent" && primitive_.made.empty())) {
            primitive_.reset = Reset::automatic;
        }
    }

    bool is_parameter(const Operand& operand) const {
        return operand.local != no_id &&
               program_.facts.variables[operand.local].storage == Storage::parameter;
    }

    void check_other_processes() {
        for (const Operation* operation : object_.operations) {
            const bool creates = operation->action == Action::create;
            if (operation->action == Action::open) {
                add(Cause::other_processes, Change::yes, "it is opened by name", at(operation));
            } else if (creates && operation->has_name && is_parameter(operation->object_name)) {
                add(Cause::other_processes, Change::cannot_tell,
                    "its creator's caller may give it a name", at(operation));
            } else if (creates && operation->has_name && is_native(operation->api)) {
                add(Cause::other_processes, Change::cannot_tell,
                    "its object attributes may give it a name", at(operation));
            } else if (creates && operation->has_name) {
                add(Cause::other_processes, Change::yes,
                    "it has a name, by which other processes can open it", at(operation));
            } else if (operation->action == Action::share ||
                       (creates && inherits(program_.facts.calls[operation->origin]))) {
                add(Cause::other_processes, Change::cannot_tell,
                    "its handle may be passed to another process", at(operation));
            }
        }
    }

    bool inherits(const Call& creation) const {
        return program_.facts.functions[creation.function].sets_inheritance &&
               !creation.arguments.empty() && !is_constant(creation.arguments.front());
    }

    bool is_alertable(const Operation& wait) const {
        const std::vector<Operand>& arguments = program_.facts.calls[wait.origin].arguments;
        const auto is_set = [](const Operand& flag) {
            return is_one_of(flag.text, {"TRUE", "true", "1"});
        };
        if (is_native(wait.api)) return is_set(arguments[arguments.size() - 2]);
        return is_one_of(wait.api, {"WaitForSingleObjectEx", "WaitForMultipleObjectsEx",
                                    "WSAWaitForMultipleEvents", "SignalObjectAndWait"}) &&
               is_set(arguments.back());
    }

    void check_waits() {
        for (const Operation* wait : object_.doing({Action::wait, Action::wait_many})) {
            if (wait->action == Action::wait_many) {
                add(Cause::multiple_wait, Change::yes,
                    "it is in a multiple wait, which C++17 cannot express", at(wait));
            }
            if (is_alertable(*wait)) {
                add(Cause::system, Change::yes, "its wait is alertable, and so also runs APCs",
                    at(wait));
            }
            const Id origin = program_.facts.calls[wait->origin].function;
            if (object_.kind == Kind::mutex && (program_.function_of(*wait).tests_abandoned ||
                                                program_.facts.functions[origin].tests_abandoned)) {
                add(Cause::abandonment, Change::yes,
                    "its waiter looks for `WAIT_ABANDONED`, and no C++17 mutex outlives its owner",
                    at(wait));
            }
        }
    }

    bool is_overlapped_event() const {
        if (object_.variable == no_id) {
            return false;
        }
        std::vector<Id> holders = program_.flows.copies(object_.variable);
        holders.push_back(object_.variable);
        // What is done to an unknown element of an array may be done to this one.
        const Variable& variable = program_.facts.variables[object_.variable];
        if (variable.whole != no_id && starts_with(variable.name, "[")) {
            const std::vector<Id> copies = program_.flows.copies(variable.whole);
            holders.insert(holders.end(), copies.begin(), copies.end());
        }
        return std::any_of(holders.begin(), holders.end(), [&](Id id) {
            const Variable& holder = program_.facts.variables[id];
            return holder.name == "hEvent" && holder.storage == Storage::undeclared;
        });
    }

    void check_system() {
        const Location& here = primitive_.location;
        if (object_.kind >= Kind::waitable_timer) {
            add(Cause::system, Change::yes, "Windows runs it, and C++17 has nothing that would",
                here);
        } else if (is_overlapped_event()) {
            add(Cause::system, Change::yes, "Windows sets it when overlapped I/O ends", here);
        }
        for (const Operation* operation : object_.operations) {
            if (operation->action == Action::watch) {
                add(Cause::system, Change::yes,
                    fmt::format("it is given to `{}`, which needs a handle", operation->api),
                    at(operation));
            } else if (contains(operation->detail.text, "INIT_ONCE_ASYNC")) {
                add(Cause::system, Change::yes,
                    "its initialisers race, as `std::call_once`'s cannot", at(operation));
            }
        }
    }

    void check_unseen(std::optional<Id> escape) {
        if (escape) {
            add(Cause::unseen, Change::cannot_tell,
                fmt::format("it is handed to `{}`", program_.facts.calls[*escape].name),
                program_.locate_call(*escape));
        } else if (object_.doing({Action::acquire, Action::try_acquire, Action::wait}).empty()) {
            add(Cause::unseen, Change::cannot_tell, "nothing is seen to take it or wait for it",
                primitive_.location);
        } else if (!is_lock(object_.kind) &&
                   object_.doing({Action::signal, Action::pulse, Action::release}).empty()) {
            add(Cause::unseen, Change::cannot_tell, "nothing is seen to signal it",
                primitive_.location);
        }
    }

    const Program& program_;
    const Object& object_;
    Primitive primitive_;
};

}  // namespace

std::vector<Primitive> describe_primitives(Program& program) {
    const std::unordered_map<Id, Id> escapes = find_escapes(program);
    const std::vector<LockUse> uses = follow_locks(program);
    const auto instances = find_instances(program);
    std::vector<Primitive> primitives;
    for (Id id = 0; id < program.objects().size(); ++id) {
        const auto escape = escapes.find(id);
        primitives.push_back(Describer(program, program.objects()[id])
                                 .describe(uses[id], escape == escapes.end()
                                                         ? std::nullopt
                                                         : std::optional(escape->second)));
        if (const auto found = instances.find(primitives.back().scope); found != instances.end()) {
            primitives.back().instances = found->second;
        }
    }
    std::stable_sort(
        primitives.begin(), primitives.end(),
        [](const Primitive& a, const Primitive& b) { return a.location < b.location; });
    return primitives;
}

}  // namespace lockstep::audit
