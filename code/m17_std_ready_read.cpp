// Reads a pipe to its end by waiting until it is ready. The Win32 side is m17_win32_port_read.c.
#include <cstdio>
#include <thread>

#include "m17_std_pipe.hpp"

// part: loop
static void run_loop(Pipe& pipe) {
    for (;;) {
        pipe.wait_until_ready();
        char buffer[4];  // lent for one call, and not before there is something to put in it
        const std::size_t bytes = pipe.read(buffer, sizeof buffer);
        if (bytes == 0) return;  // the client has gone
        std::printf("%.*s", static_cast<int>(bytes), buffer);
    }
}

// part: main
static void talk(Pipe& pipe) {
    pipe.send("over");
    pipe.send("lapped");
    pipe.close();
}

int main() {
    Pipe pipe;
    std::thread talker([&] { talk(pipe); });

    std::printf("result: received ");
    run_loop(pipe);
    std::printf(", and then the end\n");

    talker.join();
}
