#include "platform/files.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <random>
#include <utility>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "platform/encoding.hpp"

namespace lockstep {
namespace {

[[noreturn]] void fail(const char* action, const fs::path& path, const std::string& reason) {
    throw Error(std::string("cannot ") + action + " " + path.u8string() + ": " + reason);
}

std::string last_reason() {
    return std::generic_category().message(errno);
}

std::string unique_name() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
    return sha256(std::to_string(std::random_device()()) + std::to_string(now)).substr(0, 12);
}

}  // namespace

std::string read_file(const fs::path& path, std::uint64_t max_bytes) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) fail("read", path, "no such file");
    if (error) fail("read", path, error.message());
    if (fs::is_directory(status)) fail("read", path, "it is a folder");
    if (!fs::is_regular_file(status)) fail("read", path, "it is not a regular file");

    const auto check_size = [&](std::uint64_t size) {
        if (size > max_bytes)
            fail("read", path, "it is larger than " + std::to_string(max_bytes) + " bytes");
    };
    const std::uint64_t size = fs::file_size(path, error);
    if (!error) check_size(size);
    std::ifstream file(path, std::ios::binary);
    if (!file) fail("read", path, last_reason());
    std::string bytes;
    for (char buffer[1 << 16]; file;) {
        file.read(buffer, sizeof buffer);
        bytes.append(buffer, static_cast<std::size_t>(file.gcount()));
        check_size(bytes.size());
    }
    if (file.bad()) fail("read", path, last_reason());
    return bytes;
}

std::string read_text_file(const fs::path& path, std::uint64_t max_bytes) {
    return decode_text(read_file(path, max_bytes));
}

void write_file(const fs::path& path, std::string_view bytes) {
    make_folder(path.parent_path());
    std::ofstream file(path, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (file) file.close();
    if (!file) fail("write", path, last_reason());
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
    make_folder(path.parent_path());
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    // A device, such as /dev/stdout, must be written to and never replaced.
    if (fs::exists(old) && !fs::is_regular_file(old)) return write_file(path, bytes);
    const fs::path target =
        fs::exists(old) && fs::is_symlink(path, ignored) ? fs::canonical(path) : path;
    const fs::path draft = target.parent_path() / (".lockstep-" + unique_name() + ".tmp");
    try {
        detail::write_durably(draft, bytes);
        if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
        detail::replace_file(draft, target);
    } catch (const Error& reason) {
        fs::remove(draft, ignored);
        fail("write", path, reason.what());
    }
}

void make_folder(const fs::path& path) {
    std::error_code error;
    if (path.empty() || is_folder(path)) return;
    fs::create_directories(path, error);
    if (!is_folder(path)) fail("make the folder", path, error.message());
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool is_same_file(const fs::path& one, const fs::path& other) {
    std::error_code ignored;
    return fs::equivalent(one, other, ignored);
}

std::string shown_path(const fs::path& path) {
    std::error_code no_current_folder;
    return path.lexically_proximate(fs::current_path(no_current_folder)).u8string();
}

std::vector<fs::path> list_folder(const fs::path& path) {
    std::vector<fs::path> entries;
    if (!is_folder(path)) return entries;
    std::error_code error;
    for (fs::directory_iterator entry(path, error), end; !error && entry != end;
         entry.increment(error)) {
        entries.push_back(entry->path());
    }
    if (error) fail("list", path, error.message());
    std::sort(entries.begin(), entries.end());
    return entries;
}

std::vector<fs::path> list_files_recursively(const fs::path& path) {
    std::vector<fs::path> files;
    for (const fs::path& entry : list_folder(path)) {
        std::error_code ignored;
        if (is_file(entry)) {
            files.push_back(entry);
        } else if (!fs::is_symlink(entry, ignored)) {
            for (fs::path& file : list_files_recursively(entry)) files.push_back(std::move(file));
        }
    }
    return files;
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
    std::error_code error;
    const fs::path place = parent.empty() ? fs::temp_directory_path(error) : parent;
    if (error) throw Error("there is no temporary folder (see TMPDIR or TEMP): " + error.message());
    make_folder(place);
    do {
        path_ = fs::absolute(place) / ("lockstep-" + unique_name());
    } while (!detail::make_private_folder(path_));
}

TemporaryFolder::TemporaryFolder(TemporaryFolder&& other) noexcept {
    path_.swap(other.path_);
}

TemporaryFolder& TemporaryFolder::operator=(TemporaryFolder&& other) noexcept {
    path_.swap(other.path_);
    return *this;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    if (!path_.empty()) fs::remove_all(path_, ignored);
}

FileLock::FileLock(const fs::path& path, Mode mode) {
    acquire(path, mode, true);
}

std::optional<FileLock> FileLock::try_lock(const fs::path& path, Mode mode) {
    FileLock lock;
    if (!lock.acquire(path, mode, false)) return std::nullopt;
    return lock;
}

FileLock::FileLock(FileLock&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}

FileLock& FileLock::operator=(FileLock&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
}

}  // namespace lockstep
