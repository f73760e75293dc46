#include "authoring/verify/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "authoring/verify/fault_lines.hpp"
#include "authoring/verify/plan.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "course/phrasebook.hpp"
#include "findings/text_report.hpp"
#include "platform/files.hpp"
#include "platform/parallel.hpp"

namespace lockstep::verify {
namespace {

bool is_called(const Module& module, const std::string& name) {
    const std::string folder = module.folder.filename().u8string();
    return name == module.id || "0" + name == module.id || name == folder ||
           module.id + "-" + name == folder;
}

/// Reads each manifest by itself, so that a broken one hides no other.
class Planner {
public:
    Planner(const Course& course, const Options& options) : plan_{course, options, {}} {}

    Plan plan() {
        load_modules();
        require_known_names();
        for (const Module& module : modules_) add_module(module);
        for (const std::string& id : course().exercise_ids()) {
            if (is_one_of(id, options().only) || (is_whole() && !options().skip_exercises))
                add_exercise(id);
        }
        if (is_whole()) add_phrasebook();
        return std::move(plan_);
    }

private:
    const Course& course() const { return plan_.course; }
    const Options& options() const { return plan_.options; }
    bool is_whole() const { return options().only.empty(); }

    void add_failure(const fs::path& file, const std::string& message) {
        plan_.add(file, [message](Notes&) { throw Error(message); });
    }

    void load_modules() {
        for (const fs::path& folder : list_folder(course().root() / "modules")) {
            if (!is_folder(folder)) continue;
            try {
                modules_.push_back(load_module(folder, course().root()));
            } catch (const Error& error) {
                add_failure(folder / "module.toml", error.what());
                any_broken_ = true;
            }
        }
    }

    void require_known_names() const {
        std::vector<std::string> known = course().exercise_ids();
        for (const Module& module : modules_) append(known, mapped(module.examples, &Example::id));
        for (const std::string& name : options().only) {
            const bool is_module =
                std::any_of(modules_.begin(), modules_.end(),
                            [&](const auto& one) { return is_called(one, name); });
            if (is_module || is_one_of(name, known) || any_broken_) continue;
            const std::optional<std::string> similar = nearest(name, known);
            throw Error(fmt::format("there is no module, exercise or example \"{}\"{}", name,
                                    similar ? "; did you mean " + *similar + "?" : ""));
        }
    }

    void add_module(const Module& module) {
        const bool chosen =
            is_whole() || std::any_of(options().only.begin(), options().only.end(),
                                      [&](const auto& name) { return is_called(module, name); });
        for (const Example& example : module.examples) {
            if (chosen || is_one_of(example.id, options().only)) plan_example(plan_, example);
        }
        if (!chosen) return;
        plan_.add(module.folder / "module.toml",
                  [problems = reference_problems(module), module](Notes& notes) {
                      const std::string text = read_text_file(module.folder / "module.toml");
                      for (const auto& [name, message] : problems) {
                          notes.problem_at(line_holding(text, "\"" + name + "\""), message);
                      }
                  });
        plan_lesson(plan_, module);
        plan_quiz_and_puzzles(plan_, module);
        for (const std::string& id : module.exercises) {
            if (!options().skip_exercises && course().has_exercise(id)) add_exercise(id);
        }
    }

    /// The names in a manifest that lead nowhere or are taken, each with what is wrong.
    std::vector<std::pair<std::string, std::string>> reference_problems(
        const Module& module) const {
        std::vector<std::string> earlier_modules;
        std::map<std::string, std::string> owners;
        std::vector<std::pair<std::string, std::string>> problems;
        for (const Module& other : modules_) {
            const auto claim = [&](const char* key, const std::string& id) {
                const auto [owner, is_new] = owners.emplace(key + (" " + id), other.id);
                if (is_new || &other != &module) return;
                problems.emplace_back(
                    id, fmt::format("`{}` repeats \"{}\" of module {}", key, id, owner->second));
            };
            claim("id", other.id);
            for (const std::string& id : other.exercises) claim("exercises", id);
            for (const Example& example : other.examples) claim("example", example.id);
            for (const Puzzle& puzzle : other.puzzles) claim("puzzle", puzzle.id);
            if (&other == &module) break;
            earlier_modules.push_back(other.id);
        }
        for (const std::string& id : module.builds_on) {
            if (is_one_of(id, earlier_modules) || any_broken_) continue;
            problems.emplace_back(id, "`builds_on` names " + id + ", which is no earlier module");
        }
        for (const std::string& id : module.exercises) {
            if (course().has_exercise(id)) continue;
            problems.emplace_back(id, "`exercises` names " + id + ", which does not exist");
        }
        return problems;
    }

