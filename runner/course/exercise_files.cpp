#include "course/exercise_files.hpp"

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "course/toml.hpp"
#include "platform/files.hpp"

namespace lockstep {
namespace {

/// By name, and not the whole folder, where an author may have left an answer. A header that
/// several exercises share lies beside their folders.
std::vector<fs::path> source_files(const Exercise& exercise) {
    std::vector<fs::path> files{exercise.starter(), exercise.checks()};
    for (const std::string& name : exercise.headers)
        files.push_back(exercise.folder / fs::u8path(name));
    if (!exercise.adapter.empty()) files.push_back(exercise.folder / fs::u8path(exercise.adapter));
    for (std::size_t at = 0; at < files.size(); ++at) {
        const std::string text = read_text_file(files[at]);
        for (const std::string_view line : split_lines(text)) {
            const std::vector<std::string_view> parts = split(line, '"');
            if (parts.size() < 3 || replace_all(trim(parts[0]), " ", "") != "#include") continue;
            const fs::path file =
                (files[at].parent_path() / fs::u8path(parts[1])).lexically_normal();
            const bool is_inside = !starts_with(
                file.lexically_relative(exercise.folder.parent_path()).u8string(), "..");
            if (is_inside && is_file(file)) add_once(files, file);
        }
    }
    return files;
}

}  // namespace

std::map<std::string, fs::path> learner_files(const Exercise& exercise) {
    std::map<std::string, fs::path> files;
    std::vector<fs::path> from_elsewhere = exercise.reading;
    if (exercise.kind == ExerciseKind::pairs)
        append(from_elsewhere, {exercise.left, exercise.right});
    for (const fs::path& file : from_elsewhere) files[file.filename().u8string()] = file;

    std::vector<fs::path> own;
    if (!exercise.tree.empty()) own = list_files_recursively(exercise.tree);
    own.push_back(exercise.starter());
    if (is_file(exercise.readme())) own.push_back(exercise.readme());
    for (const std::string& header : exercise.headers)
        own.push_back(exercise.folder / fs::u8path(header));
    for (const fs::path& file : own)
        files[file.lexically_relative(exercise.folder).generic_u8string()] = file;
    return files;
}

std::map<std::string, std::string> as_course(const Exercise& exercise,
                                             const std::vector<std::string>& left_out) {
    const fs::path root = exercise.folder.parent_path().parent_path();
    std::vector<fs::path> paths = source_files(exercise);
    paths.insert(paths.end(), {exercise.readme(), exercise.blank(), root / marking_file});
    append(paths, exercise.reading);
    std::map<std::string, std::string> files;
    for (const fs::path& path : paths) {
        if (is_file(path))
            files[path.lexically_relative(root).generic_u8string()] = read_file(path);
    }
    files["exercises/" + exercise.id + "/exercise.toml"] =
        TomlTable::load(exercise.folder / "exercise.toml").text_without(left_out);
    return files;
}

std::string exercise_version(const Exercise& exercise) {
    Hasher hasher;
    hasher.add(exercise.id).add(exercise.formula == Formula::progress ? "progress" : "sum");
    for (const std::string& function : exercise.functions) hasher.add(function);
    for (const fs::path& file : source_files(exercise)) hasher.add(read_text_file(file));
    return hasher.hex().substr(0, 12);
}

}  // namespace lockstep
