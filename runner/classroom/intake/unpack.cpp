#include "classroom/intake/unpack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "base/text.hpp"
#include "checking/submission.hpp"
#include "platform/files.hpp"

namespace lockstep::intake {
namespace {

using Kind = TreeEntry::Kind;

constexpr std::uint64_t sample_bytes = 1024;

/// The machine's failure, which must not pass for a fault of the archive that was being read.
class CopyFailed : public Error {
public:
    using Error::Error;
};

bool is_device_name(std::string_view name) {
    const std::string stem = to_lower(trim(name.substr(0, name.find('.'))));
    const bool is_port = stem.size() == 4 &&
                         (starts_with(stem, "com") || starts_with(stem, "lpt")) && stem[3] >= '0' &&
                         stem[3] <= '9';
    return is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

bool is_needed_whole(std::string_view path) {
    const std::string lower = to_lower(path);
    // Notepad and mail filters turn queue.c into queue.c.txt.
    const std::size_t added = ends_with(lower, ".txt") ? 4 : 0;
    return is_zip_name(lower) || is_source_name(lower.substr(0, lower.size() - added));
}

/// An archive may hold one name twice, or as both a file and a folder.
fs::path free_place(const fs::path& folder, const std::vector<std::string_view>& parts) {
    fs::path place = folder;
    for (std::size_t at = 0; at + 1 < parts.size(); ++at) {
        place /= fs::u8path(portable_name(parts[at]));
        while (fs::is_regular_file(place)) {
            place += "_";
        }
    }
    const fs::path name = fs::u8path(portable_name(parts.back()));
    fs::path candidate = place / name;
    for (int copy = 2; fs::exists(candidate); ++copy) {
        candidate = place / fmt::format("copy {}~", copy) / name;
    }
    return candidate;
}

class Unpacker {
public:
    explicit Unpacker(const UnpackLimits& limits) : limits_(limits) {}

    /// `prefix` is how messages name the place that `folder` stands for.
    void copy(const FileTree& tree, const std::vector<TreeEntry>& files, const fs::path& folder,
              const std::string& prefix, int depth) {
        charge(files);
        std::vector<std::pair<fs::path, std::string>> archives;
        for (const TreeEntry& entry : files) {
            const std::vector<std::string_view> parts = split(entry.path, '/');
            if (entry.kind == Kind::folder) {
                continue;
            }
            if (const char* why = objection(entry, parts)) {
                leave_out(prefix + entry.path, why);
                continue;
            }
            const fs::path place = free_place(folder, parts);
            fs::create_directories(place.parent_path());
            copy_file(tree, entry, place);
            if (is_zip_name(entry.path)) {
                archives.emplace_back(place, prefix + entry.path);
            }
        }
        for (const auto& [place, name] : archives) {
            expand(place, name, depth + 1);
        }
    }

    std::vector<std::string> take_notes() { return std::move(notes_); }

private:
    static std::uint64_t wanted_bytes(const TreeEntry& entry) {
        return is_needed_whole(entry.path) ? entry.size : std::min(entry.size, sample_bytes);
    }

    static void copy_file(const FileTree& tree, const TreeEntry& entry, const fs::path& place) {
        std::ofstream file(place, std::ios::binary);
        try {
            tree.copy(entry, wanted_bytes(entry), file);
        } catch (const Error& error) {
            throw SubmissionError(fmt::format("{}: {}", entry.path, error.what()));
        }
        if (!file.flush()) {
            throw CopyFailed(fmt::format("{} cannot be copied to the temporary folder: {}",
                                         entry.path, std::generic_category().message(errno)));
        }
    }

    /// Declared sizes are enough, because reading never gives more. So a bomb is refused unread.
    void charge(const std::vector<TreeEntry>& files) {
        std::uint64_t bytes = bytes_;
        for (const TreeEntry& entry : files) {
            if (wanted_bytes(entry) > limits_.bytes - bytes) {
                throw SubmissionError(
                    fmt::format("the submission unpacks to more than {} MB", limits_.bytes >> 20));
            }
            bytes += wanted_bytes(entry);
        }
        if (files.size() > limits_.entries - entries_) {
            throw SubmissionError(
                fmt::format("the submission has more than {} entries", limits_.entries));
        }
        bytes_ = bytes;
        entries_ += files.size();
    }

    [[nodiscard]] const char* objection(const TreeEntry& entry,
                                        const std::vector<std::string_view>& parts) const {
        if (entry.kind == Kind::link) {
            return "it is a symbolic link";
        }
        if (entry.kind == Kind::unreadable) {
            return "it cannot be read";
        }
        if (std::find(parts.begin(), parts.end(), "..") != parts.end()) {
            return "its path leads out of its folder";
        }
        return parts.size() > limits_.folder_depth ? "its folders are nested too deeply" : nullptr;
    }

    /// Replaces the archive by a folder of the same name. A bad one gives no files at all, since
    /// half of an archive could be the wrong half.
    void expand(const fs::path& archive, const std::string& name, int depth) {
        const fs::path moved = archive.parent_path() / ".archive";
        fs::rename(archive, moved);
        try {
            if (depth > limits_.archive_depth) {
                throw Error(
                    fmt::format("archives are nested more than {} deep", limits_.archive_depth));
            }
            const auto tree = FileTree::open(moved, {limits_.entries, false, {}});
            copy(*tree, tree->entries(), archive, name + "/", depth);
        } catch (const CopyFailed&) {
            throw;
        } catch (const Error& error) {
            fs::remove_all(archive);
            leave_out(name, error.what());
        }
        fs::remove(moved);
    }

    void leave_out(std::string_view name, std::string_view why) {
        constexpr std::size_t most_notes = 10;
        if (notes_.size() < most_notes) {
            notes_.push_back(fmt::format("{} was left out: {}", name, why));
        }
    }

    UnpackLimits limits_;
    std::uint64_t bytes_ = 0;
    std::size_t entries_ = 0;
    std::vector<std::string> notes_;
};

}  // namespace

std::vector<std::string> unpack(const FileTree& tree, const std::vector<TreeEntry>& files,
                                const fs::path& folder, const UnpackLimits& limits) {
    Unpacker unpacker(limits);
    unpacker.copy(tree, files, folder, "", 0);
    return unpacker.take_notes();
}

std::string portable_name(std::string_view name) {
    constexpr std::size_t longest = 200;
    const auto continues_character = [](char byte) { return (byte & 0xC0) == 0x80; };
    // A long name keeps its end, which says what the file is.
    while (!name.empty() && (name.size() > longest || continues_character(name.front()))) {
        name.remove_prefix(1);
    }
    std::string portable(name);
    for (char& byte : portable) {
        const bool is_control = static_cast<unsigned char>(byte) < 0x20 || byte == 0x7F;
        if (is_control || contains("<>:\"/\\|?*", {&byte, 1})) {
            byte = '_';
        }
    }
    if (portable.empty() || portable.back() == '.' || portable.back() == ' ') {
        portable += '_';
    }
    return is_device_name(portable) ? "_" + portable : portable;
}

}  // namespace lockstep::intake
