// One read that holds a thread until it ends. The Win32 side is m17_win32_pool_read.c.
#include <cstdio>
#include <future>

#include "m17_std_pipe.hpp"

// part: read
static std::future<void> start_read(Pipe& pipe) {
    return std::async(std::launch::async, [&pipe] {
        pipe.wait_until_ready();
        char buffer[16];
        const std::size_t bytes = pipe.read(buffer, sizeof buffer);
        std::printf("result: received \"%.*s\"\n", static_cast<int>(bytes), buffer);
    });
}

// part: main
int main() {
    Pipe pipe;
    std::future<void> read = start_read(pipe);
    pipe.send("hello");

    read.get();
}
