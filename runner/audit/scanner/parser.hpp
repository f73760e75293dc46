#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include "audit/scanner/declarations.hpp"
#include "audit/scanner/facts.hpp"
#include "audit/scanner/operands.hpp"
#include "audit/scanner/tokens.hpp"

namespace lockstep::audit {

/// Turns tokens into facts. It has seen no header and rejects nothing: whatever it does not
/// recognise, it passes over as far as the next semicolon or brace.
class Parser {
public:
    Parser(const Tokens& tokens, Id file, Facts& facts)
        : tokens_(tokens), file_(file), facts_(facts) {}

    /// False if some of the code was nested too deeply to be read.
    bool run();

private:
    /// Where the value of an expression goes.
    struct Sink {
        Operand target;
        bool discarded = false;
        bool tested = false;
    };

    /// The state that belongs to one function, and is set aside while a lambda is read.
    struct Body {
        Id function = no_id;
        int loops = 0;
        int guarded_blocks = 0;                                    ///< Enclosing `__try` blocks.
        std::unordered_map<std::string_view, std::size_t> labels;  ///< To the step at each.
        std::string_view last_created;  ///< Where the latest Create call put its handle.
        int creations = 0;
        std::vector<Range> failure_arms;  ///< Code that runs only if such a call has failed.
    };

    /// Counts a level of recursion for as long as it lives.
    class Level {
    public:
        explicit Level(Parser& parser) : parser_(parser) { ++parser_.depth_; }
        ~Level() { --parser_.depth_; }
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;

        bool too_deep() const {
            parser_.complete_ &= parser_.depth_ <= deepest_nesting;
            return parser_.depth_ > deepest_nesting;
        }

    private:
        Parser& parser_;
    };

    // parse_scopes.cpp: namespaces, classes, functions and variables.
    void scope(Range range, std::string_view owner);
    std::size_t scope_item(Range range, std::string_view owner);
    std::optional<std::size_t> record_keyword(Range head) const;
    std::size_t record(Range head, std::size_t keyword, std::size_t limit, std::string_view owner);
    void function(Range head, std::string_view owner);
    void function_body(Function function, Range parameters, Range initialisers, Range body);
    bool tests_already_exists(Range body) const;
    void member_initialisers(Range range);
    bool declaration(Range range, std::string_view owner, Storage storage);
    void declare(const Declaration& declaration, std::string_view owner, Storage storage);
    void initialise(const Declarator& declarator, std::string_view type, const Operand& variable);

    // parse_statements.cpp
    void block(Range range);
    std::size_t statement(Range range);
    std::size_t if_statement(Range range);
    std::optional<bool> means_failure(Range condition);
    std::size_t arm(Range range, std::size_t from, bool follows_failure);
    std::size_t loop_statement(Range range);
    std::size_t do_statement(Range range);
    std::size_t jump_statement(Range range);
    std::size_t try_statement(Range range);
    std::size_t plain_statement(Range range);
    void header(Range range);
    void mark_loop_since(std::size_t first_step);

    // parse_expressions.cpp
    void expression(Range range, const Sink& sink);
    void assignment_chain(Range range, Sink sink);
    void terms(Range range, const Sink& sink);
    std::size_t lambda(Range range);
    void call(Range callee, std::size_t open, const Sink& sink);
    void add_call(Call call, Range arguments, const Sink& sink);
    void note_change(std::string_view symbol, const Operand& changed);
    void note_value(Range range, const Sink& sink);

    Operand operand(Range range) { return read_operand(tokens_, range, locals_, facts_.strings); }
    std::string_view keep(std::string_view text) { return facts_.strings.keep(text); }
    Place place(std::size_t at) const { return {file_, tokens_[at].line}; }
    Function& current() { return facts_.functions[body_.function]; }
    void step(StepKind kind, Id call = no_id) {
        current().steps.push_back({kind, static_cast<std::uint8_t>(body_.loops), call});
    }

    const Tokens& tokens_;
    Id file_;
    Facts& facts_;
    Locals locals_;
    Body body_;
    int depth_ = 0;
    bool complete_ = true;
};

}  // namespace lockstep::audit
