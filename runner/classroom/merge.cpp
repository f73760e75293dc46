#include "classroom/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "classroom/succession.hpp"

namespace lockstep::classroom {
namespace {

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

struct Source {
    Member member;
    std::size_t shard = 0;
};

/// Only `grade --add` can put a student in two shards, and the work that was added counts.
std::map<std::string, Source> sources_in(const std::vector<ResultStore>& shards,
                                         const std::vector<ClassRun>& runs) {
    std::map<std::string, Source> sources;
    for (std::size_t at = 0; at < runs.size(); ++at) {
        for (const Member& member : runs[at].members) {
            const auto [known, is_new] = sources.try_emplace(member.id, Source{member, at});
            if (is_new || !shards[at].load(member).added) continue;
            const ResultStore& other = shards[known->second.shard];
            if (other.load(known->second.member).added) {
                throw Error(fmt::format("{} was added to both {} and {}", member.id,
                                        other.folder().u8string(), shards[at].folder().u8string()));
            }
            known->second = {member, at};
        }
    }
    return sources;
}

/// Where shards differ, the one that holds the student has the last word.
std::vector<Adjustment> adjustments_in(const std::vector<ClassRun>& runs,
                                       const std::map<std::string, Source>& sources) {
    std::map<std::pair<std::string, std::string>, Adjustment> merged;
    for (std::size_t at = 0; at < runs.size(); ++at) {
        for (Adjustment adjustment : runs[at].adjustments) {
            adjustment.from_shard = true;
            const auto [known, is_new] =
                merged.try_emplace({adjustment.id, adjustment.exercise}, adjustment);
            if (is_new || describe(known->second) == describe(adjustment)) continue;
            const auto source = sources.find(adjustment.id);
            if (source == sources.end()) {
                throw Error(fmt::format(
                    "the shards disagree: \"{}\", but \"{}\"; give them the same --adjust",
                    describe(known->second), describe(adjustment)));
            }
            if (source->second.shard == at) known->second = adjustment;
        }
    }
    return mapped(merged, [](const auto& entry) { return entry.second; });
}

}  // namespace

ClassRun merge_shards(const std::vector<ResultStore>& shards, const ResultStore& store,
                      const AdjustmentFile& adjustments) {
    std::vector<ClassRun> runs;
    for (const ResultStore& shard : shards) {
        runs.push_back(load_finished(shard));
        if (shards.size() > 1 && is_same_file(shard.folder(), store.folder())) {
            throw Error("--out would overwrite one of the shards; choose another folder");
        }
    }
    require_whole_class(shards, runs);
    const std::map<std::string, Source> sources = sources_in(shards, runs);
    std::set<std::string> ids;
    for (const auto& [id, source] : sources) ids.insert(id);

    ClassRun merged = runs.front();
    const Succession succession(store, merged.assignment);
    const std::optional<ClassRun>& previous = succession.previous();
    if (is_same_file(shards.front().folder(), store.folder())) {
        // Only the reports are to be written again.
        succession.seat(ids, merged);
        amend(merged.adjustments, adjustments);
        store.save_run(merged);
        return merged;
    }
    merged.shard = {};
    merged.adjustments = adjustments_in(runs, sources);
    AdjustmentFile own{{}, {"score", "due", "note"}};
    if (previous) {
        std::copy_if(previous->adjustments.begin(), previous->adjustments.end(),
                     std::back_inserter(own.rows),
                     [](const Adjustment& one) { return !one.from_shard; });
    }
    amend(merged.adjustments, own);
    amend(merged.adjustments, adjustments);
    succession.require_same_class(ids);
    ids.merge(succession.added_besides(ids));
    if (previous && ids.size() > sources.size())
        require_same_exercises(previous->assignment, merged.assignment);
    succession.seat(ids, merged);

    merged.finished = false;
    store.save_run(merged);
    for (const ResultStore& shard : shards) store.keep_exercises_of(shard);
    for (const Member& member : merged.members) {
        const auto source = sources.find(member.id);
        if (source == sources.end()) continue;
        const StudentResult result =
            load_with_files(shards[source->second.shard], source->second.member);
        const auto earlier = succession.earlier_result(member);
        const bool stays =
            earlier && earlier->tasks.size() == result.tasks.size() && supersedes(*earlier, result);
        if (!stays) succession.replace(member, result);
    }
    merged.finished = true;
    store.save_run(merged);
    return merged;
}

}  // namespace lockstep::classroom
