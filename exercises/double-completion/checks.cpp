#include "request.h"

#include <climits>
#include <lockstep/contract.hpp>
#include <map>

using namespace lockstep::check;

namespace {

constexpr Clause begins =
    "request_begin blocks until it has taken one permit, which the request then holds.";
constexpr Clause first_wins =
    "Of all the calls of request_complete on a request, exactly one returns TRUE, and none blocks "
    "for a permit.";
constexpr Clause one_release =
    "The call that returns TRUE has returned the permit, and no other call of request_complete "
    "releases one.";
constexpr Clause keeps_outcome =
    "request_outcome gives REQUEST_PENDING until the request is completed, and the winner's "
    "outcome once any request_complete has returned.";
constexpr Clause frees =
    "request_free returns the permit of a request that was never completed, and otherwise releases "
    "nothing.";
constexpr Clause clean =
    "If set-up fails, request_begin returns NULL with nothing leaked and the count as it was.";

/// Other permits are out with other requests, so the kernel accepts a release too many.
struct Semaphore {
    explicit Semaphore(int count)
        : handle(named("permits", CreateSemaphoreA(nullptr, count, count + 8, nullptr))) {}
    Semaphore(const Semaphore&) = delete;
    ~Semaphore() { CloseHandle(handle); }

    void expect_count(int wanted, Clause clause) const {
        const int count = ledger(handle).count;
        expect(count == wanted, clause, "the semaphore permits has a count of %d, not %d", count,
               wanted);
    }

    HANDLE handle;
};

// ---- One request, and the threads that end it

struct RequestModel {
    Value state = REQUEST_PENDING;

    Outcome complete(const Call& call) {
        if (state != REQUEST_PENDING) return returns(false, first_wins);
        state = call[0];
        return returns(true, first_wins);
    }

    [[nodiscard]] Outcome outcome() const { return returns(state, keeps_outcome); }
};

class Request {
public:
    Request() {
        permits_.expect_count(request_ != nullptr ? 0 : 1, request_ != nullptr ? begins : clean);
        expect_made(request_ != nullptr, clean);
        releases_before_ = ledger(permits_.handle).release_attempts;
    }
    Request(const Request&) = delete;

    ~Request() {
        permits_.expect_count(is_won_ ? 1 : 0, is_won_ ? one_release : begins);
        request_free(request_);
        permits_.expect_count(1, frees);
        expect_one_release_at_most(frees);
    }

    bool complete(const Call& call) {
        const bool won = request_complete(request_, static_cast<request_state>(call[0])) != FALSE;
        expect(!(won && is_won_), first_wins, "a second call returned TRUE");
        is_won_ = is_won_ || won;
        if (won) permits_.expect_count(1, one_release);
        expect_one_release_at_most(one_release);
        return won;
    }

    request_state outcome() { return request_outcome(request_); }

private:
    void expect_one_release_at_most(Clause clause) const {
        const int releases = ledger(permits_.handle).release_attempts - releases_before_;
        expect(releases <= 1, clause, "the permit was released %d times", releases);
    }

    Semaphore permits_{1};
    request* request_ = request_begin(permits_.handle);
    int releases_before_ = 0;
    bool is_won_ = false;
};

const Domain any_outcome = one_of({REQUEST_REPLIED, REQUEST_TIMED_OUT, REQUEST_CANCELLED});

const Contract<RequestModel, Request> one_request(
    first_wins,
    {operation("complete", &RequestModel::complete, &Request::complete).taking({any_outcome}),
     operation("outcome", &RequestModel::outcome, &Request::outcome)
         .giving({"REQUEST_PENDING", "REQUEST_REPLIED", "REQUEST_TIMED_OUT",
                  "REQUEST_CANCELLED"})});

// ---- One semaphore, and the requests that share it

struct ServerModel {
    explicit ServerModel(const Call& create) : permits(create.as_int()) {}

    int permits;

    Outcome begin() {
        if (permits == 0) return blocks(begins);
        --permits;
        return done(begins);
    }

