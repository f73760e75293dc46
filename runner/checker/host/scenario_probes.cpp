// The check API: faults, and watching what the submission does.
#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include "checker/engine/failure.hpp"
#include "checker/host/checks.hpp"
#include "checker/host/loader.hpp"
#include "checker/host/scenario.hpp"
#include "checker/win32/handles.hpp"
#include "checker/win32/signals.hpp"

namespace lockstep::checker {
namespace {

// In the order of Family.
constexpr std::array<std::string_view, 17> family_names{
    "threads",  "locks",     "conditions", "events",  "semaphores", "mutexes",
    "waits",    "addresses", "once",       "timers",  "pool",       "ports",
    "barriers", "atomics",   "sleeps",     "handles", "heap"};

class CallLog final : public CallObserver {
public:
    CallLog() { tallies_.reserve(32); }

    void on_call(const char* name, Dialect dialect, Family family) override {
        auto tally = std::find_if(tallies_.begin(), tallies_.end(), [&](const Tally& known) {
            return known.name == name && known.dialect == dialect;
        });
        if (tally == tallies_.end()) tally = tallies_.insert(tally, {name, dialect, family, 0, 0});
        ++tally->count;
        if (tally->bans_checked < bans_.size()) check_bans(*tally);
    }

    [[nodiscard]] int count(std::string_view what) const {
        int total = 0;
        for (const Tally& tally : tallies_) total += tally.is(what) ? tally.count : 0;
        return total;
    }

    void ban(const char* what, check::Clause clause) { bans_.push_back({what, clause}); }

private:
    struct Tally {
        const char* name;
        Dialect dialect;
        Family family;
        int count;
        std::size_t bans_checked;

        [[nodiscard]] bool is(std::string_view what) const {
            const auto index = static_cast<std::size_t>(family);
            return what == name || (index < family_names.size() && what == family_names[index]) ||
                   (what == "win32" && dialect == Dialect::win32) ||
                   (what == "std" && dialect == Dialect::standard);
        }
    };

    struct Ban {
        std::string_view what;
        check::Clause clause;
    };

    LOCKSTEP_COLD void check_bans(Tally& tally) const {
        for (; tally.bans_checked < bans_.size(); ++tally.bans_checked) {
            const Ban& ban = bans_[tally.bans_checked];
            if (!tally.is(ban.what)) continue;
            fail_forbidden(*tally.name != '\0' ? printed("the submission calls %s", tally.name)
                                               : "the submission uses an atomic operation",
                           ban.clause);
        }
    }

    RunVector<Tally> tallies_;
    RunVector<Ban> bans_;
};

PerRun<CallLog> call_log;

bool names_calls(const std::string& what) {
    if (what == "win32" || what == "std" ||
        std::count(family_names.begin(), family_names.end(), what) != 0)
        return true;
    // Calls are counted without their A or W, so a name that has one would never match.
    const std::string stem = what.substr(0, what.size() - 1);
    // It takes both forms to tell such a name from SleepConditionVariableSRW.
    if (what == stem + "A" || what == stem + "W")
        return model_has(what) && !(model_has(stem + "A") && model_has(stem + "W"));
    return model_has(what) || model_has(what + "W");
}

/// A rule about a misspelt name would never apply.
const char* checked_name(const char* what) {
    static std::set<std::string, std::less<>> known;
    if (known.count(std::string_view(what)) != 0) return what;
    if (!names_calls(what)) {
        reject_check(
            printed("\"%s\" is not a dialect, a family of calls, or a function of the "
                    "model without its A or W",
                    what));
    }
    known.emplace(what);
    return what;
}

/// The object of a handle that a check looks at, and that the submission must have left open.
KernelObject& probed_object(HANDLE handle) {
    enter_check().call = "the check";
    KernelObject* const object = object_of(handle, 0);
    if (object == nullptr) misuse("the check was given a null handle");
    observe(object);
    return *object;
}

}  // namespace

void watch_calls() {
    call_observer = &*call_log;
}

}  // namespace lockstep::checker

namespace lockstep::check {

using checker::me;

Faults::Faults(unsigned calls, void* only_handle) {
    me().faults = {calls, checker::peek_object(only_handle), 0};
}

Faults::~Faults() {
    me().faults = {};
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the window is the thread's
std::uint32_t Faults::error() const {
    return me().faults.error;
}

void* named(const char* name, void* handle) {
    checker::KernelObject* const object = checker::peek_object(handle);
    if (object != nullptr && *object->name == '\0') object->name = name;
    return handle;
}

int calls(const char* what) {
    checker::raise_doubt(checker::Doubt::futile_wakes);
    checker::touch_everything();
    return checker::call_log->count(checker::checked_name(what));
}

void forbid(const char* what, Clause clause) {
    checker::touch_everything();
    checker::call_log->ban(checker::checked_name(what), clause);
}

void forbid_signals(void* event, Clause clause) {
    checker::forbid_signals_on(checker::probed_object(event), clause);
}

Ledger ledger(void* semaphore) {
    const checker::KernelObject& object = checker::probed_object(semaphore);
    if (object.type != checker::Semaphore::object_type)
        checker::misuse("the check was given a handle that is not a semaphore's");
    const auto& books = static_cast<const checker::Semaphore&>(object);
    return {books.count, books.taken, books.release_attempts};
}

bool owns(void* mutex) {
    const checker::KernelObject& object = checker::probed_object(mutex);
    return object.is_signalled(&me()) && !object.is_signalled(nullptr);
}

bool is_signalled(void* handle) {
    return checker::probed_object(handle).is_signalled(&me());
}

}  // namespace lockstep::check
