#include "platform/files.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "platform/system.hpp"
#include "platform/terminal.hpp"
#include "testing/errors.hpp"
#include "testing/variable.hpp"

namespace lockstep {
namespace {

using testing::fails_with;

TEST_CASE("reading names the cause of a failure") {
    const TemporaryFolder folder;
    write_file(folder.path() / "five", "12345");
    CHECK(read_file(folder.path() / "five", 5) == "12345");
    CHECK(fails_with("larger than 4 bytes", [&] { read_file(folder.path() / "five", 4); }));
    CHECK(fails_with("no such file", [&] { read_file(folder.path() / "none"); }));
    CHECK(fails_with("it is a folder", [&] { read_file(folder.path()); }));
}

TEST_CASE("an atomic write replaces the file and leaves nothing else") {
    const TemporaryFolder folder;
    const fs::path file = folder.path() / "new folder" / fs::u8path("żółw 日本.txt");
    write_file_atomically(file, "a longer first text");
    write_file_atomically(file, std::string("a\r\n\0b", 5));
    CHECK(read_file(file) == std::string("a\r\n\0b", 5));
    CHECK(list_files_recursively(folder.path()) == std::vector<fs::path>{file});
    CHECK_THROWS_AS(write_file_atomically(file.parent_path(), "text"), Error);
}

#ifndef _WIN32
TEST_CASE("an atomic write keeps a link and the permissions") {
    const TemporaryFolder folder;
    write_file(folder.path() / "real", "old");
    fs::permissions(folder.path() / "real", fs::perms::owner_all);
    fs::create_symlink("real", folder.path() / "link");
    write_file_atomically(folder.path() / "link", "new");
    CHECK(fs::is_symlink(folder.path() / "link"));
    CHECK(read_file(folder.path() / "real") == "new");
    CHECK(fs::status(folder.path() / "real").permissions() == fs::perms::owner_all);
}
#endif

TEST_CASE("a temporary folder goes with its last owner") {
    std::optional<TemporaryFolder> last;
    {
        TemporaryFolder first;
        write_file(first.path() / "inner/file", "text");
        last = std::move(first);
    }
    const fs::path path = last->path();
    CHECK(is_file(path / "inner/file"));
    last.reset();
    CHECK_FALSE(fs::exists(path));
}

TEST_CASE("shared locks admit each other and keep out an exclusive one") {
    const TemporaryFolder folder;
    const fs::path path = folder.path() / "lock";
    {
        const FileLock reader(path, FileLock::Mode::shared);
        CHECK(FileLock::try_lock(path, FileLock::Mode::shared).has_value());
        CHECK_FALSE(FileLock::try_lock(path).has_value());
    }
    CHECK(FileLock::try_lock(path).has_value());
}

TEST_CASE("the environment chooses the cache, the width and the colour") {
    const TemporaryFolder folder;
    const testing::ScopedVariable cache("LOCKSTEP_CACHE_DIR", folder.path().u8string());
    CHECK(user_cache_folder() == folder.path());
    const testing::ScopedVariable columns("COLUMNS", "72");
    CHECK(terminal_width() == 72);

    const testing::ScopedVariable forced("CLICOLOR_FORCE", "1");
    const testing::ScopedVariable allowed("NO_COLOR", std::nullopt);
    CHECK(use_colour());
    const testing::ScopedVariable refused("NO_COLOR", "1");
    CHECK_FALSE(use_colour());
}

}  // namespace
}  // namespace lockstep
