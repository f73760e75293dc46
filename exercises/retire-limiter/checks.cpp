#include "limiter.h"

#include <climits>
#include <lockstep/contract.hpp>

using namespace lockstep::check;

namespace {

constexpr Clause admits =
    "Until limiter_retire is called, limiter_enter blocks until it has taken one permit, and "
    "returns TRUE.";
constexpr Clause balances =
    "limiter_leave, from any thread, returns that permit, and a limiter_enter that returns FALSE "
    "leaves the count as it was.";
constexpr Clause evicts =
    "limiter_retire makes blocked callers return FALSE, without waiting for a permit to come free.";
constexpr Clause shut =
    "While limiter_retire is waiting, and ever after, a new limiter_enter returns FALSE even if a "
    "permit is free.";
constexpr Clause outwaits =
    "limiter_retire returns only when every caller that was admitted has left and its permit is "
    "back.";
constexpr Clause lets_go =
    "Once limiter_retire has returned, no call is using permits or ever will, so the caller may "
    "close it.";
constexpr Clause clean =
    "limiter_create returns NULL if set-up fails; after that, or after limiter_destroy, nothing is "
    "left.";

/// `borrow` and `add_permit` are by other code that shares the semaphore.
struct Model {
    /// Until limiter_retire waits, an enter that races with it may get either answer.
    enum class Door { open, closing, closed };

    explicit Model(const Call& create) : permits(create.as_int()) {}

    int permits;
    int holders = 0;
    Door door = Door::open;

    Outcome enter(const Call& call) {
        if (door == Door::closed || (door == Door::closing && (permits == 0 || call.may())))
            return returns(false, shut).if_stuck(evicts);
        if (permits == 0) return blocks(admits);
        --permits;
        ++holders;
        return returns(true, admits);
    }

    Outcome leave() {
        ++permits;
        --holders;
        return done(balances);
    }

    Outcome retire(const Call& call) {
        door = call.step() == 0 ? Door::closing : Door::closed;
        if (call.step() < 2) return goes_on();
        return holders == 0 ? done(outwaits) : blocks(outwaits);
    }

    Outcome borrow() {
        if (permits == 0) return blocks(balances);
        --permits;
        return done(balances);
    }

    Outcome add_permit() {
        ++permits;
        return done(balances);
    }
};

/// A limiter, whose handle it closes once the limiter is retired.
class Server {
public:
    // The maximum leaves room for a release too many.
    explicit Server(int count)
        : total_(count),
          shared_(named("permits", CreateSemaphoreA(nullptr, count, count + 8, nullptr))) {
        DuplicateHandle(GetCurrentProcess(), shared_, GetCurrentProcess(), &permits_, 0, FALSE,
                        DUPLICATE_SAME_ACCESS);
        limiter_ = limiter_create(permits_);
        if (limiter_ == nullptr) expect_count(clean);
        expect_made(limiter_ != nullptr, clean);
    }
    explicit Server(const Call& create) : Server(create.as_int()) {}
    Server(const Server&) = delete;

    ~Server() {
        if (!is_retiring_) retire();
        limiter_destroy(limiter_);
        expect_untouched();
        expect_count(balances);
        CloseHandle(shared_);
    }

    bool enter() {
        const bool is_admitted = limiter_enter(limiter_) != FALSE;
        expect(is_admitted || is_retiring_, admits, "it returned FALSE before limiter_retire");
        expect(!is_admitted || !at_retirement_, outwaits,
               "a caller was admitted after limiter_retire had returned");
        expect_untouched();
        if (!is_admitted) return false;
        ++holders_;
        expect(holders_ <= total_ - ledger(shared_).count, admits,
               "callers admitted: %d; permits taken: %d", holders_, total_ - ledger(shared_).count);
        return true;
    }

    void leave() {
        --holders_;
        limiter_leave(limiter_);
        expect_untouched();
    }

    void retire() {
        is_retiring_ = true;
        limiter_retire(limiter_);
        expect(holders_ == 0, outwaits, "callers that have not left: %d", holders_);
        if (borrowers_ == 0) expect_count(ledger(shared_).count < total_ ? outwaits : balances);
        at_retirement_ = ledger(shared_);
        CloseHandle(permits_);
    }

    void borrow() {
        ++borrowers_;
        WaitForSingleObject(shared_, INFINITE);
        --borrowers_;
        --total_;
    }

    void add_permit() {
        ReleaseSemaphore(shared_, 1, nullptr);
        ++total_;
    }

private:
    void expect_count(Clause clause) const {
        const int count = ledger(shared_).count;
        expect(count == total_, clause, "the semaphore permits has a count of %d, not %d", count,
               total_);
    }

    void expect_untouched() const {
        const Ledger books = ledger(shared_);
        expect(!at_retirement_ || (books.taken == at_retirement_->taken &&
                                   books.release_attempts == at_retirement_->release_attempts),
               lets_go, "the semaphore was used after limiter_retire had returned");
    }

