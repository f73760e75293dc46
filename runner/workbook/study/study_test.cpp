#include <doctest/doctest.h>

#include <deque>

#include "base/text.hpp"
#include "workbook/study/quiz.hpp"

namespace lockstep::workbook {
namespace {

Module module_of_open_questions(const std::vector<std::string>& texts) {
    Module module;
    module.id = "01";
    for (const std::string& text : texts) module.questions.emplace_back().text = text;
    return module;
}

TEST_CASE("missed questions come first and known ones last, even after reordering") {
    const auto before = plan_quiz({module_of_open_questions({"known", "missed"})}, {});
    Progress progress;
    progress.known_questions = {before[0].key};
    progress.missed_questions = {before[1].key};
    const auto after = plan_quiz({module_of_open_questions({"new", "known", "missed"})}, progress);
    CHECK(after[0].question.text == "missed");
    CHECK(after[1].question.text == "new");
    CHECK(after[2].question.text == "known");
}

TEST_CASE("a wrong answer is explained, asked again, and recorded once") {
    Question question;
    question.kind = QuestionKind::choice;
    question.options = {{"One", true, "A bit."}, {"Two", false, "Not a count."}};
    const bool right_is_first = options_of(question)[0].correct;
    std::deque<std::string> replies{"?", right_is_first ? "B" : "A", right_is_first ? "a" : "b"};
    std::string shown;
    std::vector<bool> recorded;
    QuizConsole console;
    console.show = [&](const std::vector<Line>& lines) { shown += paint_text(lines, false); };
    console.record = [&](const QuizItem&, bool right) { recorded.push_back(right); };
    console.ask = [&](const std::string&) -> std::optional<std::string> {
        if (replies.empty()) return std::nullopt;
        std::string reply = replies.front();
        replies.pop_front();
        return reply;
    };
    const QuizScore score = run_quiz({{"key", "01", question}}, console);
    CHECK(score.answered == 1);
    CHECK(score.right == 0);
    CHECK(recorded == std::vector<bool>{false});
    CHECK(contains(shown, "Wrong. Not a count.\n\nOnce more"));
    CHECK(ends_with(shown, "Right. A bit.\n"));
}

}  // namespace
}  // namespace lockstep::workbook
