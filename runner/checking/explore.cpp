#include "checking/explore.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "checking/batches.hpp"
#include "checking/compiler_trial.hpp"
#include "checking/hosted_program.hpp"
#include "checking/submission.hpp"
#include "source/rewriting.hpp"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

/// On default settings. The host's own budgets end a search long before this.
constexpr double backstop_cpu_seconds = 600;
constexpr double compiler_cpu_seconds = 60;

void require_program_files(const std::vector<fs::path>& files) {
    if (files.empty()) throw Error("name the C or C++ files of a program");
    for (const fs::path& file : files) {
        if (is_folder(file)) throw Error(file.u8string() + " is a folder; name the files in it");
        if (!is_file(file)) throw Error("there is no file " + file.u8string());
        require_source_text(file, file.u8string());
    }
}

void require_main(const StagedProgram& program) {
    for (const StagedFile& file : program.files) {
        for (const char* name : {"main", "wmain", "_tmain"}) {
            if (line_of_word(file.original, name) != 0) return;
        }
    }
    if (program.has_computed_include) return;
    throw Error(program.files[0].name +
                " has no main, so there is nothing to run; to grade it, use `lockstep check`");
}

/// The options as a token carries them, which is the same from any folder.
ReplayToken token_for(const ExploreOptions& options, const fs::path& base) {
    ReplayToken token;
    token.idle_timeouts = options.idle_timeouts;
    token.schedule_races = options.schedule_races;
    token.faults = options.faults;
    token.defines = options.defines;
    token.arguments = options.arguments;
    for (const fs::path& folder : options.include_dirs) {
        if (!is_folder(folder)) throw Error("-I: there is no folder " + folder.u8string());
        token.include_dirs.push_back(
            fs::canonical(folder).lexically_proximate(base).generic_u8string());
    }
    return token;
}

protocol::Request request_for(const ExploreOptions& options, const ReplayToken& token) {
    protocol::Request request;
    request.search = options.search;
    request.schedules = options.schedules;
    request.seed = options.seed;
    request.collect_outcomes = options.collect_outcomes;
    request.idle_timeouts = token.idle_timeouts;
    request.ms_volatile = token.ms_volatile;
    request.schedule_races = token.schedule_races;
    request.faults = token.faults;
    request.arguments = token.arguments;
    request.replay = token.schedule;
    return request;
}

}  // namespace

Report explore_program(const std::vector<fs::path>& files, const ExploreOptions& options) {
    require_program_files(files);
    const bool is_replay = !options.replay.empty();
    if (options.debug && !is_replay) throw Error("debugging needs a replay token");
    const fs::path base = fs::canonical(fs::absolute(files[0]).parent_path());
    ReplayToken token = is_replay ? parse_replay_token(options.replay) : token_for(options, base);
    if (token.check >= 0) throw Error("this replay token is for `lockstep check`");

    GuestOptions guest;
    guest.supervision = options.supervision;
    guest.defines = token.defines;
    guest.for_debugger = options.debug;
    guest.compiler_cpu_seconds = compiler_cpu_seconds;
    for (const std::string& folder : token.include_dirs) {
        guest.include_dirs.push_back((base / fs::u8path(folder)).lexically_normal());
    }
    const StagedProgram program =
        stage_program(files, guest.include_dirs, model_files(), options.encoding);
    require_main(program);
    if (!program.has_computed_include) guest.include_dirs.clear();
    if (program.has_computed_include) guest.include_dirs.push_back(base);

    if (is_replay) {
        require_same_source(token, source_hash(program));
    } else {
        token.source_hash = source_hash(program);
        token.ms_volatile = options.ms_volatile.value_or(program.uses_windows);
    }
    const protocol::Request request = request_for(options, token);
    const StoredReport stored(program, to_string(token) + protocol::encode(request), !is_replay);
    if (auto report = options.use_cache ? stored.load() : std::nullopt) return *report;

    require_sound_compilers(program, options.supervision.cancel);
    HostedProgram hosted(program, guest);
    std::vector<protocol::Exploration> explorations;
    if (hosted.is_built()) {
        if (options.debug) hosted.debug(request);
        const double cpu_seconds = options.schedules == 0 ? backstop_cpu_seconds : 0;
        explorations.push_back(needs_batches(request)
                                   ? explore_in_batches(hosted, request, options.jobs, cpu_seconds)
                                   : hosted.explore(request, cpu_seconds));
    }
    Report report = hosted.report(explorations, token);
    report.replayed = is_replay;
    if (hosted.is_built()) report.outcomes = explorations.front().outcomes;
    settle_verdict(report);
    if (hosted.is_repeatable()) stored.store(report);
    return report;
}

}  // namespace lockstep
