// An I/O request's way from the call that makes it to whatever announces its end.
//
// A request is *finished* once its result is decided, and *delivered* once the program has been
// told. What the call does not deliver itself, a thread named "I/O" delivers, whenever the search
// lets it run. That thread writes the buffer and the OVERLAPPED, so a program that touches or frees
// either too early races with it. Every step here conflicts with every other.
#pragma once

#include "checker/win32/signals.hpp"

namespace lockstep::checker {

class FileObject;

struct IoRequest {
    enum class Kind : std::uint8_t { read, write, connect, flush };

    explicit IoRequest(Kind its_kind) : kind(its_kind) {}

    /// Decides its result, in the step of whoever made that possible.
    void finish(DWORD its_error);

    const Kind kind;
    char* buffer = nullptr;
    DWORD size = 0;
    OVERLAPPED* overlapped = nullptr;
    LPOVERLAPPED_COMPLETION_ROUTINE routine = nullptr;

    FileObject* file = nullptr;
    Thread* issuer = &me();
    const char* call = me().call;
    const void* site = me().site;
    std::uint64_t offset = 0;  ///< if it has an OVERLAPPED
    Flag* event = nullptr;
    bool tells_listener = true;

    RunVector<char> bytes;  ///< to be written, or that have been read
    DWORD error = ERROR_SUCCESS;
    bool is_pending = false;  ///< its call has returned without a result
    bool is_finished = false;
    bool is_delivered = false;
    VectorClock known;  ///< to whoever learns of its end
};

/// A completion port or a thread pool, to which a file has been tied.
class IoListener {
public:
    virtual void on_completion(const IoRequest& request) = 0;

protected:
    ~IoListener() = default;
};

/// An open file or pipe. It is signalled when a request on it is delivered.
class FileObject : public Flag {
public:
    static constexpr Type object_type = Type::file;

    FileObject(const char* kind_name, bool reads, bool writes, DWORD flags)
        : Flag(kind_name, object_type, true, false),
          may_read(reads),
          may_write(writes),
          is_overlapped((flags & FILE_FLAG_OVERLAPPED) != 0) {}

    /// Finishes the request now, or keeps it to finish later.
    virtual void start(IoRequest& request) = 0;
    /// Forgets one that it has kept, which is being cancelled.
    virtual void withdraw(const IoRequest& /*request*/) {}
    /// Whether its requests are independent, so that they may start and end in any order.
    [[nodiscard]] virtual bool is_disk() const { return false; }

    /// False, with the last error set, unless it is overlapped and has no listener yet.
    bool tie_to(IoListener& its_listener);

    const bool may_read;
    const bool may_write;
    const bool is_overlapped;
    bool is_free = true;  ///< a handle that is not overlapped serves one call at a time
    UCHAR skipped_notices = 0;
    IoListener* listener = nullptr;

protected:
    ~FileObject() = default;
};

/// What a player is shown of it: "a read is pending", "idle".
std::string activity_of(const FileObject& file);

/// Takes the step of a call on a file. Null, with the last error set, if `handle` is not one.
FileObject* step_on_file(HANDLE handle);

/// The rest of such a step. Gives what ReadFile would.
BOOL issue(FileObject& file, IoRequest& request, LPDWORD transferred);

/// Between Win32's errors and the statuses that an OVERLAPPED or a packet holds.
ULONG_PTR status_of(DWORD error);
DWORD error_of(ULONG_PTR status);

}  // namespace lockstep::checker
