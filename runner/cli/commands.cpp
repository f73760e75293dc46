// Every command: its parameters, and the one call that does its work.
#include "classroom/commands.hpp"
#include "audit/output/print.hpp"
#include "authoring/export.hpp"
#include "authoring/init.hpp"
#include "authoring/scaffold.hpp"
#include "authoring/verify/verify.hpp"
#include "base/error.hpp"
#include "base/escape.hpp"
#include "checking/explore.hpp"
#include "checking/explore_flags.hpp"
#include "classroom/assignment.hpp"
#include "classroom/assignment_check.hpp"
#include "cli/command.hpp"
#include "cli/completion.hpp"
#include "cli/manual.hpp"
#include "examples/bench_chart.hpp"
#include "examples/playground.hpp"
#include "examples/run.hpp"
#include "examples/side_by_side.hpp"
#include "findings/report_output.hpp"
#include "platform/encoding.hpp"
#include "platform/terminal.hpp"
#include "site/site.hpp"
#include "workbook/loop/session.hpp"
#include "workbook/play/play.hpp"
#include "workbook/study/commands.hpp"
#include "workbook/study/learner_check.hpp"
#include "workbook/study/lesson_links.hpp"

namespace lockstep::cli {
namespace {

constexpr const char* how_to_begin = R"(Lockstep teaches Win32 concurrency beside portable C++17.

