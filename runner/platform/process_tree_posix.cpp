#include "platform/process_tree_posix.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <optional>

#include "base/text.hpp"
#include "platform/descriptor_posix.hpp"

namespace lockstep::detail {
namespace {

struct Entry {
    pid_t id;
    pid_t parent;
    pid_t group;
    long resident_pages;
};

/// See /proc/PID/stat in proc(5).
std::optional<Entry> read_entry(pid_t id) {
    const std::string path = "/proc/" + std::to_string(id) + "/stat";
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    char buffer[1024] = {};
    if (!file.is_open() || read(file.get(), buffer, sizeof buffer - 1) <= 0) return std::nullopt;
    const std::string_view line = buffer;
    const auto fields = split(trim(line.substr(line.rfind(')') + 1)), ' ');
    constexpr std::size_t resident_field = 21;
    if (fields.size() <= resident_field || fields[0] == "Z") return std::nullopt;
    return Entry{id, std::atoi(fields[1].data()), std::atoi(fields[2].data()),
                 std::atol(fields[resident_field].data())};
}

std::vector<Entry> all_processes() {
    const auto close_folder = [](DIR* folder) { closedir(folder); };
    const std::unique_ptr<DIR, decltype(close_folder)> folder(opendir("/proc"), close_folder);
    std::vector<Entry> entries;
    while (const dirent* item = folder ? readdir(folder.get()) : nullptr) {
        const pid_t id = std::atoi(item->d_name);
        if (const auto entry = id > 0 ? read_entry(id) : std::nullopt) entries.push_back(*entry);
    }
    return entries;
}

}  // namespace

ProcessTree sample_tree(pid_t root) {
    std::vector<Entry> others = all_processes();
    ProcessTree tree;
    const auto outside = [&](const Entry& entry) {
        return entry.id != root && entry.group != root &&
               std::count(tree.members.begin(), tree.members.end(), entry.parent) == 0;
    };
    for (;;) {  // Each round finds one more generation.
        const auto found = std::partition(others.begin(), others.end(), outside);
        if (found == others.end()) return tree;
        for (auto entry = found; entry != others.end(); ++entry) {
            tree.members.push_back(entry->id);
            tree.resident_bytes += entry->resident_pages * sysconf(_SC_PAGESIZE);
        }
        others.erase(found, others.end());
    }
}

void adopt_orphans() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void reap_orphans(pid_t group) {
    static std::mutex mutex;
    static std::vector<pid_t> dying_groups;
    // Without waiting, since a sandbox can take a while to come down.
    const auto is_gone = [](pid_t dying) {
        for (;;) {
            const pid_t reaped = waitpid(-dying, nullptr, WNOHANG);
            if (reaped <= 0) return reaped < 0;
        }
    };
    const std::lock_guard lock(mutex);
    dying_groups.push_back(group);
    dying_groups.erase(std::remove_if(dying_groups.begin(), dying_groups.end(), is_gone),
                       dying_groups.end());
}

}  // namespace lockstep::detail
