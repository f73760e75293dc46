// A connected pipe, for the checks of module 17's exercises.
#pragma once

#include <windows.h>

#include <lockstep/check.hpp>
#include <stdexcept>
#include <string>
#include <utility>

/// The submission gets `server`, which is overlapped. The check plays the other end.
class PipePair {
public:
    static constexpr DWORD capacity = 4096;

    PipePair() {
        // With a name for each thread, a client can only reach the instance that was made for it.
        const std::string name =
            R"(\\.\pipe\pipe)" + std::to_string(lockstep::check::thread_number());
        server = CreateNamedPipeA(name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED,
                                  PIPE_TYPE_BYTE, PIPE_UNLIMITED_INSTANCES, capacity, capacity, 0,
                                  nullptr);
        client_ = CreateFileA(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
                              0, nullptr);
        if (client_ == INVALID_HANDLE_VALUE) throw std::runtime_error("cannot make " + name);
        // Windows soon gives a closed handle's value to something else, which lacks this mark.
        SetHandleInformation(server, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }
    PipePair(const PipePair&) = delete;
    ~PipePair() { hang_up(); }

    /// Bytes that have no short period, and zeros among them.
    static std::string pattern(int size, int seed = 0) {
        std::string bytes;
        for (int index = 0; index < size; ++index)
            bytes += static_cast<char>(seed + index * 7 + index / 251);
        return bytes;
    }

    /// Blocks while the pipe is full. False if the server's end has gone.
    bool send(const std::string& bytes) {
        DWORD sent = 0;
        return WriteFile(client_, bytes.data(), static_cast<DWORD>(bytes.size()), &sent, nullptr) !=
               FALSE;
    }

    /// Blocks until it has `size` bytes, or the server's end has gone.
    std::string receive(std::size_t size) {
        std::string bytes(size, '\0');
        std::size_t filled = 0;
        for (DWORD got = 0; filled < size; filled += got) {
            if (!ReadFile(client_, &bytes[filled], static_cast<DWORD>(size - filled), &got,
                          nullptr))
                break;
        }
        return bytes.substr(0, filled);
    }

    void hang_up() {
        if (client_ != nullptr) CloseHandle(std::exchange(client_, nullptr));
    }

    /// Writes `capacity` bytes to the client, so that the server's next write stays pending.
    void fill() const {
        const std::string bytes(capacity, '.');
        OVERLAPPED request{};
        request.hEvent = CreateEventA(nullptr, TRUE, FALSE, nullptr);
        WriteFile(server, bytes.data(), capacity, nullptr, &request);
        DWORD sent = 0;
        GetOverlappedResult(server, &request, &sent, TRUE);
        CloseHandle(request.hEvent);
    }

    [[nodiscard]] int unread_by_server() const { return unread_at(server); }
    [[nodiscard]] int unread_by_client() const { return unread_at(client_); }

    [[nodiscard]] bool is_server_open() const {
        DWORD flags = 0;
        return GetHandleInformation(server, &flags) && (flags & HANDLE_FLAG_INHERIT) != 0;
    }

    HANDLE server;

private:
    static int unread_at(HANDLE end) {
        DWORD unread = 0;
        return PeekNamedPipe(end, nullptr, 0, nullptr, &unread, nullptr) ? static_cast<int>(unread)
                                                                         : 0;
    }

    HANDLE client_;
};
