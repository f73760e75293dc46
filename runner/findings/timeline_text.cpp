// Only one thread acts in a row, so its text may run across the lanes to its right.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "findings/folding.hpp"
#include "findings/text_report.hpp"
#include "text/layout.hpp"
#include "text/styled.hpp"

namespace lockstep {
namespace {

constexpr std::size_t narrowest_page = 40;
constexpr std::size_t narrowest_text = 26;
constexpr std::size_t ample_source = 36;
constexpr std::size_t narrowest_source = 16;
constexpr std::size_t longest_file_name = 16;
constexpr std::size_t gap = 2;
constexpr std::string_view no_break_space = "\u00A0";

/// With no-break spaces, so that wrapping keeps a short phrase whole. They go again afterwards.
std::string glued(const std::string& phrase) {
    return phrase.size() + 2 > narrowest_text ? phrase : replace_all(phrase, " ", no_break_space);
}

std::string description(const Step& step) {
    std::string text = step.action;
    for (const Value& value : step.values) {
        const std::string phrase = value.name + " = " + value.text;
        text = replace_all(text, phrase, glued(phrase));
    }
    if (!step.state.empty()) text += " [" + glued(step.state) + "]";
    if (is_notable(step.result)) text += " →" + glued(" " + step.result);
    if (step.repeats > 1) text += " (" + glued(counted(step.repeats, "time")) + ")";
    if (const std::string remark = remark_on(step); !remark.empty()) {
        text += " ←" + std::string(no_break_space) + glued(remark);
    }
    return terminal_safe_line(text);
}

/// A function's heading, or a lone brace, says nothing new.
bool is_worth_quoting(const Step& step) {
    return step.kind != StepKind::boundary && step.place.source.size() > 2;
}

const char* marker(const Step& step) {
    if (is_key_step(step)) return "!";
    if (step.kind == StepKind::block) return "○";
    if (step.kind == StepKind::print) return "»";
    return step.kind == StepKind::operation || step.kind == StepKind::access ? "●" : "·";
}

class Timeline {
public:
    Timeline(const Finding& finding, const TextStyle& style)
        : finding_(finding),
          style_(style),
          shown_(steps_to_show(finding, style.unfolded ? finding.steps.size() : rows_on_a_screen)),
          lanes_(lanes_of(finding, shown_)) {
        measure_gutter();
        measure_lanes();
        measure_source_column();
    }

    [[nodiscard]] std::string text() const {
        std::string out = heading();
        const Step* previous = nullptr;
        for (const std::size_t index : shown_) {
            out += rows(index, previous);
            previous = &finding_.steps[index];
        }
        return out + footing();
    }

private:
    [[nodiscard]] std::string location(const Place& place) const {
        if (!place.known()) return "";
        std::string line = std::to_string(place.line);
        if (!names_files_) return line;
        return truncate(terminal_safe_line(place.file), longest_file_name) + ":" + line;
    }

    void measure_gutter() {
        std::set<std::string> files;
        for (const std::size_t index : shown_) files.insert(finding_.steps[index].place.file);
        files.insert(finding_.place.file);
        files.erase("");
        names_files_ = files.size() > 1;
        for (const std::size_t index : shown_) {
            const std::size_t width = display_width(location(finding_.steps[index].place));
            location_width_ = std::max(location_width_, width);
        }
    }

    void measure_lanes() {
        const std::size_t page = std::max<std::size_t>(std::max(style_.width, 0), narrowest_page);
        const std::size_t room = page - display_width(gutter("", ""));
        const std::size_t spare = room > narrowest_text ? room - narrowest_text : 0;
        std::size_t offset = 0;
        for (const std::string& lane : lanes_) {
            offsets_.push_back(offset);
            offset += std::max<std::size_t>(display_width(terminal_safe_line(lane)), 6) + gap;
        }
        named_above_ = offsets_.back() <= spare && offset <= room + gap;
        if (!named_above_) {
            const std::size_t step = 2 * lanes_.size() <= spare / 2 ? 2 : 0;
            for (std::size_t i = 0; i < offsets_.size(); ++i) offsets_[i] = i * step;
        }

        room_ = room;
    }

    /// The source stands clear of every row that leaves it ample room, and of four rows in five
    /// anyway. Longer rows are wrapped. If that leaves it too little room, no source is shown.
    void measure_source_column() {
        std::vector<std::size_t> ends;
        for (const std::size_t index : shown_) {
            const Step& step = finding_.steps[index];
            if (!is_worth_quoting(step)) continue;
            const std::size_t start = offsets_[lane_of(step)] + 2;
            const std::size_t width = display_width(label(step));
            ends.push_back(start + width + gap);
            source_column_ =
                std::max(source_column_, start + std::min(width, narrowest_text) + gap);
            if (ends.back() + ample_source <= room_) {
                source_column_ = std::max(source_column_, ends.back());
            }
        }
        if (ends.empty()) return;
        std::sort(ends.begin(), ends.end());
        source_column_ =
            std::max({source_column_, ends[(ends.size() - 1) * 4 / 5], offsets_.back() + 1 + gap});
        shows_source_ = source_column_ + narrowest_source <= room_;
    }

