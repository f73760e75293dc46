#include "classroom/own_files.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"

namespace lockstep::classroom {
namespace {

/// A piece at a time, since results.json may be too large to hold.
std::string hash_of(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw Error("cannot read " + path.u8string());
    Hasher hasher;
    for (std::array<char, 1 << 16> piece{}; file;) {
        file.read(piece.data(), piece.size());
        hasher.add({piece.data(), static_cast<std::size_t>(file.gcount())});
    }
    return hasher.hex();
}

}  // namespace

OwnFiles::OwnFiles(fs::path folder) : folder_(std::move(folder)) {
    const std::string text = has_ledger() ? read_file(ledger()) : "";
    for (const std::string_view line : split_lines(text)) {
        if (const std::size_t space = line.find(' '); space != line.npos) {
            hashes_[std::string(line.substr(space + 1))].emplace(line.substr(0, space));
        }
    }
}

bool OwnFiles::has_ledger() const {
    return is_file(ledger());
}

void OwnFiles::adopt(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        const fs::path path = folder_ / fs::u8path(name);
        if (is_file(path)) hashes_[name] = {hash_of(path)};
    }
    compact();
}

void OwnFiles::require_replaceable(const std::vector<std::string>& names) const {
    for (const std::string& name : names) {
        const fs::path path = folder_ / fs::u8path(name);
        if (!fs::exists(fs::symlink_status(path)) || is_ours(name)) continue;
        throw Error(fmt::format(
            "{} {}, and would be replaced; move it, or choose another --out{}", path.u8string(),
            hashes_.count(name) != 0 ? "has been changed since Lockstep wrote it"
                                     : "was not written by Lockstep",
            hashes_.count(name) != 0 ? ". Marks of your own belong in --adjust" : ""));
    }
}

fs::path OwnFiles::draft_of(const std::string& name) const {
    return folder_ / "records" / "drafts" / fs::u8path(name).filename();
}

void OwnFiles::publish(const std::string& name) {
    require_replaceable({name});
    note(name, draft_of(name));
    const fs::path path = folder_ / fs::u8path(name);
    make_folder(path.parent_path());
    fs::rename(draft_of(name), path);
}

void OwnFiles::write(const std::string& name, std::string_view bytes) {
    write_file(draft_of(name), bytes);
    publish(name);
}

void OwnFiles::remove(const std::string& name) const {
    if (is_ours(name)) fs::remove(folder_ / fs::u8path(name));
}

void OwnFiles::compact() {
    std::string text;
    for (const auto& [name, hashes] : hashes_) {
        for (const std::string& hash : hashes) text += fmt::format("{} {}\n", hash, name);
    }
    write_file_atomically(ledger(), text);
}

fs::path OwnFiles::ledger() const {
    return folder_ / "records" / "written";
}

bool OwnFiles::is_ours(const std::string& name) const {
    const fs::path path = folder_ / fs::u8path(name);
    const auto known = hashes_.find(name);
    return known != hashes_.end() && is_file(path) && known->second.count(hash_of(path)) != 0;
}

/// Before the file is replaced, so that a run which is killed leaves either content accounted for.
void OwnFiles::note(const std::string& name, const fs::path& content) {
    const std::string hash = hash_of(content);
    std::ofstream file(ledger(), std::ios::binary | std::ios::app);
    if (!(file << hash << ' ' << name << '\n' << std::flush))
        throw Error("cannot write " + ledger().u8string());
    hashes_[name] = {hash};
}

}  // namespace lockstep::classroom
