#include <algorithm>
#include <string>
#include <utility>

#include "audit/scanner/parser.hpp"
#include "audit/scanner/vocabulary.hpp"
#include "base/text.hpp"

namespace lockstep::audit {
namespace {

bool is_connector(std::string_view symbol) {
    return is_one_of(symbol, {".", "->", "::"});
}

/// Whether the method keeps its argument, as in `handle.reset(CreateEvent(...))`.
bool stores_argument(std::string_view method) {
    return is_one_of(method, {"reset", "Reset", "Attach", "attach", "Set", "push_back",
                              "emplace_back", "Add", "assign"});
}

/// `(*callback)`, or `(SetEvent)` as written to keep a macro away, rather than a cast.
bool is_bracketed_callee(const Tokens& tokens, std::size_t at) {
    return tokens.opens(at, '(') && tokens.is_word(tokens.inside(at).end - 1) &&
           (tokens.text(at + 1) == "*" || !find_function(tokens.text(at + 1)).empty());
}

bool never_returns(std::string_view name) {
    return is_one_of(name, {"exit", "_exit", "abort", "ExitProcess", "ExitThread", "_endthread",
                            "_endthreadex", "longjmp", "terminate"});
}

}  // namespace

void Parser::expression(Range range, const Sink& sink) {
    const Level level(*this);
    if (range.empty() || level.too_deep()) {
        return;
    }
    const std::vector<Range> pieces = tokens_.split(range);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        Sink element = sink;
        // In `{CreateEvent(...), CreateMutex(...)}`, each handle has an element of its own.
        if (pieces.size() > 1 && sink.target.is_path() &&
            starts_with_win32_call(tokens_, pieces[i])) {
            element.target.text =
                keep(std::string(sink.target.text) + ".[" + std::to_string(i) + "]");
        }
        assignment_chain(pieces[i], element);
    }
}

void Parser::assignment_chain(Range range, Sink sink) {
    for (std::size_t equals = tokens_.find(range, "="); equals < range.end;
         equals = tokens_.find(range, "=")) {
        Range left{range.begin, equals};
        // In `ready && handle = ...` or after a stray macro, only the last term is assigned to.
        for (std::size_t at = left.begin; at + 1 < equals; at = tokens_.after(at)) {
            if (is_one_of(tokens_.text(at), {"&&", "||", "?", ":"}) ||
                (tokens_.is_word(at) && tokens_.is_word(at + 1))) {
                left.begin = at + 1;
            }
        }
        terms({range.begin, equals}, {});
        const Operand target = operand(left);
        if (sink.target.is_path() && target.is_path()) {
            facts_.assignments.push_back({sink.target, target, body_.function});
        }
        range.begin = equals + 1;
        if (is_one_of(last_component(target.text), {"next", "tail"})) {
            note_change("++", target);
        } else if (is_one_of(tokens_.text(range.end - 1), {"next", "Next"})) {
            note_change("--", target);
        }
        sink = {target};
    }
    note_value(range, sink);
    terms(range, sink);
}

void Parser::note_value(Range range, const Sink& sink) {
    if (!sink.target.is_path() || tokens_.opens(range.begin, '{')) {
        return;
    }
    const Operand value = operand(range);
    // Filling a local with a constant says nothing that is wanted later, and tables are long.
    const bool into_variable_itself = sink.target.local != no_id &&
                                      !contains(sink.target.text, ".") &&
                                      !facts_.variables[sink.target.local].is_volatile;
    if (value.is_path() || (value.form == Form::number && !into_variable_itself)) {
        facts_.assignments.push_back({sink.target, value, body_.function});
    }
}

void Parser::note_change(std::string_view symbol, const Operand& changed) {
    if (changed.is_path() && (changed.local == no_id || contains(changed.text, "."))) {
        step(symbol[0] == '+' ? StepKind::adds : StepKind::takes);
    }
}

