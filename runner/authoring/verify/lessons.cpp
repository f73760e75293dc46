// The blocks of a lesson that are tied to real files.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "authoring/verify/plan.hpp"
#include "base/text.hpp"
#include "checking/explore_flags.hpp"
#include "course/phrasebook.hpp"
#include "examples/sources.hpp"
#include "findings/text_report.hpp"
#include "platform/files.hpp"

namespace lockstep::verify {
namespace {

using Lines = std::vector<std::string>;

/// Narrow enough to be read on a forge without scrolling.
constexpr int trace_width = 92;

Lines to_lines(std::string_view text) {
    const std::vector<std::string_view> views = split_lines(text);
    return {views.begin(), views.end()};
}

/// Without the indentation that the lines share, spaces at their ends, or blank lines around them.
Lines dedented(Lines lines) {
    std::size_t indent = std::string::npos;
    for (std::string& line : lines) {
        line.erase(line.find_last_not_of(" \t") + 1);
        indent = std::min(indent, line.find_first_not_of(" \t"));
    }
    for (std::string& line : lines) line.erase(0, std::min(indent, line.size()));
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    lines.erase(lines.begin(), std::find_if(lines.begin(), lines.end(),
                                            [](const std::string& line) { return !line.empty(); }));
    return lines;
}

bool is_excerpt_of(const Lines& block, const Lines& file) {
    const Lines wanted = dedented(block);
    const auto size = static_cast<std::ptrdiff_t>(wanted.size());
    for (auto first = file.begin(); size > 0 && file.end() - first >= size; ++first) {
        if (trim(*first) == trim(wanted[0]) && dedented({first, first + size}) == wanted)
            return true;
    }
    return false;
}

/// What is inside a comment that fills the line, or nothing.
std::string_view comment_in(std::string_view line) {
    line = trim(line);
    if (!starts_with(line, "<!--") || !ends_with(line, "-->") || line.size() < 7) return {};
    return trim(line.substr(4, line.size() - 7));
}

/// The backticks or tildes with which the line opens a block, or nothing.
std::string_view fence_of(std::string_view line) {
    line = trim(line);
    if (!starts_with(line, "```") && !starts_with(line, "~~~")) return {};
    return line.substr(0, line.find_first_not_of(line[0]));
}

class Lesson {
public:
    Lesson(const Course& course, const Options& options, fs::path file, Notes& notes)
        : course_(course),
          options_(options),
          file_(std::move(file)),
          notes_(notes),
          lines_(to_lines(read_text_file(file_))) {}

    void check() {
        while (next_ < lines_.size()) {
            const std::string_view line = lines_[next_];
            const std::string_view comment = comment_in(line);
            const std::string_view before = next_ > 0 ? comment_in(lines_[next_ - 1]) : "";
            output_.push_back(lines_[next_++]);
            try {
                if (comment == "phrasebook") check_phrasebook();
                if (is_tie(comment) &&
                    (next_ == lines_.size() || fence_of(lines_[next_]).empty())) {
                    throw Error("a fenced block must come straight after this comment");
                }
                if (!fence_of(line).empty()) check_block(line, before);
            } catch (const Error& error) {
                notes_.problem_at(static_cast<int>(next_), error.what());
            }
            for (; next_ < block_end_; ++next_) output_.push_back(lines_[next_]);
        }
        if (output_ == lines_) return;
        write_file_atomically(file_, fmt::format("{}\n", fmt::join(output_, "\n")));
        notes_.rewritten();
    }

private:
    static bool is_tie(std::string_view comment) {
        return starts_with(comment, "excerpt:") || starts_with(comment, "trace:");
    }

    /// The lines from the next up to the one that `ends` them.
    template <class Predicate>
    Lines body_until(Predicate ends, const char* unended) {
        const auto first = lines_.begin() + static_cast<std::ptrdiff_t>(next_);
        const auto end = std::find_if(first, lines_.end(), ends);
        if (end == lines_.end()) throw Error(unended);
        block_end_ = end - lines_.begin() + 1;
        return {first, end};
    }

