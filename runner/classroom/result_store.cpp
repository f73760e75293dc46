#include "classroom/result_store.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "classroom/intake/unpack.hpp"
#include "course/exercise_files.hpp"
#include "findings/report_json.hpp"

namespace lockstep::classroom {
namespace {

/// A key that was added since the first release may be missing from any file.
constexpr int store_format = 1;

template <typename Read>
auto read_stored(const fs::path& file, const Read& read) {
    const std::string text = read_file(file);
    try {
        const Json json = parse_json(text);
        if (json.at("format") != store_format) {
            throw Error("another version of Lockstep wrote it");
        }
        return read(json);
    } catch (const std::exception& error) {
        throw Error(fmt::format("cannot use {}: {}. Delete it and grade again", file.u8string(),
                                error.what()));
    }
}

void task_fields(JsonFields& fields, Task& task) {
    fields.required("exercise", task.exercise);
    fields.required("title", task.title);
    fields.required("weight", task.weight);
    fields.required("hidden", task.hidden);
}

void assignment_fields(JsonFields& fields, Assignment& assignment) {
    fields.required("id", assignment.id);
    fields.required("title", assignment.title);
    fields.required("is_file", assignment.is_file);
    fields.always("encoding", assignment.encoding);
    fields.always("due", assignment.due);
    fields.always("late_penalty", assignment.late_penalty);
    fields.required("tasks", assignment.tasks, task_fields);
}

std::optional<double> mark_from(const Json& json) {
    return json.is_null() ? std::nullopt : std::optional(json.get<double>());
}

void adjustment_fields(JsonFields& fields, Adjustment& adjustment) {
    fields.required("id", adjustment.id);
    fields.always("exercise", adjustment.exercise);
    Json score = mark_json(adjustment.score);
    fields.required("score", score);
    adjustment.score = mark_from(score);
    fields.always("due", adjustment.due);
    fields.always("note", adjustment.note);
    fields.always("from_shard", adjustment.from_shard);
}

void member_fields(JsonFields& fields, Member& member) {
    fields.required("id", member.id);
    fields.required("file_stem", member.file_stem);
    // The stem becomes a path, so a damaged file must not be able to choose it freely.
    member.file_stem = intake::portable_name(member.file_stem);
}

void run_fields(JsonFields& fields, ClassRun& run) {
    fields.derived("format", store_format);
    fields.required("assignment", run.assignment, assignment_fields);
    fields.required("fingerprint", run.fingerprint);
    std::string shard = fmt::format("{}/{}", run.shard.index, run.shard.count);
    fields.required("shard", shard);
    run.shard = parse_shard(shard);
    fields.required("finished", run.finished);
    fields.required("ignored", run.ignored);
    fields.always("warnings", run.warnings);
    fields.always("adjustments", run.adjustments, adjustment_fields);
    fields.required("members", run.members, member_fields);
}

void task_result_fields(JsonFields& fields, TaskResult& task) {
    fields.required("file", task.file);
    fields.always("lockstep", task.versions.lockstep);
    fields.always("exercise", task.versions.exercise);
    fields.always("compiler", task.versions.compiler);
    fields.always("encoding", task.encoding);
    fields.always("flags", task.flags);
    fields.always("reading", task.reading);
    fields.always("machine_failed", task.machine_failed);
    fields.required("report", task.report, complete_report_fields);
}

void result_fields(JsonFields& fields, StudentResult& result) {
    fields.derived("format", store_format);
    fields.required("id", result.student.id);
    fields.required("name", result.student.name);
    fields.required("keys", result.student.keys);
    fields.required("participant", result.student.participant);
    fields.required("late", result.student.late);
    fields.always("handed_in", result.student.handed_in);
    fields.always("group", result.student.group);
    fields.always("added", result.added);
    fields.always("supersedes", result.supersedes);
    fields.required("notes", result.notes);
    fields.required("tasks", result.tasks, task_result_fields);
}

std::string kept_course(const std::string& version) {
    return "records/exercises/" + version;
}

std::string kept_files(const Member& member) {
    return "records/files/" + member.file_stem;
}

}  // namespace

Shard parse_shard(std::string_view text) {
    const auto number = [](std::string_view part) {
        return part.size() <= 6 ? parse_number<int>(part).value_or(0) : 0;
    };
    const auto parts = split(text, '/');
    const Shard shard = parts.size() == 2 ? Shard{number(parts[0]), number(parts[1])} : Shard{0, 0};
    if (shard.index < 1 || shard.index > shard.count) {
        throw Error(fmt::format("\"{}\" is not a shard: write I/N, with I from 1 to N", text));
    }
    return shard;
}

FileLock ResultStore::lock() const {
    make_folder(folder_ / "records");
    std::optional<FileLock> lock = FileLock::try_lock(folder_ / "records" / "lock");
    if (!lock) {
        throw Error(fmt::format("another run is writing to {}; give each its own --out",
                                folder_.u8string()));
    }
    return std::move(*lock);
}

std::optional<ClassRun> ResultStore::load_run() const {
    if (!is_file(run_file())) return std::nullopt;
    return read_stored(
        run_file(), [](const Json& json) { return JsonFields::read<ClassRun>(json, run_fields); });
}

void ResultStore::save_run(const ClassRun& run) const {
    write_file_atomically(run_file(), json_text(JsonFields::write(run, run_fields), 2) + "\n");
}

StudentResult ResultStore::load(const Member& member) const {
    return read_stored(record(member), [](const Json& json) {
        return JsonFields::read<StudentResult>(json, result_fields);
    });
}

void ResultStore::save(const Member& member, const StudentResult& result) const {
    // A late student's files may exist nowhere else, so none goes before its successor is whole.
    for (const auto& [path, bytes] : result.files) {
        const fs::path file = files_of(member) / fs::u8path(path);
        if (!is_file(file) || read_file(file) != bytes) write_file_atomically(file, bytes);
    }
    write_file_atomically(record(member),
                          json_text(JsonFields::write(result, result_fields)) + "\n");
    for (const fs::path& file : list_files_recursively(files_of(member))) {
        if (result.files.count(file.lexically_relative(files_of(member)).generic_u8string()) == 0)
            fs::remove(file);
    }
}

fs::path ResultStore::files_of(const Member& member) const {
    return folder_ / fs::u8path(kept_files(member));
}

void ResultStore::set_aside(const Member& member) const {
    if (!is_file(record(member))) return;
    fs::path place;
    for (int number = 1; place.empty() || fs::exists(place); ++number) {
        place = folder_ / "records" / "earlier" /
                fs::u8path(fmt::format("{}.{}", member.file_stem, number));
    }
    make_folder(place);
    fs::copy_file(record(member), place / "record.json");
    if (is_folder(files_of(member))) fs::rename(files_of(member), place / "files");
    fs::remove(record(member));
}

void ResultStore::keep(const Exercise& exercise) const {
    const fs::path course = folder_ / kept_course(exercise_version(exercise));
    for (const auto& [path, bytes] : as_course(exercise, {"hints"})) {
        write_file_atomically(course / fs::u8path(path), bytes);
    }
}

void ResultStore::keep_exercises_of(const ResultStore& other) const {
    for (const fs::path& file : list_files_recursively(other.folder_ / kept_course(""))) {
        write_file_atomically(folder_ / file.lexically_relative(other.folder_), read_file(file));
    }
}

std::string ResultStore::repeat_command(const Member& member, const TaskResult& task) {
    if (task.file.empty() || task.versions.exercise.empty()) return "";
    return fmt::format("lockstep check {} --course {} --submission {}{}", task.report.exercise,
                       kept_course(task.versions.exercise), shell_quote(kept_files(member)),
                       task.encoding.empty() ? "" : " --encoding " + shell_quote(task.encoding));
}

std::optional<Marks> ResultStore::load_marks() const {
    const fs::path file = folder_ / "records" / "marks.json";
    if (!is_file(file)) return std::nullopt;
    return read_stored(file, [](const Json& json) {
        Marks marks;
        for (const Json& pair : json.at("marks"))
            marks[pair.at(0).get<std::string>()] = mark_from(pair.at(1));
        return marks;
    });
}

void ResultStore::save_marks(const Marks& marks) const {
    Json pairs = Json::array();
    for (const auto& [id, mark] : marks) pairs.push_back(Json::array({id, mark_json(mark)}));
    write_file_atomically(folder_ / "records" / "marks.json",
                          json_text({{"format", store_format}, {"marks", pairs}}) + "\n");
}

std::optional<RosterRequest> ResultStore::load_roster() const {
    const fs::path file = folder_ / "records" / "roster.json";
    if (!is_file(file)) return std::nullopt;
    return read_stored(file, [](const Json& json) {
        return RosterRequest{parse_roster(json.at("csv").get<std::string>()),
                             json.at("column").get<std::string>()};
    });
}

void ResultStore::save_roster(const std::optional<RosterRequest>& roster) const {
    const fs::path file = folder_ / "records" / "roster.json";
    if (!roster) {
        fs::remove(file);
        return;
    }
    const Json json = {{"format", store_format},
                       {"column", roster->column},
                       {"csv", format_csv(roster->roster.table)}};
    write_file_atomically(file, json_text(json) + "\n");
}

std::string ResultStore::feedback_page(const Member& member) {
    return "feedback/" + member.file_stem + ".html";
}

fs::path ResultStore::run_file() const {
    return folder_ / "records" / "run.json";
}

fs::path ResultStore::record(const Member& member) const {
    return folder_ / "records" / "students" / fs::u8path(member.file_stem + ".json");
}

}  // namespace lockstep::classroom
