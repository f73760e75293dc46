#include "examples/sources.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "base/text.hpp"
#include "platform/files.hpp"

namespace lockstep {
namespace {

constexpr std::uint64_t largest_source = 4 << 20;

/// What follows `prefix` in the line, if it begins with that; blanks aside.
std::optional<std::string_view> after(std::string_view line, std::string_view prefix) {
    line = trim(line);
    if (!starts_with(line, prefix)) return std::nullopt;
    return trim(line.substr(prefix.size()));
}

std::optional<std::string_view> quoted_include(std::string_view line) {
    auto rest = after(line, "#");
    if (rest) rest = after(*rest, "include");
    if (rest) rest = after(*rest, "\"");
    if (!rest) return std::nullopt;
    return rest->substr(0, rest->find('"'));
}

void collect(const fs::path& path, std::set<fs::path>& seen, std::vector<ExampleFile>& files) {
    if (!seen.insert(path).second) return;
    std::string text = read_text_file(path, largest_source);
    for (const std::string_view line : split_lines(text)) {
        const auto name = quoted_include(line);
        if (!name) continue;
        const fs::path header = (path.parent_path() / fs::u8path(*name)).lexically_normal();
        if (is_file(header)) collect(header, seen, files);
    }
    files.push_back({path, std::move(text)});
}

}  // namespace

std::vector<ExampleFile> read_example_files(const fs::path& source) {
    std::set<fs::path> seen;
    std::vector<ExampleFile> files;
    collect(fs::absolute(source).lexically_normal(), seen, files);
    return files;
}

fs::path common_folder(const std::vector<ExampleFile>& files) {
    fs::path folder = files.back().path.parent_path();
    for (const ExampleFile& file : files) {
        while (*file.path.lexically_relative(folder).begin() == "..") folder = folder.parent_path();
    }
    return folder;
}

std::vector<std::string> libraries_named_in(std::string_view source) {
    std::vector<std::string> libraries;
    for (const std::string_view line : split_lines(source)) {
        if (after(line, "#")) break;
        if (!contains(line, "gcc ") && !contains(line, "g++ ")) continue;
        for (const std::string_view word : split(line, ' ')) {
            if (word.size() > 2 && starts_with(word, "-l")) libraries.emplace_back(word);
        }
    }
    return libraries;
}

std::vector<SourcePart> split_into_parts(const std::vector<ExampleFile>& files) {
    std::vector<SourcePart> parts;
    for (std::size_t i = 0; i < files.size(); ++i) {
        // The last file is the example itself. It is read first, and its headers after it.
        const ExampleFile& file = files[(i + files.size() - 1) % files.size()];
        const std::string file_name = file.path.filename().u8string();
        parts.push_back({"", file_name, 1, {}});
        int number = 0;
        for (const std::string_view line : split_lines(file.text)) {
            ++number;
            if (const auto name = after(line, "// part:")) {
                parts.push_back({std::string(*name), file_name, number + 1, {}});
            } else {
                parts.back().lines.emplace_back(line);
            }
        }
    }
    for (SourcePart& part : parts) {
        while (!part.lines.empty() && trim(part.lines.back()).empty()) part.lines.pop_back();
    }
    return parts;
}

std::vector<LevelParts> level_parts(const std::vector<SourcePart>& win32,
                                    std::vector<SourcePart> twin) {
    std::vector<LevelParts> rows;
    rows.reserve(win32.size() + twin.size());
    for (const SourcePart& part : win32) rows.push_back({part.name, part, {}});

    std::size_t next = 0;  // A part of the twin alone follows the one before it.
    for (SourcePart& part : twin) {
        auto row = std::find_if(rows.begin(), rows.end(), [&](const LevelParts& candidate) {
            return candidate.name == part.name && candidate.twin.file.empty();
        });
        if (row == rows.end())
            row =
                rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(next), {part.name, {}, {}});
        row->twin = std::move(part);
        next = static_cast<std::size_t>(row - rows.begin()) + 1;
    }
    return rows;
}

}  // namespace lockstep