    Outcome end() {
        ++permits;
        return done(first_wins);
    }
};

class Server {
public:
    explicit Server(const Call& create) : total_(create.as_int()), permits_(total_) {}
    Server(const Server&) = delete;
    ~Server() { permits_.expect_count(total_, one_release); }

    void begin(const Call& call) {
        request* const begun = request_begin(permits_.handle);
        expect(begun != nullptr, begins, "request_begin returned NULL, though nothing failed");
        in_flight_.emplace(call.thread(), begun);
    }

    /// Completes the thread's oldest request, unless the outcome is REQUEST_PENDING, and frees it.
    void end(const Call& call) {
        request* const ending = in_flight_.extract(in_flight_.lower_bound(call.thread())).mapped();
        const auto outcome = static_cast<request_state>(call[0]);
        expect(request_outcome(ending) == REQUEST_PENDING, keeps_outcome,
               "a request that nobody completed has an outcome");
        if (outcome != REQUEST_PENDING) {
            expect(request_complete(ending, outcome), first_wins, "a request had no winner");
            expect(!request_complete(ending, REQUEST_TIMED_OUT), first_wins,
                   "a late timer won too");
            expect(request_outcome(ending) == outcome, keeps_outcome, "the outcome was not kept");
        }
        request_free(ending);
    }

private:
    int total_;
    Semaphore permits_;
    std::multimap<int, request*> in_flight_;
};

const Contract<ServerModel, Server> server(
    begins,
    {operation("begin", &ServerModel::begin, &Server::begin).acquires(),
     operation("end", &ServerModel::end, &Server::end).taking({any_outcome}).releases()},
    {one_of({1, 2}).up_to(INT_MAX - 8)});

}  // namespace

TEST_CASE("double completion" * topic("permit accounting") * points(4) * basic()) {
    CHECK(one_request.holds(written("A: complete(1); B: complete(2) | A: outcome").within({1000})));
    CHECK(one_request.holds(
        written("A: complete(1); B: complete(2); C: complete(3) | A: outcome").within({2000})));
}

TEST_CASE("the outcome changes once" * topic("permit accounting") * points(2)) {
    CHECK(one_request.holds(
        written("A: complete(1) outcome; B: complete(2) outcome").within({1000})));
    CHECK(one_request.holds(
        written("A: complete(3); B: complete(3); C: outcome outcome").within({1000})));
    CHECK(one_request.holds(in_sequence().featuring("complete")));
    CHECK(one_request.holds(overlapping().featuring("complete").within({3000})));
    CHECK(one_request.holds(written("A: complete(2) complete*n outcome").up_to(65'536)));
}

TEST_CASE("a completion admits the next request" * topic("permit accounting") * points(1)) {
    CHECK(server.holds(written("A: begin | B: begin end later | A: end").within({200})));
    CHECK(server.holds(in_sequence()));
    CHECK(server.holds(overlapping().within({3000})));
    CHECK(server.holds(at_scale()));
    CHECK(
        server.holds(written("A: begin | B: begin end | C: begin@2 end@2 | A: end").within({200})));
    CHECK(one_request.holds(written("A: outcome complete complete(2) outcome").on_many_objects()));
    CHECK(one_request.holds(
        written("A: complete outcome@2; B: complete(2)@2 outcome").within({500})));
}

TEST_CASE("a request is freed without completing" * topic("permit accounting") * points(2)) {
    CHECK(one_request.holds(written("A: outcome").on_many_objects()));
    CHECK(server.holds(written("A: begin | B: begin end(0) | A: end(0)").within({200})));
    CHECK(server.holds(written("create(2) A: (begin begin end(1) end(0))*n")));
}

TEST_CASE("set-up fails" * topic("faults") * points(1)) {
    // A request that is returned in spite of a failed call must work.
    CHECK(one_request.holds(written("A: complete(1) outcome; B: complete(2) outcome")
                                .with_failing_set_up()
                                .within({500})));
}
