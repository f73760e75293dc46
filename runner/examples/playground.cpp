#include "examples/playground.hpp"

#include <fmt/format.h>

#include <cctype>

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "course/workspace.hpp"
#include "examples/sources.hpp"
#include "platform/files.hpp"
#include "text/console.hpp"

namespace lockstep {
namespace {

struct Original {
    std::vector<std::string> names;  ///< the first is also that of its folder
    std::vector<fs::path> programs;
};

/// A lesson names it by its path. "if-for-while" also stands for code/bugs/m05_if_for_while.c.
Original bug_program(const Course& course, const fs::path& file) {
    const std::string stem = file.stem().u8string();
    Original bug{{stem, file.filename().u8string(), course.relative(file)}, {file}};
    const std::size_t prefix = stem.find('_');
    if (prefix != std::string::npos && prefix > 0 &&
        std::isdigit(static_cast<unsigned char>(stem[prefix - 1])) != 0) {
        bug.names.push_back(stem.substr(prefix + 1));
    }
    return bug;
}

/// In the order in which they claim a name.
std::vector<Original> originals_of(const Course& course) {
    std::vector<Original> originals;
    for (const Example& example : course.examples()) {
        originals.push_back({{example.id}, {example.win32, example.twin}});
    }
    for (const fs::path& file : list_folder(course.root() / "code" / "bugs")) {
        if (is_file(file)) originals.push_back(bug_program(course, file));
    }
    for (const Module& module : course.modules()) {
        for (const Puzzle& puzzle : module.puzzles) {
            originals.push_back({{puzzle.id, course.relative(puzzle.program)}, {puzzle.program}});
        }
    }
    return originals;
}

std::string normal(const std::string& name) {
    return replace_all(replace_all(to_lower(name), "_", "-"), "\\", "/");
}

Original find_original(const Course& course, const std::string& name) {
    std::vector<std::string> known;
    for (Original& original : originals_of(course)) {
        for (const std::string& its_name : original.names) {
            if (normal(its_name) == normal(name)) return std::move(original);
            known.push_back(its_name);
        }
    }
    throw Error(fmt::format("there is no example, bug program or puzzle \"{}\"{}", name,
                            did_you_mean(name, known, "; `lockstep list` shows the examples")));
}

/// Files as the user would name them.
struct Copy {
    std::vector<std::string> programs;  ///< the copies that have a main
    std::vector<std::string> written;
    std::vector<std::string> kept;
};

Copy copy_program(const Course& course, const std::string& name, const fs::path& playground) {
    const Original original = find_original(course, name);
    std::vector<ExampleFile> files;
    std::vector<fs::path> programs;
    for (const fs::path& program : original.programs) {
        for (ExampleFile& file : read_example_files(program)) {
            if (find_by(files, &ExampleFile::path, file.path) == nullptr)
                files.push_back(std::move(file));
        }
        programs.push_back(fs::absolute(program).lexically_normal());
    }
    const fs::path top = common_folder(files);
    const auto place_of = [&](const fs::path& file) {
        return playground / fs::u8path(original.names.front()) / file.lexically_relative(top);
    };

    Copy copy;
    for (const fs::path& program : programs) copy.programs.push_back(shown_path(place_of(program)));
    for (const ExampleFile& file : files) {
        const fs::path target = place_of(file.path);
        // A link that leads nowhere is the learner's too.
        const bool is_taken = fs::exists(fs::symlink_status(target));
        if (!is_taken) write_file_atomically(target, file.text);
        (is_taken ? copy.kept : copy.written).push_back(shown_path(target));
    }
    return copy;
}

}  // namespace

void copy_to_playground(const Course& course, const std::string& name, bool json) {
    const std::optional<Workspace> workspace = Workspace::here();
    const fs::path root = workspace ? workspace->root() : fs::current_path();
    const auto [programs, written, kept] = copy_program(course, name, root / "playground");
    if (json) return print_json({{"programs", programs}, {"written", written}, {"kept", kept}});
    for (const std::string& file : written) print_lines({{{"Wrote " + file}}});
    for (const std::string& file : kept) print_lines({{{"Kept your " + file, Ink::warning}}});
    std::string run = "  lockstep run";
    for (const std::string& program : programs) run += " " + shell_quote(program);
    print_lines({{},
                 {{"Change it, then try:"}},
                 {{run, Ink::code}},
                 {{"  lockstep explore " + shell_quote(programs.front()), Ink::code}},
                 {{"  lockstep play " + shell_quote(programs.front()), Ink::code}}});
}

}  // namespace lockstep
