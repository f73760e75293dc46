#include "course/module.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "course/manifest.hpp"
#include "platform/files.hpp"

namespace lockstep {
namespace {

Example read_example(const TomlTable& table, const fs::path& root, const std::string& module) {
    table.allow_only({"id", "title", "win32", "twin", "shows"});
    return {read_id(table),
            table.text("title"),
            read_path(table, "win32", root),
            read_path(table, "twin", root),
            table.text("shows", ""),
            module};
}

std::vector<QuestionOption> read_options(const TomlTable& question) {
    std::vector<QuestionOption> options;
    for (const TomlTable& table : question.tables("options")) {
        table.allow_only({"text", "correct", "why"});
        options.push_back(
            {table.text("text"), table.boolean("correct", false), table.text("why", "")});
    }
    if (options.size() < 2) question.fail("options", "needs at least two entries");
    if (std::none_of(options.begin(), options.end(), [](const auto& one) { return one.correct; })) {
        question.fail("options", "needs an entry with `correct = true`");
    }
    return options;
}

Question read_question(const TomlTable& table, const fs::path& root) {
    Question question;
    question.kind =
        static_cast<QuestionKind>(table.choice("kind", {"choice", "can-print", "open"}));
    switch (question.kind) {
        case QuestionKind::choice:
            table.allow_only({"kind", "text", "options"});
            question.options = read_options(table);
            break;
        case QuestionKind::can_print:
            table.allow_only({"kind", "text", "program", "output", "answer", "why"});
            question.program = read_path(table, "program", root);
            question.output = table.text("output");
            question.can_print = table.boolean("answer");
            question.why = table.text("why", "");
            break;
        case QuestionKind::open:
            table.allow_only({"kind", "text", "answer"});
            question.answer = table.text("answer");
            break;
    }
    question.text = table.text("text");
    return question;
}

Puzzle read_puzzle(const TomlTable& table, const fs::path& root) {
    table.allow_only({"id", "title", "program", "goal", "finding", "mentions", "moral"});
    return {read_id(table),         table.text("title"),   read_path(table, "program", root),
            table.text("goal"),     table.text("finding"), table.text("mentions", ""),
            table.text("moral", "")};
}

}  // namespace

std::vector<QuestionOption> options_of(const Question& question) {
    if (question.kind == QuestionKind::can_print) {
        return {{"Yes", question.can_print, question.why},
                {"No", !question.can_print, question.why}};
    }
    std::vector<QuestionOption> options = question.options;
    std::sort(options.begin(), options.end(), [&](const auto& one, const auto& other) {
        return sha256(question.text + one.text) < sha256(question.text + other.text);
    });
    return options;
}

Module load_module(const fs::path& folder, const fs::path& course_root) {
    const TomlTable table = TomlTable::load(folder / "module.toml");
    table.require_format(manifest_format);
    table.allow_only({"format", "id", "title", "minutes", "builds_on", "exercises", "example",
                      "question", "puzzle"});
    Module module;
    module.id = read_id(table);
    module.title = table.text("title");
    const std::int64_t minutes = table.integer("minutes", 0);
    if (minutes < 0 || minutes > 10000) table.fail("minutes", "must be from 0 to 10000");
    module.minutes = static_cast<int>(minutes);
    module.builds_on = table.texts("builds_on");
    module.exercises = table.texts("exercises");
    for (const TomlTable& example : table.tables("example")) {
        module.examples.push_back(read_example(example, course_root, module.id));
    }
    for (const TomlTable& question : table.tables("question")) {
        module.questions.push_back(read_question(question, course_root));
    }
    for (const TomlTable& puzzle : table.tables("puzzle")) {
        module.puzzles.push_back(read_puzzle(puzzle, course_root));
    }
    module.folder = folder;
    return module;
}

}  // namespace lockstep
