#pragma once

// What the scanner learns of a tree, before any name is resolved. A large tree has millions of
// these records, so they are small, refer to each other by index, and share their strings.

#include <cstdint>
#include <deque>
#include <limits>
#include <memory_resource>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace lockstep::audit {

using Id = std::uint32_t;
constexpr Id no_id = std::numeric_limits<Id>::max();

/// Adds `item` to `items` and returns its index.
template <typename Items>
Id append(Items& items, typename Items::value_type item) {
    items.push_back(std::move(item));
    return static_cast<Id>(items.size() - 1);
}

/// Keeps one copy of each string for as long as it lives.
class StringPool {
public:
    std::string_view keep(std::string_view text);

private:
    std::pmr::monotonic_buffer_resource memory_;
    std::pmr::unordered_set<std::string_view> strings_{&memory_};
};

/// The system that a file is written for, going by its path.
enum class Platform : std::uint8_t { any, windows, foreign };

Platform platform_of(std::string_view path);

struct SourceFile {
    std::string path;  ///< From the top of the tree, with forward slashes.
    bool is_header = false;
    Platform platform = Platform::any;
};

struct Place {
    Id file = 0;
    std::uint32_t line = 0;
};

enum class Storage : std::uint8_t {
    global,
    member,
    local,
    parameter,
    result,      ///< Stands for what a function returns.
    undeclared,  ///< Used, but declared outside the tree or not at all.
};

struct Variable {
    std::string_view name;
    std::string_view type;   ///< Its last two components at most, without `*` or qualifiers.
    std::string_view owner;  ///< The class or struct of a member.
    Place place;
    Id function = no_id;  ///< Of a local, a parameter or a result.
    Id whole = no_id;     ///< For `events[0]` or `overlapped.hEvent`, what it is a part of.
    Storage storage = Storage::global;
    bool is_pointer = false;  ///< Or a reference.
    bool is_static = false;
    bool is_extern = false;
    bool is_volatile = false;
    bool is_held = false;  ///< `type` is what a container or a smart pointer holds.
};

enum class Form : std::uint8_t { other, path, number, string };

/// An expression, as far as it matters. `&queue->slots[0].lock` is the path `queue.slots.[0].lock`.
struct Operand {
    std::string_view text;
    Id local = no_id;  ///< The local variable or parameter that a path starts from.
    Form form = Form::other;

    bool is_path() const { return form == Form::path; }
};

struct Call {
    std::string_view name;
    Operand receiver;  ///< What stands before `.`, `->` or `::`, or the object being constructed.
    Operand target;    ///< Where the result is stored.
    std::vector<Operand> arguments;
    Id function = no_id;  ///< The caller.
    Id step = 0;          ///< Its place among the caller's steps.
    std::uint32_t line = 0;
    std::uint8_t loops = 0;  ///< How many loops enclose it.
    bool has_receiver = false;
    bool is_direct = false;   ///< `object.name()`: no arrow, subscript or call comes between.
    bool constructs = false;  ///< `Type object(arguments)`; `name` is the type.
    bool discarded = false;   ///< Nothing looks at the result.
};

/// A function's body is a flat list of these, in source order.
enum class StepKind : std::uint8_t {
    call,
    block,       ///< `{`
    block_end,   ///< `}`, where guards let go.
    branch,      ///< What follows may be skipped, up to the matching `join`.
    loop,        ///< A branch that `break` leaves: a loop or a `switch`.
    otherwise,   ///< `else`
    join,        ///< The end of a branch or loop.
    case_label,  ///< Reached from the top of its `switch`.
    label,       ///< Reached by `go_to`.
    go_to,
    break_out,
    leave,  ///< `return`, `throw`
    stop,   ///< `continue`, or a call that does not come back.
    adds,   ///< Something shared grows: `++count`, a new tail.
    takes,  ///< Something shared shrinks.
};

struct Step {
    StepKind kind;
    std::uint8_t loops = 0;
    Id call = no_id;
};

struct Function {
    std::string_view name;  ///< Empty for a lambda, or for initialisers outside any function.
    std::string_view owner;
    Place place;
    std::vector<Id> parameters;
    Id result = no_id;
    std::vector<Step> steps;
    bool tests_already_exists = false;
    bool tests_abandoned = false;
    bool sets_inheritance = false;
};

/// `to = from`
struct Assignment {
    Operand to;
    Operand from;
    Id function = no_id;
};

/// A variable that a condition reads.
struct Test {
    Operand operand;
    Id function = no_id;
    std::uint32_t line = 0;
};

/// A typedef or a `using`.
struct Alias {
    std::string_view name;
    std::string_view type;
    Place place;
    bool is_pointer = false;
};

/// A class, struct or union with a body.
struct Record {
    std::string_view name;
    std::vector<std::string_view> bases;
    Place place;
};

struct Facts {
    StringPool strings;
    std::vector<SourceFile> files;  ///< Sorted by path.
    std::deque<Variable> variables;
    std::deque<Function> functions;
    std::deque<Call> calls;
    std::deque<Assignment> assignments;
    std::deque<Test> tests;
    std::deque<Alias> aliases;
    std::deque<Record> records;

    bool is_foreign(Place place) const { return files[place.file].platform == Platform::foreign; }

    Place place_of(const Call& call) const {
        return {functions[call.function].place.file, call.line};
    }
};

/// `lock` of `ns::lock` or of `queue.lock`.
std::string_view last_component(std::string_view name);

}  // namespace lockstep::audit
