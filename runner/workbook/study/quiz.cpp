#include "workbook/study/quiz.hpp"

#include <algorithm>
#include <deque>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "text/terminal_markdown.hpp"

namespace lockstep::workbook {
namespace {

/// Empty if the learner stopped instead of answering.
using Answer = std::optional<bool>;

/// The index in `letters` of the one that the learner gives.
std::optional<std::size_t> ask_letter(const QuizConsole& console, const std::string& prompt,
                                      const std::string& letters) {
    while (const auto reply = console.ask(prompt)) {
        const std::string word = to_lower(trim(*reply));
        if (word == "q" || word == "quit") break;
        if (word.size() == 1 || word == "yes" || word == "no") {
            if (const auto index = letters.find(word[0]); index != std::string::npos) return index;
        }
    }
    return std::nullopt;
}

Answer ask_open(const Question& question, const QuizConsole& console) {
    const auto reply = console.ask("Answer aloud or here, then press Enter (q stops): ");
    if (!reply || trim(*reply) == "q") return std::nullopt;
    console.show(lay_out_labelled({{"Model answer  ", Ink::bold}}, question.answer, console.width));
    const auto choice = ask_letter(console, "Did yours cover that? (y or n) ", "yn");
    return choice ? Answer(*choice == 0) : std::nullopt;
}

Answer ask_options(const Question& question, const QuizConsole& console) {
    const std::vector<QuestionOption> options = options_of(question);
    std::string letters = "yn";
    std::string prompt = "Your answer (y or n; q stops): ";
    if (question.kind == QuestionKind::choice) {
        letters = std::string("abcdefghijklmnop").substr(0, options.size());
        prompt = std::string("Your answer (a to ") + letters.back() + "; q stops): ";
        for (std::size_t i = 0; i < letters.size(); ++i) {
            const Line label{{std::string("  ") + letters[i] + "  ", Ink::heading}};
            console.show(lay_out_labelled(label, options[i].text, console.width));
        }
    } else {
        console.show(lay_out_source(read_text_file(question.program), console.width));
    }
    const auto choice = ask_letter(console, prompt, letters);
    if (!choice) return std::nullopt;
    const QuestionOption& chosen = options[*choice];
    const Span verdict = chosen.correct ? Span{"Right. ", Ink::good} : Span{"Wrong. ", Ink::bad};
    console.show(
        lay_out_labelled({verdict}, chosen.why.empty() ? chosen.text : chosen.why, console.width));
    return chosen.correct;
}

Answer ask(const QuizItem& item, const std::string& heading, const QuizConsole& console) {
    console.show({{}, {{heading, Ink::heading}, {"  module " + item.module, Ink::dim}}});
    console.show(lay_out_markdown(item.question.text, console.width));
    return item.question.kind == QuestionKind::open ? ask_open(item.question, console)
                                                    : ask_options(item.question, console);
}

}  // namespace

std::vector<QuizItem> plan_quiz(const std::vector<Module>& modules, const Progress& progress) {
    std::vector<QuizItem> items;
    for (const Module& module : modules) {
        for (const Question& question : module.questions) {
            const std::string hash = sha256(question.text + question.program.filename().u8string());
            items.push_back({module.id + "-" + hash.substr(0, 8), module.id, question});
        }
    }
    const auto rank = [&](const QuizItem& item) {
        return progress.missed_questions.count(item.key) > 0
                   ? 0
                   : 1 + progress.known_questions.count(item.key);
    };
    std::stable_sort(items.begin(), items.end(),
                     [&](const QuizItem& a, const QuizItem& b) { return rank(a) < rank(b); });
    return items;
}

QuizScore run_quiz(const std::vector<QuizItem>& items, const QuizConsole& console) {
    QuizScore score;
    std::deque<const QuizItem*> missed;
    for (const QuizItem& item : items) {
        const std::string heading = "Question " + std::to_string(score.answered + 1) + " of " +
                                    std::to_string(items.size());
        const Answer right = ask(item, heading, console);
        if (!right) return score;
        console.record(item, *right);
        ++score.answered;
        score.right += *right ? 1 : 0;
        if (!*right) missed.push_back(&item);
    }
    for (; !missed.empty(); missed.pop_front()) {
        const Answer right = ask(*missed.front(), "Once more", console);
        if (!right) break;
        if (!*right) missed.push_back(missed.front());
    }
    return score;
}

}  // namespace lockstep::workbook
