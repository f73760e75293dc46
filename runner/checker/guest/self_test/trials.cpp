// The same as trials.c, for a C++ compiler and its library.
#include <atomic>
#include <cassert>
#include <chrono>
#include <condition_variable>
#include <cstring>
#include <mutex>
#include <thread>

namespace {

bool goes_wrong = false;
thread_local int own = 1;
std::atomic<int> count{0};
int guarded = 0;
std::mutex mutex;
std::condition_variable changed;

void use_own(bool /*is_main*/) {
    ++own;
    assert(own == (goes_wrong ? 3 : 2));
}

void throw_while_locked(bool /*is_main*/) {
    try {
        const std::lock_guard lock(mutex);
        throw ++guarded;
    } catch (const int order) {
        assert(order == 1 || !goes_wrong);
    }
}

void count_up(bool /*is_main*/) {
    if (goes_wrong) {
        count.store(count.load() + 1);
    } else {
        ++count;
    }
}

void change_guarded(bool /*is_main*/) {
    std::unique_lock lock(mutex, std::defer_lock);
    if (!goes_wrong) lock.lock();
    ++guarded;
}

void wait_briefly(bool is_main) {
    constexpr std::chrono::milliseconds patience(50);
    std::unique_lock lock(mutex);
    if (!is_main) {
        guarded = 1;
        return changed.notify_one();
    }
    const auto start = std::chrono::steady_clock::now();
    const bool in_time = changed.wait_for(lock, patience, [] { return guarded == 1; });
    assert(in_time || (!goes_wrong && std::chrono::steady_clock::now() - start >= patience));
}

void run_twice(void (*routine)(bool)) {
    std::thread other(routine, false);
    routine(true);
    other.join();
}

}  // namespace

int main(int argument_count, char** arguments) {
    const auto is = [&](const char* trial) { return std::strcmp(arguments[1], trial) == 0; };
    goes_wrong = argument_count > 2;
    if (is("thread-local storage")) run_twice(use_own);
    if (is("exceptions")) run_twice(throw_while_locked);
    if (is("races")) run_twice(change_guarded);
    if (is("timed waits")) run_twice(wait_briefly);
    if (is("atomics")) {
        run_twice(count_up);
        assert(count == 2);
    }
}
