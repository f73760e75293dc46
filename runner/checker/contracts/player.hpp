// Runs a contract's program against the submission, and judges its history.
#pragma once

#include <map>

#include "checker/contracts/judge.hpp"

namespace lockstep::contracts {

/// A process plays one program at a time. A schedule that fails is abandoned without unwinding, so
/// whatever owns memory is a member here, and is reset for the next.
class Player {
public:
    Player(const Specification& specification, Program program);
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player();

    /// The scenario, for check::holds.
    void play();

    /// What to add to the finding of the latest schedule: which call was stuck, and the program.
    [[nodiscard]] std::string postscript() const;

    /// See check::called_back() and check::expect_made().
    Value call_back(const char* name, const void* context, std::optional<Value> argument);
    [[noreturn]] void give_up_making(Clause clause);

private:
    struct Line {
        std::size_t stage;
        Action action;
    };

    struct Actor {
        std::string name;
        std::vector<Line> script;
        check::Thread* thread = nullptr;
        int id = -1;  ///< the venue's
        check::Gate dismissed;
    };

    struct SlowCallback {
        check::Gate* finished;
        int thread;
    };

    /// What each schedule starts afresh.
    struct Performance {
        check::Faults* set_up_faults = nullptr;
        check::Gate returned;
        bool callbacks_are_slow = false;
        std::optional<Action> reentry;
    };

    // The thread that began the scenario
    void make_object();
    void end_set_up();
    void play_stages();
    void play_stage(std::size_t stage);
    void rest(bool timeouts_are_spent = false);
    void judge_history();
    [[nodiscard]] bool has_blocked_call() const;

    // The program's threads
    void act(int thread);
    void call(const Action& action);
    /// Its entry in the history, or nothing if the call would break a promise.
    std::optional<std::size_t> begin_call(const Action& action);
    void end_call(std::size_t entry, Value result, bool failed);
    void finish_callback(Value place);
    void finish_all_callbacks();
    [[nodiscard]] bool holds_anything(int thread) const;
    /// 0 for a thread of the submission or the system.
    [[nodiscard]] int scenario_thread() const;
    void tell(const std::string& verb, const Action& action) const;

    const Specification& specification_;
    Program program_;
    bool has_destroyer_;
    std::vector<Actor> actors_;  ///< by thread, from 1
    std::vector<check::Gate> stage_gates_;
    Performance now_;
    History history_;
    std::vector<void*> drivers_;      ///< by object
    std::vector<Promises> promises_;  ///< by object
    std::vector<SlowCallback> slow_callbacks_;
    std::map<Instant, std::uint64_t> notes_of_returns_;  ///< by when the call began
    std::string breach_;
    bool is_stuck_ = false;
};

}  // namespace lockstep::contracts
