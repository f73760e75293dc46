// A file may be made under any path, so a folder is only a name that is known to be taken.
#include "base/lists.hpp"
#include "base/text.hpp"
#include "checker/libc/file_system.hpp"
#include "checker/win32/kernel_object.hpp"
#include "checker/win32/names.hpp"

namespace lockstep::checker {
namespace {

PerRun<RunVector<std::string_view>> made_folders;

std::string folder_key(std::string_view path) {
    std::string key = to_lower(replace_all(path, "\\", "/"));
    while (key.size() > 2 && starts_with(key, "./")) key.erase(0, 2);
    return key.substr(0, key.find_last_not_of('/') + 1);
}

DWORD attributes_at(const char* path) {
    const std::string key = folder_key(path);
    if (is_one_of(key, *made_folders) || is_one_of(key, {".", "..", folder_key(current_folder)}))
        return FILE_ATTRIBUTE_DIRECTORY;
    return MemoryFile::find(path) != nullptr ? FILE_ATTRIBUTE_ARCHIVE : INVALID_FILE_ATTRIBUTES;
}

DWORD get_attributes(const char* path) {
    take_kernel_step(nullptr);
    const DWORD attributes = path == nullptr ? INVALID_FILE_ATTRIBUTES : attributes_at(path);
    if (attributes != INVALID_FILE_ATTRIBUTES) return attributes;
    // A program that looks for its input would leave without running its threads.
    const std::string key = path == nullptr ? "" : folder_key(path);
    if (contains(key.substr(key.rfind('/') + 1), ".")) MemoryFile::find_input(path);
    return fail_with(ERROR_FILE_NOT_FOUND, attributes);
}

BOOL create_folder(const char* path) {
    take_kernel_step(nullptr);
    if (path == nullptr) return fail_with(ERROR_PATH_NOT_FOUND);
    if (attributes_at(path) != INVALID_FILE_ATTRIBUTES) return fail_with(ERROR_ALREADY_EXISTS);
    made_folders->emplace_back(keep(folder_key(path)));
    note_effect();
    return TRUE;
}

}  // namespace

LOCKSTEP_EXPORT BOOL CreateDirectoryA(LPCSTR path, LPSECURITY_ATTRIBUTES /*security*/) {
    enter_win32("CreateDirectory", Family::files);
    return create_folder(read_name(path));
}

LOCKSTEP_EXPORT BOOL CreateDirectoryW(LPCWSTR path, LPSECURITY_ATTRIBUTES /*security*/) {
    enter_win32("CreateDirectory", Family::files);
    return create_folder(read_name(path));
}

LOCKSTEP_EXPORT DWORD GetFileAttributesA(LPCSTR path) {
    enter_win32("GetFileAttributes", Family::files);
    return get_attributes(read_name(path));
}

LOCKSTEP_EXPORT DWORD GetFileAttributesW(LPCWSTR path) {
    enter_win32("GetFileAttributes", Family::files);
    return get_attributes(read_name(path));
}

}  // namespace lockstep::checker
