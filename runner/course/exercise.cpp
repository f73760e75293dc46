#include "course/exercise.hpp"

#include "course/manifest.hpp"
#include "platform/files.hpp"

namespace lockstep {
namespace {

const std::vector<std::string>& kind_names() {
    static const std::vector<std::string> names = {"fix",   "fill",  "port",     "write",
                                                   "pairs", "prose", "inventory"};
    return names;
}

std::vector<std::string> keys_of(const Exercise& exercise) {
    std::vector<std::string> keys = {"format", "title",   "kind",  "difficulty",
                                     "file",   "headers", "hints", "reading"};
    if (exercise.is_graded()) keys.insert(keys.end(), {"functions", "adapter", "starter"});
    if (exercise.kind == ExerciseKind::pairs) keys.insert(keys.end(), {"left", "right", "pair"});
    if (exercise.kind == ExerciseKind::inventory) keys.emplace_back("tree");
    return keys;
}

void read_graded(const TomlTable& table, Exercise& exercise) {
    exercise.functions = table.texts("functions");
    if (exercise.functions.empty()) table.fail("functions", "must name what checks.cpp calls");
    exercise.adapter = table.text("adapter", "");
    if (table.has("adapter")) require_inside(table, "adapter", exercise.adapter);
    if (!table.has("starter")) return;
    const TomlTable starter = table.table("starter");
    starter.allow_only({"finding", "check"});
    exercise.starter_finding = starter.text("finding");
    exercise.starter_check = starter.text("check", "");
}

Formula read_formula(const fs::path& file) {
    if (!is_file(file)) return Formula::sum;
    const TomlTable table = TomlTable::load(file);
    table.require_format(manifest_format);
    table.allow_only({"format", "formula"});
    return static_cast<Formula>(table.choice("formula", {"sum", "progress"}));
}

void read_pairs(const TomlTable& table, const fs::path& course_root, Exercise& exercise) {
    exercise.left = read_path(table, "left", course_root);
    exercise.right = read_path(table, "right", course_root);
    for (const TomlTable& pair : table.tables("pair")) {
        pair.allow_only({"left", "right"});
        exercise.pairs.push_back({pair.text("left"), pair.texts("right")});
        if (exercise.pairs.back().right.empty()) pair.fail("right", "must list at least one text");
    }
    if (exercise.pairs.empty()) table.fail("pair", "is missing");
}

}  // namespace

std::string_view to_string(ExerciseKind kind) {
    return kind_names().at(static_cast<std::size_t>(kind));
}

Exercise load_exercise(const fs::path& folder, const fs::path& course_root) {
    const TomlTable table = TomlTable::load(folder / "exercise.toml");
    table.require_format(manifest_format);
    Exercise exercise;
    exercise.kind = static_cast<ExerciseKind>(table.choice("kind", kind_names()));
    table.allow_only(keys_of(exercise));

    exercise.id = folder.filename().u8string();
    exercise.folder = folder;
    exercise.solutions_folder = course_root / "solutions" / folder.filename();
    exercise.title = table.text("title");
    const std::vector<std::string> difficulties = {"easy", "medium", "hard"};
    exercise.difficulty = difficulties[table.choice("difficulty", difficulties)];
    exercise.file = table.text("file");
    require_inside(table, "file", exercise.file);
    exercise.headers = table.texts("headers");
    for (const std::string& header : exercise.headers) require_inside(table, "headers", header);
    for (const std::string& path : table.texts("reading")) {
        require_inside(table, "reading", path);
        exercise.reading.push_back(course_root / fs::u8path(path).make_preferred());
    }
    exercise.hints = table.texts("hints");
    exercise.formula = read_formula(course_root / marking_file);

    if (exercise.is_graded()) read_graded(table, exercise);
    if (exercise.kind == ExerciseKind::pairs) read_pairs(table, course_root, exercise);
    if (exercise.kind == ExerciseKind::inventory) exercise.tree = read_path(table, "tree", folder);
    return exercise;
}

}  // namespace lockstep
