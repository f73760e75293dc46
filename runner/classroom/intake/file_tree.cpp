#include "classroom/intake/file_tree.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <sstream>
#include <tuple>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/intake/file_names.hpp"
#include "classroom/intake/zip.hpp"
#include "platform/files.hpp"

namespace lockstep::intake {
namespace {

using Kind = TreeEntry::Kind;

bool is_litter(std::string_view name) {
    const std::string lower = to_lower(name);
    const bool is_hidden = starts_with(name, ".") && name != "." && name != "..";
    return is_hidden || lower == "__macosx" || lower == "thumbs.db" || lower == "desktop.ini";
}

class FolderTree : public FileTree {
public:
    FolderTree(const fs::path& top, const TreeOptions& options)
        : excluded_(options.excluded), encoding_(options.encoding) {
        if (!walk(top, "", options.follow_top_links)) {
            throw Error("it cannot be read");
        }
    }

    void copy(const TreeEntry& entry, std::uint64_t most, std::ostream& to) const override {
        std::ifstream file(fs::path(locations_[entry.index]), std::ios::binary);
        std::array<char, 1 << 14> piece{};
        for (std::uint64_t left = std::min(entry.size, most); left > 0; left -= file.gcount()) {
            if (!file.read(piece.data(), static_cast<std::streamsize>(
                                             std::min<std::uint64_t>(left, piece.size())))) {
                throw Error("it cannot be read");
            }
            to.write(piece.data(), file.gcount());
        }
    }

private:
    bool walk(const fs::path& folder, const std::string& prefix, bool follow_links) {
        std::error_code failure;
        std::vector<std::pair<fs::directory_entry, std::string>> items;
        std::map<std::string, int> uses;
        for (fs::directory_iterator it(folder, failure), end; !failure && it != end;
             it.increment(failure)) {
            const std::string bytes = it->path().filename().u8string();
            items.emplace_back(*it, decoded_name(bytes, encoding_).value_or(spelled_name(bytes)));
            ++uses[items.back().second];
        }
        for (const auto& [item, name] : items) {
            const std::string bytes = item.path().filename().u8string();
            const bool is_distinct = name == bytes || uses[name] == 1;
            if (!is_litter(name)) {
                visit(item, prefix + (is_distinct ? name : spelled_name(bytes)), follow_links);
            }
        }
        return !failure;
    }

    void visit(const fs::directory_entry& item, const std::string& path, bool follow_links) {
        std::error_code ignored;
        if (item.is_symlink(ignored) && !follow_links) {
            add(path, Kind::link, 0, 0);
        } else if (item.is_regular_file(ignored)) {
            add(path, Kind::file, item.file_size(ignored), locations_.size());
            locations_.push_back(item.path().native());
        } else if (!item.is_directory(ignored)) {
            add(path, Kind::unreadable, 0, 0);
        } else if (excluded_.empty() || !fs::equivalent(item.path(), excluded_, ignored)) {
            add(path, Kind::folder, 0, 0);
            if (!walk(item.path(), path + "/", false)) {
                add(path, Kind::unreadable, 0, 0);
            }
        }
    }

    fs::path excluded_;
    std::string encoding_;
    std::vector<fs::path::string_type> locations_;
};

class ZipTree : public FileTree {
public:
    ZipTree(const fs::path& archive, const TreeOptions& options)
        : reader_(archive), stored_(reader_.entries(options.most_zip_entries, options.encoding)) {
        for (std::size_t index = 0; index < stored_.size(); ++index) {
            const ZipEntry& entry = stored_[index];
            const std::string path = tidy(entry.name);
            const Kind kind = entry.is_folder ? Kind::folder : Kind::file;
            if (!path.empty()) {
                add(path, entry.is_link ? Kind::link : kind, entry.size, index);
            }
        }
    }

    void copy(const TreeEntry& entry, std::uint64_t most, std::ostream& to) const override {
        reader_.copy(stored_[entry.index], most, to);
    }

private:
    /// Without empty and "." parts, and so never absolute. Empty for litter.
    static std::string tidy(std::string_view name) {
        std::string path;
        for (const std::string_view part : split(name, '/')) {
            if (is_litter(part)) {
                return "";
            }
            if (!part.empty() && part != ".") {
                path.append(path.empty() ? "" : "/").append(part);
            }
        }
        return path;
    }

    mutable ZipReader reader_;
    std::vector<ZipEntry> stored_;
};

}  // namespace

std::unique_ptr<FileTree> FileTree::open(const fs::path& path, const TreeOptions& options) {
    std::unique_ptr<FileTree> tree;
    if (fs::is_directory(path)) {
        tree = std::make_unique<FolderTree>(path, options);
    } else {
        tree = std::make_unique<ZipTree>(path, options);
    }
    std::sort(tree->entries_.begin(), tree->entries_.end(),
              [](const TreeEntry& a, const TreeEntry& b) {
                  return std::tie(a.path, a.index, a.kind) < std::tie(b.path, b.index, b.kind);
              });
    return tree;
}

std::string FileTree::read(const TreeEntry& entry, std::uint64_t most) const {
    std::ostringstream content;
    copy(entry, most, content);
    return content.str();
}

void FileTree::add(std::string path, Kind kind, std::uint64_t size, std::size_t index) {
    entries_.push_back({std::move(path), kind, size, index});
}

bool is_zip_name(std::string_view name) {
    return ends_with(to_lower(name), ".zip");
}

bool is_source_name(std::string_view name) {
    constexpr std::array endings{".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx"};
    const std::string lower = to_lower(name);
    return std::any_of(endings.begin(), endings.end(),
                       [&](const char* ending) { return ends_with(lower, ending); });
}

}  // namespace lockstep::intake