    void expect_body(const Lines& body, const Lines& wanted, const std::string& indent,
                     const std::string& what) {
        if (dedented(body) == dedented(wanted)) return;
        if (!options_.update) {
            throw Error("the block differs from " + what +
                        "; `lockstep verify --update` rewrites it");
        }
        for (const std::string& line : wanted) output_.push_back(line.empty() ? "" : indent + line);
        next_ += body.size();
    }

    void check_phrasebook() {
        const Lines body = body_until([](const auto& line) { return comment_in(line) == "end"; },
                                      "the phrasebook needs an <!-- end --> after it");
        const std::string table = phrasebook_table(load_phrasebook(course_.root()));
        expect_body(body, to_lines("\n" + table + "\n"), "", "the phrasebook");
    }

    void check_block(std::string_view opening, std::string_view comment) {
        const std::string_view fence = fence_of(opening);
        const Lines body =
            body_until([&](const auto& line) { return starts_with(line_fence(line), fence); },
                       "the block is never closed");
        const std::string_view language = trim(trim(opening).substr(fence.size()));
        if (!is_tie(comment)) {
            if (language != "c" && language != "cpp") return;
            throw Error("a block of code needs an <!-- excerpt: FILE --> comment before it");
        }
        const std::string_view words = trim(comment.substr(comment.find(':') + 1));
        const std::string name(words.substr(0, words.find(' ')));
        const std::string_view rest = trim(words.substr(name.size()));
        const fs::path source = course_.root() / fs::u8path(name);
        if (!is_file(source)) throw Error("there is no file " + name);

        const std::string indent(opening.substr(0, opening.find(fence)));
        if (starts_with(comment, "trace:")) {
            if (options_.static_only) return;
            expect_body(body, trace_of(source, rest), indent, "the trace of " + name);
        } else if (!rest.empty()) {
            expect_body(body, part_of(source, rest), indent, std::string(rest) + " of " + name);
        } else if (!is_excerpt_of(body, to_lines(read_text_file(source)))) {
            throw Error("the block is not a run of lines of " + name);
        }
    }

    /// The fence, if the line holds nothing else.
    static std::string_view line_fence(std::string_view line) {
        return fence_of(line) == trim(line) ? trim(line) : "";
    }

    static Lines part_of(const fs::path& source, std::string_view words) {
        if (!starts_with(words, "part "))
            throw Error("after the file, write `part NAME` or nothing");
        const std::string_view name = trim(words.substr(words.find(' ')));
        for (const SourcePart& part : split_into_parts({{source, read_text_file(source)}})) {
            if (part.name == name) return dedented(part.lines);
        }
        throw Error(fmt::format("{} has no `// part: {}`", source.filename().u8string(), name));
    }

    static Lines trace_of(const fs::path& source, std::string_view flags) {
        const Report report = explore_program({source}, ExploreFlags::parse(flags).to_options());
        if (report.verdict != Verdict::fail || report.findings[0].steps.empty()) {
            throw Error(
                fmt::format("there is no trace to show: {} gets {}{}", source.filename().u8string(),
                            outcome_of(report),
                            report.findings.empty() ? "" : ": " + report.findings[0].message));
        }
        TextStyle style;
        style.width = trace_width;
        return dedented(to_lines(finding_text(report.findings[0], style)));
    }

    const Course& course_;
    const Options& options_;
    fs::path file_;
    Notes& notes_;
    Lines lines_;
    Lines output_;
    std::size_t next_ = 0;
    std::size_t block_end_ = 0;  ///< past the closing line of the latest block
};

}  // namespace

void plan_lesson(Plan& plan, const Module& module) {
    plan.add(module.lesson(), [&course = plan.course, &options = plan.options,
                               file = module.lesson()](Notes& notes) {
        Lesson(course, options, file, notes).check();
        check_links(file, notes);
    });
}

}  // namespace lockstep::verify
