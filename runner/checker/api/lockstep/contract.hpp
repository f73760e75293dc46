// Contracts that test themselves. An exercise states its operations twice: in a *model*, which says
// what each does when calls come one at a time, and in a *driver*, which calls the submission.
// Lockstep generates scenarios, and fails one unless each call could have taken effect at an
// instant while it ran, and is blocked only while the model blocks it. See docs/contracts.md.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <new>
#include <optional>
#include <type_traits>
#include <vector>

#include "check.hpp"
#include "sweep.hpp"
#include "values.hpp"

namespace lockstep::check {

using Arguments = std::array<Value, 3>;

/// The result of a driver's function that returns an empty std::optional.
constexpr Value nothing = std::numeric_limits<Value>::min();

/// INFINITE, as a timeout. It reads so in a scenario, and never expires.
constexpr Value infinite = 0xFFFF'FFFF;

/// One result made of several numbers, such as a status and a count. It reads as "{0, 7}".
Value several(std::vector<Value> values);

/// One call, as the model and the driver see it. Their constructors may take one too, whose
/// arguments are the object's sizes.
class Call {
public:
    struct Facts {
        Arguments arguments{};
        int thread = 0;
        int step = 0;
        Value memo = 0;
        bool failed = false;
        bool overlaps = false;
        std::uint64_t waited_ms = 0;
        std::uint64_t at_ms = 0;
        unsigned choices = 0;  ///< a bit for each answer of may()
        void* context = nullptr;
    };

    explicit Call(const Facts& facts) : facts_(facts) {}

    [[nodiscard]] Value operator[](std::size_t index) const { return facts_.arguments.at(index); }
    [[nodiscard]] int as_int(std::size_t index = 0) const {
        return static_cast<int>((*this)[index]);
    }

    /// The scenario's threads count from 1. A callback on any other thread has 0.
    [[nodiscard]] int thread() const { return ask(facts_.thread); }

    // For the model

    /// Where the contract allows either of two things. Both answers are tried.
    [[nodiscard]] bool may() const { return (facts_.choices >> choices_made_++ & 1U) != 0; }
    /// How often this call has said goes_on(), and what it said last.
    [[nodiscard]] int step() const { return facts_.step; }
    [[nodiscard]] Value memo() const { return facts_.memo; }
    /// Whether a timeout of this length has had time to expire.
    [[nodiscard]] bool timed_out(Value ms) const {
        return ms != infinite && ask(facts_.waited_ms) >= static_cast<std::uint64_t>(ms);
    }
    /// Whether a call that the submission made was made to fail. See Operation::may_fail().
    [[nodiscard]] bool failed() const { return ask(facts_.failed); }
    /// Whether another call on the object was under way at any time during this one.
    [[nodiscard]] bool overlaps() const { return ask(facts_.overlaps); }
    /// In a callback, when it began or ended on the virtual clock.
    [[nodiscard]] std::uint64_t at_ms() const { return ask(facts_.at_ms); }

    // For the driver

    /// For the submission to pass to a callback, which gives it to called_back().
    [[nodiscard]] void* context() const { return facts_.context; }

    // For Lockstep

    [[nodiscard]] unsigned choices_made() const { return choices_made_; }
    /// Whether anything was asked that tells it from another call with the same arguments.
    [[nodiscard]] bool is_personal() const { return is_personal_; }

private:
    template <class T>
    T ask(T fact) const {
        is_personal_ = true;
        return fact;
    }

    Facts facts_;
    mutable unsigned choices_made_ = 0;
    mutable bool is_personal_ = false;
};

// ---- The model

/// What an operation of the model does in the present state. Made by the four functions below.
struct Outcome {
    enum class Kind { returns, blocks, goes_on };

    Kind kind = Kind::returns;
    std::optional<Value> value;
    Clause clause = "";
    Clause stuck_clause = "";
    std::optional<Value> mistake;
    Clause mistake_clause = "";

    /// Staying blocked breaks another sentence than a wrong result does.
    [[nodiscard]] Outcome if_stuck(Clause broken) const {
        return {kind, value, clause, broken, mistake, mistake_clause};
    }
    /// So does this one wrong result.
    [[nodiscard]] Outcome if_given(Value result, Clause broken) const {
        return {kind, value, clause, stuck_clause, result, broken};
    }
};

/// The call returns `value`. Any other result, or staying blocked, breaks `clause`.
inline Outcome returns(Value value, Clause clause) {
    return {Outcome::Kind::returns, value, clause, clause, {}, ""};
}

/// The call returns, with no result or with any.
inline Outcome done(Clause clause) {
    return {Outcome::Kind::returns, {}, clause, clause, {}, ""};
}

/// The call cannot return yet, and changes to the model are dropped. Returning breaks `clause`.
inline Outcome blocks(Clause clause) {
    return {Outcome::Kind::blocks, {}, clause, clause, {}, ""};
}

/// The call has taken one step, such as joining the waiters, and is asked again for its next.
inline Outcome goes_on(Value memo = 0) {
    return {Outcome::Kind::goes_on, memo, "", "", {}, ""};
}

// ---- Operations

/// 1, 2, 3 and so on: another for each call, as for a job or an item.
inline Domain fresh() {
    return {};
}

/// What a thread knows of an object when it is about to call it.
class Caller {
public:
    /// How many such calls any thread has begun.
    [[nodiscard]] virtual int begun(const char* operation) const = 0;
    /// How many have returned success. See Operation::succeeding_with().
    [[nodiscard]] virtual int succeeded(const char* operation) const = 0;

