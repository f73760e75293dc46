#include <deque>
#include <list>
#include <lockstep/contract.hpp>

#include "../pipe_pair.hpp"
#include "echo_server.h"

using namespace lockstep::check;

namespace {

constexpr Clause echoes =
    "Every byte that a client sends comes back to that client, once and in order.";
constexpr Clause independent =
    "A client that is silent, or does not read its replies, holds up neither echo_add nor another "
    "client.";
constexpr Clause on_a_port =
    "The server takes completions from a port, on at most four threads of its own, and does not "
    "use the thread pool.";
constexpr Clause closes = "When a client closes its end, the server closes that pipe.";
constexpr Clause stops =
    "echo_stop does not wait for any client, and when it returns every pipe is closed and nothing "
    "is left.";
constexpr Clause starts = "echo_start returns NULL only if set-up fails, and then nothing is left.";
constexpr Clause sheds =
    "If a call fails inside echo_add, that client is either served or has its pipe closed.";

constexpr int most_threads = 4;

/// A table of 1,024 clients is plausible, and many more make a slow check.
constexpr Scale any_number_of_clients{65, 1025};

/// Each operation is the whole part of one new client, which judges its own replies. No call may
/// block, whoever else is connected.
struct Model {
    int silent = 0;
    int deaf = 0;
    int gone = 0;

    Outcome idle() {
        ++silent;
        return done(independent);
    }

    Outcome talk() { return done(echoes).if_stuck(silent++ + deaf == 0 ? echoes : independent); }

    Outcome clog() {
        ++deaf;
        return done(independent);
    }

    Outcome leave() {
        ++gone;
        return done(closes);
    }

    [[nodiscard]] Outcome stop() const { return done(stops); }
};

class Driver {
public:
    /// With no other server about, every thread must be one of its own.
    explicit Driver(bool is_sole = true) : is_sole_(is_sole) {
        forbid("pool", on_a_port);
        server_ = echo_start();
        expect_made(server_ != nullptr, starts);
    }
    Driver(const Driver&) = delete;

    /// Connects, and says nothing.
    void idle() { add(connect()); }

    /// Has a byte echoed, and stays.
    void talk() { converse(add(connect()), 1); }

    /// Sends a byte, and does not wait for the reply.
    void blurt() { say(add(connect()), "?"); }

    /// Has no room for the reply to its byte.
    void clog() {
        PipePair& client = connect();
        client.fill();
        say(client, "?");
        add(client);
    }

    /// Sends a byte and hangs up.
    void leave() {
        PipePair& client = add(connect());
        say(client, "?");
        client.hang_up();
    }

    void stop() {
        echo_stop(server_);
        for (const PipePair& client : clients_)
            expect(!client.is_server_open(), stops, "a pipe is still open");
        expect_threads(0, stops);
    }

    /// For checks of other things: the stop races nothing, and a hang in it breaks its own clause.
    void stop_at_rest() {
        wait_until_blocked();
        const Thread owner = spawn("owner", [this] { stop(); });
        wait_until_blocked();
        expect(owner.finished(), stops, "echo_stop has not returned");
    }

    PipePair& connect() {
        // Making one can be interrupted, so it joins the others only when it is whole.
        std::list<PipePair> made(1);
        clients_.splice(clients_.end(), made);
        return clients_.back();
    }

    PipePair& add(PipePair& client) {
        echo_add(server_, client.server);
        expect_threads(most_threads, on_a_port);
        return client;
    }

    static void say(PipePair& client, const std::string& bytes) {
        expect(client.send(bytes), echoes, "the server closed the pipe");
    }

    static void expect_reply(PipePair& client, const std::string& bytes) {
        const std::string reply = client.receive(bytes.size());
        expect(reply.size() == bytes.size(), echoes, "the server closed the pipe");
        expect(reply == bytes, echoes, "the reply differs from what was sent");
    }

