// What `grade` keeps under DIR/records. Every report is made from it, one student at a time, so a
// large class needs little memory and merged shards give what one run would.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "classroom/marks.hpp"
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
};

class ResultStore {
public:
    explicit ResultStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

    /// Keeps other runs out of the folder. Throws Error if one is there.
    [[nodiscard]] FileLock lock() const;

    /// Empty if the folder holds no run.
    [[nodiscard]] std::optional<ClassRun> load_run() const;

    /// Also removes the record and page of anybody who was in the previous run but is not in this.
    void save_run(const ClassRun& run) const;

    [[nodiscard]] StudentResult load(const Member& member) const;
    void save(const Member& member, const StudentResult& result) const;

    /// Relative to the folder.
    static std::string feedback_page(const Member& member);

private:
    [[nodiscard]] std::filesystem::path run_file() const;
    [[nodiscard]] std::filesystem::path record(const Member& member) const;

    std::filesystem::path folder_;
};

}  // namespace lockstep::classroom
