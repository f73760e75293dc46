#include "classroom/result_store.hpp"

#include <fmt/core.h>

#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/intake/download_names.hpp"
#include "classroom/intake/unpack.hpp"
#include "findings/report_json.hpp"

namespace lockstep::classroom {
namespace {

namespace fs = std::filesystem;

constexpr int store_format = 1;

std::vector<std::string> texts(const Json& array) {
    std::vector<std::string> items;
    for (const Json& item : array.items()) {
        items.push_back(item.as_string());
    }
    return items;
}

template <typename Read>
auto read_stored(const fs::path& file, const Read& read) {
    const std::string text = read_file(file);
    try {
        const Json json = Json::parse(text);
        if (json["format"] != store_format) {
            throw Error("another version of Lockstep wrote it");
        }
        return read(json);
    } catch (const Error& error) {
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
                         {"tasks", tasks}});
}

Assignment assignment_from(const Json& json) {
    Assignment assignment{
        json["id"].as_string(), json["title"].as_string(), json["is_file"].as_bool(), {}};
    for (const Json& task : json["tasks"].items()) {
        assignment.tasks.push_back({task["exercise"].as_string(), task["title"].as_string(),
                                    task["weight"].as_double(), texts(task["hidden"])});
    }
    return assignment;
}

ClassRun run_from(const Json& json) {
    ClassRun run;
    run.assignment = assignment_from(json["assignment"]);
    run.fingerprint = json["fingerprint"].as_string();
    run.shard = parse_shard(json["shard"].as_string());
    run.ignored = texts(json["ignored"]);
    run.finished = json["finished"].as_bool();
    for (const Json& member : json["members"].items()) {
        // The stem becomes a path, so a damaged file must not be able to choose it freely.
        run.members.push_back(
            {member["id"].as_string(), intake::portable_name(member["file_stem"].as_string())});
    }
    return run;
}

StudentResult result_from(const Json& json) {
    StudentResult result;
    result.student = {json["id"].as_string(), json["name"].as_string(), texts(json["keys"]),
                      json["participant"].as_string(), json["late"].as_bool()};
    result.notes = texts(json["notes"]);
    for (const Json& task : json["tasks"].items()) {
        result.tasks.push_back({report_from_json_value(task["report"]), task["file"].as_string()});
    }
    return result;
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
    std::set<std::string> stems;
    for (const Member& member : run.members) {
        members.push_back(Json::object({{"id", member.id}, {"file_stem", member.file_stem}}));
        stems.insert(member.file_stem);
    }
    const ClassRun previous = load_run().value_or(ClassRun());
    for (const Member& member : previous.members) {
        if (stems.count(member.file_stem) == 0) {
            fs::remove(record(member));
            fs::remove(folder_ / fs::u8path(feedback_page(member)));
        }
    }
    const Json json =
        Json::object({{"format", store_format},
                      {"assignment", assignment_json(run.assignment)},
                      {"fingerprint", run.fingerprint},
                      {"shard", fmt::format("{}/{}", run.shard.index, run.shard.count)},
                      {"finished", run.finished},
                      {"ignored", run.ignored},
                      {"members", members}});
    write_file_atomically(run_file(), json.dump(2) + "\n");
}

StudentResult ResultStore::load(const Member& member) const {
    return read_stored(record(member), result_from);
}

void ResultStore::save(const Member& member, const StudentResult& result) const {
    Json tasks = Json::array();
    for (const TaskResult& task : result.tasks) {
        tasks.push_back(Json::object(
            {{"file", task.file}, {"report", to_json_value(task.report, JsonDetail::complete)}}));
    }
    const Json json = Json::object({{"format", store_format},
                                    {"id", result.student.id},
                                    {"name", result.student.name},
                                    {"keys", result.student.keys},
                                    {"participant", result.student.participant},
                                    {"late", result.student.late},
                                    {"notes", result.notes},
                                    {"tasks", tasks}});
    write_file(record(member), json.dump() + "\n");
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
