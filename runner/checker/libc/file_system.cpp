#include "checker/libc/file_system.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "checker/engine/outside.hpp"
#include "checker/engine/scheduler.hpp"
#include "checker/memory/ordering.hpp"

namespace lockstep::checker {
namespace {

constexpr std::uint64_t largest_file = std::uint64_t{32} << 20;

/// A file that has been removed leaves a null behind.
PerRun<std::map<std::string_view, MemoryFile*, std::less<>,
                ArenaAllocator<std::pair<const std::string_view, MemoryFile*>>>>
    files;

std::string key_for(std::string_view path) {
    touch(Shared::names);
    std::string key =
        settings.windows_dialect ? to_lower(replace_all(path, "\\", "/")) : std::string(path);
    while (starts_with(key, "./")) key.erase(0, 2);
    const bool is_device =
        starts_with(key, "//") || starts_with(key, "/dev/") || starts_with(key, "/proc/") ||
        contains(" con conin$ conout$ nul prn aux com1 com2 com3 com4 lpt1 ", " " + key + " ");
    if (is_device) unsupported("the device " + std::string(path));
    return key;
}

}  // namespace

MemoryFile* MemoryFile::find(std::string_view path) {
    const auto found = files->find(key_for(path));
    return found == files->end() ? nullptr : found->second;
}

MemoryFile* MemoryFile::find_input(std::string_view path) {
    if (files->count(key_for(path)) == 0) {
        stop_for_want_of("the program reads " + std::string(path) +
                         ", but on the model there are only the files that it has written itself");
    }
    return find(path);
}

MemoryFile& MemoryFile::create(std::string_view path) {
    auto& file = make<MemoryFile>("");
    file.rename(path);
    return file;
}

void MemoryFile::remove() {
    touch(Shared::names);
    note_effect();
    for (auto& entry : *files) {
        if (entry.second == this) entry.second = nullptr;
    }
}

void MemoryFile::rename(std::string_view path) {
    remove();
    name = keep(path);
    (*files)[keep(key_for(path))] = this;
}

std::string_view MemoryFile::read(std::uint64_t offset, std::size_t most) {
    observe(this);
    acquire(written_);
    const std::string_view all(bytes_.data(), bytes_.size());
    return all.substr(std::min<std::uint64_t>(offset, all.size()), most);
}

void MemoryFile::write(std::uint64_t offset, std::string_view bytes) {
    if (bytes.empty()) return;
    resize(std::max<std::uint64_t>(bytes_.size(), std::min(offset, largest_file) + bytes.size()));
    charge(static_cast<std::int64_t>(100 + bytes.size() / 8));
    std::copy(bytes.begin(), bytes.end(), bytes_.data() + offset);
}

void MemoryFile::resize(std::uint64_t size) {
    if (size > largest_file)
        give_up(FindingKind::limit, "one schedule made a file of more than 32 MB");
    touch(this);
    note_effect();
    release(written_);
    bytes_.resize(size);
}

std::size_t MemoryFile::size() const {
    observe(this);
    return bytes_.size();
}

}  // namespace lockstep::checker
