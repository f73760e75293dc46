#include <deque>
#include <lockstep/contract.hpp>

#include "../pipe_pair.hpp"
#include "pump.h"

using namespace lockstep::check;

namespace {

constexpr Clause delivers =
    "on_data is given every byte, once and in order, and at least one at a time.";
constexpr Clause on_the_pool =
    "The reads complete on a pool I/O object, on_data runs on a pool thread, and no thread is "
    "created.";
constexpr Clause ends =
    "on_end is called once, after the last byte, when the other end has closed or a read has "
    "failed, and never because of pump_stop.";
constexpr Clause alone =
    "The handlers of one pump never overlap, and each sees what the one before it did.";
constexpr Clause independent = "A slow handler holds up no other pump.";
constexpr Clause stops =
    "pump_stop does not wait for the other end, and when it returns no handler is running and none "
    "will begin.";
constexpr Clause tidy =
    "pump_start returns NULL only if set-up fails; after that, or after pump_stop, the pipe is "
    "closed and nothing is left.";

/// It sees on_data once for each byte.
struct Model {
    Values bytes;
    bool has_hung_up = false;
    bool has_ended = false;
    bool is_in_handler = false;
    bool is_stopping = false;
    bool is_stopped = false;

    Outcome send(const Call& call) {
        bytes.push(call[0]);
        return done(delivers);
    }

    Outcome hang_up() {
        has_hung_up = true;
        return done(ends);
    }

    Outcome stop(const Call& call) {
        is_stopping = true;
        if (call.step() == 0) return goes_on();
        if (is_in_handler) return blocks(stops);
        is_stopped = true;
        return done(stops);
    }

    Outcome begin_data(const Call& call) {
        return begin(call, !bytes.empty() && bytes.pop() == call[0], delivers);
    }

    Outcome begin_end(const Call& call) {
        return begin(call, has_hung_up && bytes.empty() && !std::exchange(has_ended, true), ends);
    }

    Outcome leave_handler() {
        is_in_handler = false;
        return done(alone);
    }

    Outcome begin(const Call& call, bool is_due, Clause clause) {
        if (is_stopped) return blocks(stops);
        if (std::exchange(is_in_handler, true)) return blocks(alone);
        return is_due && !(is_stopping && call.may()) ? done(clause) : blocks(clause);
    }
};

/// A pump, with what its handlers have been given.
class Stream {
public:
    Stream() = default;
    Stream(const Stream&) = delete;

    bool try_start() {
        pump_ = pump_start(pipe.server, on_data, on_end, this);
        if (pump_ == nullptr) expect_gone();
        return pump_ != nullptr;
    }

    void start() { expect(try_start(), tidy, "it returned NULL, though nothing failed"); }

    void send_bytes(const std::string& bytes) {
        expect(pipe.send(bytes), delivers, "the pump closed the pipe");
    }

    void stop() {
        pump_stop(pump_);
        expect(!is_in_handler_, stops, "a handler is still running");
        expect_gone();
        state_.write(0);
    }

    /// For checks of other things, so that a hang in the stop breaks its own clause.
    void stop_at_rest() {
        const Thread owner = spawn("owner", [this] { stop(); });
        wait_until_blocked();
        expect(owner.finished(), stops, "pump_stop has not returned");
    }

    void expect_so_far(const std::string& bytes, int wanted_ends, Clause clause) const {
        wait_until_blocked();
        expect(received_ == bytes, clause, "on_data has had %d bytes, which are not the %d sent",
               static_cast<int>(received_.size()), static_cast<int>(bytes.size()));
        expect(ends_ == wanted_ends, ends, "calls of on_end: %d, not %d", ends_, wanted_ends);
    }

    [[nodiscard]] bool has_ended() const { return ends_ != 0; }

    PipePair pipe;
    std::function<void(char)> during_byte = [](char) {};
    std::function<void()> during_end = [] {};

private:
    static void on_data(void* context, const char* bytes, DWORD size) {
        Stream& self = enter(context);
        expect(size != 0, delivers, "it was given no bytes");
        expect(self.ends_ == 0, ends, "on_data was called after on_end");
        for (DWORD index = 0; index < size; ++index) {
            self.during_byte(bytes[index]);
            self.received_ += bytes[index];
        }
        self.is_in_handler_ = false;
    }

    static void on_end(void* context) {
        Stream& self = enter(context);
        ++self.ends_;
        self.during_end();
        self.is_in_handler_ = false;
    }

    static Stream& enter(void* context) {
        expect(context != nullptr, delivers, "a handler was not given its context");
        Stream& self = *static_cast<Stream*>(context);
        expect(!self.is_over_, stops, "a handler began afterwards");
        expect(!std::exchange(self.is_in_handler_, true), alone, "two handlers are running");
        expect(running_threads() == 0, on_the_pool, "a thread was created");
        self.state_.write(1);
        return self;
    }

    void expect_gone() {
        is_over_ = true;
        expect(!pipe.is_server_open(), tidy, "the pipe is still open");
    }

    pump* pump_ = nullptr;
    std::string received_;
    Cell<int> state_{"what the handlers keep", alone};
    int ends_ = 0;
    bool is_in_handler_ = false;
    bool is_over_ = false;
};

struct Driver : Stream {
    explicit Driver(const Call& create) {
        void* const context = create.context();
        during_byte = [context](char byte) {
            called_back("on_data", context, static_cast<unsigned char>(byte));
        };
        during_end = [context] { called_back("on_end", context, 0); };
        start();
    }

