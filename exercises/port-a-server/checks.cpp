#include "adapter.h"

#include <windows.h>

#include <algorithm>
#include <climits>
#include <deque>
#include <lockstep/contract.hpp>
#include <set>

using namespace lockstep::check;

namespace {

constexpr Clause serves =
    "Each accepted client is served exactly once, on one of the server's threads.";
constexpr Clause admits =
    "One call of accept is under way whenever fewer than limit clients are unfinished, and none "
    "otherwise.";
constexpr Clause parallel =
    "At most workers clients are served at once, and no accepted client waits while fewer are.";
constexpr Clause pooled = "The server has at most workers + 2 threads.";
constexpr Clause counts =
    "served counts the calls of serve that have returned, and may be called from any thread, even "
    "inside serve or report.";
constexpr Clause reports =
    "report is called every period, one call at a time, with the number served since the call "
    "before, even if that is 0.";
constexpr Clause paced =
    "Until the destructor, the nth report comes no sooner than n periods after the start, and "
    "clients do not put it off.";
constexpr Clause independent =
    "A slow serve holds up no report, and a slow report holds up no client.";
constexpr Clause shuts =
    "Only the destructor closes the listener, and it does so before it waits for any client.";
constexpr Clause drains =
    "The destructor does not wait for the next period, and returns only when every accepted client "
    "has been served and reported, and every thread has ended.";
constexpr Clause throws =
    "If a thread cannot be created or an allocation fails, the constructor throws, with nothing "
    "running or leaked.";
constexpr Clause portable = "It calls no Win32 function, and never sleeps.";

constexpr int most_workers = 8;
constexpr int highest_limit = 1000;
constexpr int usual_period_ms = 1000;

/// Who is being served. The driver watches the listener and the reports.
struct Model {
    explicit Model(const Call& create) : workers(create.as_int(0)), limit(create.as_int(1)) {}

    int workers;
    int limit;
    int running = 0;
    Values arrived;
    bool is_stopping = false;

    Outcome connect(const Call& call) {
        arrived.push(call[0]);
        return done(admits);
    }

    Outcome destroy(const Call& call) {
        is_stopping = true;
        if (call.step() == 0) return goes_on();
        return running == 0 ? done(drains) : blocks(drains);
    }

    Outcome begin_serve(const Call& client) {
        if (!arrived.remove(client[0])) return blocks(serves);
        if (running++ >= std::min(workers, limit)) return blocks(parallel);
        // It may never be accepted.
        if (is_stopping && client.may()) return blocks(drains);
        return done(running == 1 ? serves : parallel);
    }

    Outcome end_serve() {
        --running;
        return done(serves);
    }
};

/// The host of a server, which keeps its score.
class Driver : public Host {
public:
    Driver(int workers, int limit, int period_ms = usual_period_ms, bool is_sole = true)
        : workers_(workers), limit_(limit), is_sole_(is_sole) {
        forbid("win32", portable);
        forbid("sleeps", portable);
        service_ = service_create(this, workers, limit, period_ms);
        is_over_ = service_ == nullptr;
        expect_made(service_ != nullptr, throws);
        expect(!is_closed_, shuts, "the constructor closed it");
    }
    explicit Driver(const Call& create, bool is_sole = true)
        : Driver(create.as_int(0), create.as_int(1), usual_period_ms, is_sole) {
        during_serve = [context = create.context()](int client) {
            called_back("serve", context, client);
        };
    }
    Driver(const Driver&) = delete;
    virtual ~Driver() = default;

    void connect(const Call& call) { arrive(call.as_int()); }

    void arrive(int client) {
        backlog_.push_back(client);
        wake_acceptor();
    }

    void arrive_together(int count) {
        for (int client = 0; client < count; ++client) arrive(client);
    }

    void destroy() {
        is_stopping_ = true;
        service_delete(service_);
        is_over_ = true;
        expect(is_closed_, shuts, "the listener is still open");
        expect(unfinished() == 0, drains, "accepted clients not served: %d", unfinished());
        expect(reported == finished, drains, "%d were served, and %d reported", finished, reported);
        expect(!is_reporting_ && !is_accepting_, drains, "a call to the host is still running");
        expect_threads(0, drains);
    }