    Arguments arguments{};
    Arguments sizes{};
    int thread = 0;
    int holds = 0;      ///< what this thread has acquired and not released
    int under_way = 0;  ///< calls on the object, by any thread

protected:
    ~Caller() = default;
};

/// Made by operation() or callback().
struct Operation {
    enum class Role { plain, acquires, releases, destroys, callback, finish, finish_all };
    enum class Result { none, truth, number };
    using Rule = std::function<Outcome(void* model, const Call&)>;

    const char* name = "";
    Rule rule;
    Rule end_rule;  ///< of a callback
    std::function<Value(void* driver, const Call&)> perform;
    Result result = Result::none;
    Role role = Role::plain;
    std::vector<Domain> domains;
    bool (*promise)(const Caller&) = nullptr;
    unsigned fallible = 0;
    bool is_reentrant = false;
    std::optional<Value> success;
    std::vector<const char*> result_names;

    /// Its arguments, up to three.
    Operation& taking(std::initializer_list<Domain> arguments) {
        domains = arguments;
        return *this;
    }
    /// Names for the results 0, 1, 2 and so on, as of an enum, or for the first of several().
    Operation& giving(std::initializer_list<const char*> names) {
        result_names = names;
        return *this;
    }
    /// The one result that is success. Otherwise any is, apart from false and `nothing`.
    Operation& succeeding_with(Value given) {
        success = given;
        return *this;
    }
    /// What callers promise. A call that would break it is left out, in every kind of scenario.
    Operation& only_if(bool (*kept)(const Caller&)) {
        promise = kept;
        return *this;
    }
    /// If it succeeds, the thread holds one more, and later releases it.
    Operation& acquires() { return in_role(Role::acquires); }
    /// It is called only by a thread that holds something.
    Operation& releases() { return in_role(Role::releases); }
    /// It is called once, last, while no other call is under way. Without such an operation, the
    /// driver's destructor destroys the object.
    Operation& destroys() { return in_role(Role::destroys); }
    /// In scenarios with_faults(), such calls of the submission fail inside it, each in turn.
    Operation& may_fail(unsigned calls) {
        fallible = calls;
        return *this;
    }
    /// A callback may call it.
    Operation& from_callbacks() {
        is_reentrant = true;
        return *this;
    }

private:
    Operation& in_role(Role given) {
        role = given;
        return *this;
    }
};

namespace detail {

/// Calls a member function, which need not take the call.
template <class Member, class Class>
auto invoke(Member Class::*member, void* object, const Call& call) {
    if constexpr (std::is_invocable_v<Member Class::*, Class&, const Call&>) {
        return (static_cast<Class*>(object)->*member)(call);
    } else {
        return (static_cast<Class*>(object)->*member)();
    }
}

template <class Member>
Operation::Rule rule_of(Member member) {
    return [member](void* model, const Call& call) { return detail::invoke(member, model, call); };
}

}  // namespace detail

/// Two member functions, which take a `const Call&` or nothing. The model's returns an Outcome; the
/// driver's returns void, bool, a number or a std::optional of one.
template <class Rule, class Perform>
Operation operation(const char* name, Rule rule, Perform perform) {
    using Returned = decltype(detail::invoke(perform, nullptr, std::declval<Call>()));
    Operation made;
    made.name = name;
    made.rule = detail::rule_of(rule);
    made.result = std::is_void_v<Returned>         ? Operation::Result::none
                  : std::is_same_v<Returned, bool> ? Operation::Result::truth
                                                   : Operation::Result::number;
    made.perform = [perform](void* driver, const Call& call) -> Value {
        if constexpr (std::is_void_v<Returned>) {
            detail::invoke(perform, driver, call);
            return 0;
        } else if constexpr (std::is_scalar_v<Returned>) {
            return static_cast<Value>(detail::invoke(perform, driver, call));
        } else {
            const Returned given = detail::invoke(perform, driver, call);
            return given ? static_cast<Value>(*given) : nothing;
        }
    };
    return made;
}

/// Something that the submission calls, with one argument. The model's `begins` blocks while it
/// must not begin; while `begins` would return, the submission owes the call.
template <class Begins, class Ends>
Operation callback(const char* name, Begins begins, Ends ends) {
    Operation made;
    made.name = name;
    made.role = Operation::Role::callback;
    made.rule = detail::rule_of(begins);
    made.end_rule = detail::rule_of(ends);
    return made;
}

/// The body of a callback: it is quick, is slow or calls back in, as the scenario says. Its
/// argument, which is returned, is `argument` or else the first of the call that gave `context`.
Value called_back(const char* name, void* context, std::optional<Value> argument = {});

/// For a driver's constructor. If the object was not made, a set-up call must have been made to
/// fail and nothing may be left, and the scenario ends here.
void expect_made(bool is_made, Clause clause);

// ---- Scenarios

/// Which scenarios a check wants. Made by the four functions below, in which `operations` are names
/// with spaces between them, and none means all.
struct Scenarios {
    enum class Kind { in_sequence, overlapping, at_scale, written };

