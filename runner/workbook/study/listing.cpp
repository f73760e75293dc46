#include <algorithm>
#include <utility>

#include "platform/terminal.hpp"
#include "text/console.hpp"
#include "text/table.hpp"
#include "workbook/study/commands.hpp"
#include "workbook/study/texts.hpp"

namespace lockstep::workbook {
namespace {

struct Listing {
    std::vector<Module> modules;
    std::vector<Exercise> exercises;
    std::optional<Study> study;  ///< in a workspace

    bool is_in_a_module(const Exercise& exercise) const {
        return std::any_of(modules.begin(), modules.end(), [&](const Module& module) {
            return is_one_of(exercise.id, module.exercises);
        });
    }
};

Json to_json(const Listing& listing) {
    Json modules = Json::array();
    for (const Module& module : listing.modules) {
        modules.push_back(Json::object({{"id", module.id},
                                        {"title", module.title},
                                        {"minutes", module.minutes},
                                        {"builds_on", module.builds_on},
                                        {"examples", mapped(module.examples, &Example::id)},
                                        {"exercises", module.exercises}}));
    }
    Json exercises = Json::array();
    for (const Exercise& exercise : listing.exercises) {
        Json entry = Json::object({{"id", exercise.id},
                                   {"title", exercise.title},
                                   {"kind", to_string(exercise.kind)},
                                   {"difficulty", exercise.difficulty},
                                   {"file", exercise.file}});
        if (listing.study) entry["status"] = to_string(listing.study->standing(exercise));
        exercises.push_back(std::move(entry));
    }
    return Json::object({{"modules", modules}, {"exercises", exercises}});
}

std::vector<Line> row(const char* kind, const std::string& id, const std::string& title,
                      Standing standing = Standing::untouched) {
    return {Line{{"  "}, mark_of(standing), {std::string(" ") + kind, Ink::dim}},
            Line{{id, Ink::code}}, Line{{title}}};
}

std::vector<Line> lay_out(const Listing& listing, int width) {
    Table table{{}, std::vector<bool>(3)};
    const auto add_heading = [&](const std::string& title, int minutes) {
        if (!table.rows.empty()) table.rows.push_back({Line{}});
        Line heading{{title, Ink::bold}};
        append(heading, minutes > 0 ? "  (" + std::to_string(minutes) + " min)" : "", Ink::dim);
        table.rows.push_back({heading});
    };
    const auto add = [&](const Exercise& exercise) {
        const Standing standing =
            listing.study ? listing.study->standing(exercise) : Standing::untouched;
        const char* note = standing == Standing::edited ? "; edited since it passed" : "";
        table.rows.push_back(row("exercise", exercise.id,
                                 exercise.title + " (" + exercise.difficulty + note + ")",
                                 standing));
    };
    for (const Module& module : listing.modules) {
        add_heading(module.id + "  " + module.title, module.minutes);
        for (const Example& example : module.examples) {
            table.rows.push_back(row("example", example.id, example.title));
        }
        for (const std::string& id : module.exercises)
            add(*find_by(listing.exercises, &Exercise::id, id));
    }
    bool headed = false;
    for (const Exercise& exercise : listing.exercises) {
        if (listing.is_in_a_module(exercise)) continue;
        if (!std::exchange(headed, true)) add_heading("Exercises in no module", 0);
        add(exercise);
    }
    const std::string next =
        listing.study
            ? std::to_string(listing.study->done_count()) + " of " +
                  std::to_string(listing.exercises.size()) + " done. Run lockstep to go on."
            : "Next: lockstep read MODULE, lockstep run EXAMPLE or lockstep init DIR";
    table.rows.push_back({Line{}});
    table.rows.push_back({Line{{next}}});
    return lay_out_list(table, width);
}

}  // namespace

void list_course(const Course& course, bool json) {
    const Listing listing{course.modules(), course.exercises(), find_study(course)};
    json ? print_json(to_json(listing)) : print_lines(lay_out(listing, terminal_width()));
}

}  // namespace lockstep::workbook
