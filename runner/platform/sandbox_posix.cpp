#include <algorithm>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/process.hpp"
#include "platform/process_tree_posix.hpp"
#include "platform/sandbox.hpp"

namespace lockstep {
namespace {

using Words = std::vector<std::string>;

bool lies_within(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

/// What a toolchain keeps under its prefix. Not `share`, which may hold an installed course.
void add_tool_folders(const fs::path& prefix, std::vector<fs::path>& folders) {
    for (const fs::path& folder : list_folder(prefix)) {
        const std::string name = folder.filename().string();
        const bool is_for_tools = name == "bin" || name == "include" || name == "lib" ||
                                  name == "lib64" || name == "libexec" ||
                                  ends_with(name, "-linux-gnu");
        if (is_for_tools && is_folder(folder) &&
            std::find(folders.begin(), folders.end(), folder) == folders.end()) {
            folders.push_back(folder);
        }
    }
}

/// The system's folders, and those of a compiler that is installed somewhere else.
std::vector<fs::path> tool_folders(const std::string& program) {
    std::vector<fs::path> folders;
    for (const char* prefix : {"/", "/usr", "/usr/local"}) {
        add_tool_folders(prefix, folders);
    }
    if (const auto found = find_program(program)) {
        for (const fs::path& path : {*found, fs::weakly_canonical(*found)}) {
            if (path.parent_path().filename() == "bin") {
                add_tool_folders(path.parent_path().parent_path(), folders);
            }
        }
    }
    return folders;
}

ProcessResult run_briefly(const Words& command) {
    ProcessRequest request;
    request.arguments = command;
    request.merge_errors = true;
    request.limits.wall_seconds = 60;
    return run_process(request);
}

}  // namespace

Sandbox::Sandbox(const std::vector<fs::path>& hidden) {
    const auto bubblewrap = find_program("bwrap");
    if (!bubblewrap) {
        throw Error("bubblewrap (bwrap) is not installed");
    }
    // Bubblewrap leaves an orphan each time. A container's first process may never reap them, and a
    // large class would then use up the process ids.
    detail::adopt_orphans();
    for (const fs::path& folder : hidden) {
        if (is_folder(folder)) {
            hidden_.push_back(fs::canonical(folder));
        }
    }
    launcher_ = {bubblewrap->string(), "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"};
    append(launcher_, {"--proc", "/proc", "--dev", "/dev"});
    if (contains(run_briefly({launcher_[0], "--help"}).output, "--size")) {  // since 0.7
        append(launcher_, {"--size", std::to_string(256U << 20)});
    }
    append(launcher_, {"--tmpfs", "/tmp"});
    for (const char* file : {"/etc/alternatives", "/etc/ld.so.cache"}) {
        append(launcher_, {"--ro-bind-try", file, file});
    }

    const TemporaryFolder scratch;
    const ProcessResult trial = run_briefly(wrap({"/bin/sh", "-c", ":"}, {}, scratch.path()));
    if (!trial.succeeded()) {
        throw Error("bubblewrap " + describe_ending(trial) + ": " +
                    std::string(trim(trial.output)));
    }
}

Words Sandbox::wrap(const Words& command, const std::vector<fs::path>& readable,
                    const fs::path& scratch) const {
    Words words = launcher_;
    for (const fs::path& folder : tool_folders(command.front())) {
        const fs::path real = fs::canonical(folder);
        if (real != folder && folder.parent_path() == "/" && real.parent_path() == "/usr") {
            append(words, {"--symlink", real, folder});
            continue;
        }
        append(words, {"--ro-bind", folder, folder});
        for (const fs::path& secret : hidden_) {
            if (lies_within(secret, real)) {
                append(words, {"--tmpfs", folder / secret.lexically_relative(real)});
            }
        }
    }
    for (const fs::path& path : readable) {
        append(words, {"--ro-bind", path, path});
    }
    append(words, {"--bind", scratch, scratch, "--chdir", scratch});
    append(words, {"--remount-ro", "/dev", "--remount-ro", "/", "--"});
    append(words, command);
    return words;
}

}  // namespace lockstep
