#include "examples/side_by_side.hpp"

#include <algorithm>
#include <limits>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "examples/pairs.hpp"
#include "examples/sources.hpp"
#include "platform/terminal.hpp"
#include "text/alignment.hpp"
#include "text/console.hpp"
#include "text/layout.hpp"
#include "text/styled.hpp"

namespace lockstep {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t narrowest_output_columns = 80;
constexpr std::size_t narrowest_source_columns = 100;
constexpr std::size_t most_output_rows = 2000;

/// What stands between two columns, or before a stacked line.
struct Mark {
    const char* symbol;
    Ink ink;
};

constexpr Mark same = {"│", Ink::dim};
constexpr Mark different = {"~", Ink::warning};
constexpr Mark different_result = {"≠", Ink::bad};

class Page {
public:
    explicit Page(std::size_t narrowest_columns) : stacked_(width_ < narrowest_columns) {}

    bool stacked() const { return stacked_; }
    std::size_t cell_width() const { return stacked_ ? width_ - 2 : (width_ - 3) / 2; }

    std::string painted(std::string_view text, Ink ink) const {
        return paint(text, ink, look_.colour);
    }

    /// Untrusted text, made safe and wrapped to a cell.
    Lines cell(std::string_view text, Ink ink = Ink::plain) const {
        Lines lines = wrap(expand_tabs(terminal_safe(text)), cell_width());
        for (std::string& line : lines) line = painted(line, ink);
        return lines;
    }

    void row(const Lines& left, const Lines& right, Mark mark = same) {
        for (std::size_t i = 0; i < std::max(left.size(), right.size()); ++i) {
            text_ += pad_right(i < left.size() ? left[i] : "", cell_width() + 1) +
                     painted(mark.symbol, mark.ink);
            text_ += i < right.size() && !right[i].empty() ? " " + right[i] + "\n" : "\n";
        }
    }

    void single(const Lines& lines, Mark mark = same) {
        for (const std::string& line : lines) {
            text_ += painted(mark.symbol, mark.ink) + (line.empty() ? "\n" : " " + line + "\n");
        }
    }

    void rule(const std::string& label = {}) {
        std::string line =
            label.empty() ? "" : "── " + truncate(terminal_safe_line(label), width_ - 4) + " ";
        for (std::size_t column = display_width(line); column < width_; ++column) line += "─";
        text_ += painted(line, Ink::dim) + "\n";
    }

    void paragraph(std::string_view text, Ink ink) { text_ += paint_paragraph(text, ink, look_); }

