// A read with a timeout: nothing has begun, so nothing is cancelled. See m17_win32_give_up.c.
#include <cstdio>

#include "m17_std_pipe.hpp"

using namespace std::chrono_literals;

// part: read
// Gives the number of bytes, or 0.
static std::size_t read_within(Pipe& pipe, char* buffer, std::size_t size,
                               std::chrono::milliseconds timeout) {
    if (!pipe.is_ready_within(timeout)) return 0;
    return pipe.read(buffer, size);
}

// part: main
int main() {
    Pipe pipe;
    char buffer[16];

    std::size_t bytes = read_within(pipe, buffer, sizeof buffer, 20ms);
    std::printf("result: a silent client gave %d bytes\n", static_cast<int>(bytes));
    pipe.send("late");
    bytes = read_within(pipe, buffer, sizeof buffer, 20ms);
    std::printf("result: the next read gave \"%.*s\"\n", static_cast<int>(bytes), buffer);
}
