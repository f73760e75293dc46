// An author's contract, with its types erased: its model, and its callers' promises.
#pragma once

#include <stdexcept>
#include <string_view>
#include <vector>

#include "checker/api/lockstep/contract.hpp"

namespace lockstep::contracts {

using check::Arguments;
using check::Call;
using check::Clause;
using check::Domain;
using check::Operation;
using check::Outcome;
using check::Value;
using Role = Operation::Role;

/// Something wrong with an author's contract.
class Mistake : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

/// A call that a thread is to make.
struct Action {
    int thread = 1;
    int operation = 0;
    int object = 0;
    Arguments arguments{};
};

/// The bytes of a model.
using State = std::vector<Value>;

class Specification {
public:
    /// Throws Mistake if the definition makes no sense.
    explicit Specification(const check::detail::Definition& definition);

    [[nodiscard]] const check::detail::Definition& definition() const { return definition_; }
    [[nodiscard]] const Operation& operator[](int index) const {
        return definition_.operations[static_cast<std::size_t>(index)];
    }
    [[nodiscard]] int count() const { return static_cast<int>(definition_.operations.size()); }
    [[nodiscard]] const std::vector<int>& callbacks() const { return callbacks_; }

    /// Throws Mistake if there is none of that name.
    [[nodiscard]] int named(std::string_view name) const;
    [[nodiscard]] int callback_named(std::string_view name) const;
    /// The operations that a list names. An empty list names all that a thread can call.
    [[nodiscard]] std::vector<int> all_named(std::string_view names) const;
    /// The first, or -1.
    [[nodiscard]] int in_role(Role role) const;

    [[nodiscard]] State initial(const Arguments& sizes) const;

private:
    check::detail::Definition definition_;
    std::vector<int> callbacks_;
};

/// Whether it is one of the two that let slow callbacks return.
inline bool is_finisher(const Operation& operation) {
    return operation.role == Role::finish || operation.role == Role::finish_all;
}

inline bool takes_fresh(const Operation& operation) {
    return !operation.domains.empty() && operation.domains[0].common.empty();
}

/// Calls `visit(outcome, state after it)` for each way in which `rule` can go, the plainest first.
/// True if the rule told this call from another with the same arguments.
template <class Visit>
bool for_each_outcome(const Operation::Rule& rule, const State& state, Call::Facts facts,
                      Visit visit) {
    bool is_personal = false;
    for (facts.choices = 0;;) {
        State next = state;
        const Call call(facts);
        const Outcome outcome = rule(next.data(), call);
        visit(outcome, next);
        is_personal = is_personal || call.is_personal();
        // The last answer that was no becomes yes, and those after it are forgotten.
        unsigned last = call.choices_made();
        while (last != 0 && (facts.choices >> (last - 1) & 1U) != 0) --last;
        if (last == 0) return is_personal;
        const unsigned bit = 1U << (last - 1);
        facts.choices = (facts.choices & (bit - 1)) | bit;
    }
}

/// The calls that have been made on one object, which is all that its callers' promises depend on.
class Promises {
public:
    Promises(const Specification& specification, const Arguments& sizes);

    /// Counts the call as begun, unless it would break a promise.
    bool try_begin(const Action& action);
    void end(const Action& action, Value result);

    [[nodiscard]] int holds(int thread) const;
    [[nodiscard]] int under_way() const { return under_way_; }

private:
    class View;
    struct Tally {
        int begun = 0;
        int succeeded = 0;
    };

    const Specification* specification_;
    Arguments sizes_;
    std::vector<Tally> tallies_;
    std::vector<int> holders_;  ///< a thread appears once for each thing that it holds
    int under_way_ = 0;
    bool is_destroyed_ = false;
};

}  // namespace lockstep::contracts
