#include "workbook/study/learner_check.hpp"

#include "checking/real_run.hpp"
#include "classroom/intake/handed_in.hpp"
#include "findings/report_json.hpp"
#include "platform/terminal.hpp"
#include "text/console.hpp"
#include "workbook/study/study.hpp"

namespace lockstep::workbook {
namespace {

std::optional<Study> study_for(const Course& course, const LearnerCheck& request) {
    if (!request.exercise.empty()) {
        return request.submission.empty() ? find_study(course) : std::nullopt;
    }
    if (!Workspace::here()) throw Error("name an exercise; `lockstep list` shows them");
    return require_study(course);
}

class Checker {
public:
    Checker(const Course& course, const LearnerCheck& request)
        : request_(request),
          study_(study_for(course, request)),
          exercise_(study_ ? study_->choose(request.exercise) : course.exercise(request.exercise)) {
        if (study_ && request.submission.empty()) fingerprint_ = current_fingerprint();
    }

    Verdict run() { return exercise_.is_graded() ? check_program() : check_text(); }

private:
    std::string current_fingerprint() const {
        return fingerprint(study_->workspace().file_of(exercise_));
    }

    fs::path submission() const {
        if (!request_.submission.empty()) return request_.submission;
        if (const auto workspace = Workspace::here()) return workspace->file_of(exercise_);
        if (is_file(fs::u8path(exercise_.file))) return fs::u8path(exercise_.file);
        throw Error("there is no " + exercise_.file + " here; name it with --submission PATH");
    }

    Verdict check_text() {
        const fs::path answer = submission();
        if (request_.real) {
            throw Error(exercise_.id + " is a written exercise, so there is nothing to run");
        }
        const WrittenResult result = check_written(exercise_, answer);
        record(result.verdict);
        if (request_.output.json) {
            print_json(to_json(exercise_, result));
            return result.verdict;
        }
        print_lines(lay_out(result, terminal_width()));
        if (exercise_.kind == ExerciseKind::prose) {
            print_lines({{},
                         {{"  lockstep solution " + exercise_.id, Ink::code}},
                         {{"  lockstep tick " + exercise_.id, Ink::code}}});
        }
        return result.verdict;
    }

    Verdict check_program() {
        const intake::HandedIn work(submission());
        (void)work.find(exercise_.file);  // Its error also names the zips that could not be opened.
        const Report report = grade(work.top());
        if (request_.options.only_check.empty() && !report.replayed) record(report.verdict);

        const bool runs_for_real = request_.real && report.verdict == Verdict::pass;
        if (request_.real && !runs_for_real) {
            tell("Only code that passes on the model is run for real.");
        }
        if (!runs_for_real || !request_.output.json) {
            request_.output.show(report, "lockstep check " + exercise_.id + request_.repeat_flags);
        }
        return runs_for_real ? check_for_real(report, work.top()) : report.verdict;
    }

    Report grade(const fs::path& submission) const {
        CheckOptions options = request_.options;
        if (options.debug && options.replay.empty()) {
            options.debug = false;
            options.replay = first_replay_token(check_submission(exercise_, submission, options));
            options.debug = !options.replay.empty();
        }
        return check_submission(exercise_, submission, options);
    }

    Verdict check_for_real(const Report& report, const fs::path& submission) const {
        const RealRun run =
            run_for_real(exercise_, submission, nullptr, tell, request_.options.encoding);
        const Verdict verdict = run.failed() ? Verdict::fail : Verdict::pass;
        if (request_.output.json) {
            Json whole = to_json_value(report);
            whole["real"] = to_json(run);
            whole["verdict"] = to_string(verdict);
            request_.output.write_page(report);
            print_json(whole);
        } else {
            print_lines({Line{}});
            print_lines(lay_out(run, terminal_width()));
        }
        return verdict;
    }

    void record(Verdict verdict) {
        if (!study_ || current_fingerprint() != fingerprint_) return;
        try {
            if (!fingerprint_.empty()) study_->make_current(exercise_);
            study_->record(exercise_, fingerprint_, verdict);
        } catch (const Error& failure) {
            tell(std::string("warning: your progress is not saved: ") + failure.what());
        }
    }

    const LearnerCheck& request_;
    std::optional<Study> study_;
    Exercise exercise_;
    std::string fingerprint_;  ///< of the workspace's file, before the check
};

}  // namespace

Verdict check_for_learner(const Course& course, const LearnerCheck& request) {
    return Checker(course, request).run();
}

}  // namespace lockstep::workbook
