#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::intake {

struct ZipEntry {
    std::string name;        ///< in UTF-8 with forward slashes, but otherwise as the archive has it
    std::uint64_t size = 0;  ///< as declared: reading never gives more
    bool is_folder = false;
    bool is_link = false;
    std::uint64_t directory_offset = 0;
    std::uint64_t index = 0;
};

/// Reads a zip archive, from any number of threads. Failures throw Error; its message leaves the
/// archive unnamed, because the caller knows what the user calls it.
class ZipReader {
public:
    explicit ZipReader(const std::filesystem::path& archive);

    /// Refuses an archive of more than `most` entries. `encoding` is that of names which are not
    /// UTF-8.
    std::vector<ZipEntry> entries(std::size_t most, const std::string& encoding = "");

    /// Writes the entry's first `most` bytes, a piece at a time.
    void copy(const ZipEntry& entry, std::uint64_t most, std::ostream& to);

private:
    std::mutex mutex_;
    std::unique_ptr<void, int (*)(void*)> archive_;
};

/// Writes a zip archive whose bytes depend only on what is added.
class ZipWriter {
public:
    explicit ZipWriter(const std::filesystem::path& archive);

    void add(const std::string& name, std::string_view content, bool executable = false);

    /// Completes the archive. Unlike the destructor, it reports a failure.
    void finish();

private:
    std::string name_;
    std::unique_ptr<void, int (*)(void*)> archive_;
};

}  // namespace lockstep::intake
