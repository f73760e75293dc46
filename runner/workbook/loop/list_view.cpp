#include <algorithm>
#include <map>

#include "base/escape.hpp"
#include "text/table.hpp"
#include "workbook/loop/views.hpp"
#include "workbook/study/texts.hpp"

namespace lockstep::workbook {
namespace {

struct Row {
    Line line;
    const Exercise* exercise = nullptr;  ///< null for a module's heading
};

std::vector<Row> list_rows(const Study& study) {
    std::map<std::string, std::string> heading_before;
    for (const Module& module : study.course().modules()) {
        if (!module.exercises.empty()) {
            heading_before[module.exercises.front()] =
                module.id + "  " + terminal_safe_line(module.title);
        }
    }
    Table table{{}, {false, false}};
    std::vector<Row> rows;
    for (const Exercise& exercise : study.exercises()) {
        if (heading_before.count(exercise.id) > 0) {
            table.rows.push_back({Line{{heading_before[exercise.id], Ink::bold}}});
            rows.emplace_back();
        }
        const Standing standing = study.standing(exercise);
        Line about{{terminal_safe_line(exercise.title)}, {"  " + exercise.difficulty, Ink::dim}};
        append(about, standing == Standing::edited ? "  edited since it passed" : "", Ink::warning);
        table.rows.push_back({Line{mark_of(standing), {" " + exercise.id, Ink::code}}, about});
        rows.push_back({{}, &exercise});
    }
    const std::vector<Line> lines = lay_out_list(table, unlimited_width);
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row].line = lines[row];
    return rows;
}

/// The exercise's row that is nearest to `distance` rows away.
int moved(const std::vector<Row>& rows, int from, int distance) {
    const int last = static_cast<int>(rows.size()) - 1;
    const int to = std::clamp(from + distance, 0, last);
    if (rows[to].exercise != nullptr) return to;
    return distance < 0 && to > 0 ? to - 1 : to + 1;
}

}  // namespace

const Exercise* pick_exercise(Screen& screen, const Study& study, const Exercise& current) {
    const std::vector<Row> rows = list_rows(study);
    int chosen =
        static_cast<int>(std::find_if(rows.begin(), rows.end(),
                                      [&](const Row& row) { return row.exercise == &current; }) -
                         rows.begin());
    Viewport viewport{0, std::max(1, screen.rows() - 2)};
    while (true) {
        Frame frame;
        frame.keys = {{"↑↓", "choose"}, {"enter", "open"}, {"q", "back"}};
        for (const Row& row : rows) {
            Line line{{row.exercise != nullptr ? "  " : ""}};
            append(line, row.line);
            if (&row == &rows[chosen]) line = {{"> " + text_of(row.line), Ink::selected}};
            frame.body.push_back(paint(line, screen.look().colour));
        }
        viewport.reveal(chosen - 1);
        viewport.reveal(chosen);
        screen.draw(frame, viewport);

        const Key pressed = screen.wait_for_key();
        if (is_leaving(pressed)) return nullptr;
        if (pressed == key::enter) return rows[chosen].exercise;
        Viewport cursor{chosen, viewport.height};
        cursor.scroll(pressed);
        chosen = moved(rows, chosen, cursor.top - chosen);
    }
}

}  // namespace lockstep::workbook
