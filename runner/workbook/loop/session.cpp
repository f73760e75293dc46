#include "workbook/loop/session.hpp"

#include "base/text.hpp"
#include "course/blank.hpp"
#include "course/furnish.hpp"
#include "findings/text_report.hpp"
#include "platform/files.hpp"
#include "platform/full_screen.hpp"
#include "text/console.hpp"

namespace lockstep::workbook {

Session::Session(Study& study) : study_(study) {
    study_.set_narrator([this](const std::string& sentence) { notify(sentence); });
    open(study_.choose());
}

Session::~Session() {
    study_.set_narrator([](const std::string&) {});
}

bool Session::poll() {
    if (watch_ && watch_->poll()) {
        check();
        return true;
    }
    if (std::optional<Attempt> finished = check_.take()) {
        save([&] { study_.record(*exercise_, finished->fingerprint, finished->verdict()); });
        result_ = std::move(finished);
        return true;
    }
    if (!real_.running()) return false;
    guarded([&] { real_run_ = real_.take(); });
    return !real_.running();
}

void Session::open(const Exercise& exercise) {
    exercise_ = &exercise;
    module_ = study_.course().module_of(exercise.id);
    watch_.emplace(file());
    result_.reset();
    check();
}

void Session::open_next() {
    if (const Exercise* next = study_.next_after(*exercise_)) {
        open(*next);
    } else {
        notify("Every other exercise is done.");
    }
}

void Session::check() {
    real_.cancel();
    real_run_.reset();
    check_.start([exercise = exercise_, file = file()](const std::atomic<bool>* cancel) {
        return attempt(*exercise, file, cancel);
    });
    save([&] { study_.make_current(*exercise_); });
}

void Session::take_hint() {
    save([&] { study_.take_hint(*exercise_); });
}

void Session::tick() {
    guarded([&] { study_.tick(*exercise_); });
    save([] {});
}

void Session::start_real_run() {
    if (is_checking() || !result_ || !result_->report || result_->verdict() != Verdict::pass) {
        return notify("Only code that passes on the model is run for real.");
    }
    real_run_.reset();
    real_.start([exercise = exercise_, file = file()](const std::atomic<bool>* cancel) {
        return run_for_real(*exercise, file, cancel);
    });
}

void Session::start_blank() {
    if (!offers_blank_)
        return notify(
            "Only a fix that has passed is begun again here; see lockstep reset --blank.");
    guarded([&] {
        const auto backup = study_.workspace().reset(*exercise_, Start::blank);
        open(*exercise_);
        if (backup) notify("Your version is in " + shown_path(*backup));
    });
}

void Session::guarded(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& failure) {
        notify(failure.what());
    }
}

std::vector<std::string> Session::take_notices() {
    return std::exchange(notices_, {});
}

void Session::save(const std::function<void()>& change) {
    try {
        change();
    } catch (const Error& failure) {
        notify(std::string("Your progress is not saved yet: ") + failure.what());
    }
    standing_ = study_.standing(*exercise_);
    offers_blank_ = standing_ == Standing::done && exercise_->kind == ExerciseKind::fix &&
                    find_blank(*exercise_).has_value();
    done_count_ = study_.done_count();
}

std::vector<std::string> paint_attempt(const Attempt& attempt, Look look) {
    if (attempt.written) return paint(lay_out(*attempt.written, look.width), look.colour);
    if (!attempt.report) {
        return paint(wrap({{"Not checked: ", Ink::warning}, {attempt.error}}, look.width),
                     look.colour);
    }
    TextStyle style;
    style.width = look.width;
    style.colour = look.colour;
    const std::string text = report_text(*attempt.report, style);
    const std::vector<std::string_view> lines = split_lines(text);
    return {lines.begin(), lines.end()};
}

void run_loop(const Course& course, bool json) {
    Study study = require_study(course);
    if (json) {
        return print_json({{"workspace", study.workspace().root().u8string()},
                           {"current", study.choose().id},
                           {"done", study.done_count()},
                           {"total", study.exercises().size()}});
    }
    try {
        furnish(study.workspace(), course);  // The course may have grown, or the folder moved.
    } catch (const Error& failure) {
        tell(std::string("warning: ") + failure.what());
    }
    Session session(study);
    if (!FullScreen::available()) return run_in_lines(session);
    run_on_screen(session);
    print_lines({{{std::to_string(session.done_count()) + " of " +
                   std::to_string(study.exercises().size()) +
                   " done. Run lockstep again to go on from " + session.exercise().id + "."}}});
}

}  // namespace lockstep::workbook
