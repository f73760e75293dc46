#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "platform/browser.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"

namespace lockstep {

bool open_in_browser(const std::filesystem::path& page) {
    const bool has_desktop =
        environment_variable("DISPLAY") || environment_variable("WAYLAND_DISPLAY");
    if (!has_desktop || !find_program("xdg-open")) return false;
    // Not through run_process, which ends whatever its child leaves running.
    std::array<std::string, 4> words = {"setsid", "--fork", "xdg-open", file_address(page)};
    const std::array<char*, 5> arguments = {words[0].data(), words[1].data(), words[2].data(),
                                            words[3].data(), nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error == 0) waitpid(child, nullptr, 0);
    return error == 0;
}

}  // namespace lockstep
