#include <sched.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>

#include "platform/descriptor_posix.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"

namespace lockstep {
namespace {

bool can_create(fs::path folder) {
    while (!is_folder(folder) && folder.has_relative_path()) folder = folder.parent_path();
    return access(folder.c_str(), W_OK) == 0;
}

/// For accounts without a home of their own, as in many containers. The cache holds code that is
/// run, so a folder that someone else made will not do.
fs::path cache_in_temporary_folder() {
    fs::path folder = fs::temp_directory_path() / ("lockstep-cache-" + std::to_string(geteuid()));
    detail::make_private_folder(folder);
    struct stat status {};
    if (lstat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) ||
        status.st_uid != geteuid()) {
        throw Error(folder.string() + " is not yours; set LOCKSTEP_CACHE_DIR to a folder that is");
    }
    return folder;
}

}  // namespace

std::optional<std::string> environment_variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

void set_environment_variable(const std::string& name, const std::optional<std::string>& value) {
    if (value) {
        setenv(name.c_str(), value->c_str(), 1);
    } else {
        unsetenv(name.c_str());
    }
}

std::vector<std::string> program_arguments(int argc, char** argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

fs::path executable_path() {
    return fs::read_symlink("/proc/self/exe");
}

fs::path user_cache_folder() {
    if (const auto chosen = environment_variable("LOCKSTEP_CACHE_DIR"))
        return fs::absolute(*chosen);
    for (const fs::path& caches :
         {fs::path(environment_variable("XDG_CACHE_HOME").value_or("")),
          fs::path(environment_variable("HOME").value_or("")) / ".cache"}) {
        if (caches.is_absolute() && can_create(caches / "lockstep")) return caches / "lockstep";
    }
    return cache_in_temporary_folder();
}

int core_count() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
    return static_cast<int>(std::max(1L, sysconf(_SC_NPROCESSORS_ONLN)));
}

}  // namespace lockstep
