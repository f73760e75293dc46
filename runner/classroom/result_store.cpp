#include "classroom/result_store.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "classroom/intake/download_names.hpp"
#include "classroom/intake/unpack.hpp"
#include "course/exercise_files.hpp"
#include "findings/report_json.hpp"

namespace lockstep::classroom {
namespace {

namespace fs = std::filesystem;

/// A key that was added since the first release may be missing from any file.
constexpr int store_format = 1;

using Texts = std::vector<std::string>;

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

Json assignment_json(const Assignment& assignment) {
    Json tasks = Json::array();
    for (const Task& task : assignment.tasks) {
        tasks.push_back(Json::object({{"exercise", task.exercise},
                                      {"title", task.title},
                                      {"weight", task.weight},
                                      {"hidden", task.hidden}}));
    }
    return Json::object({{"id", assignment.id},
                         {"title", assignment.title},
                         {"is_file", assignment.is_file},
                         {"encoding", assignment.encoding},
                         {"due", assignment.due},
                         {"late_penalty", assignment.late_penalty},
                         {"tasks", tasks}});
}

Assignment assignment_from(const Json& json) {
    Assignment assignment{json.at("id").get<std::string>(), json.at("title").get<std::string>(),
                          json.at("is_file").get<bool>(),   {},
                          json.value("encoding", ""),       json.value("due", ""),
                          json.value("late_penalty", 0.0)};
    for (const Json& task : json.at("tasks")) {
        assignment.tasks.push_back(
            {task.at("exercise").get<std::string>(), task.at("title").get<std::string>(),
             task.at("weight").get<double>(), task.at("hidden").get<std::vector<std::string>>()});
    }
    return assignment;
}

std::optional<double> mark_from(const Json& json) {
    return json.is_null() ? std::nullopt : std::optional(json.get<double>());
}

ClassRun run_from(const Json& json) {
    ClassRun run;
    run.assignment = assignment_from(json.at("assignment"));
    run.fingerprint = json.at("fingerprint").get<std::string>();
    run.shard = parse_shard(json.at("shard").get<std::string>());
    run.ignored = json.at("ignored").get<std::vector<std::string>>();
    run.finished = json.at("finished").get<bool>();
    for (const Json& member : json.at("members")) {
        // The stem becomes a path, so a damaged file must not be able to choose it freely.
        run.members.push_back({member.at("id").get<std::string>(),
                               intake::portable_name(member.at("file_stem").get<std::string>())});
    }
    for (const Json& one : json.value("adjustments", Json::array())) {
        run.adjustments.push_back({one.at("id").get<std::string>(), one.value("exercise", ""),
                                   mark_from(one.at("score")), one.value("due", ""),
                                   one.value("note", ""), one.value("from_shard", false)});
    }
    run.warnings = json.value("warnings", Texts());
    return run;
}

TaskResult task_from(const Json& json) {
    return {report_from_json_value(json.at("report")),
            json.at("file").get<std::string>(),
            {json.value("lockstep", ""), json.value("exercise", ""), json.value("compiler", "")},
            json.value("encoding", ""),
            json.value("flags", Texts()),
            json.value("reading", ""),
            json.value("machine_failed", false)};
}

Json task_record(const TaskResult& task) {
    return {{"file", task.file},
            {"lockstep", task.versions.lockstep},
            {"exercise", task.versions.exercise},
            {"compiler", task.versions.compiler},
            {"encoding", task.encoding},
            {"flags", task.flags},
            {"reading", task.reading},
            {"machine_failed", task.machine_failed},
            {"report", to_json_value(task.report, JsonDetail::complete)}};
}

StudentResult result_from(const Json& json) {
    StudentResult result;
    result.student = {json.at("id").get<std::string>(), json.at("name").get<std::string>(),
                      json.at("keys").get<Texts>(),     json.at("participant").get<std::string>(),
                      json.at("late").get<bool>(),      json.value("handed_in", ""),
                      json.value("group", "")};
    result.notes = json.at("notes").get<Texts>();
    result.added = json.value("added", false);
    result.supersedes = json.value("supersedes", Texts());
    for (const Json& task : json.at("tasks")) result.tasks.push_back(task_from(task));
    return result;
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
        return intake::is_digits(part) && part.size() <= 6 ? std::stoi(std::string(part)) : 0;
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
    return is_file(run_file()) ? std::optional(read_stored(run_file(), run_from)) : std::nullopt;
}

void ResultStore::save_run(const ClassRun& run) const {
    Json members = Json::array();
    for (const Member& member : run.members) {
        members.push_back(Json::object({{"id", member.id}, {"file_stem", member.file_stem}}));
    }
    Json adjustments = Json::array();
    for (const Adjustment& one : run.adjustments) {
        adjustments.push_back({{"id", one.id},
                               {"exercise", one.exercise},
                               {"score", mark_json(one.score)},
                               {"due", one.due},
                               {"note", one.note},
                               {"from_shard", one.from_shard}});
    }
    const Json json =
        Json::object({{"format", store_format},
                      {"assignment", assignment_json(run.assignment)},
                      {"fingerprint", run.fingerprint},
                      {"shard", fmt::format("{}/{}", run.shard.index, run.shard.count)},
                      {"finished", run.finished},
                      {"ignored", run.ignored},
                      {"warnings", run.warnings},
                      {"adjustments", adjustments},
                      {"members", members}});
    write_file_atomically(run_file(), json_text(json, 2) + "\n");
}

StudentResult ResultStore::load(const Member& member) const {
    return read_stored(record(member), result_from);
}

void ResultStore::save(const Member& member, const StudentResult& result) const {
    Json tasks = Json::array();
    for (const TaskResult& task : result.tasks) tasks.push_back(task_record(task));
    const Json json = Json::object({{"format", store_format},
                                    {"id", result.student.id},
                                    {"name", result.student.name},
                                    {"keys", result.student.keys},
                                    {"participant", result.student.participant},
                                    {"late", result.student.late},
                                    {"handed_in", result.student.handed_in},
                                    {"group", result.student.group},
                                    {"added", result.added},
                                    {"supersedes", result.supersedes},
                                    {"notes", result.notes},
                                    {"tasks", tasks}});
    // A late student's files may exist nowhere else, so none goes before its successor is whole.
    for (const auto& [path, bytes] : result.files) {
        const fs::path file = files_of(member) / fs::u8path(path);
        if (!is_file(file) || read_file(file) != bytes) write_file_atomically(file, bytes);
    }
    write_file_atomically(record(member), json_text(json) + "\n");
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
