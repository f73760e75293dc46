#include "workbook/study/texts.hpp"

#include "platform/files.hpp"
#include "text/diff.hpp"
#include "text/terminal_markdown.hpp"

namespace lockstep::workbook {
namespace {

std::vector<Line> lay_out_changes(const std::filesystem::path& file, const std::string& solution,
                                  int width) {
    const std::vector<Line> hunks =
        unified_diff(is_file(file) ? read_text_file(file) : "", solution);
    if (hunks.empty()) return wrap({{"Your file is the same as the solution."}}, width);
    std::vector<Line> lines{{{"--- " + shown_path(file), Ink::bad}}, {{"+++ solution", Ink::good}}};
    for (const Line& line : hunks) append(lines, chop(line, width));
    return lines;
}

}  // namespace

std::vector<Line> lay_out_hints(const Study& study, const Exercise& exercise, int width) {
    const std::vector<std::string> hints = study.hints_taken(exercise);
    if (hints.empty()) return {{{"This exercise has no hints."}}};
    std::vector<Line> lines;
    for (std::size_t i = 0; i < hints.size(); ++i) {
        const std::string label =
            "Hint " + std::to_string(i + 1) + " of " + std::to_string(exercise.hints.size()) + "  ";
        append(lines, lay_out_labelled({{label, Ink::warning}}, hints[i], width));
    }
    return lines;
}

std::vector<Line> lay_out_solution(const Study& study, const Exercise& exercise, int width) {
    if (!is_file(exercise.solution())) {
        throw Error("this copy of the course has no solution to " + exercise.id);
    }
    const std::string solution = read_text_file(exercise.solution());
    std::vector<Line> lines =
        exercise.is_graded() || exercise.kind == ExerciseKind::pairs
            ? lay_out_changes(study.workspace().file_of(exercise), solution, width)
            : lay_out_markdown(solution, width);
    const std::filesystem::path explanation = exercise.solutions_folder / "README.md";
    if (is_file(explanation)) {
        lines.emplace_back();
        append(lines, lay_out_markdown(read_text_file(explanation), width));
    }
    return lines;
}

Span mark_of(Standing standing) {
    switch (standing) {
        case Standing::done:
            return {"✓", Ink::good};
        case Standing::untouched:
            return {" "};
        default:
            return {"•", Ink::warning};
    }
}

std::vector<Line> lay_out_phrase(const PhrasebookRow& row, const Course& course, int width) {
    std::vector<Line> lines = wrap({{row.concept_name, Ink::heading}}, width);
    const auto add = [&](const char* label, const std::string& markdown) {
        append(lines, lay_out_labelled(padded({{label, Ink::dim}}, 10), markdown, width));
    };
    add("  Win32", row.win32);
    add("  C++17", row.cpp);
    add("  POSIX", row.posix);
    add("  Trap", row.differs);
    const std::vector<Module> modules = course.modules();
    const Module* module = find_by(modules, &Module::id, row.module);
    const std::string title = module != nullptr ? " " + module->title : "";
    add("  Module", row.module + title + ": `lockstep read " + row.module + "`");
    return lines;
}

}  // namespace lockstep::workbook