    [[nodiscard]] std::size_t lane_of(const Step& step) const {
        return std::find(lanes_.begin(), lanes_.end(), step.thread) - lanes_.begin();
    }

    [[nodiscard]] std::string label(const Step& step) const {
        return (named_above_ ? "" : terminal_safe_line(step.thread) + ": ") + description(step);
    }

    [[nodiscard]] std::string dim(std::string_view text) const {
        return paint(text, Ink::dim, style_.colour);
    }

    [[nodiscard]] std::string gutter(const std::string& number, const std::string& place) const {
        return dim(pad_left(number, 4)) + " " + pad_left(place, location_width_) + "  ";
    }

    [[nodiscard]] std::string heading() const {
        std::string names;
        for (std::size_t i = 0; named_above_ && i < lanes_.size(); ++i) {
            names = pad_right(names, offsets_[i]) +
                    paint(terminal_safe_line(lanes_[i]), Ink::bold, style_.colour);
        }
        return gutter("step", dim("line")) + (named_above_ ? names : dim("thread")) + "\n";
    }

    /// `row` with the rails of the lanes from `first` up to `end`, where there is room for them.
    [[nodiscard]] std::string with_rails(std::string row, std::size_t first,
                                         std::size_t end) const {
        for (std::size_t i = first; i < end && offsets_.back() > 0; ++i) {
            if (row.empty() || offsets_[i] > display_width(row)) {
                row = pad_right(row, offsets_[i]) + dim("│");
            }
        }
        return row;
    }

    [[nodiscard]] std::string coloured(const Step& step, const std::string& text) const {
        if (is_key_step(step)) return paint(text, Ink::bad, style_.colour);
        if (step.kind == StepKind::block) return paint(text, Ink::warning, style_.colour);
        const bool is_said = step.kind == StepKind::note || step.kind == StepKind::print;
        return is_said ? paint(text, Ink::code, style_.colour) : text;
    }

    [[nodiscard]] std::string with_source(const std::string& row, const Step& step) const {
        return pad_right(row, source_column_) +
               dim(truncate(terminal_safe_line(step.place.source), room_ - source_column_));
    }

    [[nodiscard]] std::string rows(std::size_t index, const Step* previous) const {
        const Step& step = finding_.steps[index];
        const std::size_t lane = lane_of(step);
        const bool same_line = previous != nullptr && previous->thread == step.thread &&
                               is_worth_quoting(*previous) &&
                               to_string(previous->place) == to_string(step.place);
        const bool quotes = shows_source_ && is_worth_quoting(step) && !same_line;
        const std::size_t end = quotes ? source_column_ - gap : room_;
        std::string out;
        for (const std::string& piece : wrap(label(step), end - offsets_[lane] - 2)) {
            const bool first = out.empty();
            std::string row = pad_right(with_rails("", 0, lane), offsets_[lane]);
            row += coloured(step, (first ? marker(step) : " ") +
                                      (" " + replace_all(piece, no_break_space, " ")));
            row = with_rails(row, lane + 1, lanes_.size());
            if (first && quotes) row = with_source(row, step);
            out += first ? gutter(std::to_string(index + 1), location(step.place)) : gutter("", "");
            out += row + "\n";
        }
        return out;
    }

    [[nodiscard]] std::string footing() const {
        std::string note;
        if (shown_.size() < finding_.steps.size()) {
            note = fmt::format("{} of {} steps folded{}", finding_.steps.size() - shown_.size(),
                               finding_.steps.size(),
                               style_.command.empty() ? "" : "; --all shows them");
        }
        if (finding_.omitted_steps > 0) {
            note += (note.empty() ? "" : "; ") + counted(finding_.omitted_steps, "step") +
                    " in the middle not recorded";
        }
        std::string out;
        if (note.empty()) return out;
        for (const std::string& line : wrap("(" + note + ")", room_)) {
            out += gutter("", "") + dim(line) + "\n";
        }
        return out;
    }

    const Finding& finding_;
    const TextStyle& style_;
    std::vector<std::size_t> shown_;
    std::vector<std::string> lanes_;
    std::vector<std::size_t> offsets_;
    bool names_files_ = false;
    bool named_above_ = true;  ///< otherwise each row names its thread
    bool shows_source_ = false;
    std::size_t location_width_ = 4;
    std::size_t room_ = 0;
    std::size_t source_column_ = 0;
};

}  // namespace

std::string timeline_text(const Finding& finding, const TextStyle& style) {
    return finding.steps.empty() ? "" : Timeline(finding, style).text();
}

}  // namespace lockstep
