#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "classroom/intake/file_tree.hpp"
#include "platform/files.hpp"

namespace lockstep::intake {

/// One student's work as plain files, with the zips in it expanded for as long as this lives.
/// Everything here throws SubmissionError for work that cannot be graded.
class HandedIn {
public:
    /// A file, a folder or a zip. What holds no zip is used where it lies.
    explicit HandedIn(const std::filesystem::path& path);
    HandedIn(const FileTree& tree, const std::vector<TreeEntry>& files);

    /// What to check: the file, or the folder, where its own headers may lie too.
    [[nodiscard]] const std::filesystem::path& top() const { return top_; }

    /// The file that stands for `name`: see find_submission.
    [[nodiscard]] std::filesystem::path find(std::string_view name) const;

    /// What the student calls a file that was found: "src/work.zip/queue.c".
    [[nodiscard]] std::string describe(const std::filesystem::path& file) const;

    /// A sentence for everything that could not be unpacked.
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

private:
    void copy(const FileTree& tree, const std::vector<TreeEntry>& files);

    std::optional<TemporaryFolder> scratch_;
    std::filesystem::path top_;
    std::vector<std::string> notes_;
};

}  // namespace lockstep::intake