    /// With the others blocked, there is no excuse for lagging.
    void expect_served(bool is_at_rest) {
        const int served = service_served(service_);
        expect(is_at_rest ? served == finished : served >= 0 && served <= finished, counts,
               "it gave %d, and %d have returned", served, finished);
    }

    /// Once the others have blocked, as much is under way as may be.
    void expect_no_slack() const {
        wait_until_blocked();
        expect(is_accepting_ || unfinished() == limit_ || is_stopping_, admits,
               "none is, with %d unfinished", unfinished());
        expect(running_ == std::min(workers_, unfinished()), parallel,
               "%d are unfinished, and %d being served", unfinished(), running_);
    }

    /// Timeouts must be allowed.
    void await_reports(int count) {
        if (report_count >= count) return;
        Gate reached;
        awaited_ = {count, &reached};
        reached.wait();
    }

    [[nodiscard]] bool is_closed() const { return is_closed_; }
    [[nodiscard]] bool is_stopping() const { return is_stopping_; }

    std::function<void(int client)> during_serve = [](int) {};
    std::function<void()> during_report = [] {};
    int finished = 0;
    int reported = 0;
    int report_count = 0;

private:
    std::optional<int> accept() override {
        enter();
        expect(!std::exchange(is_accepting_, true), admits, "two are under way");
        expect(unfinished() < limit_ || is_closed_, admits, "it is called with %d unfinished",
               unfinished());
        while (backlog_.empty() && !is_closed_) {
            Gate changed;
            acceptor_ = &changed;
            changed.wait();
        }
        std::optional<int> client;
        if (!is_closed_) {
            client = backlog_.front();
            backlog_.pop_front();
            accepted_.insert(*client);
            note("accepts client %d", *client);
            // The server does not have it yet.
            interleave();
        }
        is_accepting_ = false;
        return client;
    }

    void close_listener() override {
        enter();
        expect(is_stopping_ || service_ == nullptr, shuts, "it is closed while the server runs");
        note("closes the listener");
        is_closed_ = true;
        wake_acceptor();
        interleave();
    }

    void serve(int client) override {
        enter();
        const auto place = accepted_.find(client);
        expect(place != accepted_.end(), serves, "client %d is not waiting to be served", client);
        accepted_.erase(place);
        expect(thread_kind() == ThreadKind::submission, serves, "it is served on another thread");
        ++running_;
        expect(running_ <= workers_, parallel, "%d are being served", running_);
        during_serve(client);
        --running_;
        ++finished;
    }

    void report(int newly_served) override {
        enter();
        expect(!std::exchange(is_reporting_, true), reports, "two reports overlap");
        note("reports %d", newly_served);
        expect(newly_served >= 0 && newly_served <= finished - reported, reports,
               "it is given %d, and %d were served", newly_served, finished - reported);
        reported += newly_served;
        if (++report_count == awaited_.first) awaited_.second->open();
        during_report();
        interleave();
        is_reporting_ = false;
    }

    void enter() const {
        expect(!is_over_, service_ != nullptr ? drains : throws, "the host is called afterwards");
        expect_threads(workers_ + 2, pooled);
    }

    void expect_threads(int most, Clause clause) const {
        if (!is_sole_) return;
        expect(running_threads() <= most, clause, "threads running: %d", running_threads());
    }

    void wake_acceptor() {
        if (acceptor_ != nullptr) std::exchange(acceptor_, nullptr)->open();
    }

    [[nodiscard]] int unfinished() const { return static_cast<int>(accepted_.size()) + running_; }

    int workers_;
    int limit_;
    bool is_sole_;  ///< with no other server about, every thread must be one of its own
    Service* service_ = nullptr;
    std::deque<int> backlog_;
    std::multiset<int> accepted_;  ///< and not yet being served
    int running_ = 0;
    Gate* acceptor_ = nullptr;
    std::pair<int, Gate*> awaited_{};
    bool is_accepting_ = false;
    bool is_reporting_ = false;
    bool is_closed_ = false;
    bool is_stopping_ = false;
    bool is_over_ = false;
};

struct OneOfMany : Driver {
    explicit OneOfMany(const Call& create) : Driver(create, false) {}
};

template <class Server>
Contract<Model, Server> contract_for() {
    return {drains,
            {operation("connect", &Model::connect, &Server::connect).taking({fresh()}),
             operation("destroy", &Model::destroy, &Server::destroy).destroys(),
             callback("serve", &Model::begin_serve, &Model::end_serve)},
            {one_of({1, 2}), one_of({2, 1, 3})}};
}

const auto one_server = contract_for<Driver>();
const auto servers = contract_for<OneOfMany>();

/// Clients that are served until they are let go, the earliest first.
class SlowClients {
public:
    explicit SlowClients(Driver& server) {
        server.during_serve = [this](int) {
            if (!are_quick_) gates_.emplace_back().wait();
        };
    }