  lockstep init DIR       make a workspace of exercises; then run lockstep in it
  lockstep list           see the course
  lockstep read 01        read the first lesson
  lockstep explore FILE   find the interleaving that breaks a program of your own
  lockstep doctor         see whether this machine has the tools
  lockstep --help         everything else
)";

// ---- What several commands share

void declare_encoding(Parameters& parameters, std::string& encoding) {
    Parameter& option = parameters.option(
        "--encoding", "NAME", encoding,
        "Of files that are not Unicode, such as shift-jis or cp1251 (default: windows-1252)");
    option.store = [&encoding](const std::string& name) {
        require_encoding(name);
        encoding = name;
    };
}

/// These two are for a command that repeats this one.
std::string path_flag(const std::string& flag, const fs::path& path) {
    return path.empty() ? "" : " " + flag + " " + shell_quote(path.u8string());
}
std::string encoding_flag(const std::string& encoding) {
    return encoding.empty() ? "" : " --encoding " + shell_quote(encoding);
}

void declare_report_options(Parameters& parameters, ReportOutput& output) {
    parameters.option("--html", "FILE", output.html,
                      "Also write a page that steps through the schedule");
    parameters.flag("--all", output.all, "Show every step of every finding");
}

int exit_status(Verdict verdict) {
    return static_cast<int>(verdict);
}

const std::string& declare_exercise(Parameters& parameters) {
    auto& exercise = parameters.variable<std::string>();
    parameters.argument("EXERCISE", exercise, "By default, the one that you are working on");
    return exercise;
}

void declare_class_output(Parameters& parameters, classroom::ClassOutput& output) {
    parameters
        .option("--out", "DIR", output.folder, "Where the gradebook, the results and the pages go")
        .required();
    parameters.option("--roster", "FILE", output.roster,
                      "Your own exported gradebook, to be filled in as DIR/gradebook.csv");
    parameters.option("--column", "HEADING", output.column, "The roster's column for the marks");
    parameters.option(
        "--adjust", "FILE", output.adjustments,
        "Your own marks, extensions and notes: a CSV of id, exercise, score, due, note");
    declare_encoding(parameters, output.encoding);
}

// ---- A learner's commands

Action loop_command(Parameters& /*parameters*/) {
    return [](const Context& context) {
        if (Workspace::here()) {
            workbook::run_loop(context.course(), context.json);
        } else if (context.json) {
            print_json(Json::object({{"workspace", Json()}}));
        } else {
            write_to(Stream::output, how_to_begin);
        }
        return exit_pass;
    };
}

Action list_command(Parameters& /*parameters*/) {
    return [](const Context& context) {
        workbook::list_course(context.course(), context.json);
        return exit_pass;
    };
}

Action init_command(Parameters& parameters) {
    auto& request = parameters.variable<authoring::InitRequest>();
    parameters.argument("DIR", request.folder, "The workspace's folder").required();
    parameters.option("--assignment", "FILE", request.assignment,
                      "Just this assignment, without solutions or hidden checks");
    parameters.flag("--hints", request.hints, "With --assignment: include the exercises' hints");
    parameters.flag("--blank", request.blank,
                    "Empty functions in place of each starter that you have not changed");
    return [&](const Context& context) {
        authoring::init_workspace(request, context.course_folder, context.json);
        return exit_pass;
    };
}

Action read_command(Parameters& parameters) {
    auto& name = parameters.variable<std::string>();
    auto& no_pager = parameters.variable<bool>();
    parameters.argument("MODULE", name, "A module's number or name, or an exercise").required();
    parameters.flag("--no-pager", no_pager, "Print it all at once");
    return [&](const Context& context) {
        workbook::show_reading(context.course(), name, !no_pager, context.json);
        return exit_pass;
    };
}

Action run_command(Parameters& parameters) {
    auto& request = parameters.variable<RunRequest>();
    auto& toolchain = parameters.variable<std::string>("auto");
    parameters
        .argument("EXAMPLE", request.name, "An example from `lockstep list`, or a C or C++ file")
        .required();
    parameters.argument("TWIN", request.twin, "A second file, to run beside the first");
    parameters.flag("--source", request.source,
                    "Show the two sources instead, with their parts level");
    parameters
        .option("--toolchain", "NAME", toolchain,
                "By default MinGW-w64, or the model without it or Wine")
        .one_of(toolchain_names());
    parameters.option("--timeout", "SECONDS", request.options.wall_seconds,
                      "How long each side may run (default 30; 0 for no limit)");
    return [&](const Context& context) {
        request.options.toolchain = parse_toolchain(toolchain);
        return exit_status(run_and_print(context.course(), request, context.json));
    };
}

Action copy_command(Parameters& parameters) {
    auto& name = parameters.variable<std::string>();
    parameters.argument("NAME", name, "An example, a program of code/bugs, or a puzzle").required();
    return [&](const Context& context) {
        copy_to_playground(context.course(), name, context.json);
        return exit_pass;
    };
}

Action play_command(Parameters& parameters) {
    auto& request = parameters.variable<workbook::PlayRequest>();
    parameters.argument("TARGET", request.target,
                        "A puzzle, an exercise or a file; by default, your current exercise");
    parameters.option("--moves", "1,2,1", request.moves,
                      "Make these moves, print the state and exit");
    parameters.flag("--show", request.show, "Print a schedule that fails, and exit");
    parameters.option("--submission", "PATH", request.submission,
                      "For an exercise: the file to play");
    parameters.option("--only", "CHECK", request.only_check, "For an exercise: the check to play");
    return [&](const Context& context) {
        workbook::play(context.course(), request, context.json);
        return exit_pass;
    };
}

Action bench_command(Parameters& parameters) {
    auto& request = parameters.variable<BenchRequest>();
    auto& toolchain = parameters.variable<std::string>("auto");
    parameters.argument("EXAMPLE", request.example, "An example that has a benchmark").required();
    parameters.flag("--mine", request.mine, "Add your own address-mutex or vista-pool as a row");
    parameters.option("--submission", "PATH", request.submission,
                      "The same, from this file or folder rather than the workspace");
    parameters.option("--repetitions", "N", request.options.repetitions,
                      "Of each row (default 100)");
    parameters.option("--toolchain", "NAME", toolchain, "By default MinGW-w64")
        .one_of({"auto", "mingw", "msvc"});
    parameters.option("--timeout", "SECONDS", request.options.wall_seconds,
                      "How long it may run (0 for no limit)");
    return [&](const Context& context) {
        request.options.toolchain = parse_toolchain(toolchain);
        return bench_and_print(context.course(), request, context.json) ? exit_pass : exit_fail;
    };
}

Action quiz_command(Parameters& parameters) {
    auto& module = parameters.variable<std::string>();
    auto& count = parameters.variable<std::optional<std::size_t>>();
    parameters.argument("MODULE", module, "By default, ten questions from the whole course");
    parameters.option("--count", "N", count, "Ask at most this many");
    return [&](const Context& context) {
        workbook::give_quiz(context.course(), module, count, context.json);
        return exit_pass;
    };
}

Action lookup_command(Parameters& parameters) {
    auto& words = parameters.variable<std::vector<std::string>>();
    parameters.argument("NAME", words, "Such as SRWLOCK, shared_mutex or sem_t").required();
    return [&](const Context& context) {
        workbook::look_up(context.course(), words, context.json);
        return exit_pass;
    };
}

Action check_command(Parameters& parameters) {
    auto& exercise = parameters.variable<std::string>();
    auto& submission = parameters.variable<fs::path>();
    auto& options = parameters.variable<CheckOptions>();
    auto& no_cache = parameters.variable<bool>();
    auto& real = parameters.variable<bool>();
    auto& output = parameters.variable<ReportOutput>();
    auto& format = parameters.variable<std::string>();
    auto& out = parameters.variable<fs::path>();
    parameters.argument("EXERCISE", exercise, "The exercise, or an assignment file (.toml)");
    parameters.option("--submission", "PATH", submission,
                      "A file, or a folder or zip that holds it");
    parameters.option("--only", "CHECK", options.only_check, "Run just the check of this name");
    parameters.option("--replay", "TOKEN", options.replay, "Repeat one schedule");
    parameters.flag("--debug", options.debug, "Replay under gdb, stopped at the failing step");
    parameters.option("-j,--jobs", "N", options.jobs, "Checks at once (default: one a core)");
    parameters.flag("--no-cache", no_cache, "Check again, even if nothing has changed");
    declare_encoding(parameters, options.encoding);
    declare_report_options(parameters, output);
    parameters.flag("--real", real, "If it passes, also run it on Windows or Wine");
    parameters.option("--format", "FORMAT", format, "Report for a CI service")
        .one_of(classroom::ci_formats());
    parameters.option("--out", "FILE", out,
                      "With --format: write to FILE, and print the usual report");
    return [&](const Context& context) {
        options.use_cache = !no_cache;
        output.json = context.json;
        if (!output.html.empty()) output.find_lesson = workbook::lesson_finder(context.course());
        if (!format.empty() || !out.empty() || classroom::is_assignment_file(exercise)) {
            options.debug = false;
            return exit_status(classroom::check_assignment(
                context.course(), {exercise, submission.empty() ? "." : submission, options, format,
                                   out, context.json}));
        }
        const std::string flags = path_flag("--course", context.course_folder) +
                                  path_flag("--submission", submission) +
                                  encoding_flag(options.encoding);
        return exit_status(workbook::check_for_learner(
            context.course(), {exercise, submission, options, real, output, flags}));
    };
}

Action hint_command(Parameters& parameters) {
    const std::string& exercise = declare_exercise(parameters);
    return [&](const Context& context) {
        workbook::give_hint(context.course(), exercise, context.json);
        return exit_pass;
    };
}

Action solution_command(Parameters& parameters) {
    const std::string& exercise = declare_exercise(parameters);
    auto& confirmed = parameters.variable<bool>();
    parameters.flag("-y,--yes", confirmed, "Do not ask, even if you have not passed it");
    return [&](const Context& context) {
        workbook::show_solution(context.course(), exercise, confirmed, context.json);
        return exit_pass;
    };
}

Action reset_command(Parameters& parameters) {
    const std::string& exercise = declare_exercise(parameters);
    auto& blank = parameters.variable<bool>();
    parameters.flag("--blank", blank, "Start from the header and empty functions instead");
    return [&](const Context& context) {
        workbook::start_again(context.course(), exercise, blank, context.json);
        return exit_pass;
    };
}

Action tick_command(Parameters& parameters) {
    const std::string& exercise = declare_exercise(parameters);
    return [&](const Context& context) {
        workbook::tick_off(context.course(), exercise, context.json);
        return exit_pass;
    };
}

Action explore_command(Parameters& parameters) {
    auto& files = parameters.variable<std::vector<fs::path>>();
    auto& flags = parameters.variable<ExploreFlags>();
    auto& no_cache = parameters.variable<bool>();
    auto& output = parameters.variable<ReportOutput>();
    parameters
        .argument("FILE", files,
                  "The program's C or C++ files, or its .vcxproj or compile_commands.json")
        .required();
    parameters.option("--strategy", "NAME", flags.strategy, "How to search (default: auto)")
        .one_of(ExploreFlags::strategies());
    parameters.option("--schedules", "N", flags.schedules, "The most schedules to try");
    parameters.option("--seed", "N", flags.options.seed, "For the random strategies");
    parameters.option("-j,--jobs", "N", flags.options.jobs,
                      "Cores for the random and pct strategies (default: all)");
    parameters
        .option("--timeouts", "WHEN", flags.timeouts,
                "A timeout may expire at any time (the default), or only when all are idle")
        .one_of({"any", "idle"});
    parameters
        .option("--volatile", "RULES", flags.volatile_rules,
                "With ms, volatile orders memory (the default with windows.h)")
        .one_of({"ms", "iso"});
    parameters
        .option("--races", "WHAT", flags.races,
                "Report a race (the default), or go on and schedule its accesses")
        .one_of({"report", "schedule"});
    parameters.flag("--faults", flags.options.faults, "Fail each Create* and allocation in turn");
    parameters.option("-I", "DIR", flags.options.include_dirs, "Look for headers here too");
    parameters.option("-D", "NAME[=VALUE]", flags.options.defines, "Define a macro");
    parameters.option("--arg", "TEXT", flags.options.arguments, "Give main an argument");
    parameters.option("--stdin", "FILE", flags.options.input, "Give the program this input");
    parameters.option("--file", "FILE", flags.options.files, "Let the program open this file");
    parameters.option("--std", "NAME", flags.standard, "The C++ standard (default: what it needs)")
        .one_of({"c++17", "c++20", "c++23"});
    parameters.option("--replay", "TOKEN", flags.options.replay, "Repeat one schedule");
    parameters.flag("--debug", flags.options.debug,
                    "Replay under gdb, stopped at the failing step");
    parameters.flag("--no-cache", no_cache, "Search again, even if nothing has changed");
    declare_encoding(parameters, flags.options.encoding);
    declare_report_options(parameters, output);
    return [&](const Context& context) {
        ExploreOptions options = flags.to_options();
        options.use_cache = !no_cache;
        std::string command = "lockstep explore";
        for (const auto& file : files) command += " " + shell_quote(file.u8string());
        const Report report = explore_program(files, options);
        output.json = context.json;
        if (!output.html.empty()) output.find_lesson = workbook::lesson_finder(context.course());
        output.show(report, command + encoding_flag(options.encoding));
        return exit_status(report.verdict);
    };
}

Action audit_command(Parameters& parameters) {
    auto& request = parameters.variable<audit::AuditRequest>();
    auto& format = parameters.variable<std::optional<std::string>>();
    auto& fail_on_hazard = parameters.variable<bool>();
    parameters.argument("PATH", request.path, "A folder of C or C++, or one file").required();
    parameters.option("--format", "FORMAT", format, "How to write the report")
        .one_of({"table", "markdown", "csv", "json", "sarif"});
    parameters.option("--exclude", "NAME", request.excluded,
                      "Leave out files and folders with this name, or this path within PATH");
    declare_encoding(parameters, request.encoding);
    parameters.flag("--all", request.every_detail,
                    "In the table, show every use and every conversion");
    parameters.flag("--fail-on-hazard", fail_on_hazard, "Exit with 1 if there is a hazard");
    return [&](const Context& context) {
        if (context.json && format.value_or("json") != "json") {
            throw Error("--json and --format " + format.value_or("") + " disagree; give only one");
        }
        request.format = format.value_or(context.json ? "json" : "table");
        const bool has_hazard = audit::audit_and_print(request, context.course().root());
        return fail_on_hazard && has_hazard ? exit_fail : exit_pass;
    };
}

Action book_command(Parameters& parameters) {
    auto& folder = parameters.variable<fs::path>();
    auto& no_puzzles = parameters.variable<bool>();
    parameters.option("--out", "DIR", folder, "The site's folder").required();
    parameters.flag("--no-puzzles", no_puzzles, "Leave out the puzzles, which need a compiler");
    return [&](const Context& context) {
        site::publish_book(context.course(), {!no_puzzles}, folder, context.json);
        return exit_pass;
    };
}

Action doctor_command(Parameters& /*parameters*/) {
    return [](const Context& context) {
        return workbook::run_doctor(context.json) ? exit_pass : exit_error;
    };
}

// ---- An instructor's commands

Action grade_command(Parameters& parameters) {
    auto& request = parameters.variable<classroom::GradeRequest>();
    auto& output = parameters.variable<classroom::ClassOutput>();
    parameters
        .argument("EXERCISE", request.assignment, "An exercise, or an assignment file (.toml)")
        .required();
    parameters
        .argument("PATH", request.submissions,
                  "A folder for each student, or a Canvas, Moodle, Blackboard or Gradescope "
                  "download; zipped or not")
        .required();
    declare_class_output(parameters, output);
    parameters.flag("--add", request.add,
                    "Add these students to the class in --out, or replace them");
    parameters.option("--shard", "I/N", request.shard, "Grade part I of N, for `lockstep merge`");
    parameters.option("-j,--jobs", "N", request.jobs,
                      "Students graded at once (default: one a core)");
    parameters.flag("--no-cache", request.no_cache, "Grade again what was graded before");
    parameters.flag("--no-sandbox", request.no_sandbox, "Run students' code without isolating it");
    return [&](const Context& context) {
        output.json = context.json;
        return classroom::grade_and_publish(context.course(), request, output) ? exit_pass
                                                                               : exit_error;
    };
}

Action merge_command(Parameters& parameters) {
    auto& shards = parameters.variable<std::vector<fs::path>>();
    auto& output = parameters.variable<classroom::ClassOutput>();
    parameters.argument("SHARD", shards, "The --out folder of each `grade --shard`").required();
    declare_class_output(parameters, output);
    return [&](const Context& context) {
        output.json = context.json;
        return classroom::merge_and_publish(shards, output) ? exit_pass : exit_error;
    };
}

Action export_command(Parameters& parameters) {
    auto& request = parameters.variable<authoring::ExportRequest>();
    parameters.argument("SERVICE", request.service, "Where it will run")
        .one_of({"gradescope", "github", "gitlab"})
        .required();
    parameters
        .argument("EXERCISE", request.assignment, "An exercise, or an assignment file (.toml)")
        .required();
    parameters.option("--out", "PATH", request.out, "The zip, or the repository's folder");
    parameters.flag("--hints", request.hints, "Include the exercises' hints");
    return [&](const Context& context) {
        authoring::export_assignment(context.course(), request, context.json);
        return exit_pass;
    };
}

Action new_command(Parameters& parameters) {
    auto& id = parameters.variable<std::string>();
    parameters.argument("ID", id, "What to call it, such as ticket-counter").required();
    return [&](const Context& context) {
        const fs::path course = context.course_folder.empty() ? "." : context.course_folder;
        authoring::start_exercise(id, course, context.json);
        return exit_pass;
    };
}

Action verify_command(Parameters& parameters) {
    auto& options = parameters.variable<verify::Options>();
    auto& brief = parameters.variable<bool>();
    parameters.argument("NAME", options.only, "Modules, exercises or examples (default: all)");
    parameters.flag("--static", options.static_only, "Compile and run nothing");
    parameters.flag("--no-exercises", options.skip_exercises, "Leave out the modules' exercises");
    parameters.flag("--update", options.update, "Rewrite the lessons' excerpts and traces");
    parameters.flag("--brief", brief, "One line for each problem");
    parameters.option("-j,--jobs", "N", options.jobs, "Tasks at once (default: one a core)");
    return [&](const Context& context) {
        const bool sound = verify::verify_and_print(context.course(), options, brief, context.json);
        return sound ? exit_pass : exit_fail;
    };
}

// ---- For Lockstep's own scripts

Action completion_command(Parameters& /*parameters*/) {
    return [](const Context& /*context*/) {
        print_completions();
        return exit_pass;
    };
}

Action manual_command(Parameters& parameters) {
    auto& page = parameters.variable<fs::path>();
    auto& out = parameters.variable<fs::path>();
    parameters.argument("TEMPLATE", page, "The page, with @COMMANDS@, @OPTIONS@ and @VERSION@")
        .required();
    parameters.argument("OUT", out, "Where to write it").required();
    return [&](const Context& /*context*/) {
        write_file(out, filled_manual(read_text_file(page)));
        return exit_pass;
    };
}

}  // namespace

