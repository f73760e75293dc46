#include "classroom/succession.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "classroom/intake/unpack.hpp"
#include "classroom/own_files.hpp"

namespace lockstep::classroom {
namespace {

/// An assignment's file may be edited between runs, but it keeps its name and some exercise.
bool is_same_assignment(const Assignment& one, const Assignment& other) {
    return one.id == other.id &&
           std::find_first_of(one.tasks.begin(), one.tasks.end(), other.tasks.begin(),
                              other.tasks.end(), [](const Task& a, const Task& b) {
                                  return a.exercise == b.exercise;
                              }) != one.tasks.end();
}

/// Whoever has a file's name keeps it.
std::vector<Member> members_for(const std::set<std::string>& ids,
                                const std::vector<Member>& before) {
    std::map<std::string, std::string> stems;
    std::set<std::string> taken;
    for (const Member& member : before) {
        if (ids.count(member.id) == 0) continue;
        stems[member.id] = member.file_stem;
        taken.insert(to_lower(member.file_stem));
    }
    std::vector<Member> members;
    for (const std::string& id : ids) {
        std::string& stem = stems[id];
        for (int copy = 1; stem.empty(); ++copy) {
            stem = intake::portable_name(copy == 1 ? id : fmt::format("{}~{}", id, copy));
            if (!taken.insert(to_lower(stem)).second) stem.clear();
        }
        members.push_back({id, stem});
    }
    return members;
}

std::vector<std::string> reports_for(const std::vector<Member>& members) {
    std::vector<std::string> names{"gradebook.csv", "results.json", "junit.xml", "class.html"};
    for (const Member& member : members) names.push_back(ResultStore::feedback_page(member));
    return names;
}

/// Nothing says whether such a gradebook was edited by hand, so a copy of it is kept.
void adopt_unlisted_reports(const ResultStore& store, const ClassRun& run, OwnFiles& files) {
    std::vector<std::string> names = reports_for(run.members);
    const fs::path scores = store.folder() / "scores.csv";
    if (is_file(scores) && starts_with(read_text_file(scores), "id,name,verdict,"))
        names.emplace_back("scores.csv");
    for (const char* name : {"gradebook.csv", "scores.csv"}) {
        if (!is_file(store.folder() / name)) continue;
        write_file(store.folder() / "records" / "earlier" / name, read_file(store.folder() / name));
    }
    files.adopt(names);
}

}  // namespace

Succession::Succession(const ResultStore& store, const Assignment& assignment)
    : store_(store), previous_(store.load_run()) {
    const std::string folder = store.folder().u8string();
    if (previous_ && !is_same_assignment(previous_->assignment, assignment)) {
        throw Error(
            fmt::format("{} holds the results of another assignment, \"{}\"; choose another --out",
                        folder, previous_->assignment.title));
    }
    if (previous_ || OwnFiles(store.folder()).has_ledger()) return;
    for (const fs::path& entry : list_folder(store.folder() / "records")) {
        if (entry.filename() == "lock") continue;
        throw Error(fmt::format(
            "{} is not Lockstep's, but lies among its records; move it, or choose another --out",
            entry.u8string()));
    }
}

void Succession::require_same_class(const std::set<std::string>& ids) const {
    if (!previous_ || previous_->members.empty()) return;
    for (const Member& member : previous_->members) {
        if (ids.count(member.id) != 0) return;
    }
    throw Error(
        fmt::format("{} holds the results of other students; choose another --out, or give "
                    "`lockstep grade` --add to join these to them",
                    store_.folder().u8string()));
}

std::set<std::string> Succession::added_besides(const std::set<std::string>& ids) const {
    std::set<std::string> added;
    if (!previous_) return added;
    for (const Member& member : previous_->members) {
        if (ids.count(member.id) != 0) continue;
        if (const auto result = earlier_result(member); result && result->added)
            added.insert(member.id);
    }
    return added;
}

void Succession::seat(const std::set<std::string>& ids, ClassRun& run) const {
    const std::vector<Member> before = previous_ ? previous_->members : std::vector<Member>();
    run.members = members_for(ids, before);
    OwnFiles files(store_.folder());
    if (previous_ && !files.has_ledger()) adopt_unlisted_reports(store_, *previous_, files);
    files.require_replaceable(reports_for(run.members));
    files.compact();
    for (const Member& member : before) {
        if (ids.count(member.id) != 0) continue;
        store_.set_aside(member);
        files.remove(ResultStore::feedback_page(member));
    }
}

std::optional<StudentResult> Succession::earlier_result(const Member& member) const {
    try {
        return store_.load(member);
    } catch (const Error&) {
        return std::nullopt;
    }
}

void Succession::replace(const Member& member, const StudentResult& result) const {
    const auto earlier = earlier_result(member);
    const bool had_work = earlier && hash_of_work(*earlier) != hash_of_work({});
    if (had_work && hash_of_work(*earlier) != hash_of_work(result)) store_.set_aside(member);
    store_.save(member, result);
}

void require_same_exercises(const Assignment& stored, const Assignment& given) {
    if (mapped(stored.tasks, &Task::exercise) == mapped(given.tasks, &Task::exercise)) return;
    throw Error(
        "the students in --out were graded on other exercises; grade the whole class there again "
        "first");
}

std::string hash_of_work(const StudentResult& result) {
    Hasher hasher;
    for (const TaskResult& task : result.tasks) {
        for (const SourceFile& source : task.report.sources) hasher.add(source.text);
    }
    return hasher.hex();
}

bool supersedes(const StudentResult& added, const StudentResult& other) {
    const std::string work = hash_of_work(other);
    return added.added && (work == hash_of_work({}) || is_one_of(work, added.supersedes));
}

StudentResult load_with_files(const ResultStore& store, const Member& member) {
    StudentResult result = store.load(member);
    const fs::path folder = store.files_of(member);
    for (const fs::path& file : list_files_recursively(folder)) {
        result.files[file.lexically_relative(folder).generic_u8string()] = read_file(file);
    }
    return result;
}

}  // namespace lockstep::classroom