    void let_one_go() {
        if (gone_ < gates_.size()) gates_[gone_++].open();
    }

    void let_all_go() {
        are_quick_ = true;
        while (gone_ < gates_.size()) let_one_go();
    }

private:
    std::deque<Gate> gates_;
    std::size_t gone_ = 0;
    bool are_quick_ = false;
};

/// More arrive than are let in. A few leave singly, and then the rest, before or after the stop.
void crowd(int workers, int limit, bool stops_first) {
    Driver server(workers, limit);
    SlowClients clients(server);
    server.arrive_together(limit + 4);
    server.expect_no_slack();
    Thread owner = stops_first ? spawn("owner", [&] { server.destroy(); }) : Thread();
    for (int round = 0; round < 3; ++round) {
        server.expect_no_slack();
        expect(server.is_closed() == stops_first, shuts, "the listener is still open");
        clients.let_one_go();
    }
    server.expect_no_slack();
    clients.let_all_go();
    owner.join();
    if (stops_first) return;
    server.expect_no_slack();
    server.expect_served(true);
    server.destroy();
}

/// Takes `milliseconds` on the virtual clock.
void take_time(DWORD milliseconds) {
    HANDLE never = named("some time", CreateEventA(nullptr, TRUE, FALSE, nullptr));
    WaitForSingleObject(never, milliseconds);
    CloseHandle(never);
}

/// Holds the server's reports to the clock. It was constructed no sooner than `start_ms`.
void watch_pace(Driver& server, std::uint64_t start_ms, int period_ms) {
    server.during_report = [&server, start_ms, period_ms] {
        const auto elapsed = static_cast<long long>(now_ms() - start_ms);
        expect(server.is_stopping() || elapsed / period_ms >= server.report_count, paced,
               "report %d came after %lld ms", server.report_count, elapsed);
    };
    if (server.report_count != 0) server.during_report();
}

void report_with_period(Value period) {
    const std::uint64_t start_ms = now_ms();
    Driver server(1, 1, static_cast<int>(period));
    watch_pace(server, start_ms, static_cast<int>(period));
    wait_until_blocked();
    const std::optional<std::uint64_t> due = next_due_ms();
    expect(due && *due <= now_ms() + period + 1, reports, "no report is due within a period");
    pass_time();
    server.destroy();
}

void serve_between_reports() {
    allow_timeouts();
    const std::uint64_t start_ms = now_ms();
    Driver server(1, 1);
    watch_pace(server, start_ms, usual_period_ms);
    wait_until_blocked();
    const std::uint64_t latest_ms = now_ms() + usual_period_ms + 1;
    const int reports_before = server.report_count;
    take_time(usual_period_ms / 4);
    server.arrive_together(2);
    wait_until_blocked();
    expect(server.report_count > reports_before || next_due_ms() <= latest_ms, paced,
           "a client has put the next report off");
    server.await_reports(server.report_count + 2);
    expect(server.reported == 2, reports, "2 were served, and %d reported", server.reported);
    server.destroy();
}

/// A report lasts for many periods, and is still running when the destructor begins.
void hold_a_report() {
    Gate may_end;
    Driver server(1, 1);
    server.during_report = [&] { may_end.wait(); };
    pass_time();
    server.arrive_together(2);
    pass_time();
    expect(server.finished == 2, independent, "%d of 2 clients were served", server.finished);
    const Thread owner = spawn("owner", [&] { server.destroy(); });
    pass_time();
    may_end.open();
}

/// Calls of served() from serve and report, which all follow the constructor and precede the
/// destructor, as the task promises.
void count_from_the_host() {
    allow_timeouts();
    Gate constructed;
    Gate counted;
    Driver server(2, 2);
    constructed.publish();
    bool may_count = true;
    const auto count = [&] {
        if (!may_count) return;
        constructed.wait();
        server.expect_served(false);
        counted.publish();
    };
    server.during_report = count;
    server.during_serve = [&](int) { count(); };
    server.arrive_together(2);
    server.expect_served(false);
    server.await_reports(server.report_count + 1);
    may_count = false;
    wait_until_blocked();
    server.expect_served(true);
    if (counted.is_open()) counted.wait();
    server.destroy();
}

}  // namespace

