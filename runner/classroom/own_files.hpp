// The reports in an --out folder, which may also hold the instructor's own files. A ledger of what
// Lockstep wrote tells the two apart.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace lockstep::classroom {

class OwnFiles {
public:
    explicit OwnFiles(std::filesystem::path folder);

    /// False for results from before there was a ledger, as for a new folder.
    [[nodiscard]] bool has_ledger() const;

    /// Takes the files that exist for Lockstep's own, and begins the ledger.
    void adopt(const std::vector<std::string>& names);

    /// Throws Error if one of these files exists, and is not just as Lockstep wrote it.
    void require_replaceable(const std::vector<std::string>& names) const;

    /// Where to write a file that `publish` then moves into place, whole.
    [[nodiscard]] std::filesystem::path draft_of(const std::string& name) const;
    void publish(const std::string& name);

    void write(const std::string& name, std::string_view bytes);

    /// Unless it is the instructor's.
    void remove(const std::string& name) const;

    /// Forgets the earlier contents of each file that was published.
    void compact();

private:
    [[nodiscard]] std::filesystem::path ledger() const;
    [[nodiscard]] bool is_ours(const std::string& name) const;
    void note(const std::string& name, const std::filesystem::path& content);

    std::filesystem::path folder_;
    std::map<std::string, std::set<std::string>> hashes_;  ///< by name, with forward slashes
};

}  // namespace lockstep::classroom
