// The cache's folder holds entries/KEY, drafts/ (entries being built or deleted) and locks/.
#include "toolchain/build_cache.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "platform/system.hpp"

namespace lockstep {
namespace {

using Clock = fs::file_time_type::clock;

/// Lists the entry's other files. Its own time of change is when the entry was last used.
constexpr const char* manifest_name = ".manifest";
constexpr const char* text_name = "text";
constexpr std::uint64_t largest_hashed_file = 8 << 20;
constexpr std::uint64_t disk_block = 4096;

std::uint64_t configured_cap() {
    const std::string text = environment_variable("LOCKSTEP_CACHE_MB").value_or("1024");
    const auto megabytes = parse_number<std::uint32_t>(text);
    if (!megabytes) {
        throw Error("LOCKSTEP_CACHE_MB is \"" + text + "\", but must be a number of megabytes");
    }
    return std::uint64_t{*megabytes} << 20;
}

/// Hashing a huge file, such as a precompiled header, would cost more than it saves.
std::string signature_of(const fs::path& file) {
    const std::uint64_t size = fs::file_size(file);
    if (size <= largest_hashed_file) return sha256(read_file(file));
    return std::to_string(size) + "@" +
           std::to_string(fs::last_write_time(file).time_since_epoch().count());
}

std::string manifest_of(const fs::path& entry) {
    std::string manifest = "lockstep cache entry 1\n";
    for (const fs::path& file : list_files_recursively(entry)) {
        if (file.filename() == manifest_name) continue;
        const bool runnable =
            (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
        manifest += signature_of(file) + (runnable ? " x " : " - ") +
                    file.lexically_relative(entry).generic_u8string() + "\n";
    }
    return manifest;
}

/// Says whether the entry is whole and, if so, records the use.
bool use_if_whole(const fs::path& entry) {
    try {
        if (!is_file(entry / manifest_name) ||
            read_file(entry / manifest_name) != manifest_of(entry))
            return false;
    } catch (const std::runtime_error&) {
        return false;  // Unreadable is damaged too.
    }
    std::error_code ignored;
    fs::last_write_time(entry / manifest_name, Clock::now(), ignored);
    return true;
}

std::uint64_t bytes_in(const fs::path& entry) {
    std::uint64_t total = disk_block;
    std::error_code error;
    for (fs::directory_iterator item(entry, error), end; !error && item != end;
         item.increment(error)) {
        std::error_code no_size;
        const std::uint64_t size = item->file_size(no_size);
        if (!no_size) total += std::max(size, disk_block);
        if (no_size && fs::is_directory(item->symlink_status(no_size)))
            total += bytes_in(item->path());
    }
    return total;
}

bool is_older_than(const fs::path& path, std::chrono::seconds age) {
    std::error_code missing;
    const auto changed = fs::last_write_time(path, missing);
    return missing || changed < Clock::now() - age;
}

}  // namespace

BuildCache::BuildCache() : BuildCache(user_cache_folder() / "builds", configured_cap()) {}

BuildCache::BuildCache(fs::path folder, std::uint64_t max_bytes)
    : folder_(std::move(folder)), max_bytes_(max_bytes) {}

CacheEntry BuildCache::get_or_build(const std::string& key, const Builder& build) const {
    CacheEntry entry{folder_ / "entries" / key,
                     FileLock(lock_path(key, ".use"), FileLock::Mode::shared)};
    if (use_if_whole(entry.folder)) return entry;
    {
        const FileLock building(lock_path(key, ".build"));
        if (use_if_whole(entry.folder)) return entry;
        build_entry(key, build);
    }
    if (is_time_to_trim(bytes_in(entry.folder))) trim();
    return entry;
}

std::optional<CacheEntry> BuildCache::find(const std::string& key) const {
    const fs::path folder = folder_ / "entries" / key;
    if (!is_folder(folder)) return std::nullopt;
    CacheEntry entry{folder, FileLock(lock_path(key, ".use"), FileLock::Mode::shared)};
    if (!use_if_whole(folder)) return std::nullopt;
    return entry;
}

std::optional<std::string> BuildCache::load_text(const std::string& key) const {
    const auto entry = find(key);
    if (!entry) return std::nullopt;
    return read_file(entry->folder / text_name);
}

void BuildCache::store_text(const std::string& key, std::string_view text) const {
    if (load_text(key).value_or(std::string(text)) != text) {
        const FileLock unused(lock_path(key, ".use"));
        discard(key);
    }
    get_or_build(key, [text](const fs::path& folder) { write_file(folder / text_name, text); });
}

std::string BuildCache::get_or_build_text(const std::string& key,
                                          const std::function<std::string()>& build) const {
    const CacheEntry entry =
        get_or_build(key, [&](const fs::path& folder) { write_file(folder / text_name, build()); });
    return read_file(entry.folder / text_name);
}

void BuildCache::trim() const {
    const auto trimming = FileLock::try_lock(folder_ / "trim.lock");
    if (!trimming) return;
    write_file(folder_ / "trimmed", "");

    struct Candidate {
        fs::file_time_type used;
        std::uint64_t bytes;
        std::string key;
    };
    std::vector<Candidate> candidates;
    std::uint64_t total = 0;
    std::error_code ignored;
    for (const fs::path& entry : list_folder(folder_ / "entries")) {
        candidates.push_back({fs::last_write_time(entry / manifest_name, ignored), bytes_in(entry),
                              entry.filename().u8string()});
        total += candidates.back().bytes;
    }
    std::sort(candidates.begin(), candidates.end(),
              [](const auto& left, const auto& right) { return left.used < right.used; });
    for (const Candidate& candidate : candidates) {
        if (total <= max_bytes_) break;
        const auto unused = FileLock::try_lock(lock_path(candidate.key, ".use"));
        if (!unused) continue;
        discard(candidate.key);
        for (const char* purpose : {".build", ".use"})
            fs::remove(lock_path(candidate.key, purpose), ignored);
        total -= candidate.bytes;
    }
    for (const fs::path& draft : list_folder(folder_ / "drafts")) {  // Left by a killed process.
        if (is_older_than(draft, std::chrono::hours(24))) fs::remove_all(draft, ignored);
    }
}

fs::path BuildCache::lock_path(const std::string& key, const char* purpose) const {
    return folder_ / "locks" / (key + purpose);
}

void BuildCache::build_entry(const std::string& key, const Builder& build) const {
    const TemporaryFolder holder(folder_ / "drafts");
    const fs::path draft = holder.path() / "entry";
    make_folder(draft);
    build(draft);
    write_file(draft / manifest_name, manifest_of(draft));

    const fs::path entry = folder_ / "entries" / key;
    make_folder(entry.parent_path());
    if (use_if_whole(entry)) return;  // Eviction took the lock's file, so another built it too.
    discard(key);
    std::error_code error;
    fs::rename(draft, entry, error);
    if (error && !use_if_whole(entry))
        throw Error("cannot write " + entry.u8string() + ": " + error.message());
}

/// Moves the entry aside first, so that nobody meets half of it.
void BuildCache::discard(const std::string& key) const {
    const TemporaryFolder bin(folder_ / "drafts");
    std::error_code ignored;
    fs::rename(folder_ / "entries" / key, bin.path() / "entry", ignored);
}

/// Trimming looks at every entry, which is too slow to do for each small one.
bool BuildCache::is_time_to_trim(std::uint64_t added_bytes) const {
    return added_bytes >= max_bytes_ / 100 ||
           is_older_than(folder_ / "trimmed", std::chrono::seconds(30));
}

}  // namespace lockstep