    void converse(PipePair& client, int size) {
        const std::string bytes = PipePair::pattern(size, ++messages_);
        say(client, bytes);
        expect_reply(client, bytes);
        expect_threads(most_threads, on_a_port);
    }

private:
    void expect_threads(int most, Clause clause) const {
        if (!is_sole_) return;
        expect(running_threads() <= most, clause, "threads running: %d", running_threads());
    }

    bool is_sole_;
    echo_server* server_ = nullptr;
    std::list<PipePair> clients_;
    int messages_ = 0;
};

struct OneOfMany : Driver {
    OneOfMany() : Driver(false) {}
};

template <class Server>
Contract<Model, Server> contract_for() {
    return {stops,
            {operation("talk", &Model::talk, &Server::talk),
             operation("idle", &Model::idle, &Server::idle),
             operation("blurt", &Model::idle, &Server::blurt),
             operation("clog", &Model::clog, &Server::clog),
             operation("leave", &Model::leave, &Server::leave),
             operation("stop", &Model::stop, &Server::stop).destroys()}};
}

const auto one_server = contract_for<Driver>();
const auto servers = contract_for<OneOfMany>();

void expect_no_more(const PipePair& client) {
    wait_until_blocked();
    expect(client.unread_by_client() == 0, echoes, "more came back than was sent");
}

/// The second message may reach the server before, while or after it echoes the first.
void send_twice(bool has_written_before) {
    Driver server;
    PipePair& client = server.connect();
    if (!has_written_before) server.add(client);
    Driver::say(client, "ab");
    if (has_written_before) server.add(client);
    Driver::say(client, "c");
    Driver::expect_reply(client, "abc");
    expect_no_more(client);
    server.stop_at_rest();
}

/// All the replies are held up, and then all are taken.
void read_late(int count) {
    Driver server;
    std::deque<PipePair*> slow;
    for (int index = 0; index < count; ++index) {
        PipePair& client = *slow.emplace_back(&server.connect());
        client.fill();
        Driver::say(server.add(client), PipePair::pattern(2, index));
    }
    wait_until_blocked();
    for (PipePair* client : slow) Driver::say(*client, "more");
    server.talk();
    for (int index = 0; index < count; ++index) {
        slow[index]->receive(PipePair::capacity);
        Driver::expect_reply(*slow[index], PipePair::pattern(2, index) + "more");
    }
    server.stop_at_rest();
}

enum Moment : Value { before_add, while_idle, after_sending, with_a_reply_held_up };

void hang_up(Value moment) {
    Driver server;
    PipePair& client = server.connect();
    if (moment == with_a_reply_held_up) client.fill();
    if (moment != before_add) server.add(client);
    if (moment >= after_sending) Driver::say(client, "?");
    if (moment == with_a_reply_held_up) wait_until_blocked();
    client.hang_up();
    if (moment == before_add) server.add(client);
    wait_until_blocked();
    expect(!client.is_server_open(), closes, "the pipe is still open");
    server.talk();
    server.stop_at_rest();
}

void fail_in_add(bool has_written_before) {
    Driver server;
    PipePair& client = server.connect();
    if (has_written_before) Driver::say(client, "?");
    {
        const Faults faults(setup_calls);
        server.add(client);
    }
    if (!has_written_before) client.send("?");
    if (client.receive(1) != "?") {
        wait_until_blocked();
        expect(!client.is_server_open(), sheds, "it is not served, and its pipe is open");
    }
    server.talk();
    server.stop_at_rest();
}

}  // namespace

