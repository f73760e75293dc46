#include "classroom/term/guidance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "text/markdown.hpp"

namespace lockstep::classroom {
namespace {

/// What a lesson might call the finding, each with how telling a mention of it is.
std::map<std::string, int> terms_of(const Report& report, const Finding& finding) {
    std::map<std::string, int> terms;
    for (const Wait& wait : finding.waits) terms[to_lower(wait.call)] = 1;
    if (!finding.steps.empty()) terms[to_lower(finding.steps.back().call)] = 1;
    terms[replace_all(to_string(finding.kind), "-", " ")] = 3;
    for (const CheckResult& check : report.checks) {
        if (check.name == finding.check) terms[to_lower(check.topic)] = 4;
    }
    for (const Pattern& pattern : finding.patterns) terms[to_lower(pattern.name)] = 8;
    terms.erase("");
    return terms;
}

/// These mention everything and explain nothing.
bool only_revises(const std::string& heading) {
    return heading == "Exercises" || heading == "Recap" || contains(heading, "questions");
}

}  // namespace

const Finding* first_to_fix(const Task& task, const Report& report) {
    const Finding* first = nullptr;
    for (const Finding& finding : report.findings) {
        if (!finding.conclusive || task.hides(finding.check)) continue;
        for (const CheckResult& check : report.checks) {
            if (check.basic && check.name == finding.check) return &finding;
        }
        if (first == nullptr) first = &finding;
    }
    return first;
}

std::string_view what_to_change(FindingKind kind) {
    static const std::map<FindingKind, std::string_view> advice{
        {FindingKind::deadlock,
         "Find who should have woken each waiting thread, or released what it waits for. Make "
         "that happen on every path, and once for every waiter that can go on."},
        {FindingKind::livelock,
         "Block on something that the other thread signals, instead of looking again and again."},
        {FindingKind::data_race,
         "Put both accesses under the same lock, or make both of them atomic. Reads count too."},
        {FindingKind::use_after_free,
         "Keep the memory alive until its last user has finished, or give that user its own copy."},
        {FindingKind::api_misuse,
         "Check what that call requires of its handle or lock, and who owns it at that step."},
        {FindingKind::leak, "Give back what that line makes on every path, failures included."},
        {FindingKind::crash,
         "Find where the bad value came from. Check every result that can be null, and every "
         "index."},
        {FindingKind::limit, "Find the loop that never ends, and what should have ended it."},
        {FindingKind::compile_error,
         "Mend the first error, and compile again: the later ones often follow from it."}};
    const auto found = advice.find(kind);
    return found != advice.end()
               ? found->second
               : "Follow the timeline to the first step after which that sentence of the contract "
                 "can no longer hold, and change the decision that is made there.";
}

Lesson::Lesson(const Module& module) : id_(module.id), title_(module.title) {
    if (!is_file(module.lesson())) return;
    const Node lesson = parse_markdown(read_text_file(module.lesson()));
    for (const Node& node : lesson.children) {
        if (node.element == Element::heading && node.number > 1)
            sections_.push_back({plain_text(node), ""});
        if (!sections_.empty()) sections_.back().words += to_lower(plain_text(node)) + " ";
    }
}

std::string Lesson::reading_for(const Report& report, const Finding* finding) const {
    std::map<std::string, int> terms;
    if (finding != nullptr) terms = terms_of(report, *finding);
    std::string heading;
    int best = -1;
    for (const Section& section : sections_) {
        int score = 0;
        for (const auto& [term, weight] : terms)
            score += contains(section.words, term) ? weight : 0;
        if (score <= best || only_revises(section.heading)) continue;
        best = score;
        heading = section.heading;
    }
    return fmt::format("{}lesson {}, \"{}\" (lockstep read {})",
                       heading.empty() ? "" : "the section \"" + heading + "\" of ", id_, title_,
                       id_);
}

}  // namespace lockstep::classroom
