// The loop on a terminal.
#include <algorithm>

#include "platform/browser.hpp"
#include "platform/files.hpp"
#include "text/terminal_markdown.hpp"
#include "workbook/loop/session.hpp"
#include "workbook/loop/views.hpp"
#include "workbook/play/play.hpp"
#include "workbook/screen/pager.hpp"
#include "workbook/study/lesson_links.hpp"
#include "workbook/study/texts.hpp"

namespace lockstep::workbook {
namespace {

Line progress_bar(int done, int total, int width) {
    const std::string count =
        "  " + std::to_string(done) + " of " + std::to_string(total) + " done";
    const int length = std::clamp(width - 10 - static_cast<int>(count.size()), 0, 48);
    const int filled = (length * done + total - 1) / total;
    return {{"Lockstep  ", Ink::heading},
            {repeated("█", filled), Ink::good},
            {repeated("░", length - filled), Ink::dim},
            {count}};
}

class LoopScreen {
public:
    explicit LoopScreen(Session& session) : session_(session) {}

    void run() {
        for (Key pressed = key::redraw;
             pressed != 'q' && pressed != key::interrupt && pressed != key::closed;
             pressed = screen_.next_key()) {
            if (pressed != key::none && pressed != key::redraw) {
                notice_.clear();
                session_.guarded([&] { obey(pressed); });
            }
            const bool changed = session_.poll();
            if (changed) viewport_.top = 0;
            if (changed || pressed != key::none) draw();
        }
    }

private:
    const Exercise& exercise() const { return session_.exercise(); }
    bool is_prose() const { return exercise().kind == ExerciseKind::prose; }
    bool is_done() const { return session_.standing() == Standing::done; }

    const Report* report() const {
        const auto& result = session_.result();
        return result && result->report ? &*result->report : nullptr;
    }

    void obey(Key pressed) {
        switch (pressed) {
            case 'n':
                session_.open_next();
                return start_afresh();
            case 'h':
                session_.take_hint();
                viewport_.top = 0;
                shows_hints_ = true;
                return;
            case 'l':
                return open_list();
            case 't':
                return read(task());
            case 'r':
                return read_lesson();
            case 's':
                return step();
            case 'p':
                return play();
            case 'w':
                return open_page();
            case 'a':
                return show_answer();
            case 'x':
                return session_.start_real_run();
            case 'e':
                return start_blank();
            case 'd':
                return session_.tick();
            case 'c':
                return session_.check();
            default:
                viewport_.scroll(pressed);
        }
    }

    void start_afresh() {
        shows_hints_ = false;
        viewport_.top = 0;
    }

    void open_list() {
        if (const Exercise* picked = pick_exercise(screen_, session_.study(), exercise())) {
            session_.open(*picked);
            start_afresh();
        }
    }

    /// With the rules for every exercise, since a link cannot be followed here.
    std::string task() const {
        const std::filesystem::path rules = exercise().folder.parent_path() / "README.md";
        const bool has_rules = exercise().is_graded() && is_file(rules);
        return read_text_file(exercise().readme()) +
               (has_rules ? "\n" + read_text_file(rules) : "");
    }

    void read(const std::string& markdown) {
        page(screen_, [&](int width) { return lay_out_markdown(markdown, width); });
    }

    void read_lesson() {
        const auto& module = session_.module();
        if (!module) throw Error("This exercise belongs to no module, so it has no lesson.");
        read(read_text_file(module->lesson()));
    }

    void step() {
        const Finding* finding = report() != nullptr ? traced_finding(*report()) : nullptr;
        if (finding == nullptr) throw Error("There is no failing schedule to step through.");
        step_through(screen_, *report(), *finding);
    }

    void play() {
        if (!exercise().is_graded()) throw Error("A written exercise has no threads to schedule.");
        notice_ = "Setting up the game…";
        draw();
        notice_.clear();
        Game game = Game::of_attempt(exercise(), session_.file());
        play_on_screen(screen_, game);
    }

    void open_page() {
        if (report() == nullptr) throw Error("There is no report to make a page of.");
        const std::filesystem::path file =
            session_.study().workspace().private_folder() / "trace.html";
        write_file_atomically(file,
                              report_page(*report(), lesson_finder(session_.study().course())));
        notice_ =
            (open_in_browser(file) ? "Opened " : "Open this in a browser: ") + file_address(file);
    }

