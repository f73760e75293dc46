// What module.toml says: see docs/course-format.md. Paths are absolute.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lockstep {

struct Example {
    std::string id;
    std::string title;
    std::filesystem::path win32;
    std::filesystem::path twin;
    std::string shows;   ///< the kind of finding that explore should give on a side, if any
    std::string module;  ///< the id of the module that lists it
};

enum class QuestionKind { choice, can_print, open };

struct QuestionOption {
    std::string text;
    bool correct = false;
    std::string why;
};

struct Question {
    QuestionKind kind = QuestionKind::open;
    std::string text;
    std::vector<QuestionOption> options;  ///< choice
    std::filesystem::path program;        ///< can_print
    std::string output;                   ///< can_print: one whole line
    bool can_print = false;               ///< can_print: the answer
    std::string why;                      ///< can_print
    std::string answer;                   ///< open: a model answer
};

/// The options in the order to offer them. It depends on their text alone, so that it is the same
/// every time, and an author who always writes the right one first gives nothing away. A
/// "can this print" question gets Yes and No; an open one has none.
std::vector<QuestionOption> options_of(const Question& question);

struct Puzzle {
    std::string id;
    std::string title;
    std::filesystem::path program;
    std::string goal;
    std::string finding;
    std::string mentions;  ///< text that the finding's message must hold
    std::string moral;     ///< shown to the winner
};

struct Module {
    std::string id;
    std::string title;
    int minutes = 0;
    std::vector<std::string> builds_on;  ///< module ids
    std::vector<std::string> exercises;  ///< exercise ids
    std::vector<Example> examples;
    std::vector<Question> questions;
    std::vector<Puzzle> puzzles;
    std::filesystem::path folder;

    std::filesystem::path lesson() const { return folder / "lesson.md"; }
};

/// Reads `folder`/module.toml, whose paths are relative to `course_root`.
Module load_module(const std::filesystem::path& folder, const std::filesystem::path& course_root);

}  // namespace lockstep
