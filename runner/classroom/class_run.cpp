#include "classroom/class_run.hpp"

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "classroom/intake/unpack.hpp"
#include "platform/parallel.hpp"

namespace lockstep::classroom {
namespace {

/// Made for the whole class, so that every shard agrees on them.
std::vector<Member> members_of(const intake::ClassList& list) {
    std::vector<Member> members;
    std::set<std::string> taken;
    for (const intake::HandIn& hand_in : list.hand_ins) {
        const std::string& id = hand_in.student.id;
        std::string stem = intake::portable_name(id);
        for (int copy = 2; !taken.insert(to_lower(stem)).second; ++copy) {
            stem = intake::portable_name(fmt::format("{}~{}", id, copy));
        }
        members.push_back({id, stem});
    }
    return members;
}

void refuse_other_shard(const ResultStore& store, Shard shard) {
    const std::optional<ClassRun> previous = store.load_run();
    if (previous && shard.count > 1 && previous->shard.count == shard.count &&
        previous->shard.index != shard.index) {
        throw Error(fmt::format("{} holds shard {}/{}; give each shard its own --out",
                                store.folder().u8string(), previous->shard.index, shard.count));
    }
}

ClassRun load_finished(const ResultStore& shard) {
    std::optional<ClassRun> run = shard.load_run();
    if (!run) {
        throw Error(fmt::format("{} is not the --out folder of a `lockstep grade`",
                                shard.folder().u8string()));
    }
    if (!run->finished) {
        throw Error(
            fmt::format("the run in {} did not finish; run it again", shard.folder().u8string()));
    }
    return std::move(*run);
}

void require_whole_class(const std::vector<ResultStore>& shards,
                         const std::vector<ClassRun>& runs) {
    const int count = runs.front().shard.count;
    std::set<int> seen;
    for (std::size_t at = 0; at < runs.size(); ++at) {
        if (runs[at].fingerprint != runs.front().fingerprint || runs[at].shard.count != count) {
            throw Error(fmt::format(
                "{} and {} differ in their students, assignment, number of shards or Lockstep",
                shards.front().folder().u8string(), shards[at].folder().u8string()));
        }
        if (!seen.insert(runs[at].shard.index).second) {
            throw Error(fmt::format("shard {}/{} is given twice", runs[at].shard.index, count));
        }
    }
    for (int index = 1; index <= count; ++index) {
        if (seen.count(index) == 0) {
            throw Error(fmt::format("shard {}/{} is missing", index, count));
        }
    }
}

}  // namespace

ClassRun grade_class(const Grader& grader, const intake::ClassList& list, const ResultStore& store,
                     const RunOptions& options) {
    refuse_other_shard(store, options.shard);
    ClassRun run{grader.assignment(), "", options.shard, {}, list.ignored, false};
    std::vector<const intake::HandIn*> hand_ins;
    Hasher fingerprint;
    const std::vector<Member> everybody = members_of(list);
    for (std::size_t at = 0; at < everybody.size(); ++at) {
        fingerprint.add(everybody[at].id);
        if (static_cast<int>(at % options.shard.count) + 1 == options.shard.index) {
            run.members.push_back(everybody[at]);
            hand_ins.push_back(&list.hand_ins[at]);
        }
    }
    run.fingerprint = fingerprint.add(grader.fingerprint()).hex();
    store.save_run(run);

    std::mutex progress_mutex;
    std::size_t reported = 0;
    const auto report_progress = [&] {
        const std::lock_guard lock(progress_mutex);
        if (options.progress) {
            options.progress(reported++, hand_ins.size());
        }
    };
    report_progress();
    run_in_parallel(hand_ins.size(), options.jobs, [&](std::size_t at) {
        store.save(run.members[at], grader.grade(*list.tree, *hand_ins[at]));
        report_progress();
    });

    run.finished = true;
    store.save_run(run);
    return run;
}

ClassRun merge_shards(const std::vector<ResultStore>& shards, const ResultStore& store) {
    std::vector<ClassRun> runs;
    for (const ResultStore& shard : shards) {
        runs.push_back(load_finished(shard));
        std::error_code ignored;
        if (shards.size() > 1 &&
            std::filesystem::equivalent(shard.folder(), store.folder(), ignored)) {
            throw Error("--out would overwrite one of the shards; choose another folder");
        }
    }
    require_whole_class(shards, runs);

    std::map<std::string, std::pair<Member, const ResultStore*>> by_id;
    for (std::size_t at = 0; at < runs.size(); ++at) {
        for (const Member& member : runs[at].members) {
            by_id[member.id] = {member, &shards[at]};
        }
    }
    ClassRun merged = runs.front();
    merged.shard = {};
    merged.members.clear();
    for (const auto& [id, source] : by_id) {
        merged.members.push_back(source.first);
    }
    merged.finished = false;
    store.save_run(merged);
    for (const auto& [id, source] : by_id) {
        store.save(source.first, source.second->load(source.first));
    }
    merged.finished = true;
    store.save_run(merged);
    return merged;
}

}  // namespace lockstep::classroom
