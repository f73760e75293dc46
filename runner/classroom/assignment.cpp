#include "classroom/assignment.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "classroom/term/moment.hpp"
#include "course/toml.hpp"
#include "platform/encoding.hpp"

namespace lockstep::classroom {
namespace {

constexpr int assignment_format = 1;

Task task_for(const Course& course, const std::string& id) {
    const Exercise exercise = course.exercise(id);
    if (!exercise.is_graded()) {
        throw Error(fmt::format("{} is a written exercise, which has no points", id));
    }
    return {exercise.id, exercise.title, 0, {}};
}

Task read_task(const Course& course, const TomlTable& table) {
    constexpr double least_weight = 0.01;
    constexpr double most_weight = 1'000'000;
    table.allow_only({"id", "weight", "hidden"});
    Task task = task_for(course, table.text("id"));
    task.hidden = table.texts("hidden");
    if (table.has("weight")) {
        task.weight = table.number("weight");
        const bool in_range = task.weight >= least_weight && task.weight <= most_weight;  // not NaN
        if (!in_range) {
            table.fail("weight", fmt::format("must be from {} to {}", least_weight, most_weight));
        }
    }
    return task;
}

void read_deadline(const TomlTable& top, Assignment& assignment) {
    if (top.has("due")) {
        const std::string due = top.date("due");
        try {
            assignment.due = to_string(parse_moment(due));
        } catch (const Error& error) {
            top.fail("due", error.what());
        }
    }
    if (!top.has("late_penalty")) return;
    assignment.late_penalty = top.number("late_penalty");
    const bool in_range =
        assignment.late_penalty >= 0 && assignment.late_penalty <= 100;  // not NaN
    if (!in_range) top.fail("late_penalty", "must be from 0 to 100: it is per cent for each day");
    if (assignment.due.empty()) top.fail("late_penalty", "needs `due`");
}

}  // namespace

bool Task::hides(const std::string& check) const {
    return is_one_of(check, hidden);
}

double Assignment::max_score() const {
    double total = 0;
    for (const Task& task : tasks) {
        total += task.weight;
    }
    return total;
}

bool is_assignment_file(const std::string& name) {
    return ends_with(to_lower(name), ".toml");
}

Assignment load_assignment(const Course& course, const std::string& name) {
    if (!is_assignment_file(name)) {
        const Task task = task_for(course, name);
        return {task.exercise, task.title, false, {task}};
    }
    const std::filesystem::path file = std::filesystem::u8path(name);
    const TomlTable top = TomlTable::load(file);
    top.require_format(assignment_format);
    top.allow_only({"format", "title", "encoding", "due", "late_penalty", "exercise"});
    const std::string id = file.stem().u8string();
    Assignment assignment{id, top.text("title", id), true, {}};
    assignment.encoding = top.text("encoding", "");
    try {
        require_encoding(assignment.encoding);
    } catch (const Error& error) {
        top.fail("encoding", std::string("is wrong: ") + error.what());
    }
    read_deadline(top, assignment);
    for (const TomlTable& table : top.tables("exercise")) {
        Task task = read_task(course, table);
        if (find_by(assignment.tasks, &Task::exercise, task.exercise) != nullptr) {
            table.fail("id", "names an exercise that is already listed");
        }
        assignment.tasks.push_back(std::move(task));
    }
    if (assignment.tasks.empty()) {
        throw Error(fmt::format("{} has no [[exercise]] table", name));
    }
    return assignment;
}

std::string to_toml(const Assignment& assignment) {
    std::string text =
        fmt::format("format = {}\ntitle = {}\n", assignment_format, toml_quote(assignment.title));
    if (!assignment.encoding.empty()) {
        text += fmt::format("encoding = {}\n", toml_quote(assignment.encoding));
    }
    if (!assignment.due.empty()) {
        text += fmt::format("due = {}\nlate_penalty = {}\n", toml_quote(assignment.due),
                            assignment.late_penalty);
    }
    for (const Task& task : assignment.tasks) {
        text += fmt::format("\n[[exercise]]\nid = {}\n", toml_quote(task.exercise));
        if (task.weight > 0) {
            text += fmt::format("weight = {}\n", task.weight);
        }
        if (!task.hidden.empty()) {
            text += "hidden = [\n";
            for (const std::string& check : task.hidden) {
                text += fmt::format("  {},\n", toml_quote(check));
            }
            text += "]\n";
        }
    }
    return text;
}

}  // namespace lockstep::classroom