    void blank() { text_ += "\n"; }
    const std::string& text() const { return text_; }

private:
    Look look_ = terminal_look();
    std::size_t width_ = look_.width;
    bool stacked_;
    std::string text_;
};

std::string side_name(const SideRun& side) {
    if (side.role == Role::win32) return "Win32";
    return ends_with(side.source, ".c") ? "C11" : "C++17";
}

Lines heading(const Page& page, const SideRun& side) {
    constexpr const char* places[] = {"on Windows", "under Wine", "on the model", "native"};
    Lines lines = page.cell(side_name(side) + ": " + side.source, Ink::bold);
    const std::string how = (side.compiler.empty() ? "" : side.compiler + ", ") +
                            places[static_cast<int>(side.backend)];
    append(lines, page.cell(how, Ink::dim));
    return lines;
}

struct OutputRow {
    Lines win32;
    Lines twin;
    Mark mark;
};

/// What lines are matched by. Results stand level even when they differ.
std::vector<std::string_view> keys_of(std::vector<std::string_view> lines) {
    std::replace_if(lines.begin(), lines.end(), is_result_line, "result:");
    return lines;
}

std::vector<OutputRow> output_rows(const Page& page, const ExampleRun& run) {
    const auto left = split_lines(run.win32.output);
    const auto right = split_lines(run.twin.output);
    const bool results_match = result_lines(run.win32.output) == result_lines(run.twin.output);
    std::vector<OutputRow> rows;
    for (const AlignedRow& aligned : align(keys_of(left), keys_of(right))) {
        if (rows.size() == most_output_rows) {
            const Lines more = page.cell("(--json has the rest)", Ink::dim);
            rows.push_back({more, more, same});
            break;
        }
        const std::string_view win32 = aligned.left ? left[*aligned.left] : "";
        const std::string_view twin = aligned.right ? right[*aligned.right] : "";
        const bool is_result = is_result_line(win32) || is_result_line(twin);
        const Mark mark = win32 == twin                 ? same
                          : is_result && !results_match ? different_result
                                                        : different;
        Ink ink = Ink::plain;
        if (is_result) ink = win32 == twin || results_match ? Ink::good : Ink::bad;
        rows.push_back({aligned.left ? page.cell(win32, ink) : Lines(),
                        aligned.right ? page.cell(twin, ink) : Lines(), mark});
    }
    return rows;
}

void add_conclusion(Page& page, const ExampleRun& run) {
    for (const SideRun* side : {&run.win32, &run.twin}) {
        if (side->exit_code == 0) continue;
        const std::string name =
            run.example.empty() ? side->source : "The " + side_name(*side) + " side";
        page.paragraph(name + " " + side->failure + ".", Ink::bad);
    }
    if (run.agree() && run.example.empty() && result_lines(run.win32.output).empty()) {
        page.paragraph("Both ran. Neither printed a \"result:\" line to compare.", Ink::good);
    } else if (run.agree()) {
        page.paragraph("The results agree.", Ink::good);
    } else if (run.verdict() == Verdict::fail) {
        page.paragraph("The results do not agree.", Ink::bad);
    }
    if (!run.note().empty()) page.paragraph(run.note(), Ink::warning);
}

/// Numbered lines; what does not fit goes on below, a little further in than its line.
Lines source_line(const Page& page, const SourcePart& part, std::size_t index) {
    if (index >= part.lines.size()) return {};
    constexpr std::size_t number_width = 4;
    const std::size_t room = page.cell_width() - number_width - 1;
    const std::string text = expand_tabs(terminal_safe(part.lines[index]));
    const bool is_comment = starts_with(trim(text), "//");
    const auto styled = [&](const std::string& code) {
        return is_comment ? page.painted(code, Ink::code) : code;
    };

    const std::string first = wrap(text, room).front();
    const std::string number = pad_left(std::to_string(part.first_line + index), number_width);
    Lines lines = {page.painted(number, Ink::dim) + (first.empty() ? "" : " " + styled(first))};
    const std::string_view rest = trim(std::string_view(text).substr(first.size()));
    if (rest.empty()) return lines;
    const std::size_t indent = std::min(text.find_first_not_of(' ') + 3, room / 2);
    for (const std::string& piece : wrap(rest, room - indent)) {
        lines.push_back(std::string(number_width + 1 + indent, ' ') + styled(piece));
    }
    return lines;
}

/// The part's lines, under its file's name if that is not `shown` already.
Lines source_lines(const Page& page, const SourcePart& part, std::string& shown,
                   bool always_named) {
    Lines lines;
    if (part.lines.empty()) return lines;
    if (always_named || part.file != shown) lines = page.cell(part.file, Ink::bold);
    shown = part.file;
    for (std::size_t index = 0; index < part.lines.size(); ++index) {
        append(lines, source_line(page, part, index));
    }
    return lines;
}

Lines paired_lines(const Page& page, const std::vector<PairedLine>& side) {
    if (side.empty()) return page.cell("     (nothing)", Ink::dim);
    Lines lines;
    for (const PairedLine& line : side) {
        const SourcePart part{"", line.file, line.number, {std::string(trim(line.text))}};
        append(lines, source_line(page, part, 0));
    }
    return lines;
}

/// The lines' numbers and, if any is not in `source` itself, each one's file.
void put_side(Json& pair, const std::string& key, const std::vector<PairedLine>& side,
              const std::filesystem::path& source) {
    pair[key] = mapped(side, &PairedLine::number);
    const std::vector<std::string> files = mapped(side, &PairedLine::file);
    if (files != std::vector(files.size(), source.filename().u8string()))
        pair[key + "_files"] = files;
}

Json side_json(const SideRun& side) {
    Json json = Json::object({{"role", to_string(side.role)},
                              {"source", side.source},
                              {"backend", to_string(side.backend)},
                              {"compiler", side.compiler},
                              {"exit_code", side.exit_code},
                              {"output", side.output}});
    if (!side.failure.empty()) json["failure"] = side.failure;
    return json;
}

Json part_json(const SourcePart& part) {
    if (part.file.empty()) return {};
    return Json::object({{"file", part.file}, {"line", part.first_line}, {"lines", part.lines}});
}

std::string render_example_run(const ExampleRun& run) {
    Page page(narrowest_output_columns);
    if (!run.example.empty()) {
        page.paragraph(run.example + ": " + run.title, Ink::bold);
        page.blank();
    }
    const std::vector<OutputRow> rows = output_rows(page, run);
    if (page.stacked()) {
        page.single(heading(page, run.win32));
        for (const OutputRow& row : rows) page.single(row.win32, row.mark);
        page.blank();
        page.single(heading(page, run.twin));
        for (const OutputRow& row : rows) page.single(row.twin, row.mark);
    } else {
        page.row(heading(page, run.win32), heading(page, run.twin));
        page.rule();
        for (const OutputRow& row : rows) page.row(row.win32, row.twin, row.mark);
    }
    page.rule();
    if (run.win32.output != run.twin.output) {
        page.paragraph(
            "~ marks lines that differ. Only those that begin \"result:\" have to match.",
            Ink::dim);
    }
    add_conclusion(page, run);
    return page.text();
}

std::string render_lone_run(const SideRun& side) {
    Page page(std::numeric_limits<std::size_t>::max());
    page.single(heading(page, side));
    page.rule();
    const std::vector<std::string_view> lines = split_lines(side.output);
    for (std::size_t i = 0; i < std::min(lines.size(), most_output_rows); ++i) {
        page.single(page.cell(lines[i]));
    }
    if (lines.size() > most_output_rows) page.paragraph("(--json has the rest)", Ink::dim);
    page.rule();
    if (side.exit_code != 0) page.paragraph("It " + side.failure + ".", Ink::bad);
    if (!side.note.empty()) page.paragraph(side.note, Ink::warning);
    page.paragraph(
        "That was one schedule. To try the others: lockstep explore " + shell_quote(side.source),
        Ink::dim);
    return page.text();
}

std::string render_example_sources(const std::vector<LevelParts>& parts) {
    Page page(narrowest_source_columns);
    std::string win32_file;
    std::string twin_file;
    for (const LevelParts& level : parts) {
        const Lines win32 = source_lines(page, level.win32, win32_file, page.stacked());
        const Lines twin = source_lines(page, level.twin, twin_file, page.stacked());
        if (win32.empty() && twin.empty()) continue;
        page.rule(level.name);
        if (!page.stacked()) {
            page.row(win32, twin);
            continue;
        }
        page.single(win32);
        if (!win32.empty() && !twin.empty()) page.blank();
        page.single(twin);
    }
    return page.text();
}

std::string render_pairs(const std::vector<Pair>& pairs) {
    Page page(narrowest_source_columns);
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        const Pair& pair = pairs[index];
        page.rule("pair " + std::to_string(index + 1));
        if (page.stacked()) {
            page.single(paired_lines(page, pair.win32), {"W", Ink::dim});
            page.single(paired_lines(page, pair.twin), {"C", Ink::dim});
        } else {
            page.row(paired_lines(page, pair.win32), paired_lines(page, pair.twin));
        }
        page.paragraph(replace_all(pair.note, "`", ""), Ink::code);
    }
    return page.text();
}

