#include "findings/text_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "findings/coverage_text.hpp"
#include "findings/folding.hpp"
#include "text/layout.hpp"
#include "text/styled.hpp"

namespace lockstep {
namespace {

constexpr std::size_t most_waits_shown = 8;
constexpr std::size_t most_warnings_shown = 5;

std::size_t page_width(const TextStyle& style) {
    return static_cast<std::size_t>(std::max(style.width, 40));
}

/// `lead`, then `text` wrapped, with its later lines indented by `indent`.
std::string paragraph(const std::string& lead, std::string_view text, const TextStyle& style,
                      std::size_t indent = 2) {
    const std::string whole = lead + terminal_safe_line(text);
    const std::string first = wrap(whole, page_width(style)).front();
    std::string out = first + "\n";
    const std::string_view rest = trim(std::string_view(whole).substr(first.size()));
    if (rest.empty()) return out;
    for (const std::string& line : wrap(rest, page_width(style) - indent)) {
        out += std::string(indent, ' ') + line + "\n";
    }
    return out;
}

std::string headline(const Finding& finding, const TextStyle& style, std::string_view prefix = "") {
    const bool at_fault = finding.conclusive && prefix.empty();
    std::string lead = paint(std::string(prefix) + std::string(to_string(finding.kind)),
                             at_fault ? Ink::bad : Ink::warning, style.colour);
    if (!finding.place.file.empty()) {
        lead +=
            " at " + paint(terminal_safe_line(to_string(finding.place)), Ink::bold, style.colour);
    }
    return paragraph(lead + ": ", finding.message, style);
}

std::string quoted_line(const Place& place, const TextStyle& style) {
    const std::string line =
        fmt::format("{:>5} | {}", place.line, terminal_safe_line(place.source));
    return paint(truncate(line, page_width(style)), Ink::dim, style.colour) + "\n";
}

std::string waits_text(const Finding& finding, const TextStyle& style) {
    const std::size_t shown =
        style.unfolded ? finding.waits.size() : std::min(finding.waits.size(), most_waits_shown);
    std::vector<Wait> waits = finding.waits;
    if (shown < waits.size()) {
        std::stable_partition(waits.begin(), waits.end(),
                              [](const Wait& wait) { return wait.place.known(); });
    }
    std::string out;
    for (std::size_t i = 0; i < shown; ++i) {
        out += paragraph(i == 0 ? "Stuck: " : "       ", wait_text(waits[i]), style, 9);
    }
    if (shown < finding.waits.size()) {
        out += "       and " + counted(finding.waits.size() - shown, "more thread") + "\n";
    }
    return out;
}

std::string patterns_text(const Finding& finding, const TextStyle& style) {
    std::string out;
    for (const Pattern& pattern : finding.patterns) {
        std::string name = terminal_safe_line(pattern.name) + ":";
        if (name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
        out += paragraph(paint(name, Ink::bold, style.colour) + " ", pattern.explanation, style);
    }
    return out;
}

std::string details_text(const Finding& finding) {
    std::string out;
    for (const std::string_view line : split_lines(finding.details)) {
        out += "  " + terminal_safe_line(line) + "\n";
    }
    return out;
}

/// Adds a block after an empty line, unless either is empty.
void add_block(std::string& text, const std::string& block) {
    if (!block.empty()) text += (text.empty() ? "" : "\n") + block;
}

std::string check_row(const Report& report, const CheckResult& check, const TextStyle& style) {
    const Finding* finding = finding_of(report, check.name);
    const bool undecided = finding != nullptr && !finding->conclusive;
    std::string row = check.passed ? paint("  pass", Ink::good, style.colour)
                      : undecided  ? paint("  ?   ", Ink::warning, style.colour)
                                   : paint("  FAIL", Ink::bad, style.colour);
    row += pad_left(fmt::format("{}/{}", earned_points(report, check), check.points), 6) + "  ";
    std::string note;
    if (finding != nullptr) {
        note = std::string(to_string(finding->kind));
        if (finding->place.known()) note += fmt::format(", line {}", finding->place.line);
    } else {
        note = coverage_label(check);
    }
    if (!note.empty()) note = "  (" + note + ")";
    const std::size_t room = page_width(style) - display_width(row);
    if (note.size() > room / 2) note.clear();
    return row + truncate(terminal_safe_line(check.name), room - note.size()) +
           paint(note, Ink::dim, style.colour) + "\n";
}

/// When something fails the screen is needed for the timeline, so the passes share one row.
std::string checks_text(const Report& report, const TextStyle& style) {
    if (report.replayed || (!report.findings.empty() && report.findings[0].check.empty()))
        return "";
    const bool lists_passes = style.unfolded || report.findings.empty();
    std::string out;
    std::uint64_t passes = 0;
    int earned = 0;
    int worth = 0;
    for (const CheckResult& check : report.checks) {
        if (lists_passes || !check.passed) {
            out += check_row(report, check, style);
        } else {
            ++passes;
            earned += earned_points(report, check);
            worth += check.points;
        }
    }
    if (passes == 0) return out;
    return paint("  pass", Ink::good, style.colour) +
           pad_left(fmt::format("{}/{}", earned, worth), 6) + "  " + counted(passes, "check") +
           "\n" + out;
}

std::string warnings_text(const Report& report, const TextStyle& style) {
    std::string out;
    for (std::size_t i = 0; i < report.warnings.size(); ++i) {
        if (i == most_warnings_shown && !style.unfolded) {
            return out + "and " + counted(report.warnings.size() - i, "more warning") + "\n";
        }
        const Finding& warning = report.warnings[i];
        if (warning.kind != FindingKind::compiler_warning) {
            out += headline(warning, style, "warning: ");
            continue;
        }
        out += headline(warning, style) + quoted_line(warning.place, style);
    }
    return out;
}

std::string fail_sentence(const Report& report) {
    if (!report.findings.empty() && report.findings[0].kind == FindingKind::compile_error) {
        return "The code does not compile.";
    }
    if (report.exercise.empty())
        return "Found after " + counted(report.schedules, "schedule") + ".";
    const auto failed = std::count_if(report.checks.begin(), report.checks.end(),
                                      [](const CheckResult& check) { return !check.passed; });
    const std::string note = marking_note(report);
    return fmt::format("{} of {} failed{}.", failed, counted(report.checks.size(), "check"),
                       note.empty() ? "" : "; " + note);
}

}  // namespace

std::string finding_text(const Finding& finding, const TextStyle& style) {
    std::string out = headline(finding, style);
    if (finding.details.empty() && finding.place.source.size() > 2) {
        out += quoted_line(finding.place, style);
    }
    if (!finding.check.empty()) out += paragraph("  Check:    ", finding.check, style, 12);
    if (!finding.clause.empty()) {
        out += paragraph("  Contract: ", "\"" + finding.clause + "\"", style, 12);
    }
    add_block(out, details_text(finding));
    add_block(out, timeline_text(finding, style));
    std::string conclusion = waits_text(finding, style) + patterns_text(finding, style);
    if (!style.command.empty() && !finding.replay.empty()) {
        const std::string command = style.command + " --replay " + finding.replay;
        conclusion += paint("Replay: " + terminal_safe_line(command), Ink::dim, style.colour);
        conclusion += "\n";
    }
    add_block(out, conclusion);
    return out;
}

std::string marking_note(const Report& report) {
    if (!basic_checks_pass(report)) return "no points count until the basic check passes";
    const bool withholds =
        std::any_of(report.checks.begin(), report.checks.end(), [&](const CheckResult& check) {
            return check.passed && earned_points(report, check) < check.points;
        });
    return withholds ? "points are for progress beyond the starter" : "";
}

std::string verdict_sentence(const Report& report) {
    if (report.verdict == Verdict::error) return "Error: " + report.error;
    if (report.replayed) {
        return report.findings.empty() ? "Replayed one schedule, which found nothing."
                                       : "Replayed one schedule.";
    }
    if (report.verdict == Verdict::inconclusive) {
        return "Inconclusive: the model cannot judge this code, so it neither passes nor fails.";
    }
    if (report.single_threaded) {
        return "Pass, but ONLY ONE THREAD EVER RAN, so this says nothing of the program's "
               "threading. "
               "It may need --arg or --stdin, or it may have left early.";
    }
    if (report.verdict == Verdict::pass && report.shortened) {
        return fmt::format(
            "Pass, WITH ITS LONG LOOPS SHORTENED: the program is too long to explore, so each "
            "counting loop skipped to its last round after {}, those of inner loops included. {}{}",
            protocol::most_repeats,
            report.rounds == 0 ? "" : fmt::format("Endless loops were cut at {}. ", report.rounds),
            coverage_sentence(report));
    }
    if (report.verdict == Verdict::pass && report.rounds != 0) {
        return fmt::format(
            "Pass, as far as {} rounds: the program never ends, so each schedule was cut "
            "there, or once one loop had made {}. {}",
            report.rounds, protocol::most_endless_rounds, coverage_sentence(report));
    }
    const std::string score =
        report.exercise.empty()
            ? ""
            : fmt::format(", {} of {}", report.score, counted(report.max_score, "point"));
    return report.verdict == Verdict::pass ? "Pass" + score + ". " + coverage_sentence(report)
                                           : "Fail" + score + ". " + fail_sentence(report);
}

std::string report_text(const Report& report, const TextStyle& style) {
    std::string out = checks_text(report, style);
    // A warning often is the explanation, and the end of a long report is out of the loop's view.
    const bool warns_first = !report.exercise.empty();
    if (warns_first) add_block(out, warnings_text(report, style));
    if (style.unfolded) {
        for (const Finding& finding : report.findings) add_block(out, finding_text(finding, style));
    } else if (!report.findings.empty()) {
        add_block(out, finding_text(*leading_finding(report), style));
    }
    if (!warns_first) add_block(out, warnings_text(report, style));

    std::string notes;
    for (const std::string& note : report.notes) notes += paragraph("note: ", note, style);
    add_block(out, notes);

    const bool is_in_doubt = report.verdict == Verdict::inconclusive || report.single_threaded;
    const Ink ink = is_in_doubt                       ? Ink::warning
                    : report.verdict == Verdict::pass ? Ink::good
                                                      : Ink::bad;
    const Look look{static_cast<int>(page_width(style)), style.colour};
    add_block(out, paint_paragraph(verdict_sentence(report), ink, look));
    return out;
}

std::string wait_text(const Wait& wait) {
    std::string text = to_string(wait);
    for (const Place& caller : wait.callers) {
        text +=
            (&caller == &wait.callers.front() ? "; called from " : ", from ") + to_string(caller);
    }
    return text;
}

}  // namespace lockstep
