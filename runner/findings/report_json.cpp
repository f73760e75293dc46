#include "findings/report_json.hpp"

#include <array>
#include <cmath>

#include "base/error.hpp"

namespace lockstep {
namespace {

constexpr int format = 1;
constexpr std::array<std::string_view, 7> step_kinds = {"operation", "block",  "boundary", "note",
                                                        "evidence",  "access", "print"};

// ---- Writing

template <class Item, class Write>
Json array_of(const std::vector<Item>& items, Write write) {
    Json array = Json::array();
    for (const Item& item : items) array.push_back(write(item));
    return array;
}

void put_if_any(Json& json, const char* key, const std::string& text) {
    if (!text.empty()) json[key] = text;
}

void put_place(Json& json, const Place& place) {
    json["file"] = place.file;
    json["line"] = place.line;
    put_if_any(json, "source", place.source);
}

Json write_value(const Value& value, int line) {
    Json json = Json::object({{"name", value.name}, {"value", value.text}});
    json["access"] = value.is_write ? "write" : "read";
    json["line"] = line;
    if (value.variable != value.name) json["variable"] = value.variable;
    put_if_any(json, "before", value.before);
    put_if_any(json, "otherwise", value.otherwise);
    return json;
}

Json write_step(const Step& step) {
    Json json = Json::object({{"thread", step.thread}});
    put_place(json, step.place);
    json["action"] = step.action;
    json["kind"] = step_kinds.at(static_cast<std::size_t>(step.kind));
    put_if_any(json, "call", step.call);
    put_if_any(json, "object", step.object);
    put_if_any(json, "state", step.state);
    put_if_any(json, "pattern", step.pattern);
    if (step.repeats != 1) json["repeats"] = step.repeats;
    put_if_any(json, "result", step.result);
    for (const Value& value : step.values) {
        json["values"].push_back(write_value(value, step.place.line));
    }
    if (step.decides) json["decides"] = true;
    if (step.is_wrong) json["wrong"] = true;
    return json;
}

Json write_wait(const Wait& wait) {
    Json json = Json::object({{"thread", wait.thread}});
    put_place(json, wait.place);
    json["action"] = wait.action;
    put_if_any(json, "call", wait.call);
    put_if_any(json, "object", wait.object);
    json["holders"] = wait.holders;
    for (const Place& caller : wait.callers) {
        put_place(json["callers"].emplace_back(Json::object()), caller);
    }
    return json;
}

Json write_pattern(const Pattern& pattern) {
    return Json::object({{"name", pattern.name}, {"explanation", pattern.explanation}});
}

Json write_finding(const Finding& finding) {
    Json json = Json::object({{"kind", to_string(finding.kind)}, {"message", finding.message}});
    put_place(json, finding.place);
    json["check"] = finding.check;
    put_if_any(json, "clause", finding.clause);
    put_if_any(json, "details", finding.details);
    json["conclusive"] = finding.conclusive;
    json["replay"] = finding.replay;
    json["switches"] = finding.switches;
    json["injections"] = finding.injections;
    json["threads"] = finding.threads;
    json["patterns"] = array_of(finding.patterns, write_pattern);
    json["waits"] = array_of(finding.waits, write_wait);
    json["omitted_steps"] = finding.omitted_steps;
    json["steps"] = array_of(finding.steps, write_step);
    return json;
}

Json write_scenario_count(const protocol::ScenarioCount& count) {
    return {{"threads", count.threads}, {"tried", count.tried}, {"exhausted", count.exhausted}};
}

void put_coverage(Json& json, const protocol::Coverage& coverage) {
    if (const std::optional<int> bound = coverage.delay_bound()) json["delay_bound"] = *bound;
    if (!coverage.scenarios.empty())
        json["scenarios"] = array_of(coverage.scenarios, write_scenario_count);
}

Json write_check(const Report& report, const CheckResult& check) {
    Json json = Json::object({{"name", check.name}, {"topic", check.topic}});
    json["passed"] = check.passed;
    json["points"] = check.points;
    json["earned"] = earned_points(report, check);
    json["basic"] = check.basic;
    if (report.starter_passes.count(check.name) != 0) {
        json["starter_passes"] = report.starter_passes.at(check.name);
    }
    json["schedules"] = check.schedules;
    json["exhausted"] = check.exhausted;
    put_coverage(json, check.coverage);
    json["caught_at"] = check.caught_at;
    json["budget"] = check.budget;
    if (check.size_reached != 0) json["size_reached"] = check.size_reached;
    return json;
}

Json write_outcome(const protocol::Outcome& outcome) {
    return Json::object({{"output", outcome.output}, {"exit_code", outcome.exit_code}});
}

Json write_source(const SourceFile& source) {
    return Json::object({{"name", source.name}, {"text", source.text}});
}

// ---- Reading

template <class Read>
auto list_at(const Json& json, const char* key, Read read) {
    std::vector<decltype(read(json))> items;
    if (json.contains(key)) {
        for (const Json& item : json.at(key)) items.push_back(read(item));
    }
    return items;
}

std::string read_string(const Json& json) {
    return json.get<std::string>();
}

std::string text_at(const Json& json, const char* key) {
    return json.value(key, "");
}

int int_at(const Json& json, const char* key) {
    return json.at(key).get<int>();
}

std::uint64_t count_at(const Json& json, const char* key) {
    return json.at(key).get<std::uint64_t>();
}

template <class Value>
Value known(const std::optional<Value>& value, const std::string& name) {
    if (!value) throw Error("the report holds an unknown value: " + name);
    return *value;
}

std::optional<StepKind> parse_step_kind(std::string_view name) {
    for (std::size_t i = 0; i < step_kinds.size(); ++i) {
        if (step_kinds[i] == name) return static_cast<StepKind>(i);
    }
    return std::nullopt;
}

Place read_place(const Json& json) {
    return {text_at(json, "file"), int_at(json, "line"), text_at(json, "source")};
}

Value read_value(const Json& json) {
    Value value;
    value.name = text_at(json, "name");
    value.variable = json.value("variable", value.name);
    value.text = text_at(json, "value");
    value.before = text_at(json, "before");
    value.is_write = text_at(json, "access") == "write";
    value.otherwise = text_at(json, "otherwise");
    return value;
}

Step read_step(const Json& json) {
    Step step;
    step.thread = text_at(json, "thread");
    step.place = read_place(json);
    step.kind = known(parse_step_kind(text_at(json, "kind")), text_at(json, "kind"));
    step.call = text_at(json, "call");
    step.action = text_at(json, "action");
    step.object = text_at(json, "object");
    step.state = text_at(json, "state");
    step.pattern = text_at(json, "pattern");
    if (json.contains("repeats")) step.repeats = count_at(json, "repeats");
    step.result = text_at(json, "result");
    step.values = list_at(json, "values", read_value);
    step.decides = json.value("decides", false);
    step.is_wrong = json.value("wrong", false);
    return step;
}

Wait read_wait(const Json& json) {
    Wait wait;
    wait.thread = text_at(json, "thread");
    wait.place = read_place(json);
    wait.call = text_at(json, "call");
    wait.action = text_at(json, "action");
    wait.object = text_at(json, "object");
    wait.holders = list_at(json, "holders", read_string);
    wait.callers = list_at(json, "callers", read_place);
    return wait;
}

Pattern read_pattern(const Json& json) {
    return {text_at(json, "name"), text_at(json, "explanation")};
}

Finding read_finding(const Json& json) {
    Finding finding;
    const std::string kind = text_at(json, "kind");
    finding.kind = known(protocol::parse_finding_kind(kind), kind);
    finding.conclusive = json.at("conclusive").get<bool>();
    finding.message = text_at(json, "message");
    finding.details = text_at(json, "details");
    finding.check = text_at(json, "check");
    finding.clause = text_at(json, "clause");
    finding.place = read_place(json);
    finding.replay = text_at(json, "replay");
    finding.switches = int_at(json, "switches");
    finding.injections = int_at(json, "injections");
    finding.threads = list_at(json, "threads", read_string);
    finding.steps = list_at(json, "steps", read_step);
    finding.omitted_steps = count_at(json, "omitted_steps");
    finding.waits = list_at(json, "waits", read_wait);
    finding.patterns = list_at(json, "patterns", read_pattern);
    return finding;
}

protocol::ScenarioCount read_scenario_count(const Json& json) {
    return {int_at(json, "threads"), count_at(json, "tried"), count_at(json, "exhausted")};
}

protocol::Coverage read_coverage(const Json& json) {
    using protocol::Coverage;
    const bool is_exhausted = json.at("exhausted").get<bool>();
    return {list_at(json, "scenarios", read_scenario_count),
            json.value("delay_bound", is_exhausted ? Coverage::every_bound : Coverage::no_bound)};
}

CheckResult read_check(const Json& json) {
    CheckResult check;
    check.name = text_at(json, "name");
    check.topic = text_at(json, "topic");
    check.passed = json.at("passed").get<bool>();
    check.points = int_at(json, "points");
    check.basic = json.at("basic").get<bool>();
    check.schedules = count_at(json, "schedules");
    check.exhausted = json.at("exhausted").get<bool>();
    check.coverage = read_coverage(json);
    check.caught_at = count_at(json, "caught_at");
    check.budget = count_at(json, "budget");
    if (json.contains("size_reached")) check.size_reached = count_at(json, "size_reached");
    return check;
}

protocol::Outcome read_outcome(const Json& json) {
    return {text_at(json, "output"), int_at(json, "exit_code")};
}

SourceFile read_source(const Json& json) {
    return {text_at(json, "name"), text_at(json, "text")};
}

}  // namespace

Json to_json_value(const Report& report, JsonDetail detail) {
    Json json = Json::object({{"format", format}, {"verdict", to_string(report.verdict)}});
    put_if_any(json, "error", report.error);
    if (!report.exercise.empty()) {
        json["exercise"] = report.exercise;
        json["score"] = report.score;
        json["max_score"] = report.max_score;
    }
    if (report.replayed) json["replayed"] = true;
    json["schedules"] = report.schedules;
    json["exhausted"] = report.exhausted;
    put_coverage(json, report.coverage);
    json["search_seconds"] = std::round(report.search_seconds * 1e6) / 1e6;
    if (!report.exercise.empty()) {
        json["checks"] = array_of(
            report.checks, [&](const CheckResult& check) { return write_check(report, check); });
    }
    json["findings"] = array_of(report.findings, write_finding);
    json["warnings"] = array_of(report.warnings, write_finding);
    if (report.single_threaded) json["single_threaded"] = true;
    if (report.shortened) json["shortened"] = true;
    if (report.rounds != 0) json["rounds"] = report.rounds;
    if (!report.notes.empty()) json["notes"] = report.notes;
    if (!report.outcomes.empty()) json["outcomes"] = array_of(report.outcomes, write_outcome);
    if (detail == JsonDetail::complete) json["sources"] = array_of(report.sources, write_source);
    return json;
}

Report report_from_json_value(const Json& json) {
    if (json.at("format").get<int>() != format) {
        throw Error("the report was written by another version of Lockstep");
    }
    Report report;
    report.verdict = known(parse_verdict(text_at(json, "verdict")), text_at(json, "verdict"));
    report.error = text_at(json, "error");
    report.exercise = text_at(json, "exercise");
    if (!report.exercise.empty()) {
        report.score = int_at(json, "score");
        report.max_score = int_at(json, "max_score");
    }
    report.replayed = json.contains("replayed");
    report.schedules = count_at(json, "schedules");
    report.exhausted = json.at("exhausted").get<bool>();
    report.coverage = read_coverage(json);
    report.search_seconds = json.at("search_seconds").get<double>();
    report.checks = list_at(json, "checks", read_check);
    for (const Json& check : json.value("checks", Json::array())) {
        if (!check.contains("starter_passes")) continue;
        report.starter_passes[text_at(check, "name")] = check.at("starter_passes").get<bool>();
    }
    report.findings = list_at(json, "findings", read_finding);
    report.warnings = list_at(json, "warnings", read_finding);
    report.single_threaded = json.contains("single_threaded");
    report.shortened = json.contains("shortened");
    report.rounds = json.value("rounds", 0);
    report.notes = json.value("notes", std::vector<std::string>());
    report.outcomes = list_at(json, "outcomes", read_outcome);
    report.sources = list_at(json, "sources", read_source);
    return report;
}

std::string to_json(const Report& report, JsonDetail detail) {
    return json_text(to_json_value(report, detail), 2) + "\n";
}

Report report_from_json(std::string_view text) {
    return report_from_json_value(parse_json(text));
}

}  // namespace lockstep
