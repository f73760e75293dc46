// Files and folders. Failures throw Error with the path and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

namespace fs = std::filesystem;

constexpr std::uint64_t default_read_limit = std::uint64_t{64} << 20;

/// The bytes of a regular file. Refuses, without reading it, one that is larger than `max_bytes`
/// or is a folder, a pipe or a device.
std::string read_file(const std::filesystem::path& path,
                      std::uint64_t max_bytes = default_read_limit);

/// The same, as UTF-8 with LF however it was saved: see decode_text.
std::string read_text_file(const std::filesystem::path& path,
                           std::uint64_t max_bytes = default_read_limit);

/// Writes a scratch file in place, and makes its folder if need be.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Like write_file, but a reader, or a crash, meets either the old file or the whole new one. It
/// keeps the old file's permissions, and writes through a symbolic link.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

/// Makes a folder and its parents, unless it exists.
void make_folder(const std::filesystem::path& path);

/// These are false, rather than throw, when the path cannot be examined.
bool is_file(const std::filesystem::path& path);
bool is_folder(const std::filesystem::path& path);
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);

/// As the user would name it from the current folder.
std::string shown_path(const std::filesystem::path& path);

/// The entries of a folder, sorted; none if there is no such folder.
std::vector<std::filesystem::path> list_folder(const std::filesystem::path& path);

/// The regular files at any depth, sorted. Links to folders are not followed.
std::vector<std::filesystem::path> list_files_recursively(const std::filesystem::path& path);

/// A new private folder that goes, with all that it holds, when this object does.
class TemporaryFolder {
public:
    /// Inside `parent`, or else the system's temporary folder.
    explicit TemporaryFolder(const std::filesystem::path& parent = {});
    TemporaryFolder(TemporaryFolder&& other) noexcept;
    TemporaryFolder& operator=(TemporaryFolder&& other) noexcept;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// A lock among threads and processes, held until this object goes or its process dies. The file
/// is made if need be, and left behind.
class FileLock {
public:
    enum class Mode { exclusive, shared };

    /// Waits for the lock.
    explicit FileLock(const std::filesystem::path& path, Mode mode = Mode::exclusive);
    /// Empty if another holds it.
    static std::optional<FileLock> try_lock(const std::filesystem::path& path,
                                            Mode mode = Mode::exclusive);

    FileLock(FileLock&& other) noexcept;
    FileLock& operator=(FileLock&& other) noexcept;
    ~FileLock();

private:
    FileLock() = default;
    bool acquire(const std::filesystem::path& path, Mode mode, bool wait);

    std::intptr_t handle_ = -1;
};

namespace detail {

/// Returns once the bytes are on the disk. These two throw Error with just the cause.
void write_durably(const std::filesystem::path& path, std::string_view bytes);
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to);
/// False if the path exists.
bool make_private_folder(const std::filesystem::path& path);

}  // namespace detail
}  // namespace lockstep