Json pairs_json(const Example& example, const std::vector<Pair>& pairs) {
    Json list = Json::array();
    for (const Pair& pair : pairs) {
        Json& entry = list.emplace_back(Json::object());
        put_side(entry, "win32", pair.win32, example.win32);
        put_side(entry, "twin", pair.twin, example.twin);
        entry["note"] = pair.note;
    }
    return list;
}

Json example_run_json(const ExampleRun& run) {
    Json json = Json::object({{"verdict", to_string(run.verdict())},
                              {"example", run.example},
                              {"agree", run.agree()},
                              {"sides", Json::array({side_json(run.win32), side_json(run.twin)})}});
    if (!run.note().empty()) json["note"] = run.note();
    return json;
}

Json lone_run_json(const SideRun& side) {
    Json json = Json::object(
        {{"verdict", to_string(side.verdict())}, {"sides", Json::array({side_json(side)})}});
    if (!side.note.empty()) json["note"] = side.note;
    return json;
}

Json level_json(const LevelParts& level) {
    return {
        {"name", level.name}, {"win32", part_json(level.win32)}, {"twin", part_json(level.twin)}};
}

Verdict show_sources(const Course& course, const Example& example, bool json) {
    const auto parts = level_parts(split_into_parts(read_example_files(example.win32)),
                                   split_into_parts(read_example_files(example.twin)));
    const auto pairs = example.module.empty() ? std::vector<Pair>() : pairs_of(course, example);
    if (json) {
        print_json({{"example", example.id},
                    {"parts", mapped(parts, level_json)},
                    {"pairs", pairs_json(example, pairs)}});
    } else {
        write_to(Stream::output, render_example_sources(parts) + render_pairs(pairs));
    }
    return Verdict::pass;
}

Verdict show_run(const ExampleRun& run, bool json) {
    json ? print_json(example_run_json(run)) : write_to(Stream::output, render_example_run(run));
    return run.verdict();
}

Verdict run_files(const Course& course, const RunRequest& request, bool json) {
    const auto& [name, twin, source, options] = request;
    const fs::path first = fs::u8path(name);
    for (const fs::path& file : {first, twin}) {
        if (is_folder(file)) throw Error(file.u8string() + " is a folder; name a file in it");
        if (!file.empty() && !is_file(file)) throw Error("there is no file " + file.u8string());
    }
    if (source && twin.empty())
        throw Error("--source sets two files side by side; name the second");
    if (source) return show_sources(course, {"", "", first, twin, "", ""}, json);
    const SideRun side = run_file(first, options);
    if (!twin.empty()) return show_run({"", "", side, run_file(twin, options)}, json);
    json ? print_json(lone_run_json(side)) : write_to(Stream::output, render_lone_run(side));
    return side.verdict();
}

}  // namespace

Verdict run_and_print(const Course& course, RunRequest request, bool json) {
    auto& [name, twin, source, options] = request;
    options.progress = tell_progress;
    // An example's id wins over a file of the same name.
    const bool is_example = is_one_of(name, mapped(course.examples(), &Example::id));
    if (is_example && !twin.empty()) {
        throw Error(name + " is an example, and has its own twin; for a file, write ./" + name);
    }
    const bool may_be_file = is_file(fs::u8path(name)) || !twin.empty() ||
                             name.find_first_of("./\\") != std::string::npos;
    if (!is_example && may_be_file) return run_files(course, request, json);
    const Example example = course.example(name);
    return source ? show_sources(course, example, json)
                  : show_run(run_example(course, example, options), json);
}

}  // namespace lockstep
