#include "checker/contracts/player.hpp"

#include <algorithm>
#include <cctype>

#include "checker/contracts/results.hpp"
#include "checker/contracts/venue.hpp"

namespace lockstep::contracts {
namespace {

/// What a callback is given, through the submission.
struct Context {
    int object;
    Value argument;
    Instant given_at;
};

Player* playing = nullptr;

template <class T, class... Parts>
T* make(Parts&&... parts) {
    return new (venue::allocate(sizeof(T))) T{std::forward<Parts>(parts)...};
}

/// Runs the author's model or promises, whose mistakes are the check's and not the submission's.
template <class Function>
auto guarded(Function function) {
    std::string mistake;
    try {
        return function();
    } catch (const std::exception& error) {
        mistake = error.what();
    }
    venue::reject_contract(mistake);
}

}  // namespace

Player::Player(const Specification& specification, Program program)
    : specification_(specification),
      program_(std::move(program)),
      has_destroyer_(specification.in_role(Role::destroys) >= 0),
      actors_(program_.threads() + 1) {
    for (std::size_t stage = 0; stage < program_.stages.size(); ++stage) {
        for (const Action& action : program_.stages[stage].actions)
            actors_[action.thread].script.push_back({stage, action});
    }
    for (std::size_t thread = 1; thread < actors_.size(); ++thread)
        actors_[thread].name = "thread " + thread_name(static_cast<int>(thread));
}

Player::~Player() {
    if (playing == this) playing = nullptr;
}

std::string Player::postscript() const {
    std::string text = is_stuck_ ? breach_ + ". " : "";
    if (is_stuck_) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text + "The scenario: " + describe(specification_, program_);
}

// ---- The thread that began the scenario

void Player::play() {
    playing = this;
    now_ = {};
    now_.callbacks_are_slow = program_.has_slow_callbacks;
    now_.reentry = program_.reentry;
    for (Actor& actor : actors_) {
        actor.thread = nullptr;
        actor.id = -1;
        actor.dismissed = {};
    }
    stage_gates_.assign(program_.stages.size(), {});
    history_.clear(program_.objects);
    drivers_.clear();
    promises_.assign(program_.objects, {specification_, program_.sizes});
    slow_callbacks_.clear();
    notes_of_returns_.clear();
    is_stuck_ = false;
    make_object();
}

/// Each driver stays on the stack while the next is made. Once all exist, the program is played.
void Player::make_object() {
    const int object = static_cast<int>(drivers_.size());
    if (object == program_.objects) return play_stages();
    Call::Facts facts{program_.sizes};
    facts.context = make<Context>(object, Value{0}, Instant{0});
    if (program_.set_up_fails && object == 0)
        now_.set_up_faults = make<check::Faults>(check::setup_calls);
    specification_.definition().with_driver(Call(facts), [](void* driver) {
        playing->end_set_up();
        playing->drivers_.push_back(driver);
        playing->make_object();
    });
}

void Player::end_set_up() {
    if (now_.set_up_faults != nullptr) std::exchange(now_.set_up_faults, nullptr)->~Faults();
}

void Player::give_up_making(Clause clause) {
    check::expect(now_.set_up_faults != nullptr && now_.set_up_faults->injected(), clause,
                  "the object was not made, though nothing failed");
    end_set_up();
    check::expect_nothing_left(clause);
    venue::end_scenario();
}

void Player::play_stages() {
    for (std::size_t stage = 0; stage < program_.stages.size(); ++stage) play_stage(stage);
    const bool any_was_held = !slow_callbacks_.empty();
    finish_all_callbacks();
    if (any_was_held) {
        check::wait_until_blocked();
        rest();
    }
    judge_history();
    bool is_in_use = has_blocked_call();
    for (int thread = 1; thread < static_cast<int>(actors_.size()); ++thread)
        is_in_use = is_in_use || holds_anything(thread);
    // No caller may destroy it now.
    if (is_in_use) venue::end_scenario();

    for (Actor& actor : actors_) {
        actor.dismissed.open();
        if (actor.thread != nullptr) actor.thread->join();
    }
    if (!has_destroyer_) return;
    for (int object = 0; object < program_.objects; ++object)
        call({scenario_thread(), specification_.in_role(Role::destroys), object, {}});
    check::wait_until_blocked();
    rest();
    judge_history();
}

void Player::play_stage(std::size_t stage) {
    stage_gates_[stage].open();
    for (int thread = 1; thread < static_cast<int>(actors_.size()); ++thread) {
        Actor& actor = actors_[thread];
        if (actor.script.empty() || actor.script.front().stage != stage) continue;
        actor.thread =
            make<check::Thread>(check::spawn(actor.name.c_str(), [this, thread] { act(thread); }));
    }
    check::wait_until_blocked();
    rest();
    if (!program_.stages[stage].time_passes) return;
    check::pass_time();
    rest(!check::next_due_ms());
}

/// A call that is wrongly blocked is best shown while it still is, so then the history is judged at
/// once, unless that would make a long program slow.
void Player::rest(bool timeouts_are_spent) {
    constexpr std::size_t rests_judged_at_once = 40;
    Rest& added = history_.add_rest(venue::clock_ms().value_or(0), timeouts_are_spent);
    for (const SlowCallback& callback : slow_callbacks_) {
        if (callback.thread != 0) added.excused.push_back(callback.thread);
    }
    if (has_blocked_call() && history_.rests().size() <= rests_judged_at_once) judge_history();
}

void Player::judge_history() {
    const Verdict verdict = guarded([&] { return judge(specification_, program_, history_); });
    if (const std::optional<Breach>& breach = verdict.breach) {
        // Ruling out every order can cost far more than the run, and shrinking does it many times.
        venue::count_work(verdict.work);
        breach_ = describe(specification_, program_, *breach);
        is_stuck_ = breach->kind == Breach::Kind::stuck && breach->entry.ended == not_yet;
        const auto thread = static_cast<std::size_t>(breach->entry.action.thread);
        if (is_stuck_)
            venue::fail_stuck(thread < actors_.size() ? actors_[thread].id : -1, breach->clause);
        const auto note = notes_of_returns_.find(breach->entry.began);
        if (note != notes_of_returns_.end()) venue::mark_wrong(note->second);
        check::expect(false, breach->clause, "%s", breach_.c_str());
    }
    if (!verdict.is_decided) venue::give_up("the calls overlap in too many ways to be judged");
}

bool Player::has_blocked_call() const {
    return std::any_of(promises_.begin(), promises_.end(),
                       [](const Promises& promises) { return promises.under_way() != 0; });
}

// ---- The program's threads

void Player::act(int thread) {
    Actor& actor = actors_[thread];
    actor.id = venue::thread_id();
    for (const Line& line : actor.script) {
        check::Gate& stage = stage_gates_[line.stage];
        if (stage.is_open() && &line != actor.script.data()) {
            check::detail::pause_before_call();
        } else {
            stage.wait();
            venue::count_as_paused();
        }
        call(line.action);
    }
    if (program_.threads_linger || holds_anything(thread)) actor.dismissed.wait();
}

void Player::call(const Action& action) {
    const Operation& operation = specification_[action.operation];
    if (operation.role == Role::finish) return finish_callback(action.arguments[0] - 1);
    if (operation.role == Role::finish_all) return finish_all_callbacks();
    const std::optional<std::size_t> entry = begin_call(action);
    if (!entry) return;

    Call::Facts facts{action.arguments, action.thread};
    if (!specification_.callbacks().empty())
        facts.context = make<Context>(action.object, action.arguments[0], history_.now());
    std::optional<check::Faults> faults;
    if (program_.has_faults && operation.fallible != 0) faults.emplace(operation.fallible);
    const Value result = operation.perform(drivers_[action.object], Call(facts));
    end_call(*entry, result, faults && faults->injected());

    if (!venue::is_narrated()) return;
    tell(operation.result == Operation::Result::none
             ? "has finished"
             : "gets " + describe_result(operation, result) + " from",
         action);
    notes_of_returns_[history_.entries()[*entry].began] = venue::latest_note();
}

std::optional<std::size_t> Player::begin_call(const Action& action) {
    Promises& promises = promises_[action.object];
    if (!guarded([&] { return promises.try_begin(action); })) return std::nullopt;
    // Whoever destroys an object knows that the calls on it have returned.
    if (specification_[action.operation].role == Role::destroys && now_.returned.is_open())
        now_.returned.wait();
    return history_.begin_call(action, venue::clock_ms().value_or(0));
}

void Player::end_call(std::size_t entry, Value result, bool failed) {
    // On a real clock, any timeout is taken to have had its time.
    history_.end_call(entry, result, failed, venue::clock_ms().value_or(~std::uint64_t{0}));
    const Action& action = history_.entries()[entry].action;
    promises_[action.object].end(action, result);
    if (has_destroyer_) now_.returned.publish();
}

Value Player::call_back(const char* name, const void* context, std::optional<Value> argument) {
    check::expect(context != nullptr, specification_.definition().promise,
                  "%s is given a null context", name);
    const Context& given = *static_cast<const Context*>(context);
    const Action action{scenario_thread(),
                        guarded([&] { return specification_.callback_named(name); }),
                        given.object,
                        {argument.value_or(given.argument)}};
    history_.begin_callback(action, given.given_at, venue::clock_ms().value_or(0));
    if (venue::is_narrated()) tell("begins", action);

    if (now_.callbacks_are_slow && venue::thread_id() != 0) {
        check::Gate finished;
        slow_callbacks_.push_back({&finished, action.thread});
        finished.wait();
    }
    if (now_.reentry) {
        Action inner = *std::exchange(now_.reentry, std::nullopt);
        inner.thread = action.thread != 0 ? action.thread : -venue::thread_id();
        check::detail::pause_before_call();
        call(inner);
    }
    check::interleave();

    if (venue::is_narrated()) tell("ends", action);
    history_.end_callback(action, venue::clock_ms().value_or(0));
    return action.arguments[0];
}

void Player::finish_callback(Value place) {
    if (place < 0 || place >= static_cast<Value>(slow_callbacks_.size())) return;
    const auto callback = slow_callbacks_.begin() + place;
    callback->finished->open();
    slow_callbacks_.erase(callback);
}

void Player::finish_all_callbacks() {
    now_.callbacks_are_slow = false;
    while (!slow_callbacks_.empty()) finish_callback(0);
}

bool Player::holds_anything(int thread) const {
    return std::any_of(promises_.begin(), promises_.end(),
                       [&](const Promises& promises) { return promises.holds(thread) != 0; });
}

int Player::scenario_thread() const {
    const int id = venue::thread_id();
    if (id == 0) return static_cast<int>(actors_.size());
    for (std::size_t thread = 1; thread < actors_.size(); ++thread) {
        if (actors_[thread].id == id) return static_cast<int>(thread);
    }
    return 0;
}

void Player::tell(const std::string& verb, const Action& action) const {
    check::note("%s %s", verb.c_str(), describe(specification_, program_, action).c_str());
}

}  // namespace lockstep::contracts

lockstep::check::Value lockstep::check::called_back(const char* name, void* context,
                                                    std::optional<Value> argument) {
    if (contracts::playing == nullptr)
        contracts::venue::reject_contract("called_back is only for a contract's scenarios");
    contracts::venue::enter_check();
    return contracts::playing->call_back(name, context, argument);
}

void lockstep::check::expect_made(bool is_made, Clause clause) {
    if (is_made) return;
    if (contracts::playing != nullptr) contracts::playing->give_up_making(clause);
    expect(false, clause, "the object was not made, though nothing failed");
}
