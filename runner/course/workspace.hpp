// A learner's folder: one subfolder for each exercise, and the record of their progress.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "course/exercise.hpp"
#include "course/progress.hpp"

namespace lockstep {

enum class Standing {
    untouched,
    started,
    edited,  ///< it passed once, and has been changed since
    done,
};

std::string_view to_string(Standing standing);

/// What a learner begins from.
enum class Start { starter, blank };

/// Identifies a text, whatever its encoding and line endings. Empty if it cannot be read.
std::string fingerprint(const std::filesystem::path& file);

/// Nothing stored in it depends on where it is, so it can be moved.
class Workspace {
public:
    /// The workspace that holds `folder`, at any depth.
    static std::optional<Workspace> find(const std::filesystem::path& folder);
    /// That of the current folder.
    static std::optional<Workspace> here();
    /// Makes `folder` a workspace, unless it is one. See `furnish` for the exercises.
    static Workspace create(const std::filesystem::path& folder);

    const std::filesystem::path& root() const { return root_; }
    std::filesystem::path progress_file() const;
    /// Lockstep's own files: the lock, backups, and the list of what it put here.
    std::filesystem::path private_folder() const;
    std::filesystem::path folder_of(const Exercise& exercise) const;
    std::filesystem::path file_of(const Exercise& exercise) const;

    /// Holds the course itself, in a workspace that was made for one assignment.
    std::filesystem::path assignment_folder() const;

    /// The course that the workspace was made from; empty for the bundled one.
    std::filesystem::path course_folder() const;
    void set_course_folder(const std::filesystem::path& folder) const;

    /// A damaged or missing record is replaced by one marked `rebuilding`, with a notice. Throws
    /// NewerProgress.
    Progress progress();

    /// Applies `change` to the latest record, under a lock, and stores the result whole or not at
    /// all.
    Progress update(const std::function<void(Progress&)>& change);

    /// What the learner should be told since the last call.
    std::vector<std::string> take_notices();

    Standing standing(const Exercise& exercise, const Progress& progress) const;

    /// Whether the learner's file has the text of the starter, or of the blank file.
    bool is_as_given(const Exercise& exercise) const;

    /// Begins the exercise again, and returns where the learner's file went, unless it was as
    /// given.
    std::optional<std::filesystem::path> reset(const Exercise& exercise,
                                               Start start = Start::starter) const;

private:
    explicit Workspace(std::filesystem::path root);

    Progress load_or_replace();
    Progress parse_file() const;

    std::filesystem::path root_;
    std::vector<std::string> notices_;
};

}  // namespace lockstep
