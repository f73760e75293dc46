#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "authoring/designs.hpp"
#include "authoring/verify/fault_lines.hpp"
#include "authoring/verify/plan.hpp"
#include "base/text.hpp"
#include "checking/check.hpp"
#include "checking/hosted_program.hpp"
#include "checking/written.hpp"
#include "classroom/marks.hpp"
#include "course/blank.hpp"
#include "platform/files.hpp"
#include "source/c_tokens.hpp"
#include "text/markdown.hpp"

namespace lockstep::verify {
namespace {

/// Only the words of a text: markup, spacing and line breaks do not count.
std::string wording(std::string_view text) {
    std::string words;
    std::copy_if(text.begin(), text.end(), std::back_inserter(words),
                 [](char c) { return !contains(" \n\t`*\\", std::string_view(&c, 1)); });
    return words;
}

bool is_in_contract(const Exercise& exercise, std::string_view clause) {
    const Node readme = parse_markdown(read_text_file(exercise.readme()));
    return contains(wording(plain_text(readme)), wording(clause));
}

struct Quotation {
    std::string text;
    int line = 0;
    bool is_clause = false;  ///< it is plainly one: a constant of that type, or what `holds` takes
};

/// The strings in a source, with those that stand side by side joined.
std::vector<Quotation> strings_in(std::string_view source) {
    const std::vector<CToken> tokens = tokenize_c(source);
    std::vector<Quotation> strings;
    for (std::size_t i = 3; i < tokens.size(); ++i) {
        if (!starts_with(tokens[i].text, "\"") || tokens[i].kind != CToken::Kind::literal) continue;
        if (tokens[i - 1].kind != CToken::Kind::literal || strings.empty()) {
            const bool is_clause = (tokens[i - 3].text == "Clause" && tokens[i - 1].text == "=") ||
                                   (tokens[i - 2].text == "holds" && tokens[i - 1].text == "(");
            strings.push_back({"", tokens[i].line, is_clause});
        }
        strings.back().text += tokens[i].text.substr(1, tokens[i].text.size() - 2);
    }
    return strings;
}

void check_written_clauses(const Exercise& exercise, Notes& notes) {
    for (const Quotation& quotation : strings_in(read_text_file(exercise.checks()))) {
        if (!quotation.is_clause || is_in_contract(exercise, quotation.text)) continue;
        notes.problem_at(quotation.line, "README.md does not say: " + quotation.text);
    }
}

/// The model has a few clauses of its own, which hold for every exercise.
bool comes_from_checks(const Exercise& exercise, const std::string& clause) {
    for (const StagedFile& file : stage_checks(exercise.checks(), model_files()).files) {
        for (const Quotation& quotation : strings_in(file.original)) {
            if (wording(quotation.text) == wording(clause)) return true;
        }
    }
    return false;
}

Report grade(const Exercise& exercise, const fs::path& file, const std::string& only_check = "") {
    CheckOptions options;
    options.jobs = 1;
    options.only_check = only_check;
    return check_submission(exercise, file, options);
}

void check_wrong(const Exercise& exercise, const WrongDesign& design, Notes& notes) {
    const Report report = grade(exercise, design.file, design.check);
    if (report.verdict != Verdict::fail || to_string(report.findings[0].kind) != design.finding) {
        notes.problem(fmt::format("must get {} in \"{}\", but gets {}", design.finding,
                                  design.check, outcome_of(report)),
                      details_of(report));
        return;
    }
    note_fault_shown(exercise, design.file, report.findings[0], notes);
    const std::string& clause = report.findings[0].clause;
    if (!is_in_contract(exercise, clause) && comes_from_checks(exercise, clause)) {
        notes.problem("its finding quotes what README.md does not say: " + clause);
    }
}

void check_correct(const Exercise& exercise, const fs::path& file, Notes& notes) {
    const Report report = grade(exercise, file);
    if (report.verdict == Verdict::pass) return;
    notes.problem("must pass, but gets " + outcome_of(report), details_of(report));
}

bool is_bundled(const Exercise& exercise) {
    return exercise.folder.parent_path().parent_path() == Course::bundled().root();
}

void check_starter_earns_nothing(const Exercise& exercise, Notes& notes) {
    const Report report = grade(exercise, exercise.starter());
    if (report.score == 0 || report.verdict == Verdict::pass) return;  // a pass is reported already
    const std::string complaint = classroom::starter_earns_text(report);
    if (exercise.formula == Formula::progress || is_bundled(exercise)) {
        notes.problem(complaint);
    } else {
        notes.warning(complaint);
    }
}

/// One that Lockstep makes up is not the author's fault, and so only a warning in another's course.
void check_blank(const Exercise& exercise, Notes& notes) {
    const std::optional<std::string> blank = find_blank(exercise);
    if (!blank) return;
    const TemporaryFolder folder;
    const fs::path file = folder.path() / exercise.starter().filename();
    write_file(file, *blank);
    const Report report = grade(exercise, file);
    const bool builds =
        report.findings.empty() || report.findings[0].kind != FindingKind::compile_error;
    if (builds && report.score == 0) return;
    const std::string complaint =
        builds ? "the file that --blank gives earns points; mark a check that it fails as basic()"
               : "the file that --blank gives does not compile; write one as " +
                     exercise.blank().filename().u8string();
    if (is_file(exercise.blank()) || is_bundled(exercise)) {
        notes.problem(complaint, details_of(report));
    } else {
        notes.warning(complaint);
    }
}

void check_check_list(const Exercise& exercise, Notes& notes) {
    std::set<std::string> names;
    bool has_basic = false;
    for (const CheckResult& check : list_checks(exercise)) {
        has_basic = has_basic || check.basic;
        if (!names.insert(check.name).second) notes.problem("two checks are called " + check.name);
        if (check.topic.empty()) notes.problem("\"" + check.name + "\" has no topic()");
    }
    if (!has_basic)
        notes.problem("no check is basic(), so code that does nothing could earn points");
}

void check_written_answers(const Exercise& exercise, Notes& notes) {
    const WrittenResult model = check_written(exercise, exercise.solution());
    if (model.verdict != Verdict::pass) {
        std::string details;
        for (const Remark& remark : model.remarks) {
            if (!remark.good) details += remark.text + "\n";
        }
        notes.problem("the model answer does not pass: " + model.summary, details);
    }
    if (check_written(exercise, exercise.starter()).verdict == Verdict::pass) {
        notes.problem("the template passes as it is");
    }
}

/// Says whether all of the exercise's files are there.
bool require_files(Plan& plan, const Exercise& exercise) {
    std::vector<fs::path> files = {exercise.readme(), exercise.starter(), exercise.solution()};
    for (const std::string& header : exercise.headers) {
        files.push_back(exercise.folder / fs::u8path(header));
    }
    files.insert(files.end(), exercise.reading.begin(), exercise.reading.end());
    if (exercise.is_graded()) files.push_back(exercise.checks());
    if (!exercise.adapter.empty()) files.push_back(exercise.folder / fs::u8path(exercise.adapter));
    const std::size_t planned = plan.tasks.size();
    for (const fs::path& file : files) {
        if (!is_file(file)) plan.add(file, [](Notes& notes) { notes.problem("is missing"); });
    }
    return plan.tasks.size() == planned;
}

void plan_graded(Plan& plan, const Exercise& exercise) {
    plan.add(exercise.checks(),
             [exercise](Notes& notes) { check_written_clauses(exercise, notes); });
    if (is_file(faults_file(exercise))) {
        plan.add(faults_file(exercise),
                 [exercise](Notes& notes) { check_faults_file(exercise, notes); });
    }
    plan.add_run(exercise.checks(),
                 [exercise](Notes& notes) { check_check_list(exercise, notes); });
    plan.add_run(exercise.starter(), [exercise](Notes& notes) {
        check_wrong(exercise,
                    {exercise.starter(), exercise.starter_finding, exercise.starter_check}, notes);
        check_starter_earns_nothing(exercise, notes);
        check_blank(exercise, notes);
    });
    for (const fs::path& file : correct_designs(exercise)) {
        plan.add_run(file,
                     [exercise, file](Notes& notes) { check_correct(exercise, file, notes); });
    }
    for (const fs::path& file : wrong_design_files(exercise)) {
        plan.add(file, [exercise, file, runs = !plan.options.static_only](Notes& notes) {
            const WrongDesign design = read_wrong_design(file);
            if (runs) check_wrong(exercise, design, notes);
        });
    }
}

}  // namespace

void plan_exercise(Plan& plan, const Exercise& exercise) {
    if (!require_files(plan, exercise)) return;
    for (const fs::path& markdown : {exercise.readme(), exercise.solutions_folder / "README.md"}) {
        if (!is_file(markdown)) continue;
        plan.add(markdown, [markdown](Notes& notes) { check_links(markdown, notes); });
    }
    if (exercise.is_graded()) {
        plan_graded(plan, exercise);
    } else if (exercise.kind != ExerciseKind::prose) {
        plan.add(exercise.solution(),
                 [exercise](Notes& notes) { check_written_answers(exercise, notes); });
    }
}

}  // namespace lockstep::verify
