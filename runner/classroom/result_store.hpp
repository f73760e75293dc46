// What `grade` keeps under DIR/records. Every report is made from it, one student at a time, so a
// large class needs little memory and merged shards give what one run would.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classroom/marks.hpp"
#include "classroom/roster.hpp"
#include "platform/files.hpp"

namespace lockstep::classroom {

struct Shard {
    int index = 1;  ///< from 1 to `count`
    int count = 1;
};

/// "2/8". Throws Error.
Shard parse_shard(std::string_view text);

struct Member {
    std::string id;
    std::string file_stem;  ///< of the student's record and page; unique in any letter case
};

struct ClassRun {
    Assignment assignment;
    std::string fingerprint;  ///< of the assignment, and of who is in the whole class
    Shard shard;
    std::vector<Member> members;  ///< of this shard, sorted by id
    std::vector<std::string> ignored;
    bool finished = false;
    std::vector<Adjustment> adjustments{};
    std::vector<std::string> warnings{};  ///< about the exercises
};

/// Each student's mark, by id.
using Marks = std::map<std::string, std::optional<double>>;

struct RosterRequest {
    Roster roster;
    std::string column;  ///< empty to let find_mark_column choose
};

class ResultStore {
public:
    explicit ResultStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

    /// Keeps other runs out of the folder. Throws Error if one is there.
    [[nodiscard]] FileLock lock() const;

    /// Empty if the folder holds no run.
    [[nodiscard]] std::optional<ClassRun> load_run() const;

    void save_run(const ClassRun& run) const;

    [[nodiscard]] StudentResult load(const Member& member) const;
    /// With its files, in place of those that were kept before.
    void save(const Member& member, const StudentResult& result) const;

    /// Holds the files that were graded, byte for byte.
    [[nodiscard]] std::filesystem::path files_of(const Member& member) const;

    /// Moves a student's record and files to records/earlier.
    void set_aside(const Member& member) const;

    /// Keeps this version of an exercise, as a course of its own.
    void keep(const Exercise& exercise) const;
    void keep_exercises_of(const ResultStore& other) const;

    /// To be run in the folder. Empty if the file or the exercise was not kept.
    static std::string repeat_command(const Member& member, const TaskResult& task);

    /// As they were when the reports were last written.
    [[nodiscard]] std::optional<Marks> load_marks() const;
    void save_marks(const Marks& marks) const;
    [[nodiscard]] std::optional<RosterRequest> load_roster() const;
    void save_roster(const std::optional<RosterRequest>& roster) const;

    /// Relative to the folder.
    static std::string feedback_page(const Member& member);

private:
    [[nodiscard]] std::filesystem::path run_file() const;
    [[nodiscard]] std::filesystem::path record(const Member& member) const;

    std::filesystem::path folder_;
};

}  // namespace lockstep::classroom
