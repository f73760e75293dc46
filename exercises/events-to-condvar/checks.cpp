#include <lockstep/contract.hpp>

#include "reloader.h"

using namespace lockstep::check;

namespace {

constexpr Clause remembered =
    "A request is pending from reloader_request until one reloader_wait collects it by returning "
    "TRUE.";
constexpr Clause merges = "Requests that are made while one is pending merge with it.";
constexpr Clause waits =
    "reloader_wait blocks until it can collect a request or the reloader is stopped, and no "
    "longer.";
constexpr Clause pauses =
    "Between reloader_pause and reloader_resume no request is collected, not even by a call that "
    "was already blocked.";
constexpr Clause stops =
    "After reloader_stop, every reloader_wait returns FALSE, blocked or new, paused or not, even "
    "with a request pending.";
constexpr Clause orders =
    "What a thread did before a request is visible to the thread that collects it.";
constexpr Clause no_kernel_objects =
    "It waits on a condition variable, and uses no event, other kernel object or WaitOnAddress.";
constexpr Clause clean =
    "reloader_create returns NULL if set-up fails; after that, or after reloader_destroy, nothing "
    "is left.";

struct Model {
    bool requested = false;
    bool has_merged = false;  ///< the latest request found another pending
    bool paused = false;
    bool stopped = false;

    Outcome request() {
        has_merged = std::exchange(requested, true);
        return done(remembered);
    }

    Outcome pause() {
        paused = true;
        return done(pauses);
    }

    Outcome resume() {
        paused = false;
        return done(pauses);
    }

    Outcome stop() {
        stopped = true;
        return done(stops);
    }

    Outcome wait() {
        if (stopped) return returns(false, stops);
        if (!requested) return blocks(has_merged ? merges : waits);
        if (paused) return blocks(pauses);
        requested = false;
        return returns(true, remembered).if_stuck(waits);
    }
};

/// A reloader, and the settings that were written before each of the first few requests.
class Server {
public:
    Server() {
        for (const char* family : {"events", "semaphores", "mutexes", "timers", "ports", "threads",
                                   "waits", "addresses"}) {
            forbid(family, no_kernel_objects);
        }
        reloader_ = reloader_create();
        expect_made(reloader_ != nullptr, clean);
    }
    Server(const Server&) = delete;
    ~Server() { reloader_destroy(reloader_); }

    void request() {
        const int index = requests_++;
        if (index < watched) settings_.at(index).write(1);
        reloader_request(reloader_);
        if (index < watched) is_made_.at(index) = true;
    }

    void pause() { reloader_pause(reloader_); }
    void resume() { reloader_resume(reloader_); }
    void stop() { reloader_stop(reloader_); }

    bool wait() {
        if (worker_ && worker_ != thread_number()) has_several_workers_ = true;
        worker_ = thread_number();
        const std::array was_made = is_made_;
        if (reloader_wait(reloader_) == FALSE) return false;
        ++collected_;
        // A lone worker has now collected each request that came before this call, merged or not.
        if (has_several_workers_ && (requests_ != 1 || collected_ != 1)) return true;
        for (int index = 0; index < watched && index < requests_; ++index) {
            if (was_made.at(index) || collected_ == requests_)
                expect(settings_.at(index).read() == 1, orders);
        }
        return true;
    }

private:
    static constexpr int watched = 3;

    reloader* reloader_ = nullptr;
    int requests_ = 0;
    int collected_ = 0;
    std::optional<int> worker_;
    bool has_several_workers_ = false;
    std::array<bool, watched> is_made_{};
    std::array<Cell<int>, watched> settings_{{{"the first setting", orders},
                                              {"the second setting", orders},
                                              {"the third setting", orders}}};
};

const Contract<Model, Server> contract(clean,
                                       {operation("request", &Model::request, &Server::request),
                                        operation("pause", &Model::pause, &Server::pause),
                                        operation("resume", &Model::resume, &Server::resume),
                                        operation("stop", &Model::stop, &Server::stop),
                                        operation("wait", &Model::wait, &Server::wait)});

}  // namespace

TEST_CASE("a request wakes a worker, without events" * topic("porting") * points(2) * basic()) {
    CHECK(contract.holds(written("A: wait | B: request").within({200})));
    CHECK(holds(
        waits,
        [] {
            Server server;
            const int before = calls("conditions");
            const Thread worker = spawn("worker", [&] { server.wait(); });
            wait_until_blocked();
            expect(worker.finished() || calls("conditions") != before, no_kernel_objects,
                   "the worker is blocked on something else");
            server.request();
        },
        Budget{20}));
}

TEST_CASE("requests are remembered, and merge" * topic("coalescing") * points(2)) {
    CHECK(contract.holds(written("A: request*n wait | B: wait | A: request")));
    CHECK(contract.holds(written("A: request | B: request | C: wait").within({100})));
    CHECK(contract.holds(written("A: wait later | B: request").within({50})));
    CHECK(contract.holds(overlapping("request wait").within({3000})));
    CHECK(contract.holds(at_scale("request wait")));
}

TEST_CASE("a pause holds a request back" * topic("predicates") * points(3)) {
    CHECK(contract.holds(written("A: wait | B: pause*n request | B: resume")));
    CHECK(contract.holds(written("A: resume*n pause request | B: wait | A: resume")));
    CHECK(contract.holds(
        written("A: request pause request | B: wait; C: wait later | A: resume | A: pause resume | "
                "A: request")
            .within({200})));
    CHECK(contract.holds(written("A: pause | B: wait; C: request; A: resume").within({2000})));
    CHECK(contract.holds(
        written("A: pause request | B: wait | A: resume pause | A: resume").within({500})));
    CHECK(contract.holds(written("A: wait; B: pause request | B: resume").within({500})));
    CHECK(
        contract.holds(written("A: pause | B: wait; C: wait | A: resume | A: request | A: request")
                           .within({500})));
    CHECK(contract.holds(overlapping("request pause resume wait").featuring("pause resume")));
    CHECK(contract.holds(written("A: pause | n: wait | A: request resume | (A: request |)*n")));
    CHECK(contract.holds(written("(A: pause request | B: wait | A: resume |)*n")));
}

TEST_CASE("stop reaches everyone and wins a tie" * topic("shutdown") * points(2)) {
    CHECK(contract.holds(
        written("A: request stop*n wait resume request wait pause wait resume wait")));
    CHECK(contract.holds(written("A: stop wait*n")));
    CHECK(contract.holds(written("n: wait | A: stop")));
    CHECK(contract.holds(written("A: pause request | n: wait | A: stop")));
    CHECK(contract.holds(written("A: pause request | B: wait | A: stop resume").within({500})));
    CHECK(contract.holds(written("A: wait; B: stop request").within({500})));
    CHECK(contract.holds(in_sequence().featuring("stop")));
    CHECK(contract.holds(overlapping().featuring("stop")));
}

TEST_CASE("set-up fails" * topic("faults") * points(1)) {
    CHECK(contract.holds(written("A: wait | B: request").with_failing_set_up().within({200})));
    CHECK(contract.holds(in_sequence().on_two_objects()));
    CHECK(contract.holds(overlapping().on_two_objects().within({1500})));
    CHECK(contract.holds(written("A: wait; B: wait@2 | C: request | C: request@2").within({500})));
    CHECK(contract.holds(written("A: request wait pause request").on_many_objects()));
}
