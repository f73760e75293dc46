#include "checker/contracts/specification.hpp"

#include <algorithm>
#include <sstream>
#include <string>

namespace lockstep::contracts {
namespace {

Operation finisher(const char* name, Role role) {
    Operation made;
    made.name = name;
    made.role = role;
    // Which of the running callbacks, from the oldest.
    if (role == Role::finish) made.taking({check::one_of({1, 2})});
    return made;
}

}  // namespace

Specification::Specification(const check::detail::Definition& definition)
    : definition_(definition) {
    if (in_role(Role::callback) >= 0) {
        definition_.operations.push_back(finisher("finish", Role::finish));
        definition_.operations.push_back(finisher("finish_all", Role::finish_all));
    }
    for (int index = 0; index < count(); ++index) {
        const Operation& operation = (*this)[index];
        const std::string name = operation.name;
        if (named(name) != index || name == "create" || name == "later" || name == "n")
            throw Mistake("the name \"" + name + "\" is taken, so an operation cannot have it");
        if (operation.domains.size() > Arguments().size())
            throw Mistake("the operation \"" + name + "\" takes more than three arguments");
        if (operation.role == Role::callback) callbacks_.push_back(index);
    }
    if ((in_role(Role::acquires) < 0) != (in_role(Role::releases) < 0))
        throw Mistake("a contract needs both an operation that acquires and one that releases");
    const std::vector<Domain>& sizes = definition_.sizes;
    if (sizes.size() > Arguments().size() ||
        std::any_of(sizes.begin(), sizes.end(), [](auto& size) { return size.common.empty(); }))
        throw Mistake("a contract has at most three sizes, each made by one_of");
}

int Specification::named(std::string_view name) const {
    for (int index = 0; index < count(); ++index) {
        if (name == (*this)[index].name) return index;
    }
    std::string known;
    for (const Operation& operation : definition_.operations)
        known.append(known.empty() ? "" : ", ").append(operation.name);
    throw Mistake("the contract has no operation \"" + std::string(name) + "\"; it has " + known);
}

int Specification::callback_named(std::string_view name) const {
    const int index = named(name);
    if ((*this)[index].role != Role::callback)
        throw Mistake("called_back names \"" + std::string(name) + "\", which is not a callback");
    return index;
}

std::vector<int> Specification::all_named(std::string_view names) const {
    std::vector<int> found;
    std::istringstream words{std::string(names)};
    for (std::string name; words >> name;) {
        found.push_back(named(name));
        if ((*this)[found.back()].role == Role::callback)
            throw Mistake("\"" + name + "\" is a callback, which no scenario calls");
    }
    if (!found.empty()) return found;
    for (int index = 0; index < count(); ++index) {
        if ((*this)[index].role != Role::callback) found.push_back(index);
    }
    return found;
}

int Specification::in_role(Role role) const {
    for (int index = 0; index < count(); ++index) {
        if ((*this)[index].role == role) return index;
    }
    return -1;
}

State Specification::initial(const Arguments& sizes) const {
    State state((definition_.model_bytes + sizeof(Value) - 1) / sizeof(Value));
    definition_.make_model(state.data(), Call({sizes}));
    return state;
}

class Promises::View final : public check::Caller {
public:
    explicit View(const Promises& promises) : promises_(promises) {}

    [[nodiscard]] int begun(const char* operation) const override { return tally(operation).begun; }
    [[nodiscard]] int succeeded(const char* operation) const override {
        return tally(operation).succeeded;
    }

private:
    [[nodiscard]] const Tally& tally(const char* operation) const {
        return promises_.tallies_[promises_.specification_->named(operation)];
    }

    const Promises& promises_;
};

Promises::Promises(const Specification& specification, const Arguments& sizes)
    : specification_(&specification), sizes_(sizes), tallies_(specification.count()) {}

bool Promises::try_begin(const Action& action) {
    const auto& [thread, operation, object, arguments] = action;
    const Operation& called = (*specification_)[operation];
    if (is_destroyed_ || (called.role == Role::releases && holds(thread) == 0)) return false;
    if (called.role == Role::destroys && (under_way_ != 0 || !holders_.empty())) return false;
    if (called.promise != nullptr) {
        View caller(*this);
        caller.arguments = arguments;
        caller.sizes = sizes_;
        caller.thread = thread;
        caller.holds = holds(thread);
        caller.under_way = under_way_;
        if (!called.promise(caller)) return false;
    }
    if (called.role == Role::releases)
        holders_.erase(std::find(holders_.begin(), holders_.end(), thread));
    is_destroyed_ = called.role == Role::destroys;
    ++tallies_[operation].begun;
    ++under_way_;
    return true;
}

void Promises::end(const Action& action, Value result) {
    const Operation& called = (*specification_)[action.operation];
    --under_way_;
    const bool has_succeeded =
        called.success ? result == *called.success
                       : result != (called.result == Operation::Result::truth ? 0 : check::nothing);
    if (!has_succeeded) return;
    ++tallies_[action.operation].succeeded;
    if (called.role == Role::acquires) holders_.push_back(action.thread);
}

int Promises::holds(int thread) const {
    return static_cast<int>(std::count(holders_.begin(), holders_.end(), thread));
}

}  // namespace lockstep::contracts
