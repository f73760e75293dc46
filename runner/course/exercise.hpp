// What exercise.toml says: see docs/course-format.md. Paths are absolute; names are relative to the
// exercise's folder.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

enum class ExerciseKind { fix, fill, port, write, pairs, prose, inventory };

std::string_view to_string(ExerciseKind kind);

/// How points are given short of a pass: for every check that passes, or for progress beyond the
/// starter. A course chooses in marking_file.
enum class Formula { sum, progress };

constexpr const char* marking_file = "exercises/marking.toml";

struct LinePair {
    std::string left;                ///< text that picks one line of the left file
    std::vector<std::string> right;  ///< texts that pick every acceptable line of the right file
};

struct Exercise {
    std::string id;
    std::string title;
    ExerciseKind kind = ExerciseKind::fix;
    std::string difficulty;                      ///< easy, medium or hard
    std::string file;                            ///< the name of the starter, and of a submission
    std::vector<std::string> headers;            ///< names
    std::vector<std::filesystem::path> reading;  ///< course files that are handed out with it
    std::vector<std::string> functions;
    std::string adapter;  ///< a name, or empty
    std::vector<std::string> hints;
    std::string starter_finding;
    std::string starter_check;
    Formula formula = Formula::sum;

    std::filesystem::path left;   ///< pairs
    std::filesystem::path right;  ///< pairs
    std::vector<LinePair> pairs;  ///< pairs
    std::filesystem::path tree;   ///< inventory

    std::filesystem::path folder;
    std::filesystem::path solutions_folder;  ///< need not exist

    /// Checked on the model, rather than written.
    bool is_graded() const { return kind <= ExerciseKind::write; }

    std::filesystem::path readme() const { return folder / "README.md"; }
    std::filesystem::path checks() const { return folder / "checks.cpp"; }
    std::filesystem::path starter() const { return folder / std::filesystem::u8path(file); }
    /// Need not exist: see blank.hpp.
    std::filesystem::path blank() const { return (folder / "blank") += starter().extension(); }
    std::filesystem::path solution() const {
        return solutions_folder / std::filesystem::u8path(file);
    }
};

/// Reads `folder`/exercise.toml. The folder's name is the exercise's id.
Exercise load_exercise(const std::filesystem::path& folder,
                       const std::filesystem::path& course_root);

}  // namespace lockstep
