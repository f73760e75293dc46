#include "cli/learner_check.hpp"

#include "grading/report_json.hpp"
#include "platform/terminal.hpp"
#include "workbook/study/real_run.hpp"

namespace lockstep::cli {

void LearnerCheck::declare(Parameters& parameters) {
    parameters.flag("--real", real_, "If it passes, also run it on Windows or Wine");
}

Exercise LearnerCheck::choose(const Context& context, const std::string& id,
                              const std::filesystem::path& submission) {
    if (id.empty() && Workspace::here()) {
        study_ = require_study(context);
    } else if (id.empty()) {
        throw Error("name an exercise; `lockstep list` shows them");
    } else if (submission.empty()) {
        study_ = find_study(context);
    }
    if (!study_) return context.course().exercise(id);
    const Exercise& exercise = study_->choose(id);
    if (submission.empty()) fingerprint_ = fingerprint(study_->workspace().file_of(exercise));
    return exercise;
}

int LearnerCheck::check_written(const Context& context, const Exercise& exercise,
                                const std::filesystem::path& submission) {
    if (real_) throw Error(exercise.id + " is a written exercise, so there is nothing to run");
    const workbook::WrittenResult result = workbook::check_written(exercise, submission);
    record(exercise, result.verdict);
    if (context.json) {
        print_json(to_json(exercise, result));
    } else {
        print_lines(lay_out(result, terminal_width()));
        if (exercise.kind == ExerciseKind::prose) {
            print_lines({{},
                         {{"  lockstep solution " + exercise.id, workbook::Ink::code}},
                         {{"  lockstep tick " + exercise.id, workbook::Ink::code}}});
        }
    }
    return static_cast<int>(result.verdict);
}

int LearnerCheck::show(const Report& report, const ReportOutput& output, const Context& context,
                       const std::string& command, const Exercise& exercise,
                       const std::filesystem::path& submission) {
    if (!real_ || report.verdict != Verdict::pass) {
        if (real_) tell("Only code that passes on the model is run for real.");
        return output.show(report, context, command);
    }
    if (!context.json) output.show(report, context, command);
    const workbook::RealRun run = workbook::run_for_real(exercise, submission, nullptr, tell);
    if (context.json) {
        Json whole = to_json_value(report);
        whole["real"] = to_json(run);
        if (run.failed()) whole["verdict"] = to_string(Verdict::fail);
        output.write_page(report);
        print_json(whole);
    } else {
        print_lines({workbook::Line{}});
        print_lines(lay_out(run, terminal_width()));
    }
    return run.failed() ? exit_fail : exit_pass;
}

void LearnerCheck::record(const Exercise& exercise, Verdict verdict) {
    if (!study_ || fingerprint(study_->workspace().file_of(exercise)) != fingerprint_) return;
    try {
        if (!fingerprint_.empty()) study_->make_current(exercise);
        study_->record(exercise, fingerprint_, verdict);
    } catch (const Error& failure) {
        tell(std::string("warning: your progress is not saved: ") + failure.what());
    }
}

}  // namespace lockstep::cli