/// Reads an expression that holds no comma or assignment outside brackets, a term at a time.
void Parser::terms(Range range, const Sink& sink) {
    Sink inner = sink;
    for (std::size_t at = range.begin; at < range.end;) {
        if (const std::size_t after_lambda = lambda({at, range.end}); after_lambda != at) {
            at = after_lambda;
            continue;
        }
        if (!tokens_.is_word(at) && !tokens_.opens(at)) {
            inner.discarded &= tokens_.text(at) == "::" || tokens_.text(at) == ";";
            ++at;
            continue;
        }
        const std::size_t start = at;
        do {
            const std::size_t open = tokens_.is_word(at) ? tokens_.after_angles(at + 1) : at;
            if (tokens_.is_word(at) && open < range.end && tokens_.opens(open, '(')) {
                Sink result = inner;
                result.discarded &=
                    tokens_.after(open) >= range.end || tokens_.is_word(tokens_.after(open));
                call({start, at + 1}, open, result);
                at = open;
            } else if (tokens_.opens(at, '[')) {
                expression(tokens_.inside(at), {});
            } else if (tokens_.opens(at, '(') && at == tokens_.after(start) &&
                       is_bracketed_callee(tokens_, start)) {
                call({start, tokens_.inside(start).end}, at, inner);
            } else if (tokens_.opens(at)) {
                inner.discarded &= tokens_.after(at) >= range.end;
                const bool is_cast = tokens_.is_word(tokens_.after(at));
                expression(tokens_.inside(at), is_cast ? Sink{} : inner);
            }
            at = tokens_.after(at);
        } while (at < range.end && (is_connector(tokens_.text(at)) ||
                                    is_connector(tokens_.text(at - 1)) || tokens_.opens(at)));

        for (const std::string_view symbol : {tokens_.text(start - 1), tokens_.text(at)}) {
            if (is_one_of(symbol, {"++", "--", "+=", "-="})) {
                note_change(symbol, operand({start, at}));
            }
        }
        if (sink.tested && tokens_.is_word(start)) {
            if (const Operand read = operand({start, at}); read.is_path()) {
                facts_.tests.push_back({read, body_.function, tokens_[start].line});
            }
        }
    }
}

/// Reads a lambda as a function of its own, since it may run later and elsewhere. Returns the
/// position after it, or the start of `range` if there is none there.
std::size_t Parser::lambda(Range range) {
    constexpr int longest_head = 16;
    if (!tokens_.opens(range.begin, '[')) {
        return range.begin;
    }
    const std::size_t parameters = tokens_.after(range.begin);
    std::size_t at = parameters;
    for (int seen = 0; seen < longest_head && at < range.end; ++seen, at = tokens_.after(at)) {
        if (tokens_.opens(at, '{')) {
            Function described;
            described.owner = current().owner;
            described.place = place(range.begin);
            function_body(std::move(described),
                          at == parameters ? Range{} : tokens_.inside(parameters), {},
                          tokens_.inside(at));
            return tokens_.after(at);
        }
    }
    return range.begin;
}

void Parser::call(Range callee, std::size_t open, const Sink& sink) {
    const std::size_t name = callee.end - 1;
    const std::string_view word = tokens_.text(name);
    if (word == "sizeof" || word == "decltype") {
        return;
    }
    if (ends_with(word, "_cast")) {
        expression(tokens_.inside(open), sink);
        return;
    }
    Call described;
    described.name = keep(word);
    described.line = tokens_[name].line;
    described.discarded = sink.discarded;
    described.target = sink.target;
    if (name > callee.begin && is_connector(tokens_.text(name - 1))) {
        described.receiver = operand({callee.begin, name - 1});
        described.has_receiver = true;
        described.is_direct = tokens_.text(name - 1) == "." && tokens_.is_word(name - 2);
    } else if (tokens_.text(callee.begin - 1) == "new") {
        described.receiver = sink.target;
        described.constructs = true;
    } else {
        described.receiver.local = locals_.find(word);
    }
    const Operand kept_in =
        described.has_receiver && stores_argument(word) ? described.receiver : sink.target;
    add_call(std::move(described), tokens_.inside(open), {kept_in});
    if (starts_with(word, "Create") && !find_function(word).empty()) {
        body_.last_created = sink.target.text;
        ++body_.creations;
    }
    if (never_returns(word)) {
        step(StepKind::stop);
    }
}

/// `sink` takes the value of a lone argument: the call may be no more than a conversion.
void Parser::add_call(Call call, Range arguments, const Sink& sink) {
    const std::vector<Range> pieces = tokens_.split(arguments);
    const bool holds = call.constructs || (call.has_receiver && stores_argument(call.name));
    call.arguments.reserve(pieces.size());
    for (const Range piece : pieces) {
        const Operand& argument = call.arguments.emplace_back(operand(piece));
        const bool passed_on = pieces.size() == 1 ? holds || argument.form == Form::other
                                                  : holds && starts_with_win32_call(tokens_, piece);
        expression(piece, passed_on ? sink : Sink{});
    }
    call.function = body_.function;
    call.step = static_cast<Id>(current().steps.size());
    call.loops = static_cast<std::uint8_t>(body_.loops);
    step(StepKind::call, append(facts_.calls, std::move(call)));
}

}  // namespace lockstep::audit
