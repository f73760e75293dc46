#include <algorithm>
#include <map>

#include "findings/folding.hpp"
#include "text/terminal_markdown.hpp"
#include "workbook/loop/views.hpp"

namespace lockstep::workbook {
namespace {

constexpr int steps_shown = 5;

Ink ink_of(const Finding& finding, const std::string& thread) {
    constexpr Ink inks[] = {Ink::code, Ink::warning, Ink::keyword, Ink::good, Ink::call};
    const auto index =
        std::find(finding.threads.begin(), finding.threads.end(), thread) - finding.threads.begin();
    return inks[static_cast<std::size_t>(index) % std::size(inks)];
}

Line step_line(const Finding& finding, const Step& step, bool is_current) {
    int name_width = 0;
    for (const std::string& name : finding.threads) {
        name_width = std::max(name_width, width_of({{name}}));
    }
    Line line = padded({{is_current ? "▶ " : "  "}, {step.thread, ink_of(finding, step.thread)}},
                       name_width + 4);
    append(line, step.action, is_current ? Ink::bold : Ink::dim);
    append(line, step.repeats > 1 ? " ×" + std::to_string(step.repeats) : "", Ink::dim);
    append(line, step.state.empty() ? "" : "  " + step.state, Ink::code);
    append(line, step.result.empty() ? "" : " → " + step.result, Ink::code);
    append(line, remark_on(step).empty() ? "" : "  ← " + remark_on(step), Ink::bad);
    return line;
}

/// Where the story is at `step`: a check's own steps have no place, and leave the view where it
/// was.
Place place_in_view(const Finding& finding, std::size_t step) {
    for (std::size_t back = step + 1; back-- > 0;) {
        if (finding.steps[back].place.known()) return finding.steps[back].place;
    }
    const auto first = std::find_if(finding.steps.begin(), finding.steps.end(),
                                    [](const Step& one) { return one.place.known(); });
    return first != finding.steps.end() ? first->place : finding.place;
}

std::vector<Line> source_around(const Report& report, const Finding& finding, std::size_t step,
                                int height) {
    const Place place = place_in_view(finding, step);
    const SourceFile* file = find_by(report.sources, &SourceFile::name, place.file);
    if (file == nullptr) return {};
    constexpr int unwrapped = 100'000;
    std::vector<Line> lines = prefixed(lay_out_source(file->text, unwrapped), {{" "}}, {{" "}});
    const int length = static_cast<int>(lines.size());

    std::map<std::string, const Step*> latest;
    for (std::size_t i = 0; i <= step; ++i) latest[finding.steps[i].thread] = &finding.steps[i];
    for (const auto& [thread, last] : latest) {
        if (last->place.file != place.file || !last->place.known() || last->place.line > length) {
            continue;
        }
        Line& line = lines[last->place.line - 1];
        if (last == &finding.steps[step]) line.front() = {"▶", ink_of(finding, thread)};
        append(line, "  ◀ " + thread + (last->kind == StepKind::block ? ", waiting" : ""),
               ink_of(finding, thread));
    }
    const int first = std::clamp(place.line - 1 - height / 2, 0, std::max(0, length - height));
    return {lines.begin() + first, lines.begin() + std::min(length, first + height)};
}

}  // namespace

const Finding* traced_finding(const Report& report) {
    const Finding* leading = leading_finding(report);
    return leading != nullptr && !leading->steps.empty() ? leading : nullptr;
}

Frame trace_frame(const Report& report, const Finding& finding, std::size_t step, Look look,
                  int rows) {
    std::vector<Line> header{
        {{"Step " + std::to_string(step + 1) + " of " + std::to_string(finding.steps.size()),
          Ink::heading},
         {"  " + finding.check, Ink::dim}}};
    for (std::size_t back = steps_shown; back-- > 0;) {
        header.push_back(back <= step ? step_line(finding, finding.steps[step - back], back == 0)
                                      : Line{});
    }
    header.push_back({{repeated("─", look.width), Ink::dim}});

    Frame frame;
    frame.header = paint(header, look.colour);
    if (step + 1 == finding.steps.size()) {
        frame.status = {{std::string(to_string(finding.kind)) + ": ", Ink::bad}, {finding.message}};
    }
    frame.keys = {
        {"→", "forward"}, {"←", "back"}, {"home", "first"}, {"end", "last"}, {"q", "close"}};
    const int height = std::max(1, rows - static_cast<int>(header.size()) - 2 -
                                       static_cast<int>(wrap(frame.status, look.width).size()));
    frame.body = paint(source_around(report, finding, step, height), look.colour);
    return frame;
}

void step_through(Screen& screen, const Report& report, const Finding& finding) {
    Viewport cursor{0, steps_shown};
    Key pressed = key::none;
    while (!is_leaving(pressed)) {
        const bool forward =
            pressed == key::right || pressed == key::enter || pressed == ' ' || pressed == 's';
        cursor.scroll(forward ? key::down : pressed == key::left ? key::up : pressed);
        cursor.top = std::clamp(cursor.top, 0, static_cast<int>(finding.steps.size()) - 1);
        Viewport whole;
        screen.draw(trace_frame(report, finding, cursor.top, screen.look(), screen.rows()), whole);
        pressed = screen.wait_for_key();
    }
}

}  // namespace lockstep::workbook