const std::vector<Command>& commands() {
    static const std::vector<Command> all = {
        {"list", "Show the modules, with their examples and exercises", list_command},
        {"init", "Make a workspace of exercises, or bring one up to date", init_command},
        {"read", "Read a lesson, or an exercise's task", read_command},
        {"run", "Run an example beside its twin, or your own program", run_command},
        {"copy", "Copy an example or a lesson's bug program, to change it", copy_command},
        {"play", "Be the scheduler of a puzzle, a program or your exercise", play_command},
        {"bench", "Time an example's primitives against each other", bench_command},
        {"quiz", "Answer interview questions, the missed ones first", quiz_command},
        {"lookup", "Translate a name between Win32, C++17 and POSIX", lookup_command},
        {"check", "Grade a submission over thousands of schedules", check_command},
        {"hint", "Show one more hint for an exercise", hint_command},
        {"solution", "Show an exercise's solution as a diff against your file", solution_command},
        {"reset", "Put an exercise's starter back, keeping a backup", reset_command},
        {"tick", "Mark a prose exercise as done, on your own word", tick_command},
        {"explore", "Search the schedules of any program with a main", explore_command},
        {"audit", "List the Win32 synchronisation in a tree of source", audit_command},
        {"book", "Write the workbook as a site that needs no network", book_command},
        {"doctor", "Try each tool, and say how to install what is missing", doctor_command},
        {"grade", "Grade a class: a folder or zip of submissions", grade_command},
        {"merge", "Join the shards of a class into the results of one run", merge_command},
        {"export", "Write an autograder or a template repository, without solutions",
         export_command},
        {"new", "Start an exercise of your own, here or in --course DIR", new_command},
        {"verify", "Check the course itself", verify_command},
        {"", "Work through the exercises, checking each save", loop_command},
        {"__complete", "List the ways to complete a command line", completion_command},
        {"__manual", "Fill in the man page", manual_command},
    };
    return all;
}

}  // namespace lockstep::cli