    void add_exercise(const std::string& id) {
        if (!planned_exercises_.insert(id).second) return;
        try {
            plan_exercise(plan_, course().exercise(id));
        } catch (const Error& error) {
            add_failure(course().root() / "exercises" / fs::u8path(id) / "exercise.toml",
                        error.what());
        }
    }

    void add_phrasebook() {
        const fs::path file = course().root() / "modules" / "phrasebook.toml";
        if (!is_file(file) || any_broken_) return;
        const std::vector<std::string> ids = mapped(modules_, &Module::id);
        plan_.add(file, [file, ids, root = course().root()](Notes& notes) {
            for (const PhrasebookRow& row : load_phrasebook(root).rows) {
                if (is_one_of(row.module, ids)) continue;
                notes.problem_at(line_holding(read_text_file(file), "\"" + row.id + "\""),
                                 "`module` names " + row.module + ", which does not exist");
            }
        });
    }

    Plan plan_;
    std::vector<Module> modules_;
    std::set<std::string> planned_exercises_;
    bool any_broken_ = false;
};

Result run_task(const Course& course, const Task& task) {
    Notes notes(course.relative(task.file));
    try {
        task.run(notes);
    } catch (const Error& error) {
        const std::string text = replace_all(error.what(), course.root().u8string() + "/", "");
        const std::size_t end = std::min(text.find('\n'), text.size());
        const std::string details = text.substr(std::min(end + 1, text.size()));
        Result result = notes.result();
        const bool names_file = starts_with(text, notes.file() + ":");
        result.problems.push_back(
            {names_file ? "" : notes.file(), 0, text.substr(0, end), details});
        return result;
    }
    return notes.result();
}

}  // namespace

int line_holding(std::string_view text, std::string_view part) {
    const std::size_t at = text.find(part);
    if (at == std::string_view::npos) return 0;
    const std::string_view before = text.substr(0, at);
    return 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
}

std::string outcome_of(const Report& report) {
    if (report.findings.empty()) return "a pass";
    const Finding& finding = report.findings.front();
    return fmt::format("{}{}{}", finding.conclusive ? "" : "an inconclusive ",
                       to_string(finding.kind),
                       finding.check.empty() ? "" : " in \"" + finding.check + "\"");
}

std::string details_of(const Report& report) {
    return report.findings.empty() ? "" : finding_text(report.findings.front());
}

Result verify_course(const Course& course, const Options& options) {
    const Plan plan = Planner(course, options).plan();
    std::vector<Result> results(plan.tasks.size());
    std::mutex reporting;
    std::size_t done = 0;
    run_in_parallel(results.size(), options.jobs, [&](std::size_t i) {
        results[i] = run_task(course, plan.tasks[i]);
        const std::lock_guard<std::mutex> lock(reporting);
        if (options.progress) {
            options.progress(++done, results.size(), course.relative(plan.tasks[i].file));
        }
    });

    Result all;
    all.tasks = results.size();
    std::set<std::string> details_shown;
    for (Result& result : results) {
        for (Problem& problem : result.problems) {
            // Checks that do not compile would otherwise be quoted once for each design.
            if (!details_shown.insert(problem.details).second) problem.details.clear();
            all.problems.push_back(std::move(problem));
        }
        append(all.warnings, result.warnings);
        append(all.updated, result.updated);
        all.faults_shown += result.faults_shown;
        append(all.faults_unseen, result.faults_unseen);
    }
    if (options.only.empty()) require_faults_shown(all);
    return all;
}

}  // namespace lockstep::verify