    bool confirm(const std::string& question) {
        notice_ = question + " (y or n)";
        Key reply = key::redraw;
        for (; reply == key::redraw; reply = screen_.wait_for_key()) draw();
        notice_.clear();
        return reply == 'y';
    }

    void start_blank() {
        if (session_.offers_blank() &&
            !confirm("Back up your file, and begin again from empty functions?"))
            return;
        session_.start_blank();
        start_afresh();
    }

    void show_answer() {
        if (!session_.study().has_earned_solution(exercise()) &&
            !confirm("You have not finished this one. Show the solution anyway?"))
            return;
        page(screen_,
             [&](int width) { return lay_out_solution(session_.study(), exercise(), width); });
    }

    void draw() {
        for (const std::string& notice : session_.take_notices()) notice_ = notice;
        const Look look = screen_.look();
        screen_.draw({paint(header(look.width), look.colour), body(look), status(), keys()},
                     viewport_);
    }

    std::vector<Line> header(int width) const {
        Line title{{exercise().title, Ink::bold}, {"  " + exercise().difficulty, Ink::dim}};
        if (const auto& module = session_.module()) {
            append(title, " · " + module->id + " " + module->title, Ink::dim);
        }
        const int total = static_cast<int>(session_.study().exercises().size());
        return {progress_bar(session_.done_count(), total, width),
                title,
                {{repeated("─", width), Ink::dim}}};
    }

    std::vector<std::string> body(Look look) const {
        std::vector<Line> above;
        if (shows_hints_ && !is_done()) {
            above = lay_out_hints(session_.study(), exercise(), look.width);
        }
        if (const auto& run = session_.real_run()) append(above, lay_out(*run, look.width));
        if (!above.empty()) above.emplace_back();
        std::vector<std::string> lines = paint(above, look.colour);
        if (const auto& result = session_.result()) append(lines, paint_attempt(*result, look));
        return lines;
    }

    Line status() const {
        const Span file{shown_path(session_.file()), Ink::code};
        if (!notice_.empty()) return {{notice_, Ink::warning}};
        if (session_.is_checking()) return {{"Checking ", Ink::warning}, file, {"…", Ink::warning}};
        if (session_.is_running_for_real()) {
            return {{"Building and running on real threads…", Ink::warning}};
        }
        if (session_.done_count() == static_cast<int>(session_.study().exercises().size())) {
            return {{"✓ That is the whole course. Well done.", Ink::good}};
        }
        if (session_.offers_blank()) {
            return {{"✓ Done.", Ink::good},
                    {" Press n for the next exercise, or e to write this one from nothing."}};
        }
        if (is_done()) return {{"✓ Done.", Ink::good}, {" Press n for the next exercise."}};
        if (session_.standing() == Standing::untouched) {
            return {{"Press t for the task, then edit "}, file, {" and save."}};
        }
        return {{"Watching "}, file, {is_prose() ? "." : ": save to check again."}};
    }

    std::vector<KeyLabel> keys() const {
        std::vector<KeyLabel> keys{{"n", is_done() ? "next" : "skip"}, {"t", "task"}};
        if (!is_done()) keys.push_back({"h", "hint"});
        if (report() != nullptr && traced_finding(*report()) != nullptr) {
            keys.insert(keys.end(), {{"s", "step"}, {"p", "play"}, {"w", "web page"}});
        }
        if (is_done() && exercise().is_graded()) keys.push_back({"x", "run for real"});
        if (session_.offers_blank()) keys.push_back({"e", "empty"});
        if (is_prose() && !is_done()) keys.push_back({"d", "tick off"});
        if (const auto& result = session_.result(); result && !result->error.empty()) {
            keys.push_back({"c", "check"});
        }
        keys.insert(keys.end(),
                    {{"r", "read lesson"}, {"a", "answer"}, {"l", "list"}, {"q", "quit"}});
        return keys;
    }

    Session& session_;
    Screen screen_;
    Viewport viewport_;
    std::string notice_;
    bool shows_hints_ = false;
};

}  // namespace

void run_on_screen(Session& session) {
    LoopScreen(session).run();
}

}  // namespace lockstep::workbook
