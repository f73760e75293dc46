#include "workbook/study/commands.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/terminal.hpp"
#include "text/console.hpp"
#include "text/terminal_markdown.hpp"
#include "workbook/screen/pager.hpp"
#include "workbook/study/doctor.hpp"
#include "workbook/study/quiz.hpp"
#include "workbook/study/texts.hpp"

namespace lockstep::workbook {
namespace {

Json to_json(const PhrasebookRow& row) {
    return Json::object({{"id", row.id},
                         {"concept", row.concept_name},
                         {"win32", row.win32},
                         {"cpp", row.cpp},
                         {"posix", row.posix},
                         {"differs", row.differs},
                         {"module", row.module}});
}

std::string suggestion(const Phrasebook& phrasebook, const std::string& query) {
    std::vector<std::string> names;
    for (const PhrasebookRow& row : phrasebook.rows) append(names, row.names);
    const auto close = nearest(query, names);
    return close ? "; did you mean " + *close + "?" : "";
}

constexpr std::size_t questions_across_modules = 10;

void remember(Study& study, const std::string& key, bool right) {
    try {
        study.update([key, right](Progress& progress) {
            (right ? progress.missed_questions : progress.known_questions).erase(key);
            (right ? progress.known_questions : progress.missed_questions).insert(key);
        });
    } catch (const Error& failure) {
        tell(std::string("warning: this answer is not saved: ") + failure.what());
    }
}

std::string summary(const QuizScore& score, bool remembered) {
    std::string tally = std::to_string(score.right) + " of " + std::to_string(score.answered) +
                        " right at the first try.";
    if (score.right == score.answered) return tally;
    return tally + (remembered ? " The others will come first next time."
                               : " In a workspace, the others would come first next time.");
}

bool wants_solution(const Exercise& exercise) {
    const auto reply =
        lockstep::ask("You have not finished " + exercise.id + ". Show the solution? [y/N] ");
    if (!reply) throw Error("there was no answer; pass --yes to see the solution anyway");
    return is_one_of(to_lower(trim(*reply)), {"y", "yes"});
}

void print_diagnosis(const Diagnosis& diagnosis) {
    constexpr int indent = 24;
    const bool required = diagnosis.needed_for.empty();
    const Span mark = diagnosis.works ? Span{"ok        ", Ink::good}
                      : required      ? Span{"FAILED    ", Ink::bad}
                                      : Span{"optional  ", Ink::warning};
    auto lines = wrap({{diagnosis.detail}}, terminal_width() - indent);
    if (!diagnosis.works && !required)
        lines.push_back({{"Needed for " + diagnosis.needed_for + "."}});
    if (!diagnosis.works && !diagnosis.install.empty())
        lines.push_back({{diagnosis.install, Ink::code}});
    print_lines(
        prefixed(lines, padded({mark, {diagnosis.tool, Ink::bold}}, indent), padded({}, indent)));
}

}  // namespace

void look_up(const Course& course, const std::vector<std::string>& words, bool json) {
    std::string query;
    for (const std::string& word : words) query += (query.empty() ? "" : " ") + word;
    const Phrasebook phrasebook = load_phrasebook(course.root());
    const auto rows = phrasebook.look_up(query);
    if (rows.empty()) {
        throw Error("the phrasebook has no \"" + query + "\"" + suggestion(phrasebook, query));
    }
    Json found = Json::array();
    std::vector<Line> lines;
    for (const PhrasebookRow* row : rows) {
        found.push_back(to_json(*row));
        if (!lines.empty()) lines.emplace_back();
        append(lines, lay_out_phrase(*row, course, terminal_width()));
    }
    json ? print_json(Json::object({{"rows", found}})) : print_lines(lines);
}

void give_quiz(const Course& course, const std::string& module, std::optional<std::size_t> count,
               bool json) {
    std::optional<Study> study = find_study(course);
    auto items = plan_quiz(module.empty() ? course.modules() : std::vector{course.module(module)},
                           study ? study->progress() : Progress{});
    if (items.empty()) throw Error("there are no questions to ask");
    const std::size_t usual = module.empty() ? questions_across_modules : items.size();
    items.resize(std::min(items.size(), count.value_or(usual)));

    QuizConsole console;
    console.width = terminal_width();
    console.ask = ask;
    console.show = [&](const std::vector<Line>& lines) {
        json ? write_to(Stream::errors, plain(lines)) : print_lines(lines);
    };
    console.record = [&](const QuizItem& item, bool right) {
        if (study) remember(*study, item.key, right);
    };
    const QuizScore score = run_quiz(items, console);
    console.show({{}, {{summary(score, study.has_value())}}});
    if (json) print_json(Json::object({{"answered", score.answered}, {"right", score.right}}));
}

void show_reading(const Course& course, const std::string& name, bool may_page, bool json) {
    const fs::path file =
        course.has_exercise(name) ? course.exercise(name).readme() : course.module(name).lesson();
    const std::string markdown = read_text_file(file);
    if (json) return print_json({{"source", course.relative(file)}, {"markdown", markdown}});
    page_or_print([&](int width) { return lay_out_markdown(markdown, width); }, may_page);
}

void give_hint(const Course& course, const std::string& id, bool json) {
    Study study = require_study(course);
    const Exercise& exercise = study.choose(id);
    study.take_hint(exercise);
    const std::vector<std::string> hints = study.hints_taken(exercise);
    const std::size_t total = exercise.hints.size();
    if (json) return print_json({{"exercise", exercise.id}, {"hints", hints}, {"total", total}});
    print_lines({{{exercise.id, Ink::bold}}});
    print_lines(lay_out_hints(study, exercise, terminal_width()));
    if (hints.size() == total)
        print_lines({{}, {{"There are no more. See the answer with: lockstep solution"}}});
}

void show_solution(const Course& course, const std::string& id, bool confirmed, bool json) {
    const Study study = require_study(course);
    const Exercise& exercise = study.choose(id);
    const auto document = [&](int width) { return lay_out_solution(study, exercise, width); };
    // Before the question, so that a missing solution is reported instead of offered.
    const std::string text = plain(document(terminal_width()));
    const bool shown = confirmed || study.has_earned_solution(exercise) || wants_solution(exercise);
    if (json) return print_json({{"exercise", exercise.id}, {"text", shown ? Json(text) : Json()}});
    if (shown) page_or_print(document);
}

void start_again(const Course& course, const std::string& id, bool blank, bool json) {
    const Study study = require_study(course);
    const Exercise& exercise = study.choose(id);
    const auto backup = study.workspace().reset(exercise, blank ? Start::blank : Start::starter);
    const Json backup_name = backup ? Json(backup->u8string()) : Json();
    if (json) return print_json({{"exercise", exercise.id}, {"backup", backup_name}});
    const std::string file = shown_path(study.workspace().file_of(exercise));
    print_lines({{{file + (blank ? " is blank." : " is the starter.")}}});
    if (backup) print_lines({{{"Your version is in " + shown_path(*backup)}}});
}

void tick_off(const Course& course, const std::string& id, bool json) {
    Study study = require_study(course);
    const Exercise& exercise = study.choose(id);
    study.tick(exercise);
    if (json) return print_json({{"exercise", exercise.id}, {"status", "done"}});
    print_lines({{{exercise.id + " is ticked off. It has not been checked or scored."}}});
}

bool run_doctor(bool json) {
    Json tools = Json::array();
    bool ready = true;
    diagnose([&](const Diagnosis& diagnosis) {
        const bool required = diagnosis.needed_for.empty();
        ready = ready && (diagnosis.works || !required);
        tools.push_back(Json::object({{"tool", diagnosis.tool},
                                      {"required", required},
                                      {"works", diagnosis.works},
                                      {"detail", diagnosis.detail},
                                      {"install", diagnosis.install}}));
        if (!json) print_diagnosis(diagnosis);
    });
    if (json) {
        print_json(Json::object({{"ready", ready}, {"tools", tools}}));
    } else {
        print_lines({{},
                     {{ready ? "This machine can check exercises."
                             : "This machine cannot check exercises yet."}}});
    }
    return ready;
}

}  // namespace lockstep::workbook
