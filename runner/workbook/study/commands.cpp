#include "workbook/study/commands.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/terminal.hpp"
#include "text/console.hpp"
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