    int total_;  ///< the permits that other code does not hold
    HANDLE shared_;
    HANDLE permits_ = nullptr;
    limiter* limiter_ = nullptr;
    int holders_ = 0;
    int borrowers_ = 0;
    bool is_retiring_ = false;
    std::optional<Ledger> at_retirement_;
};

bool may_retire(const Caller& caller) {
    return caller.begun("retire") == 0 && caller.holds == 0;
}

bool has_room(const Caller& caller) {
    return caller.begun("add_permit") < 4;
}

const Contract<Model, Server> server(
    outwaits,
    {operation("enter", &Model::enter, &Server::enter).acquires(),
     operation("leave", &Model::leave, &Server::leave).releases(),
     operation("retire", &Model::retire, &Server::retire).only_if(may_retire),
     operation("borrow", &Model::borrow, &Server::borrow),
     operation("add_permit", &Model::add_permit, &Server::add_permit).only_if(has_room)},
    {one_of({1, 2, 0}).up_to(INT_MAX - 8)});

}  // namespace

TEST_CASE("no handle is closed under a waiter" * topic("shutdown") * points(2) * basic()) {
    CHECK(server.holds(written("create(0) A: enter | B: retire").within({500})));
}

TEST_CASE("blocked callers leave before the holder does" * topic("shutdown") * points(2)) {
    CHECK(server.holds(written("A: enter | 2: enter leave | B: retire | A: leave").within({1000})));
    CHECK(server.holds(written("A: enter | n: enter leave | B: retire | A: leave")));
    // Other code gets no permit that was meant to wake a caller, and need not return its own.
    CHECK(server.holds(
        written("A: borrow borrow | B: enter | C: retire | C: add_permit").within({500})));
    CHECK(
        server.holds(written("create(0) A: enter; B: enter@2 leave@2 | C: retire | C: add_permit@2")
                         .within({200})));
}

TEST_CASE("the door is shut while a holder finishes" * topic("shutdown") * points(2)) {
    CHECK(server.holds(
        written("create(2) A: enter | B: retire later | C: enter | A: leave | C: enter")
            .within({500})));
    CHECK(server.holds(
        written("create(2) A: enter | B: retire | A: leave; C: enter leave").within({1500})));
    CHECK(server.holds(
        written("create(2) A: enter; B: enter | C: retire | A: leave; B: leave").within({1000})));
    CHECK(server.holds(written("create(n) A: enter*n | B: retire | (A: leave |)*n")));
    CHECK(server.holds(
        written("create(2) A: enter | B: retire | C: enter*n | A: leave | C: enter*n")));
    // There was a time before the retirement when nobody was inside.
    CHECK(server.holds(written("A: enter leave enter | B: retire | A: leave").within({200})));
    CHECK(server.holds(
        written("A: enter | B: retire | C: enter@2 leave@2 retire@2 | A: leave").within({200})));
    CHECK(server.holds(written("A: enter enter@2 | B: retire; C: retire@2 | A: leave@2 | A: leave")
                           .within({200})));
    CHECK(holds(
        outwaits,
        [] {
            // The thread that entered has ended, and another leaves for it.
            Server shared(1);
            spawn("caller", [&] { shared.enter(); }).join();
            const Thread admin = spawn("admin", [&] { shared.retire(); });
            wait_until_blocked();
            shared.leave();
        },
        Budget{200}));
}

TEST_CASE("retire races callers" * topic("shutdown") * points(2)) {
    CHECK(server.holds(written("A: enter leave; B: retire").within({2000})));
    CHECK(server.holds(written("A: enter leave; B: enter leave; C: retire")));
    CHECK(server.holds(overlapping("enter leave retire").featuring("retire")));
    CHECK(
        server.holds(written("create(0) A: enter leave; B: add_permit; C: retire").within({1000})));
    CHECK(server.holds(written("A: enter leave; B: borrow; C: retire").within({1000})));
}

TEST_CASE("until then it is a limiter" * topic("permit accounting") * points(1)) {
    CHECK(server.holds(in_sequence("enter leave borrow add_permit")));
    CHECK(server.holds(overlapping("enter leave borrow add_permit").within({3000})));
    CHECK(server.holds(written("create(0) A: enter leave later | B: add_permit").within({100})));
    CHECK(server.holds(at_scale("enter leave")));
    CHECK(server.holds(written("A: enter | A: leave | A: retire").on_many_objects()));
}

TEST_CASE("set-up fails" * topic("faults") * points(1)) {
    // A limiter that is returned in spite of a failed call must work.
    CHECK(server.holds(written("A: enter | B: enter leave | C: retire | A: leave")
                           .with_failing_set_up()
                           .within({300})));
}
