#include "checker/host/guest_state.hpp"

#include <cstring>
#include <vector>

#include "checker/engine/calls.hpp"
#include "checker/engine/scheduler.hpp"
#include "checker/host/loader.hpp"
#include "checker/memory/bounds.hpp"
#include "checker/memory/heap.hpp"
#include "checker/memory/memory_findings.hpp"
#include "checker/strategies/replay.hpp"

namespace lockstep::checker {
namespace {

using Constructor = void (*)();

struct Constructors {
    const Constructor* begin = nullptr;
    const Constructor* end = nullptr;

    void operator()() const {
        run.starting_up = true;
        for (const Constructor* constructor = begin; constructor != end; ++constructor)
            (*constructor)();
        run.starting_up = false;
    }
};

Constructors program_constructors;
std::vector<std::byte> initial_data;

template <class T>
const T* required(const char* name) {
    const void* const address = guest_symbol(name);
    if (address == nullptr) throw Error("the program was not linked as a guest");
    return static_cast<const T*>(address);
}

void restore_guest() {
    reset_shadow();
    reset_heap();
    call_observer = nullptr;
    race_clause = nullptr;
    if (initial_data.empty()) return;
    std::memcpy(reinterpret_cast<void*>(guest.data.begin), initial_data.data(),
                initial_data.size());
    charge(static_cast<std::int64_t>(initial_data.size() / 64));
}

}  // namespace

void prepare_guest() {
    array_idioms = required<ArrayIdioms>("lockstep_array_idioms");
    program_constructors = {required<Constructor>("lockstep_program_constructors"),
                            required<Constructor>("lockstep_constructors_end")};
    const Constructors library_constructors{required<Constructor>("lockstep_library_constructors"),
                                            program_constructors.begin};
    Replay in_order;
    const Subject start_up{restore_guest, library_constructors};
    const RunResult& result = execute(start_up, in_order);
    if (result.failure)
        throw Error("the C++ library cannot start on the model: " + result.failure->message);
    snapshot_heap();
    initial_data.assign(reinterpret_cast<const std::byte*>(guest.data.begin),
                        reinterpret_cast<const std::byte*>(guest.data.end));
}

Subject guest_subject(std::function<void()> body) {
    return {restore_guest, [body = std::move(body)] {
                program_constructors();
                body();
            }};
}

}  // namespace lockstep::checker
