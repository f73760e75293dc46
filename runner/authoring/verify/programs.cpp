// The programs that a module names: examples, quiz programs and puzzles.
#include <fmt/format.h>

#include <algorithm>

#include "authoring/verify/plan.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "checking/explore.hpp"
#include "examples/pairs.hpp"
#include "examples/run.hpp"
#include "platform/files.hpp"

namespace lockstep::verify {
namespace {

bool finds(const Report& report, const std::string& kind) {
    return report.verdict == Verdict::fail && to_string(report.findings[0].kind) == kind;
}

/// Says whether the file is there; if not, that is a problem.
bool require_file(Plan& plan, const fs::path& file, const std::string& named_by) {
    if (is_file(file)) return true;
    plan.add(file, [named_by](Notes& notes) {
        notes.problem("is missing, but " + named_by + " names it");
    });
    return false;
}

void check_agreement(const Course& course, const Example& example, Notes& notes) {
    const ExampleRun run = run_example(course, example);
    if (run.agree()) return;
    std::string details;
    for (const SideRun* side : {&run.win32, &run.twin}) {
        details += fmt::format("{} {}\n{}", side->source, side->failure, side->output);
    }
    notes.problem("the two sides of " + example.id + " do not agree", details);
}

/// A course that pairs the lines of any example must do so for every one.
void check_pairs(const Course& course, const Example& example, Notes& notes) {
    const std::vector<Module> modules = course.modules();
    const bool states_pairs = std::any_of(modules.begin(), modules.end(), [](const Module& module) {
        return is_file(module.folder / pairs_file_name);
    });
    if (!states_pairs) return;
    const bool has_phrasebook = is_file(course.root() / "modules/phrasebook.toml");
    const Phrasebook phrasebook = has_phrasebook ? load_phrasebook(course.root()) : Phrasebook{};
    for (const PairedLine& call : unpaired_calls(example, pairs_of(course, example), phrasebook)) {
        notes.problem(fmt::format("`{}` at {}:{} is in no pair of {}; add it to the module's {}",
                                  call.text, call.file, call.number, example.id, pairs_file_name));
    }
}

void check_shown_bug(const Example& example, Notes& notes) {
    bool shown = false;
    for (const fs::path& side : {example.win32, example.twin}) {
        const Report report = explore_program({side});
        shown = shown || finds(report, example.shows);
        if (report.verdict == Verdict::pass || finds(report, example.shows)) continue;
        notes.problem(fmt::format("{} gets {} under explore, not {}", side.filename().u8string(),
                                  outcome_of(report), example.shows),
                      details_of(report));
    }
    if (!shown) notes.problem("neither side of " + example.id + " shows " + example.shows);
}

void check_clean(const fs::path& side, Notes& notes) {
    const Report report = explore_program({side});
    if (report.verdict == Verdict::pass) return;
    notes.problem("gets " + outcome_of(report) + " under explore", details_of(report));
}

void check_key(const Question& question, Notes& notes) {
    ExploreOptions options;
    options.search = protocol::Search::exhaustive;
    options.schedule_races = true;
    options.collect_outcomes = true;
    const Report report = explore_program({question.program}, options);
    const bool printed =
        std::any_of(report.outcomes.begin(), report.outcomes.end(), [&](const auto& outcome) {
            return is_one_of(question.output, split_lines(outcome.output));
        });
    if (printed && question.can_print) return;
    if (printed) {
        notes.problem("can print `" + question.output + "`, but the key says that it cannot");
    } else if (report.verdict != Verdict::pass) {
        notes.problem("gets " + outcome_of(report) + ", so its key cannot be confirmed",
                      details_of(report));
    } else if (!report.exhausted) {
        notes.problem("is too large to search exhaustively, so its key cannot be confirmed");
    } else if (question.can_print) {
        notes.problem("cannot print `" + question.output + "`, but the key says that it can");
    }
}

void check_puzzle(const Puzzle& puzzle, Notes& notes) {
    // The player interleaves racing accesses by hand, unless the race is itself the goal.
    ExploreOptions options;
    options.schedule_races = puzzle.finding != "data-race";
    const Report report = explore_program({puzzle.program}, options);
    if (finds(report, puzzle.finding)) return;
    notes.problem("gets " + outcome_of(report) + ", not " + puzzle.finding, details_of(report));
}

}  // namespace

void plan_example(Plan& plan, const Example& example) {
    const bool has_win32 = require_file(plan, example.win32, "the example " + example.id);
    if (!require_file(plan, example.twin, "the example " + example.id) || !has_win32) return;
    plan.add(example.win32, [&course = plan.course, example](Notes& notes) {
        check_pairs(course, example, notes);
    });
    plan.add_run(example.win32, [&course = plan.course, example](Notes& notes) {
        check_agreement(course, example, notes);
    });
    if (!example.shows.empty()) {
        plan.add_run(example.win32, [example](Notes& notes) { check_shown_bug(example, notes); });
        return;
    }
    for (const fs::path& side : {example.win32, example.twin}) {
        plan.add_run(side, [side](Notes& notes) { check_clean(side, notes); });
    }
}

void plan_quiz_and_puzzles(Plan& plan, const Module& module) {
    for (const Question& question : module.questions) {
        if (question.kind != QuestionKind::can_print) continue;
        if (!require_file(plan, question.program, "a question of module " + module.id)) continue;
        plan.add_run(question.program, [question](Notes& notes) { check_key(question, notes); });
    }
    for (const Puzzle& puzzle : module.puzzles) {
        if (!require_file(plan, puzzle.program, "the puzzle " + puzzle.id)) continue;
        plan.add_run(puzzle.program, [puzzle](Notes& notes) { check_puzzle(puzzle, notes); });
    }
}

}  // namespace lockstep::verify
