// A folder or a zip archive, seen as one list of files, so that nothing is unpacked until needed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::intake {

struct TreeEntry {
    enum class Kind { file, folder, link, unreadable };

    std::string path;  ///< relative, in UTF-8, with forward slashes; a zip's may hold ".."
    Kind kind = Kind::file;
    std::uint64_t size = 0;
    std::size_t index = 0;  ///< where the tree keeps it
};

struct TreeOptions {
    std::size_t most_zip_entries = 0;
    /// Follow links that lie directly in the folder. A class's folder is the instructor's own work;
    /// anything deeper is a student's, and could point at another student's file.
    bool follow_top_links = false;
    std::filesystem::path excluded;  ///< a folder to leave out
    std::string encoding{};          ///< of names that are not Unicode
};

class FileTree {
public:
    /// Throws Error, with a message about "it", if `path` cannot be listed.
    static std::unique_ptr<FileTree> open(const std::filesystem::path& path,
                                          const TreeOptions& options);

    FileTree() = default;
    FileTree(const FileTree&) = delete;
    FileTree& operator=(const FileTree&) = delete;
    virtual ~FileTree() = default;

    /// Sorted by path, without hidden files and folders, __MACOSX and other litter.
    [[nodiscard]] const std::vector<TreeEntry>& entries() const { return entries_; }

    /// The first `most` bytes of a file. Several threads may call it at once.
    virtual void copy(const TreeEntry& entry, std::uint64_t most, std::ostream& to) const = 0;
    [[nodiscard]] std::string read(const TreeEntry& entry, std::uint64_t most) const;

protected:
    void add(std::string path, TreeEntry::Kind kind, std::uint64_t size, std::size_t index);

private:
    std::vector<TreeEntry> entries_;
};

bool is_zip_name(std::string_view name);
bool is_source_name(std::string_view name);

}  // namespace lockstep::intake
