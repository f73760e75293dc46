#include "classroom/intake/handed_in.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checking/submission.hpp"
#include "classroom/intake/unpack.hpp"

namespace lockstep::intake {
namespace {

std::unique_ptr<FileTree> open_tree(const fs::path& path) {
    try {
        return FileTree::open(path, {UnpackLimits().entries, false, {}});
    } catch (const Error& error) {
        throw SubmissionError(fmt::format("{}: {}", path.filename().u8string(), error.what()));
    }
}

}  // namespace

HandedIn::HandedIn(const fs::path& path) : top_(path) {
    const bool is_zip = is_file(path) && is_zip_name(path.u8string());
    if (!is_zip && !is_folder(path)) {
        return;
    }
    const std::unique_ptr<FileTree> tree = open_tree(path);
    const std::vector<TreeEntry>& files = tree->entries();
    if (is_zip || std::any_of(files.begin(), files.end(),
                              [](const TreeEntry& file) { return is_zip_name(file.path); })) {
        copy(*tree, files);
    }
}

HandedIn::HandedIn(const FileTree& tree, const std::vector<TreeEntry>& files) {
    copy(tree, files);
}

void HandedIn::copy(const FileTree& tree, const std::vector<TreeEntry>& files) {
    top_ = scratch_.emplace().path() / "submission";
    make_folder(top_);
    notes_ = unpack(tree, files, top_);
}

fs::path HandedIn::find(std::string_view name) const {
    try {
        return find_submission(top_, name);
    } catch (const SubmissionError& error) {
        std::string message = error.what();
        for (const std::string& note : notes_) {
            message += "; " + note;
        }
        throw SubmissionError(message);
    }
}

std::string HandedIn::describe(const fs::path& file) const {
    return (file == top_ ? file.filename() : file.lexically_relative(top_)).generic_u8string();
}

}  // namespace lockstep::intake