TEST_CASE("clients are served, without Win32" * topic("porting") * points(2) * basic()) {
    CHECK(one_server.holds(written("create(1,1) A: connect*2 | A: finish_all").within({200})));
    CHECK(one_server.holds(written("create(2,3) A: connect*3 | A: finish_all").within({300})));
    CHECK(holds(
        serves,
        [] {
            // Any int is a client, even one that looks like a sentinel, or that has been before.
            Driver server(2, 3);
            for (const int client : {0, -1, INT_MIN, INT_MAX, 7, 7}) server.arrive(client);
            server.expect_no_slack();
            server.destroy();
        },
        Budget{10}));
}

TEST_CASE("the limiter and the pool are kept full" * topic("back-pressure") * points(3)) {
    CHECK(one_server.holds(overlapping("connect finish").within({1000})));
    for (const int workers : {1, 2}) {
        CHECK(holds_at_scale(
            admits, "limit", at_most(highest_limit),
            [=](int limit) { crowd(workers, limit, false); }, Budget{30}));
    }
    CHECK(holds_at_scale(
        parallel, "workers", at_most(most_workers),
        [](int workers) { crowd(workers, workers + 1, false); }, Budget{30}));
    CHECK(servers.holds(written("A: connect*3; B: connect@2 destroy@2 | A: finish").within({100})));
    CHECK(servers.holds(written("A: connect").on_many_objects().up_to(17)));
}

TEST_CASE("reports keep time and add up" * topic("timers") * points(2)) {
    CHECK(holds(reports, serve_between_reports, Budget{200}));
    CHECK(holds_for_each(reports, "period", one_of({1}).up_to(INT_MAX), report_with_period,
                         Budget{4}));
    CHECK(holds_at_scale(
        reports, "reports", any_number,
        [](int count) {
            allow_timeouts();
            Driver server(1, 1);
            for (int round = 0; round < count; ++round) {
                server.arrive(round);
                server.await_reports(server.report_count + 1);
            }
            server.destroy();
        },
        Budget{100}));
}

TEST_CASE("the host may be slow, and may call back" * topic("deadlock") * points(1)) {
    CHECK(holds(independent, hold_a_report, Budget{20}));
    CHECK(holds(
        independent,
        [] {
            allow_timeouts();
            Driver server(1, 2);
            SlowClients clients(server);
            server.arrive_together(3);
            wait_until_blocked();
            server.await_reports(server.report_count + 2);
            server.expect_served(false);
            clients.let_all_go();
            server.destroy();
        },
        Budget{20}));
    CHECK(holds(counts, count_from_the_host, Budget{200}));
}

TEST_CASE("the destructor shuts, drains and joins" * topic("shutdown") * points(3)) {
    CHECK(one_server.holds(written("create(1,1) A: destroy").within({300})));
    CHECK(one_server.holds(written("create(1,1) | A: connect destroy").within({1200})));
    CHECK(one_server.holds(written("create(2,2) | A: connect*3 destroy").within({800})));
    CHECK(one_server.holds(
        written("create(1,2) A: connect*3 | A: destroy later | B: finish_all").within({30})));
    CHECK(one_server.holds(in_sequence()));
    CHECK(holds_at_scale(
        drains, "limit", any_number,
        [](int limit) { crowd(2, std::min(limit, highest_limit), true); }, Budget{30}));
    CHECK(holds_at_scale(
        drains, "workers", at_most(most_workers),
        [](int workers) {
            Driver idle(workers, 1);
            wait_until_blocked();
            idle.destroy();
        },
        Budget{20}));
}

TEST_CASE("a thread cannot be created" * topic("faults") * points(1)) {
    // A server that comes through must be whole.
    CHECK(one_server.holds(
        written("create(2,2) A: connect*2 | A: finish_all").with_failing_set_up().within({500})));
    CHECK(one_server.holds(
        written("create(8,8) A: connect*8 | A: finish_all").with_failing_set_up().within({100})));
}
