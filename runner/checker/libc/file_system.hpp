// The guest's private file system. It is in memory, has no folders, and starts each schedule empty.
#pragma once

#include <cstdint>
#include <string_view>

#include "checker/engine/run.hpp"

namespace lockstep::checker {

/// Each function here is part of a step that has begun, and declares what it touches.
class MemoryFile final : public Object {
public:
    explicit MemoryFile(const char* path) : Object("file") { name = path; }

    /// Null if there is none. A device or the like is unsupported.
    static MemoryFile* find(std::string_view path);
    /// The same for a program that means to read it. If it has never made a file of that name, it
    /// wants one of the user's, and the schedule ends.
    static MemoryFile* find_input(std::string_view path);
    static MemoryFile& create(std::string_view path);

    void remove();
    void rename(std::string_view path);

    /// Lasts until the next change.
    std::string_view read(std::uint64_t offset, std::size_t most);
    void write(std::uint64_t offset, std::string_view bytes);
    void resize(std::uint64_t size);
    [[nodiscard]] std::size_t size() const;

private:
    RunVector<char> bytes_;
    VectorClock written_;
};

}  // namespace lockstep::checker
