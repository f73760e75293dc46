#include "base/error.hpp"
#include "platform/files.hpp"
#include "platform/handle_windows.hpp"

namespace lockstep {
namespace {

constexpr DWORD share_everything = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

bool is_held_open(DWORD error) {
    return error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED ||
           error == ERROR_LOCK_VIOLATION;
}

/// MoveFileEx cannot replace a file that is open, even by a program that allows deletion. Such a
/// file can still be renamed, which is how ReplaceFile gets it out of the way.
bool replace_open_file(const fs::path& from, const fs::path& to) {
    const fs::path aside = fs::path(from) += ".old";
    if (!MoveFileExW(to.c_str(), aside.c_str(), 0)) return false;
    if (!MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_WRITE_THROUGH)) {
        MoveFileExW(aside.c_str(), to.c_str(), 0);
        return false;
    }
    DeleteFileW(aside.c_str());
    return true;
}

}  // namespace

void detail::write_durably(const fs::path& path, std::string_view bytes) {
    const Handle file(CreateFileW(path.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                                  FILE_ATTRIBUTE_NORMAL, nullptr));
    if (!file.is_open() || !file.write_all(bytes) || !FlushFileBuffers(file.get())) {
        throw Error(describe_error(GetLastError()));
    }
}

void detail::replace_file(const fs::path& from, const fs::path& to) {
    // Editors, indexers and virus scanners mostly hold a file for a moment, so wait that out first.
    constexpr int patient_attempts = 10;
    constexpr int attempts = 40;
    for (int attempt = 1; attempt <= attempts; ++attempt) {
        if (MoveFileExW(from.c_str(), to.c_str(),
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return;
        const DWORD error = GetLastError();
        if (!is_held_open(error)) throw Error(describe_error(error));
        if (attempt > patient_attempts && replace_open_file(from, to)) return;
        Sleep(50);
    }
    throw Error("it is read-only or open in another program; close it there and try again");
}

// A user's temporary folder is private already, and a new folder inherits that.
bool detail::make_private_folder(const fs::path& path) {
    if (CreateDirectoryW(path.c_str(), nullptr)) return true;
    const DWORD error = GetLastError();
    if (error != ERROR_ALREADY_EXISTS)
        throw_last_error("cannot make a folder in " + path.parent_path().u8string(), error);
    return false;
}

bool FileLock::acquire(const fs::path& path, Mode mode, bool wait) {
    make_folder(path.parent_path());
    detail::Handle file;
    // A file that is being deleted refuses to open until its last holder has gone.
    for (int attempt = 1; !file.is_open(); ++attempt) {
        HANDLE opened = CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, share_everything,
                                    nullptr, OPEN_ALWAYS, 0, nullptr);
        const DWORD error = GetLastError();
        file = detail::Handle(opened);
        if (file.is_open()) break;
        if (!is_held_open(error) || attempt == 40)
            detail::throw_last_error("cannot lock " + path.u8string(), error);
        Sleep(25);
    }
    const DWORD flags = (mode == Mode::exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0) |
                        (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    OVERLAPPED first_byte{};
    if (!LockFileEx(file.get(), flags, 0, 1, 0, &first_byte)) {
        const DWORD error = GetLastError();
        if (error == ERROR_LOCK_VIOLATION) return false;
        detail::throw_last_error("cannot lock " + path.u8string(), error);
    }
    handle_ = reinterpret_cast<std::intptr_t>(file.release());
    return true;
}

FileLock::~FileLock() {
    const detail::Handle file(reinterpret_cast<HANDLE>(handle_));
    OVERLAPPED first_byte{};
    if (file.is_open()) UnlockFileEx(file.get(), 0, 1, 0, &first_byte);
}

}  // namespace lockstep
