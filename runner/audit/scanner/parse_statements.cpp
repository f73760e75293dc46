#include <algorithm>

#include "audit/scanner/parser.hpp"

namespace lockstep::audit {

void Parser::block(Range range) {
    const std::size_t outer_locals = locals_.mark();
    step(StepKind::block);
    while (!range.empty()) {
        range.begin = statement(range);
    }
    step(StepKind::block_end);
    locals_.forget_since(outer_locals);
}

/// Reads the statement at the start of `range`, and returns the position after it.
std::size_t Parser::statement(Range range) {
    const Level level(*this);
    const std::size_t at = range.begin;
    if (range.empty() || level.too_deep()) {
        return std::max(at, range.end);
    }
    if (tokens_.opens(at, '{')) {
        block(tokens_.inside(at));
        return tokens_.after(at);
    }
    const std::string_view word = tokens_.text(at);
    if (word == "if") {
        return if_statement(range);
    }
    if (is_one_of(word, {"while", "for", "switch", "catch", "__except"})) {
        return loop_statement(range);
    }
    if (word == "do") {
        return do_statement(range);
    }
    if (is_one_of(word, {"return", "throw", "goto", "break", "continue", "__leave"})) {
        return jump_statement(range);
    }
    if (is_one_of(word, {"try", "__try", "__finally", "else"})) {
        return try_statement(range);
    }
    if (word == "case" || (word == "default" && tokens_.text(at + 1) == ":")) {
        step(StepKind::case_label);
        return tokens_.find(range, ":") + 1;
    }
    if (tokens_.is_word(at) && tokens_.text(at + 1) == ":") {
        body_.labels[word] = current().steps.size();
        step(StepKind::label);
        return at + 2;
    }
    return plain_statement(range);
}

/// Reads what stands in the brackets after `if`, `for` and their like.
void Parser::header(Range range) {
    while (!range.empty()) {
        const Range clause{range.begin, tokens_.find(range, ";")};
        // `a && b` and `a & b` would pass for declarations, but give nothing a value.
        const bool may_declare =
            tokens_.find(clause, "=") < clause.end ||
            (tokens_.find(clause, ":") < clause.end && tokens_.find(clause, "?") == clause.end);
        if (!may_declare || !declaration(clause, {}, Storage::local)) {
            expression(clause, {{}, false, true});
        }
        range.begin = clause.end + 1;
    }
}

/// If the condition tests the handle that was last created, whether it holds when that is null.
std::optional<bool> Parser::means_failure(Range condition) {
    if (body_.last_created.empty()) {
        return std::nullopt;
    }
    const auto is_null = [&](std::size_t at) {
        return is_one_of(tokens_.text(at), {"NULL", "nullptr", "0"});
    };
    const auto compares = [&](std::size_t at) { return is_one_of(tokens_.text(at), {"==", "!="}); };
    bool failed = false;
    if (tokens_.text(condition.begin) == "!") {
        failed = true;
        ++condition.begin;
    } else if (is_null(condition.begin) && compares(condition.begin + 1)) {
        failed = tokens_.text(condition.begin + 1) == "==";
        condition.begin += 2;
    } else if (is_null(condition.end - 1) && compares(condition.end - 2)) {
        failed = tokens_.text(condition.end - 2) == "==";
        condition.end -= 2;
    }
    if (tokens_.opens(condition.begin, '(') && tokens_.after(condition.begin) == condition.end) {
        condition = tokens_.inside(condition.begin);
    }
    const Operand tested = operand({condition.begin, tokens_.find(condition, "=")});
    return tested.text == body_.last_created ? std::optional(failed) : std::nullopt;
}

/// Reads an arm of an `if`, whose code starts at `from`. One that creates again is a second try.
std::size_t Parser::arm(Range range, std::size_t from, bool follows_failure) {
    const int creations = body_.creations;
    const std::size_t end = statement(range);
    if (follows_failure && body_.creations == creations) {
        body_.failure_arms.push_back({from, end});
    }
    return end;
}

std::size_t Parser::if_statement(Range range) {
    int branches = 0;
    for (bool more = true; more; ++branches) {
        const std::size_t open = range.begin + (tokens_.is_word(range.begin + 1) ? 2 : 1);
        header(tokens_.inside(open));
        step(StepKind::branch);
        const Range condition = tokens_.inside(open);
        const std::size_t first_end = tokens_.find(condition, "&&");
        const bool is_conjunction = tokens_.find(condition, "||") == condition.end;
        const std::optional<bool> failed = means_failure({condition.begin, first_end});
        const bool then_failed = is_conjunction && failed == true;
        const bool else_failed = is_conjunction && failed == false && first_end == condition.end;
        range.begin = arm({tokens_.after(open), range.end}, first_end, then_failed);
        more = !range.empty() && tokens_.text(range.begin) == "else";
        if (more) {
            step(StepKind::otherwise);
            more = tokens_.text(++range.begin) == "if";
            if (!more) range.begin = arm(range, range.begin, else_failed);
        }
    }
    for (; branches > 0; --branches) {
        step(StepKind::join);
    }
    return range.begin;
}

std::size_t Parser::loop_statement(Range range) {
    const std::string_view word = tokens_.text(range.begin);
    const int repeats = word == "while" || word == "for" ? 1 : 0;
    const std::size_t open = range.begin + 1;
    body_.loops += repeats;
    header(tokens_.inside(open));
    step(repeats != 0 || word == "switch" ? StepKind::loop : StepKind::branch);
    const std::size_t end = statement({tokens_.after(open), range.end});
    step(StepKind::join);
    body_.loops -= repeats;
    return end;
}

std::size_t Parser::do_statement(Range range) {
    const std::size_t ahead = tokens_.after(range.begin + 1);
    const bool once = tokens_.text(ahead) == "while" && tokens_.text(ahead + 3) == ")" &&
                      is_one_of(tokens_.text(ahead + 2), {"0", "false", "FALSE"});
    body_.loops += once ? 0 : 1;
    step(StepKind::loop);
    std::size_t end = statement({range.begin + 1, range.end});
    if (end < range.end && tokens_.text(end) == "while") {
        header(tokens_.inside(end + 1));
        end = tokens_.after(end + 1);
        end += tokens_.text(end) == ";" ? 1 : 0;
    }
    // The body always runs, so the way around it is closed.
    step(StepKind::otherwise);
    step(StepKind::stop);
    step(StepKind::join);
    body_.loops -= once ? 0 : 1;
    return end;
}

void Parser::mark_loop_since(std::size_t first_step) {
    const std::vector<Step>& steps = current().steps;
    for (std::size_t i = first_step; i < steps.size(); ++i) {
        if (steps[i].kind == StepKind::call) {
            std::uint8_t& loops = facts_.calls[steps[i].call].loops;
            loops = std::max<std::uint8_t>(loops, 1);
        }
    }
}

std::size_t Parser::jump_statement(Range range) {
    const std::string_view word = tokens_.text(range.begin);
    const Range value{range.begin + 1, tokens_.find(range, ";")};
    if (word == "return" || word == "throw") {
        if (current().result == no_id && !value.empty()) {
            current().result = append(
                facts_.variables,
                {current().name, {}, {}, current().place, body_.function, no_id, Storage::result});
        }
        expression(value, {{"return", current().result, Form::path}});
        step(body_.guarded_blocks > 0 ? StepKind::go_to : StepKind::leave);
    } else if (word == "break" || word == "continue") {
        step(word == "break" ? StepKind::break_out : StepKind::stop);
    } else {
        if (const auto label = body_.labels.find(tokens_.text(value.begin));
            label != body_.labels.end()) {
            mark_loop_since(label->second);
            label->second = current().steps.size();
        }
        step(StepKind::go_to);
    }
    return value.end + 1;
}

std::size_t Parser::try_statement(Range range) {
    const std::size_t body = range.begin + 1;
    if (tokens_.text(range.begin) == "__finally") {
        step(StepKind::label);
    }
    const int guarded = tokens_.text(tokens_.after(body)) == "__finally" ? 1 : 0;
    body_.guarded_blocks += guarded;
    const std::size_t end = statement({body, range.end});
    body_.guarded_blocks -= guarded;
    return end;
}

std::size_t Parser::plain_statement(Range range) {
    const std::size_t start = range.begin;
    const bool is_call = tokens_.is_word(start) && tokens_.opens(start + 1, '(');
    if (is_call && tokens_.opens(tokens_.after(start + 1), '{')) {
        return loop_statement(range);  // A macro that opens a block, such as `FOR_EACH(x)`.
    }
    // A macro may stand for a whole statement, semicolon and all.
    std::size_t end = start;
    bool has_value = false;
    do {
        has_value |= tokens_.text(end) == "=";
        if (tokens_.opens(end, '{') && !has_value) {
            if (const auto keyword = record_keyword({start, end})) {
                return record({start, end}, *keyword, range.end, {});
            }
            if (end == start + 1) {
                return end;
            }
        }
        end = tokens_.after(end);
    } while (end < range.end && tokens_.text(start) != ";" &&
             !is_one_of(tokens_.text(end),
                        {";", "if", "else", "while", "for", "do", "switch", "return"}));

    end = std::min(end, range.end);
    if (!declaration({start, end}, {}, Storage::local)) {
        expression({start, end}, {{}, true});
    }
    return tokens_.text(start) != ";" && tokens_.text(end) == ";" ? end + 1 : end;
}

}  // namespace lockstep::audit
