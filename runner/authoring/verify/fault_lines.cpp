#include "authoring/verify/fault_lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "findings/folding.hpp"
#include "platform/files.hpp"

namespace lockstep::verify {
namespace {

constexpr std::size_t least_percent_shown = 90;
constexpr std::size_t most_lines_picked = 3;

struct Entry {
    int line = 0;  ///< in the faults file
    fs::path design;
    std::string start;  ///< if not empty, the text is looked for from the first line with this
    std::string text;
};

std::vector<Entry> entries_of(const Exercise& exercise) {
    std::vector<Entry> entries;
    if (!is_file(faults_file(exercise))) return entries;
    const std::string text = read_text_file(faults_file(exercise));
    int number = 0;
    for (const std::string_view line : split_lines(text)) {
        ++number;
        if (trim(line).empty() || starts_with(trim(line), "#")) continue;
        const std::size_t colon = std::min(line.find(':'), line.size());
        const std::string name(trim(line.substr(0, colon)));
        const std::string_view rest = line.substr(std::min(colon + 1, line.size()));
        constexpr std::string_view then = " ... ";
        const std::size_t gap = rest.find(then);
        const bool has_start = gap != std::string_view::npos;
        entries.push_back({number,
                           name == "starter"
                               ? exercise.starter()
                               : exercise.solutions_folder / "wrong" / fs::u8path(name),
                           std::string(has_start ? trim(rest.substr(0, gap)) : ""),
                           std::string(trim(has_start ? rest.substr(gap + then.size()) : rest))});
    }
    return entries;
}

std::set<int> lines_picked(const Entry& entry) {
    std::set<int> picked;
    const std::string source = read_text_file(entry.design);
    bool has_started = entry.start.empty();
    int number = 0;
    for (const std::string_view line : split_lines(source)) {
        ++number;
        if (starts_with(trim(line), "//")) continue;
        has_started = has_started || contains(line, entry.start);
        if (!has_started || entry.text.empty() || !contains(line, entry.text)) continue;
        picked.insert(number);
        if (!entry.start.empty()) break;
    }
    return picked;
}

}  // namespace

fs::path faults_file(const Exercise& exercise) {
    return exercise.solutions_folder / "faults.txt";
}

void check_faults_file(const Exercise& exercise, Notes& notes) {
    for (const Entry& entry : entries_of(exercise)) {
        const std::string name = entry.design.filename().u8string();
        if (!is_file(entry.design)) {
            notes.problem_at(entry.line, "there is no wrong design " + name);
            continue;
        }
        const std::size_t count = lines_picked(entry).size();
        if (count >= 1 && count <= most_lines_picked) continue;
        notes.problem_at(entry.line,
                         fmt::format("the text picks {} of {}; it must pick from 1 to {}",
                                     counted(count, "line"), name, most_lines_picked));
    }
}

void note_fault_shown(const Exercise& exercise, const fs::path& design, const Finding& finding,
                      Notes& notes) {
    std::set<int> lines;
    for (const Entry& entry : entries_of(exercise)) {
        if (entry.design == design) lines.merge(lines_picked(entry));
    }
    if (lines.empty()) return;
    const std::vector<std::size_t> shown = steps_to_show(finding);
    notes.fault(std::any_of(shown.begin(), shown.end(), [&](std::size_t index) {
        const Place& place = finding.steps[index].place;
        return place.file == design.filename().u8string() && lines.count(place.line) != 0;
    }));
}

void require_faults_shown(Result& result) {
    const std::size_t total = result.faults_shown + result.faults_unseen.size();
    if (100 * result.faults_shown >= least_percent_shown * total) return;
    result.problems.push_back(
        {"", 0,
         fmt::format(
             "{} of {} folded timelines show a line of the fault, and {}% must; these do not:",
             result.faults_shown, total, least_percent_shown),
         fmt::format("{}", fmt::join(result.faults_unseen, "\n"))});
}

}  // namespace lockstep::verify
