#include "authoring/designs.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "protocol/finding.hpp"

namespace lockstep {
namespace {

void add_designs(std::vector<fs::path>& designs, const fs::path& folder) {
    for (const fs::path& file : list_folder(folder)) {
        const bool is_hidden = starts_with(file.filename().u8string(), ".");
        if (is_file(file) && !is_hidden && file.extension() != ".md") designs.push_back(file);
    }
}

}  // namespace

std::vector<fs::path> correct_designs(const Exercise& exercise) {
    std::vector<fs::path> designs = {exercise.solution()};
    add_designs(designs, exercise.solutions_folder / "correct");
    return designs;
}

std::vector<fs::path> wrong_design_files(const Exercise& exercise) {
    std::vector<fs::path> designs;
    add_designs(designs, exercise.solutions_folder / "wrong");
    return designs;
}

WrongDesign read_wrong_design(const fs::path& file) {
    constexpr std::string_view lead = "// expect: ";
    constexpr std::string_view middle = " in \"";
    const std::string text = read_text_file(file);
    const std::string_view line = trim(std::string_view(text).substr(0, text.find('\n')));
    const std::size_t kind_end = line.find(middle);
    if (!starts_with(line, lead) || kind_end == std::string_view::npos || kind_end < lead.size() ||
        !ends_with(line.substr(kind_end + middle.size()), "\"")) {
        throw Error("the first line must be: // expect: KIND in \"CHECK\"");
    }
    WrongDesign design{file, std::string(line.substr(lead.size(), kind_end - lead.size())),
                       std::string(line.substr(kind_end + middle.size()))};
    design.check.pop_back();
    if (!protocol::parse_finding_kind(design.finding)) {
        throw Error("the first line expects \"" + design.finding +
                    "\", which is no kind of finding");
    }
    return design;
}

}  // namespace lockstep
