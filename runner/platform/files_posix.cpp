#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cstdio>

#include "platform/descriptor_posix.hpp"
#include "platform/files.hpp"

namespace lockstep {

void detail::write_durably(const fs::path& path, std::string_view bytes) {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file.is_open() || !file.write_all(bytes) || (fsync(file.get()) != 0 && errno != EINVAL)) {
        throw Error(std::generic_category().message(errno));
    }
}

void detail::replace_file(const fs::path& from, const fs::path& to) {
    if (std::rename(from.c_str(), to.c_str()) != 0)
        throw Error(std::generic_category().message(errno));
}

bool detail::make_private_folder(const fs::path& path) {
    if (mkdir(path.c_str(), 0700) == 0) return true;
    if (errno != EEXIST) throw_errno("cannot make a folder in " + path.parent_path().string());
    return false;
}

bool FileLock::acquire(const fs::path& path, Mode mode, bool wait) {
    make_folder(path.parent_path());
    detail::Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!file.is_open()) detail::throw_errno("cannot lock " + path.string());
    const int operation = (mode == Mode::shared ? LOCK_SH : LOCK_EX) | (wait ? 0 : LOCK_NB);
    while (flock(file.get(), operation) != 0) {
        if (errno == EWOULDBLOCK) return false;
        if (errno != EINTR) detail::throw_errno("cannot lock " + path.string());
    }
    handle_ = file.release();
    return true;
}

FileLock::~FileLock() {
    const detail::Descriptor file(static_cast<int>(handle_));
    // Closing is not enough while another thread's child, not yet past exec, shares the file.
    if (file.is_open()) flock(file.get(), LOCK_UN);
}

}  // namespace lockstep