    Kind kind = Kind::overlapping;
    const char* text = "";
    const char* featured = "";
    int objects = 1;
    bool has_many_objects = false;
    bool has_faults = false;
    bool set_up_fails = false;
    Scale scale = any_number;
    Scale round_scale = any_number;
    std::uint64_t schedules = 6000;

    /// Only those that call one of these.
    Scenarios& featuring(const char* operations) { return set(featured, operations); }
    /// The calls are spread over two objects, which must not notice each other.
    Scenarios& on_two_objects() { return set(objects, 2); }
    /// Each call of a written scenario is made on every one of more and more objects.
    Scenarios& on_many_objects() { return set(has_many_objects, true); }
    /// See Operation::may_fail().
    Scenarios& with_faults() { return set(has_faults, true); }
    /// Each set-up call fails in turn while the driver is constructed. See expect_made().
    Scenarios& with_failing_set_up() { return set(set_up_fails, true); }
    /// The most items that the contract allows, or the largest `n` of a written one.
    Scenarios& up_to(Value bound) { return set(scale, at_most(bound)); }
    /// How often an object is used and put back as it was.
    Scenarios& rounds(Value bound) { return set(round_scale, at_most(bound)); }
    /// About how many schedules they share.
    Scenarios& within(Budget budget) { return set(schedules, budget.schedules); }

private:
    template <class T>
    Scenarios& set(T& field, T value) {
        field = value;
        return *this;
    }
};

/// One thread makes many calls, with every kind of argument and size.
inline Scenarios in_sequence(const char* operations = "") {
    return {Scenarios::Kind::in_sequence, operations};
}

/// Each kind of pair of calls from each kind of state, and then up to four threads.
inline Scenarios overlapping(const char* operations = "") {
    return {Scenarios::Kind::overlapping, operations};
}

/// More and more items, waiters and rounds.
inline Scenarios at_scale(const char* operations = "") {
    return {Scenarios::Kind::at_scale, operations};
}

/// One scenario, such as "A: pop; B: pop | C: push push". If it uses `n`, that is swept.
inline Scenarios written(const char* scenario) {
    return {Scenarios::Kind::written, scenario};
}

// ---- The contract

namespace detail {

struct Definition {
    Clause promise = "";
    std::vector<Operation> operations;
    std::vector<Domain> sizes;
    std::size_t model_bytes = 0;
    void (*make_model)(void* memory, const Call& create) = nullptr;
    /// Makes a driver on the stack, where the submission's accesses to it are watched.
    void (*with_driver)(const Call& create, void (*use)(void* driver)) = nullptr;
};

bool holds(const Definition& definition, const Scenarios& scenarios);

template <class T>
T construct(const Call& create) {
    if constexpr (std::is_constructible_v<T, const Call&>) {
        return T(create);
    } else {
        return T();
    }
}

}  // namespace detail

template <class Model, class Driver>
class Contract {
    static_assert(std::is_trivially_copyable_v<Model> && alignof(Model) <= alignof(Value),
                  "a model is copied as bytes: keep its lists in Values or std::array");

public:
    /// A hang while an object is made or destroyed breaks `promise`. `sizes` are the arguments of
    /// both constructors.
    Contract(Clause promise, std::initializer_list<Operation> operations,
             std::initializer_list<Domain> sizes = {})
        : definition_{promise, operations, sizes, sizeof(Model), make_model, with_driver} {}

    /// Like check::holds, for each of the scenarios.
    [[nodiscard]] bool holds(const Scenarios& scenarios) const {
        return detail::holds(definition_, scenarios);
    }

    [[nodiscard]] const detail::Definition& definition() const { return definition_; }

private:
    static void make_model(void* memory, const Call& create) {
        new (memory) Model(detail::construct<Model>(create));
    }
    static void with_driver(const Call& create, void (*use)(void*)) {
        auto driver = detail::construct<Driver>(create);
        use(&driver);
    }

    detail::Definition definition_;
};

}  // namespace lockstep::check