    void send(const Call& call) { send_bytes({static_cast<char>(call[0])}); }
    void hang_up() { pipe.hang_up(); }
};

bool is_connected(const Caller& caller) {
    return caller.begun("hang_up") == 0;
}

bool fits_a_byte(const Caller& caller) {
    return is_connected(caller) && caller.arguments[0] < 256;
}

bool is_done_sending(const Caller& caller) {
    return is_connected(caller) && caller.begun("send") == caller.succeeded("send");
}

const Contract<Model, Driver> pumps(
    stops, {operation("send", &Model::send, &Driver::send).taking({fresh()}).only_if(fits_a_byte),
            operation("hang_up", &Model::hang_up, &Driver::hang_up).only_if(is_done_sending),
            operation("stop", &Model::stop, &Driver::stop).destroys(),
            callback("on_data", &Model::begin_data, &Model::leave_handler),
            callback("on_end", &Model::begin_end, &Model::leave_handler)});

void start_after_the_end(Value size) {
    Stream stream;
    const std::string bytes = PipePair::pattern(static_cast<int>(size));
    if (size != 0) stream.send_bytes(bytes);
    stream.pipe.hang_up();
    stream.start();
    stream.expect_so_far(bytes, 1, delivers);
    stream.stop_at_rest();
}

void pass_slow_handlers(int count) {
    Gate may_finish;
    std::deque<Stream> slow(count);
    for (Stream& stream : slow) {
        stream.during_byte = [&](char) { may_finish.wait(); };
        stream.start();
        stream.send_bytes("s");
    }
    wait_until_blocked();
    Stream quick;
    quick.start();
    quick.send_bytes("q");
    quick.expect_so_far("q", 0, independent);
    quick.stop();
    may_finish.open();
    for (Stream& stream : slow) {
        stream.send_bytes("t");
        stream.expect_so_far("st", 0, delivers);
        stream.stop_at_rest();
    }
}

}  // namespace

TEST_CASE("bytes arrive on the pool" * topic("overlapped I/O") * points(2) * basic()) {
    CHECK(holds(
        on_the_pool,
        [] {
            Stream stream;
            stream.during_byte = [](char) {
                const ThreadKind kind = thread_kind();
                expect(kind == ThreadKind::default_pool || kind == ThreadKind::private_pool,
                       on_the_pool, "on_data was called on another thread");
            };
            stream.send_bytes("a");
            stream.start();
            stream.send_bytes("b");
            stream.expect_so_far("ab", 0, delivers);
            expect(calls("StartThreadpoolIo") > 0, on_the_pool, "no pool I/O was started");
            stream.stop_at_rest();
        },
        Budget{200}));
    CHECK(pumps.holds(written("A: send | A: send send | A: finish | A: send").within({500})));
    CHECK(holds_at_scale(
        delivers, "bytes", any_number,
        [](int size) {
            Stream stream;
            stream.start();
            const std::string bytes = PipePair::pattern(size);
            stream.send_bytes(bytes);
            wait_until_blocked();
            for (const char byte : bytes) {
                stream.send_bytes({byte});
                wait_until_blocked();
            }
            stream.expect_so_far(bytes + bytes, 0, delivers);
            stream.stop_at_rest();
        },
        Budget{10}));
}

TEST_CASE("the other end closes" * topic("overlapped I/O") * points(2)) {
    CHECK(pumps.holds(written("A: hang_up").within({100})));
    CHECK(pumps.holds(written("A: send send hang_up").within({600})));
    CHECK(pumps.holds(written("A: send | A: send hang_up | A: finish_all").within({300})));
    CHECK(holds_for_each(ends, "bytes sent", one_of({0, 1}).also({PipePair::capacity}),
                         start_after_the_end, Budget{100}));
    CHECK(pumps.holds(overlapping("send hang_up finish").within({1500})));
}

TEST_CASE("stop drains the last request" * topic("shutdown") * points(4)) {
    CHECK(pumps.holds(written("A: stop").within({200})));
    CHECK(pumps.holds(written("A: send stop").within({1500})));
    CHECK(pumps.holds(written("A: send send stop").within({1000})));
    CHECK(pumps.holds(written("A: send hang_up stop").within({1000})));
    CHECK(pumps.holds(written("A: send | A: stop later | B: finish_all").within({300})));
    CHECK(pumps.holds(written("A: hang_up | A: stop later | B: finish_all").within({100})));
    CHECK(pumps.holds(in_sequence()));
}

TEST_CASE("pumps are independent" * topic("pools") * points(1)) {
    CHECK(holds_at_scale(independent, "slow pumps", any_number_of_threads, pass_slow_handlers));
    CHECK(pumps.holds(written("A: send stop; B: send@2 send@2").within({500})));
    CHECK(pumps.holds(written("A: send send hang_up").on_many_objects().up_to(17)));
}

TEST_CASE("set-up fails" * topic("faults") * points(1)) {
    CHECK(holds(
        tidy,
        [] {
            Stream stream;
            bool has_failed = false;
            bool is_started = false;
            {
                const Faults faults(setup_calls);
                is_started = stream.try_start();
                has_failed = faults.injected();
            }
            expect(is_started || has_failed, tidy, "it returned NULL, though nothing failed");
            wait_until_blocked();
            if (!is_started) return;
            // One that is returned in spite of a failed call has ended, or works.
            if (has_failed && stream.has_ended()) {
                stream.expect_so_far("", 1, delivers);
            } else {
                stream.send_bytes("a");
                stream.expect_so_far("a", 0, has_failed ? ends : delivers);
            }
            stream.stop_at_rest();
        },
        Budget{200}));
}
