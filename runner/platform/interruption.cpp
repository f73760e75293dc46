#include "platform/interruption.hpp"

#include <csignal>

namespace lockstep {
namespace {

std::atomic<bool> interrupted{false};

void on_signal(int number) {
    interrupted = true;
    std::signal(number, SIG_DFL);
}

}  // namespace

const std::atomic<bool>& catch_interruption() {
    std::signal(SIGINT, on_signal);
    std::signal(SIGTERM, on_signal);
#ifdef SIGHUP
    if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // under nohup
#endif
    return interrupted;
}

}  // namespace lockstep
