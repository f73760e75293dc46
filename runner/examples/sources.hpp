// The text of an example: its files, and the parts that `// part: NAME` lines divide them into.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

struct ExampleFile {
    std::filesystem::path path;
    std::string text;  ///< UTF-8 with LF
};

/// The files that `source` includes in quotes, at any depth, and then `source` itself.
std::vector<ExampleFile> read_example_files(const std::filesystem::path& source);

/// The deepest folder that holds them all.
std::filesystem::path common_folder(const std::vector<ExampleFile>& files);

/// The words such as -lsynchronization in the build command of a source's first comment.
std::vector<std::string> libraries_named_in(std::string_view source);

struct SourcePart {
    std::string name;  ///< empty for what comes before a file's first marker
    std::string file;  ///< the file's name
    int first_line = 1;
    std::vector<std::string> lines;  ///< without the marker, or blank lines at the end
};

std::vector<SourcePart> split_into_parts(const std::vector<ExampleFile>& files);

/// Parts to show level. One that has no counterpart faces a part with no lines.
struct LevelParts {
    std::string name;
    SourcePart win32;
    SourcePart twin;
};

/// In the order of the Win32 side. Each part of either side appears once.
std::vector<LevelParts> level_parts(const std::vector<SourcePart>& win32,
                                    std::vector<SourcePart> twin);

}  // namespace lockstep
