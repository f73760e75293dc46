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
                         {"tasks", tasks}});
}

Assignment assignment_from(const Json& json) {
    Assignment assignment{json.at("id").get<std::string>(),
                          json.at("title").get<std::string>(),
                          json.at("is_file").get<bool>(),
                          {}};
    for (const Json& task : json.at("tasks")) {
        assignment.tasks.push_back(
            {task.at("exercise").get<std::string>(), task.at("title").get<std::string>(),
             task.at("weight").get<double>(), task.at("hidden").get<std::vector<std::string>>()});
    }
    return assignment;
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
    return run;
}

StudentResult result_from(const Json& json) {
    StudentResult result;
    result.student = {json.at("id").get<std::string>(), json.at("name").get<std::string>(),
                      json.at("keys").get<std::vector<std::string>>(),
                      json.at("participant").get<std::string>(), json.at("late").get<bool>()};
    result.notes = json.at("notes").get<std::vector<std::string>>();
    for (const Json& task : json.at("tasks")) {
        result.tasks.push_back(
            {report_from_json_value(task.at("report")), task.at("file").get<std::string>()});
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
    write_file_atomically(run_file(), json_text(json, 2) + "\n");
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
    write_file(record(member), json_text(json) + "\n");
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
