#include "course/furnish.hpp"

#include <map>
#include <utility>

#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "course/blank.hpp"
#include "course/exercise_files.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"
#include "platform/system.hpp"

namespace lockstep {
namespace {

/// By path within the workspace.
using Files = std::map<std::string, std::string>;

Json compile_command(const Workspace& workspace, const Exercise& exercise) {
    const bool is_c = ends_with(exercise.file, ".c");
    std::vector<std::string> arguments{is_c ? "gcc" : "g++", is_c ? "-std=gnu17" : "-std=gnu++17",
                                       "-Wall"};
    if (!on_windows) {  // There, the compiler has the real windows.h.
        arguments.insert(arguments.end(), {"-isystem", installation().model_headers().u8string()});
    }
    arguments.insert(arguments.end(), {"-c", exercise.file});
    return Json::object({{"directory", workspace.folder_of(exercise).u8string()},
                         {"file", exercise.file},
                         {"arguments", arguments}});
}

Files wanted_files(const Workspace& workspace, const Course& course) {
    Files files{{".gitignore", "/.cache/\n/.lockstep/\n/compile_commands.json\n*.exe\n*.o\n"}};
    // The rules for every exercise, which each task links to as ../README.md.
    const fs::path rules = course.root() / "exercises" / "README.md";
    if (is_file(rules)) files["README.md"] = read_file(rules);
    Json commands = Json::array();
    for (const Exercise& exercise : course.exercises()) {
        for (const auto& [name, file] : learner_files(exercise)) {
            files[exercise.id + "/" + name] = read_file(file);
        }
        if (exercise.is_graded()) commands.push_back(compile_command(workspace, exercise));
    }
    files["compile_commands.json"] = json_text(commands, 2) + "\n";
    return files;
}

constexpr std::string_view ledger_heading = "format 1";

/// The hash of each file as it was last put in the workspace.
Files read_ledger(const fs::path& path) {
    Files hashes;
    const std::string text = is_file(path) ? read_text_file(path) : "";
    if (!starts_with(text, std::string(ledger_heading) + "\n")) return hashes;
    for (const std::string_view line : split_lines(text)) {
        if (const auto space = line.find(' '); space != line.npos && line != ledger_heading) {
            hashes.emplace(line.substr(space + 1), line.substr(0, space));
        }
    }
    return hashes;
}

void write_ledger(const fs::path& path, const Files& hashes) {
    std::string text = std::string(ledger_heading) + "\n";
    for (const auto& [name, hash] : hashes) text.append(hash).append(" ").append(name).append("\n");
    write_file_atomically(path, text);
}

}  // namespace

Furnishing furnish(const Workspace& workspace, const Course& course) {
    const Files wanted = wanted_files(workspace, course);
    make_folder(workspace.private_folder());
    const FileLock lock(workspace.private_folder() / "lock");
    const fs::path ledger_path = workspace.private_folder() / "given";
    const Files before = read_ledger(ledger_path);
    Files given = before;
    Furnishing result;
    for (const auto& [name, bytes] : wanted) {
        const fs::path path = workspace.root() / fs::u8path(name);
        const std::string hash = sha256(bytes);
        const std::string earlier = std::exchange(given[name], hash);
        if (!fs::exists(fs::symlink_status(path))) {
            write_file_atomically(path, bytes);
            result.added.push_back(name);
        } else if (earlier != hash && is_file(path)) {
            const std::string present = sha256(read_file(path));
            if (present == earlier) {
                write_file_atomically(path, bytes);
                result.updated.push_back(name);
            } else if (present != hash && !earlier.empty()) {
                result.kept.push_back(name);
            }
        }
    }
    if (given != before) write_ledger(ledger_path, given);
    return result;
}

Blanking blank_untouched(const Workspace& workspace, const Course& course) {
    Blanking result;
    for (const Exercise& exercise : course.exercises()) {
        if (!exercise.is_graded()) continue;
        if (!find_blank(exercise)) {
            result.unable.push_back(exercise.id);
        } else if (workspace.is_as_given(exercise)) {
            workspace.reset(exercise, Start::blank);
            result.blank.push_back(exercise.id);
        } else {
            result.begun.push_back(exercise.id);
        }
    }
    return result;
}

}  // namespace lockstep
