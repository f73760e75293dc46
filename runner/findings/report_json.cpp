#include "findings/report_json.hpp"

#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/lists.hpp"

namespace lockstep {
namespace {

constexpr int format = 1;
constexpr std::array<std::string_view, 7> step_kinds = {"operation", "block",  "boundary", "note",
                                                        "evidence",  "access", "print"};

template <class Value>
Value known(const std::optional<Value>& value, const std::string& name) {
    if (!value) throw Error("the report holds an unknown value: " + name);
    return *value;
}

void place_fields(JsonFields& fields, Place& place) {
    fields.always("file", place.file);
    fields.required("line", place.line);
    fields.sparse("source", place.source);
}

void value_fields(JsonFields& fields, Value& value, int line) {
    fields.always("name", value.name);
    fields.always("value", value.text);
    std::string access = value.is_write ? "write" : "read";
    fields.always("access", access);
    value.is_write = access == "write";
    fields.derived("line", line);
    fields.unless("variable", value.variable, value.name);
    fields.sparse("before", value.before);
    fields.sparse("otherwise", value.otherwise);
}

void step_fields(JsonFields& fields, Step& step) {
    fields.always("thread", step.thread);
    place_fields(fields, step.place);
    fields.always("action", step.action);
    std::string kind(step_kinds.at(static_cast<std::size_t>(step.kind)));
    fields.required("kind", kind);
    step.kind = known(place_among<StepKind>(kind, step_kinds), kind);
    fields.sparse("call", step.call);
    fields.sparse("object", step.object);
    fields.sparse("state", step.state);
    fields.sparse("pattern", step.pattern);
    fields.unless("repeats", step.repeats, std::uint64_t{1});
    fields.sparse("result", step.result);
    fields.sparse("values", step.values, [&](JsonFields& its, Value& value) {
        value_fields(its, value, step.place.line);
    });
    fields.sparse("decides", step.decides);
    fields.sparse("wrong", step.is_wrong);
}

void wait_fields(JsonFields& fields, Wait& wait) {
    fields.always("thread", wait.thread);
    place_fields(fields, wait.place);
    fields.always("action", wait.action);
    fields.sparse("call", wait.call);
    fields.sparse("object", wait.object);
    fields.always("holders", wait.holders);
    fields.sparse("callers", wait.callers, place_fields);
}

void pattern_fields(JsonFields& fields, Pattern& pattern) {
    fields.always("name", pattern.name);
    fields.always("explanation", pattern.explanation);
}

void finding_fields(JsonFields& fields, Finding& finding) {
    std::string kind(to_string(finding.kind));
    fields.required("kind", kind);
    finding.kind = known(protocol::parse_finding_kind(kind), kind);
    fields.always("message", finding.message);
    place_fields(fields, finding.place);
    fields.always("check", finding.check);
    fields.sparse("clause", finding.clause);
    fields.sparse("details", finding.details);
    fields.required("conclusive", finding.conclusive);
    fields.always("replay", finding.replay);
    fields.required("switches", finding.switches);
    fields.required("injections", finding.injections);
    fields.always("threads", finding.threads);
    fields.always("patterns", finding.patterns, pattern_fields);
    fields.always("waits", finding.waits, wait_fields);
    fields.required("omitted_steps", finding.omitted_steps);
    fields.always("steps", finding.steps, step_fields);
}

void scenario_fields(JsonFields& fields, protocol::ScenarioCount& count) {
    fields.required("threads", count.threads);
    fields.required("tried", count.tried);
    fields.required("exhausted", count.exhausted);
}

/// Of a check, or of the whole report.
template <class Result>
void search_fields(JsonFields& fields, Result& result) {
    using protocol::Coverage;
    fields.required("schedules", result.schedules);
    fields.required("exhausted", result.exhausted);
    const int unstated = result.exhausted ? Coverage::every_bound : Coverage::no_bound;
    result.coverage.least_delays = result.coverage.delay_bound().value_or(unstated);
    fields.unless("delay_bound", result.coverage.least_delays, unstated);
    fields.sparse("scenarios", result.coverage.scenarios, scenario_fields);
}

void check_fields(JsonFields& fields, CheckResult& check, Report& report) {
    fields.always("name", check.name);
    fields.always("topic", check.topic);
    fields.required("passed", check.passed);
    fields.required("points", check.points);
    fields.derived("earned", earned_points(report, check));
    fields.required("basic", check.basic);
    Json starter_passes;
    if (report.starter_passes.count(check.name) != 0)
        starter_passes = report.starter_passes[check.name];
    fields.sparse("starter_passes", starter_passes);
    if (!starter_passes.is_null()) report.starter_passes[check.name] = starter_passes.get<bool>();
    search_fields(fields, check);
    fields.required("caught_at", check.caught_at);
    fields.required("budget", check.budget);
    fields.sparse("size_reached", check.size_reached);
}

void outcome_fields(JsonFields& fields, protocol::Outcome& outcome) {
    fields.always("output", outcome.output);
    fields.required("exit_code", outcome.exit_code);
}

void source_fields(JsonFields& fields, SourceFile& source) {
    fields.always("name", source.name);
    fields.always("text", source.text);
}

void published_report_fields(JsonFields& fields, Report& report) {
    int its_format = format;
    fields.required("format", its_format);
    if (its_format != format) throw Error("the report was written by another version of Lockstep");
    std::string verdict(to_string(report.verdict));
    fields.required("verdict", verdict);
    report.verdict = known(parse_verdict(verdict), verdict);
    fields.sparse("error", report.error);
    fields.sparse("exercise", report.exercise);
    if (!report.exercise.empty()) {
        fields.required("score", report.score);
        fields.required("max_score", report.max_score);
    }
    fields.sparse("replayed", report.replayed);
    search_fields(fields, report);
    report.search_seconds = std::round(report.search_seconds * 1e6) / 1e6;
    fields.required("search_seconds", report.search_seconds);
    if (!report.exercise.empty()) {
        fields.always("checks", report.checks, [&](JsonFields& its, CheckResult& check) {
            check_fields(its, check, report);
        });
    }
    fields.always("findings", report.findings, finding_fields);
    fields.always("warnings", report.warnings, finding_fields);
    fields.sparse("single_threaded", report.single_threaded);
    fields.sparse("shortened", report.shortened);
    fields.sparse("rounds", report.rounds);
    fields.sparse("notes", report.notes);
    fields.sparse("outcomes", report.outcomes, outcome_fields);
}

}  // namespace

void complete_report_fields(JsonFields& fields, Report& report) {
    published_report_fields(fields, report);
    fields.always("sources", report.sources, source_fields);
}

Json to_json_value(const Report& report, JsonDetail detail) {
    return JsonFields::write(
        report, detail == JsonDetail::complete ? complete_report_fields : published_report_fields);
}

std::string to_json(const Report& report, JsonDetail detail) {
    return json_text(to_json_value(report, detail), 2) + "\n";
}

Report report_from_json(std::string_view text) {
    return JsonFields::read<Report>(parse_json(text), complete_report_fields);
}

}  // namespace lockstep