TEST_CASE("bytes come back through a port" * topic("overlapped I/O") * points(2) * basic()) {
    CHECK(holds(
        on_a_port,
        [] {
            Driver server;
            server.talk();
            expect(calls("GetQueuedCompletionStatus") + calls("GetQueuedCompletionStatusEx") > 0,
                   on_a_port, "nothing was asked of a port");
            PipePair& client = server.add(server.connect());
            server.converse(client, 1);
            // A handle can be tied only once.
            expect(CreateIoCompletionPort(client.server, nullptr, 0, 0) == nullptr, on_a_port,
                   "the pipe is not tied to a port");
            server.stop_at_rest();
        },
        Budget{20}));
    for (const bool has_written_before : {false, true})
        CHECK(holds(
            echoes, [=] { send_twice(has_written_before); }, Budget{400}));
    CHECK(holds_at_scale(
        echoes, "bytes", any_number,
        [](int size) {
            Driver server;
            PipePair& client = server.add(server.connect());
            for (const int message : {size, 1, size}) server.converse(client, message);
            expect_no_more(client);
            server.stop_at_rest();
        },
        Budget{10}));
    CHECK(holds_at_scale(
        echoes, "messages", any_number,
        [](int messages) {
            Driver server;
            PipePair& client = server.add(server.connect());
            for (int message = 0; message < messages; ++message) server.converse(client, 1);
            server.stop_at_rest();
        },
        Budget{10}));
}

TEST_CASE("no client holds up another" * topic("overlapped I/O") * points(2)) {
    CHECK(one_server.holds(written("A: talk; B: talk").within({600})));
    CHECK(one_server.holds(overlapping("talk idle clog leave").within({1500})));
    CHECK(holds_at_scale(independent, "slow clients", at_most(17), read_late, Budget{30}));
    CHECK(holds_at_scale(
        independent, "clients", any_number_of_clients,
        [](int count) {
            Driver server;
            std::deque<PipePair*> clients;
            for (int index = 0; index < count; ++index)
                clients.push_back(&server.add(server.connect()));
            server.converse(*clients.back(), 1);
            server.converse(*clients.front(), 1);
            server.stop_at_rest();
        },
        Budget{10}));
    CHECK(servers.holds(written("A: talk talk@2 blurt stop talk@2").within({150})));
    CHECK(servers.holds(written("A: talk").on_many_objects().up_to(17)));
}

TEST_CASE("a client hangs up" * topic("overlapped I/O") * points(2)) {
    CHECK(holds_for_each(closes, "moment",
                         one_of({before_add, while_idle, after_sending, with_a_reply_held_up}),
                         hang_up, Budget{150}));
    CHECK(holds_at_scale(
        closes, "earlier clients", any_number_of_clients,
        [](int count) {
            Driver server;
            for (int index = 0; index < count; ++index) {
                server.leave();
                wait_until_blocked();
            }
            server.talk();
            server.stop_at_rest();
        },
        Budget{10}));
    CHECK(holds_for_each(
        closes, "client", one_of({0, 1, 2}),
        [](Value first) {
            // Whichever goes first, the others are still served and stopped.
            Driver server;
            PipePair* clients[3];
            for (PipePair*& client : clients) client = &server.add(server.connect());
            clients[first]->hang_up();
            wait_until_blocked();
            server.converse(*clients[(first + 1) % 3], 1);
            clients[(first + 2) % 3]->hang_up();
            server.stop();
        },
        Budget{60}));
}

TEST_CASE("stop drains every request" * topic("shutdown") * points(3)) {
    CHECK(one_server.holds(written("A: stop").within({100})));
    CHECK(one_server.holds(written("A: idle stop").within({400})));
    CHECK(one_server.holds(written("A: blurt stop").within({1500})));
    CHECK(one_server.holds(written("A: leave stop").within({800})));
    CHECK(one_server.holds(written("A: clog stop").within({500})));
    CHECK(one_server.holds(written("A: idle clog talk later | B: stop").within({100})));
    CHECK(one_server.holds(in_sequence()));
}

TEST_CASE("set-up fails" * topic("faults") * points(1)) {
    CHECK(one_server.holds(written("A: talk").with_failing_set_up().within({200})));
    for (const bool has_written_before : {false, true})
        CHECK(holds(
            sheds, [=] { fail_in_add(has_written_before); }, Budget{200}));
}
