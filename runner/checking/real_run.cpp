#include "checking/real_run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "checking/check.hpp"
#include "checking/real_build.hpp"
#include "guest/staging.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "toolchain/supervision.hpp"

namespace lockstep {
namespace {

constexpr double seconds_for_a_scenario = 15;

/// A pause only guesses that the other threads have blocked. On a busy machine the guess can be
/// wrong, so a failure after one counts only if it survives the longest.
constexpr int pauses_ms[] = {40, 400, 2000};

/// What the backend said, by the word that begins each line.
using Said = std::map<std::string, std::set<std::string>>;

Said parse_lines(std::string_view output) {
    constexpr std::string_view prefix = "@lockstep ";
    Said said;
    for (std::string_view line : split_lines(output)) {
        if (!starts_with(line, prefix)) continue;
        line.remove_prefix(prefix.size());
        const std::size_t space = std::min(line.find(' '), line.size());
        said[std::string(line.substr(0, space))].emplace(trim(line.substr(space)));
    }
    return said;
}

RealScenario judge(const Said& said, const ProcessResult& result) {
    const auto has = [&](const char* word) { return said.count(word) > 0; };
    const auto text = [&](const char* word) {
        return has(word) ? fmt::format("{}", fmt::join(said.at(word), " or ")) : "";
    };
    if (!has("check")) throw Error("the checks' Windows program " + describe_ending(result));
    const std::string check = text("check");
    if (has("failed")) return {check, RealStatus::failed, text("failed")};
    if (has("left-out")) return {check, RealStatus::left_out, "needs " + text("left-out")};
    if (has("passed") && has("unwatched")) {
        return {check, RealStatus::partly, "not watched for " + text("unwatched")};
    }
    if (has("passed")) return {check, RealStatus::passed, ""};
    if (result.ending != Ending::wall_limit) {
        return {check, RealStatus::failed, "it " + describe_ending(result)};
    }
    if (has("timed")) return {check, RealStatus::left_out, "its timeouts are too long to wait for"};
    return {check, RealStatus::failed, "it hung, which breaks \"" + text("promise") + "\""};
}

/// Each has a process of its own, as on the model each starts from fresh memory. Empty past the
/// last.
std::optional<RealScenario> run_scenario(ProcessRequest request, std::size_t index,
                                         const std::optional<Wine>& wine) {
    RealScenario scenario;
    for (const int pause : pauses_ms) {
        request.arguments = {request.arguments[0], std::to_string(index), std::to_string(pause)};
        request.limits.wall_seconds = seconds_for_a_scenario + pause * 0.02;
        const ProcessResult result = wine ? wine->run(request) : run_process(request);
        if (result.ending == Ending::cancelled) throw Cancelled();
        const Said said = parse_lines(result.output);
        if (said.count("end") > 0) return std::nullopt;
        scenario = judge(said, result);
        if (scenario.status != RealStatus::failed || said.count("paused") == 0) break;
    }
    return scenario;
}

std::string name_of(RealStatus status) {
    constexpr const char* names[] = {"passed", "partly", "left-out", "failed"};
    return names[static_cast<int>(status)];
}

std::string summary(const RealRun& run) {
    const int partly = run.count(RealStatus::partly);
    return fmt::format("{} {}: {} of {} scenarios passed{}, {} failed, and {} left out.",
                       run.backend == "wine" ? "Under" : "On",
                       run.backend == "wine" ? "Wine" : "Windows",
                       run.count(RealStatus::passed) + partly, run.scenarios.size(),
                       partly > 0 ? fmt::format(" ({} only in part)", partly) : "",
                       run.count(RealStatus::failed), run.count(RealStatus::left_out));
}

}  // namespace

int RealRun::count(RealStatus status) const {
    return static_cast<int>(std::count_if(scenarios.begin(), scenarios.end(),
                                          [&](const auto& one) { return one.status == status; }));
}

bool RealRun::failed() const {
    return !compile_error.empty() || count(RealStatus::failed) > 0;
}

RealRun run_for_real(const Exercise& exercise, const std::filesystem::path& submission,
                     const std::atomic<bool>* cancel, const ProgressLine& progress,
                     const std::string& encoding) {
    const std::optional<Wine> wine = on_windows ? std::nullopt : Wine::find();
    if (!on_windows && !wine) {
        throw Error("running for real needs Wine; lockstep doctor says how to install it");
    }
    const TemporaryFolder folder;
    const std::filesystem::path program = folder.path() / "scenarios.exe";
    RealRun run{wine ? "wine" : "windows",
                build_for_real(exercise, stage_for_exercise(exercise, submission, encoding),
                               program, cancel, progress),
                {}};
    if (run.failed()) return run;
    if (wine) wine->prepare(progress);

    ProcessRequest request;
    request.arguments = {program.u8string()};
    request.directory = folder.path();
    request.cancel = cancel;
    request.limits.output_bytes = 32 << 20;
    while (auto scenario = run_scenario(request, run.scenarios.size(), wine)) {
        run.scenarios.push_back(std::move(*scenario));
    }
    return run;
}

std::vector<Line> lay_out(const RealRun& run, int width) {
    if (!run.compile_error.empty()) {
        return wrap(
            {{"It does not build against the real headers:\n", Ink::bad}, {run.compile_error}},
            width);
    }
    const Span marks[] = {{"  pass", Ink::good},
                          {"  in part", Ink::good},
                          {"  left out", Ink::warning},
                          {"  FAIL", Ink::bad}};
    constexpr int indent = 12;
    std::vector<Line> lines =
        wrap({{summary(run), Ink::bold}, {" Only the model sees races and leaks."}}, width);
    for (auto first = run.scenarios.begin(); first != run.scenarios.end();) {
        const auto end = std::find_if(first, run.scenarios.end(), [&](const RealScenario& other) {
            return other.check != first->check || other.reason != first->reason;
        });
        Line text{{first->check}};
        append(text, end - first > 1 ? fmt::format(" ×{}", end - first) : "");
        append(text, first->reason.empty() ? "" : " (" + first->reason + ")", Ink::dim);
        append(lines, prefixed(wrap(text, width - indent),
                               padded({marks[static_cast<int>(first->status)]}, indent),
                               padded({}, indent)));
        first = end;
    }
    return lines;
}

Json to_json(const RealRun& run) {
    Json scenarios = Json::array();
    for (const RealScenario& scenario : run.scenarios) {
        scenarios.push_back(Json::object({{"check", scenario.check},
                                          {"status", name_of(scenario.status)},
                                          {"reason", scenario.reason}}));
    }
    return Json::object({{"backend", run.backend},
                         {"compile_error", run.compile_error},
                         {"passed", run.count(RealStatus::passed)},
                         {"partly", run.count(RealStatus::partly)},
                         {"left_out", run.count(RealStatus::left_out)},
                         {"failed", run.count(RealStatus::failed)},
                         {"scenarios", scenarios}});
}

}  // namespace lockstep
