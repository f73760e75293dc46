#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "course/module.hpp"
#include "course/progress.hpp"
#include "text/styled.hpp"

namespace lockstep::workbook {

struct QuizItem {
    std::string key;  ///< in Progress; it survives the reordering of questions
    std::string module;
    Question question;
};

/// The modules' questions: those missed before, then those never answered, then the rest.
std::vector<QuizItem> plan_quiz(const std::vector<Module>& modules, const Progress& progress);

struct QuizConsole {
    int width = 80;
    std::function<void(const std::vector<Line>&)> show;
    /// Shows a prompt and reads a line; empty at the end of the input.
    std::function<std::optional<std::string>(const std::string& prompt)> ask;
    /// Told of the first answer to each question.
    std::function<void(const QuizItem&, bool right)> record;
};

struct QuizScore {
    int answered = 0;
    int right = 0;  ///< at the first try
};

/// Asks each question, then the missed ones again until they are right or the learner stops.
QuizScore run_quiz(const std::vector<QuizItem>& items, const QuizConsole& console);

}  // namespace lockstep::workbook
