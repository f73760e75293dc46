#include "course/course.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "course/manifest.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"

namespace lockstep {
namespace {

[[noreturn]] void unknown(const std::string& what, const std::string& name,
                          const std::vector<std::string>& known) {
    throw Error("there is no " + what + " \"" + name + "\"" +
                did_you_mean(name, known, "; `lockstep list` shows them all"));
}

std::string_view without_leading_zeros(std::string_view id) {
    return id.substr(std::min(id.find_first_not_of('0'), id.size()));
}

void claim(std::set<std::string>& taken, const char* what, const std::string& id,
           const Module& by) {
    if (taken.insert(id).second) return;
    throw Error((by.folder / "module.toml").u8string() + ": the " + what + " id \"" + id +
                "\" is already in use");
}

}  // namespace

Course::Course(const fs::path& root) : root_(fs::absolute(root).lexically_normal()) {
    if (!root_.has_filename()) root_ = root_.parent_path();
    if (!is_folder(root_)) throw Error("there is no course folder " + root.u8string());
    if (!is_folder(root_ / "modules") && !is_folder(root_ / "exercises")) {
        throw Error(root.u8string() + " is not a course: it holds neither modules/ nor exercises/");
    }
}

Course Course::bundled() {
    return Course(installation().course());
}

std::vector<Module> Course::modules() const {
    std::vector<Module> modules;
    std::set<std::string> module_ids;
    std::set<std::string> example_ids;
    for (const fs::path& folder : list_folder(root_ / "modules")) {
        if (!is_file(folder / "module.toml")) continue;
        const Module& module = modules.emplace_back(load_module(folder, root_));
        claim(module_ids, "module", module.id, module);
        for (const Example& one : module.examples) claim(example_ids, "example", one.id, module);
    }
    return modules;
}

Module Course::module(const std::string& name) const {
    std::vector<std::string> known;
    for (Module& module : modules()) {
        const std::string folder = module.folder.filename().u8string();
        if (name == folder || name == folder.substr(folder.find('-') + 1) ||
            (!name.empty() && without_leading_zeros(name) == without_leading_zeros(module.id))) {
            return std::move(module);
        }
        known.push_back(folder);
    }
    unknown("module", name, known);
}

std::vector<Example> Course::examples() const {
    std::vector<Example> examples;
    for (const Module& module : modules()) append(examples, module.examples);
    return examples;
}

Example Course::example(const std::string& id) const {
    const std::vector<Example> all = examples();
    if (const Example* example = find_by(all, &Example::id, id)) return *example;
    if (has_exercise(id)) {
        throw Error("\"" + id + "\" is an exercise, not an example; try `lockstep check " + id +
                    "`");
    }
    unknown("example", id, mapped(all, &Example::id));
}

std::vector<std::string> Course::exercise_ids() const {
    std::vector<std::string> ids;
    for (const fs::path& folder : list_folder(root_ / "exercises")) {
        std::string id = folder.filename().u8string();
        if (has_exercise(id)) ids.push_back(std::move(id));
    }
    return ids;
}

bool Course::has_exercise(const std::string& id) const {
    return is_valid_id(id) && is_file(root_ / "exercises" / id / "exercise.toml");
}

Exercise Course::exercise(const std::string& id) const {
    if (!has_exercise(id)) unknown("exercise", id, exercise_ids());
    return load_exercise(root_ / "exercises" / id, root_);
}

std::vector<Exercise> Course::exercises() const {
    std::vector<Exercise> exercises;
    std::set<std::string> seen;
    const auto add = [&](const std::string& id) {
        if (seen.insert(id).second) exercises.push_back(exercise(id));
    };
    for (const Module& module : modules()) {
        for (const std::string& id : module.exercises) {
            if (!has_exercise(id)) {
                TomlTable::load(module.folder / "module.toml")
                    .fail("exercises", "lists \"" + id + "\", which is not in exercises/");
            }
            add(id);
        }
    }
    for (const std::string& id : exercise_ids()) add(id);
    return exercises;
}

std::optional<Module> Course::module_of(const std::string& exercise_id) const {
    for (Module& module : modules()) {
        if (is_one_of(exercise_id, module.exercises)) return std::move(module);
    }
    return std::nullopt;
}

std::string Course::relative(const fs::path& file) const {
    return file.lexically_relative(root_).generic_u8string();
}

}  // namespace lockstep
