#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "platform/files.hpp"

namespace lockstep {

/// A finished, read-only folder of the cache. It is not evicted while this object lives.
struct CacheEntry {
    std::filesystem::path folder;
    FileLock in_use;
};

/// Folders of built files, each named by a Hasher::hex() of everything that went into it, the
/// compiler's fingerprint included. Threads and processes may share one cache. An entry that is
/// damaged counts as missing, and past the size cap the least recently used ones go.
class BuildCache {
public:
    /// The user's own, capped at LOCKSTEP_CACHE_MB megabytes, or 1024.
    BuildCache();
    BuildCache(std::filesystem::path folder, std::uint64_t max_bytes);

    /// Fills the empty folder that it is given, which is renamed afterwards.
    using Builder = std::function<void(const std::filesystem::path& folder)>;

    /// Of several callers with one key, one builds and the rest wait. If `build` throws, nothing
    /// is kept. It may use the cache itself, under other keys.
    CacheEntry get_or_build(const std::string& key, const Builder& build) const;

    std::optional<CacheEntry> find(const std::string& key) const;

    /// An entry that is just one text. Storing another under its key replaces it.
    std::optional<std::string> load_text(const std::string& key) const;
    void store_text(const std::string& key, std::string_view text) const;
    std::string get_or_build_text(const std::string& key,
                                  const std::function<std::string()>& build) const;

    /// Evicts down to the cap. get_or_build calls it as needed.
    void trim() const;

    const std::filesystem::path& folder() const { return folder_; }

private:
    std::filesystem::path lock_path(const std::string& key, const char* purpose) const;
    void build_entry(const std::string& key, const Builder& build) const;
    void discard(const std::string& key) const;
    bool is_time_to_trim(std::uint64_t added_bytes) const;

    std::filesystem::path folder_;
    std::uint64_t max_bytes_;
};

}  // namespace lockstep
