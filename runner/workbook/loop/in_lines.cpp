// The loop where there is no terminal: in a pipe, or an editor's output pane.
#include <deque>
#include <iostream>
#include <memory>
#include <mutex>
#include <thread>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/terminal.hpp"
#include "workbook/loop/session.hpp"
#include "workbook/study/texts.hpp"

namespace lockstep::workbook {
namespace {

/// Standard input, read without waiting. Its end counts as "q".
class TypedLines {
public:
    TypedLines() {
        // Detached, because a read cannot be interrupted; it shares nothing but `queue_`.
        std::thread([queue = queue_] {
            for (bool more = true; more;) {
                std::string line;
                more = static_cast<bool>(std::getline(std::cin, line));
                line = more ? trim(line) : "q";
                more = line != "q";
                const std::lock_guard lock(queue->mutex);
                queue->lines.push_back(line);
            }
        }).detach();
    }

    std::string take() {
        const std::lock_guard lock(queue_->mutex);
        if (queue_->lines.empty()) return "";
        std::string line = std::move(queue_->lines.front());
        queue_->lines.pop_front();
        return line;
    }

private:
    struct Queue {
        std::mutex mutex;
        std::deque<std::string> lines;
    };

    std::shared_ptr<Queue> queue_ = std::make_shared<Queue>();
};

void print(const std::vector<Line>& lines) {
    write_to(Stream::output, paint_text(lines, false));
}

void print_result(const Session& session) {
    const Exercise& exercise = session.exercise();
    print({{},
           {{exercise.id + ": " + exercise.title}},
           {{"Edit " + shown_path(session.file()) + "; the README.md beside it has the task."}},
           {}});
    if (const auto& result = session.result()) {
        for (const std::string& line : paint_attempt(*result, {terminal_width(), false})) {
            write_to(Stream::output, line + "\n");
        }
    }
    if (session.offers_blank())
        print(
            {{{"Could you write it from nothing? Enter e for empty functions; your file is backed "
               "up."}}});
    print({{{std::to_string(session.done_count()) + " of " +
             std::to_string(session.study().exercises().size()) +
             " done. Save to check again, or enter n (next), h (hint) or q (quit)."}}});
}

}  // namespace

void run_in_lines(Session& session) {
    TypedLines input;
    while (true) {
        if (session.poll() && !session.is_checking()) print_result(session);
        for (const std::string& notice : session.take_notices()) print({{{notice}}});
        const std::string command = session.is_checking() ? "" : input.take();
        if (command == "q") return;
        if (command == "n") {
            session.open_next();
        } else if (command == "e") {
            session.start_blank();
        } else if (command == "h") {
            session.take_hint();
            print(lay_out_hints(session.study(), session.exercise(), terminal_width()));
        } else {
            std::this_thread::sleep_for(std::chrono::milliseconds(80));
        }
    }
}

}  // namespace lockstep::workbook
