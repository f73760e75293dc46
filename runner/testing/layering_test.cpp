// Holds each folder of runner/ to what it may include.
#include <doctest/doctest.h>

#include <map>
#include <set>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "testing/folders.hpp"

namespace lockstep {
namespace {

/// What each layer may use, and through those, whatever they may. A layer is named only
/// after its own line, so there can be no circle.
const std::map<std::string, std::vector<std::string>>& may_use() {
    static const auto layers = [] {
        std::map<std::string, std::vector<std::string>> read;
        const std::string text = read_file(testing::source_dir() / "runner/layers.txt");
        for (const std::string_view line : split_lines(text)) {
            if (line.empty() || starts_with(line, "#")) continue;
            const std::vector<std::string_view> words = split(line, ' ');
            const std::vector<std::string> uses(words.begin() + 1, words.end());
            for (const std::string& used : uses) {
                REQUIRE_MESSAGE(read.count(used) == 1, used, " must come before ", line);
            }
            read.emplace(line.substr(0, line.find(':')), uses);
        }
        return read;
    }();
    return layers;
}

struct Include {
    std::string file;  ///< relative to runner/
    std::string header;
};

std::string layer_of(const std::string& path) {
    for (const auto& entry : may_use()) {
        if (starts_with(path, entry.first + "/")) return entry.first;
    }
    return {};
}

bool reaches(const std::string& from, const std::string& to) {
    bool found = from == to;
    for (const std::string& next : may_use().at(from)) found = found || reaches(next, to);
    return found;
}

bool is_test(const std::string& file) {
    return contains(file, "_test.") || contains(file, "test_support") || contains(file, "/tests/");
}

bool is_allowed(const Include& include) {
    const std::string from = layer_of(include.file);
    const std::string to = layer_of(include.header);
    if (is_test(include.file) && (to.empty() || reaches("testing", to))) return true;
    return !from.empty() && !contains(include.header, "..") && (to.empty() || reaches(from, to));
}

bool is_system_header(const std::string& header) {
    const std::set<std::string> names = {"unistd.h", "fcntl.h",   "poll.h", "termios.h",
                                         "dlfcn.h",  "windows.h", "io.h"};
    return names.count(header) > 0 || starts_with(header, "sys/");
}

std::vector<Include> all_includes() {
    const fs::path runner = testing::source_dir() / "runner";
    std::vector<Include> includes;
    for (const fs::path& path : list_files_recursively(runner)) {
        const std::string file = path.lexically_relative(runner).generic_u8string();
        if (!ends_with(file, "pp") || contains(file, "/fixtures/")) continue;
        const std::string text = read_file(path);
        for (const std::string_view line : split_lines(text)) {
            if (starts_with(line, "namespace ")) break;  // Later ones are in tests' raw strings.
            if (!starts_with(line, "#include ")) continue;
            const std::string_view name = line.substr(std::string_view("#include <").size());
            includes.push_back({file, std::string(name.substr(0, name.find_first_of("\">")))});
        }
    }
    REQUIRE(includes.size() > 100);
    return includes;
}

TEST_CASE("the rule is transitive, and one-way") {
    CHECK(is_allowed({"cli/main.cpp", "base/text.hpp"}));
    CHECK_FALSE(is_allowed({"base/text.cpp", "platform/files.hpp"}));
    CHECK_FALSE(is_allowed({"cli/main.cpp", "checker/engine/engine.hpp"}));
    CHECK_FALSE(is_allowed({"stranger/file.cpp", "vector"}));
}

TEST_CASE("each folder includes only what it may") {
    for (const Include& include : all_includes()) {
        CHECK_MESSAGE(is_allowed(include), include.file, " includes ", include.header);
    }
}

TEST_CASE("only the platform and the checker call the operating system") {
    for (const Include& include : all_includes()) {
        if (!is_system_header(include.header)) continue;
        const bool may =
            starts_with(include.file, "platform/") || starts_with(include.file, "checker/");
        CHECK_MESSAGE(may, include.file, " includes ", include.header);
    }
}

TEST_CASE("one file includes CLI11") {
    for (const Include& include : all_includes()) {
        if (starts_with(include.header, "CLI/")) CHECK(include.file == "cli/parser.cpp");
    }
}

}  // namespace
}  // namespace lockstep
