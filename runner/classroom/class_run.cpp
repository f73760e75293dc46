#include "classroom/class_run.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <set>

#include "base/hash.hpp"
#include "classroom/succession.hpp"
#include "platform/parallel.hpp"

namespace lockstep::classroom {
namespace {

using HandIns = std::map<std::string, const intake::HandIn*>;

HandIns hand_ins_of(const intake::ClassList& list, Shard shard) {
    HandIns hand_ins;
    for (std::size_t at = shard.index - 1; at < list.hand_ins.size(); at += shard.count) {
        hand_ins[list.hand_ins[at].student.id] = &list.hand_ins[at];
    }
    return hand_ins;
}

std::set<std::string> ids_of(const HandIns& hand_ins) {
    std::set<std::string> ids;
    for (const auto& [id, hand_in] : hand_ins) ids.insert(id);
    return ids;
}

std::vector<std::string> starter_warnings(const Grader& grader) {
    std::vector<std::string> warnings;
    for (const Exercise& exercise : grader.exercises()) {
        const Report report = grader.check_starter(exercise);
        if (report.verdict == Verdict::pass) {
            warnings.push_back(fmt::format("the untouched starter of {} passes", exercise.id));
        } else if (report.score > 0) {
            warnings.push_back(starter_earns_text(report));
        }
    }
    return warnings;
}

void refuse_other_shard(const ResultStore& store, const ClassRun& previous, Shard shard) {
    if (shard.count > 1 && previous.shard.count == shard.count &&
        previous.shard.index != shard.index) {
        throw Error(fmt::format("{} holds shard {}/{}; give each shard its own --out",
                                store.folder().u8string(), previous.shard.index, shard.count));
    }
}

void grade_each(const std::vector<Member>& members, const RunOptions& options,
                const std::function<void(const Member&)>& grade) {
    std::mutex progress_mutex;
    std::size_t reported = 0;
    const auto report_progress = [&] {
        const std::lock_guard lock(progress_mutex);
        if (options.progress) options.progress(reported++, members.size());
    };
    report_progress();
    run_in_parallel(members.size(), options.jobs, [&](std::size_t at) {
        grade(members[at]);
        report_progress();
    });
}

/// The work of a student who was added, graded afresh. Its files stay whatever the outcome.
StudentResult regraded(const Grader& grader, const ResultStore& store, const Member& member) {
    StudentResult result = load_with_files(store, member);
    std::vector<TaskResult> tasks = grader.grade(store.files_of(member)).tasks;
    for (TaskResult& task : tasks) {
        for (const TaskResult& earlier : result.tasks) {
            const bool had_no_file = earlier.report.exercise == task.report.exercise &&
                                     earlier.file.empty() && task.file.empty() &&
                                     !earlier.machine_failed;
            if (had_no_file) task = earlier;  // which says what was handed in instead
        }
    }
    result.tasks = std::move(tasks);
    return result;
}

}  // namespace

ClassRun grade_class(const Grader& grader, const intake::ClassList& list, const ResultStore& store,
                     const RunOptions& options) {
    const Succession succession(store, grader.assignment());
    ClassRun run{grader.assignment(), "", options.shard, {}, list.ignored, false};
    if (const auto& previous = succession.previous()) {
        refuse_other_shard(store, *previous, options.shard);
        run.adjustments = previous->adjustments;
    }
    amend(run.adjustments, options.adjustments);
    succession.require_same_class(ids_of(hand_ins_of(list, {})));
    run.warnings = starter_warnings(grader);
    const HandIns hand_ins = hand_ins_of(list, options.shard);
    std::set<std::string> ids = ids_of(hand_ins);
    ids.merge(succession.added_besides(ids));
    succession.seat(ids, run);

    Hasher fingerprint;
    for (const intake::HandIn& hand_in : list.hand_ins) fingerprint.add(hand_in.student.id);
    run.fingerprint = fingerprint.add(grader.fingerprint()).hex();
    store.save_run(run);
    for (const Exercise& exercise : grader.exercises()) store.keep(exercise);
    grade_each(run.members, options, [&](const Member& member) {
        if (const auto hand_in = hand_ins.find(member.id); hand_in != hand_ins.end()) {
            const StudentResult result = grader.grade(*list.tree, *hand_in->second);
            const auto earlier = succession.earlier_result(member);
            if (!earlier || !supersedes(*earlier, result))
                return succession.replace(member, result);
        }
        store.save(member, regraded(grader, store, member));
    });
    run.finished = true;
    store.save_run(run);
    return run;
}

ClassRun add_to_class(const Grader& grader, const intake::ClassList& list, const ResultStore& store,
                      const RunOptions& options) {
    const Succession succession(store, grader.assignment());
    const std::optional<ClassRun>& previous = succession.previous();
    if (!previous || !previous->finished) {
        throw Error(fmt::format(
            "{} holds no finished class to add to; grade the class there first, without --add",
            store.folder().u8string()));
    }
    require_same_exercises(previous->assignment, grader.assignment());
    ClassRun run = *previous;
    run.assignment = grader.assignment();
    run.warnings = starter_warnings(grader);
    amend(run.adjustments, options.adjustments);
    std::set<std::string> ignored(run.ignored.begin(), run.ignored.end());
    ignored.insert(list.ignored.begin(), list.ignored.end());
    run.ignored.assign(ignored.begin(), ignored.end());

    const HandIns hand_ins = hand_ins_of(list, {});
    std::set<std::string> ids = ids_of(hand_ins);
    for (const Member& member : previous->members) ids.insert(member.id);
    succession.seat(ids, run);
    std::vector<Member> newcomers;
    for (const Member& member : run.members) {
        if (hand_ins.count(member.id) != 0) newcomers.push_back(member);
    }

    for (const Exercise& exercise : grader.exercises()) store.keep(exercise);
    grade_each(newcomers, options, [&](const Member& member) {
        StudentResult result = grader.grade(*list.tree, *hand_ins.at(member.id));
        result.added = true;
        if (const auto earlier = succession.earlier_result(member)) {
            result.supersedes = earlier->supersedes;
            const std::string work = hash_of_work(*earlier);
            if (work != hash_of_work(result)) result.supersedes.push_back(work);
        }
        succession.replace(member, result);
    });
    store.save_run(run);  // Last, so that the class is whole even if this run is stopped.
    return run;
}

}  // namespace lockstep::classroom
