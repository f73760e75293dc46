#include <lockstep/contract.hpp>

#include "../pipe_pair.hpp"
#include "reader.h"

using namespace lockstep::check;

namespace {

constexpr Clause reads =
    "reader_read blocks until there are bytes, and then returns READ_DATA, with from 1 to size of "
    "them in buffer and their number in *got.";
constexpr Clause loses_none =
    "Bytes are returned once each and in order, and those that no call has returned are still in "
    "the pipe.";
constexpr Clause closes =
    "It returns READ_CLOSED once the other end has closed and no bytes are left.";
constexpr Clause times_out =
    "It returns READ_TIMED_OUT if timeout_ms pass first, and never sooner; INFINITE never passes.";
constexpr Clause stops =
    "After reader_stop, every read, present or future, returns READ_STOPPED, unless it has bytes "
    "or READ_CLOSED to return.";
constexpr Clause lets_go = "When reader_read returns, the system has finished with buffer.";
constexpr Clause spares_writes =
    "A write that the caller has pending on the same pipe is not disturbed.";
constexpr Clause tidy =
    "reader_create returns NULL only if set-up fails; after that, or after reader_destroy, nothing "
    "is left and the pipe is still open.";

/// Of reads of one byte.
struct Model {
    Values bytes;
    bool has_hung_up = false;
    bool is_stopped = false;

    Outcome read(const Call& call) {
        const bool has_news = !bytes.empty() || has_hung_up;
        if (is_stopped && (!has_news || call.may())) return returns(several({READ_STOPPED}), stops);
        if (!bytes.empty())
            return returns(several({READ_DATA, bytes.pop() % 256}), loses_none).if_stuck(reads);
        if (has_hung_up) return returns(several({READ_CLOSED}), closes);
        // It may wait longer than it was asked to, but not for ever.
        const bool gives_up = call.timed_out(call[0]) && (call.timed_out(INT64_MAX) || !call.may());
        if (gives_up) return returns(several({READ_TIMED_OUT}), times_out);
        return blocks(call[0] == infinite ? reads : times_out);
    }

    Outcome send(const Call& call) {
        bytes.push(call[0]);
        return done(reads);
    }

    Outcome hang_up() {
        has_hung_up = true;
        return done(closes);
    }

    Outcome stop() {
        is_stopped = true;
        return done(stops);
    }
};

class Driver {
public:
    struct Result {
        read_status status;
        std::string bytes;
    };

    Driver() : reader_(reader_create(pipe.server)) {
        if (reader_ == nullptr) expect(pipe.is_server_open(), tidy, "the pipe was closed");
        expect_made(reader_ != nullptr, tidy);
    }
    Driver(const Driver&) = delete;

    ~Driver() {
        reader_destroy(reader_);
        expect(pipe.is_server_open(), tidy, "the pipe was closed");
        const int left = pipe.unread_by_server();
        expect(left == unreturned_, loses_none, "bytes in the pipe: %d, not %d", left, unreturned_);
        CloseHandle(pipe.server);
    }

    Value read(const Call& call) {
        const auto [status, bytes] = read_up_to(1, static_cast<DWORD>(call[0]));
        if (status != READ_DATA) return several({status});
        return several({status, static_cast<unsigned char>(bytes[0])});
    }

    void send(const Call& call) { send_bytes({static_cast<char>(call[0])}); }
    void hang_up() { pipe.hang_up(); }
    void stop() { reader_stop(reader_); }

    void send_bytes(const std::string& bytes) {
        unreturned_ += static_cast<int>(bytes.size());
        expect(pipe.send(bytes), tidy, "the pipe was closed");
    }

    Result read_up_to(DWORD size, DWORD timeout_ms) {
        // Whoever reads next knows that the last read has returned.
        if (has_read_.is_open()) has_read_.wait();
        // On the model's heap, where a use after the free below is seen.
        char* const buffer = static_cast<char*>(HeapAlloc(GetProcessHeap(), 0, size));
        DWORD got = 0;
        Result result{reader_read(reader_, buffer, size, timeout_ms, &got), ""};
        if (result.status == READ_DATA) {
            expect(got >= 1 && got <= size, reads, "*got is %u, and size is %u",
                   static_cast<unsigned>(got), static_cast<unsigned>(size));
            result.bytes.assign(buffer, got);
            unreturned_ -= static_cast<int>(got);
        }
        HeapFree(GetProcessHeap(), 0, buffer);
        has_read_.publish();
        return result;
    }

    void expect_status(DWORD timeout_ms, read_status wanted, Clause clause) {
        const read_status status = read_up_to(1, timeout_ms).status;
        expect(status == wanted, clause, "it returned %d, not %d", status, wanted);
    }

    PipePair pipe;

private:
    reader* reader_;
    Gate has_read_;
    int unreturned_ = 0;
};

bool is_only_read(const Caller& caller) {
    return caller.begun("read") == caller.succeeded("read");
}

bool is_connected(const Caller& caller) {
    return caller.begun("hang_up") == 0;
}

bool is_done_sending(const Caller& caller) {
    return is_connected(caller) && caller.begun("send") == caller.succeeded("send");
}

const Contract<Model, Driver> readers(
    tidy, {operation("read", &Model::read, &Driver::read)
               .taking({one_of({infinite, 100, 0})})
               .giving({"READ_DATA", "READ_TIMED_OUT", "READ_STOPPED", "READ_CLOSED"})
               .only_if(is_only_read),
           operation("send", &Model::send, &Driver::send).taking({fresh()}).only_if(is_connected),
           operation("hang_up", &Model::hang_up, &Driver::hang_up).only_if(is_done_sending),
           operation("stop", &Model::stop, &Driver::stop)});

void read_in_pieces(int total, DWORD size) {
    Driver reader;
    const std::string sent = PipePair::pattern(total);
    const Thread client = spawn("client", [&] { reader.send_bytes(sent); });
    std::string received;
    while (received.size() < sent.size()) {
        const Driver::Result result = reader.read_up_to(size, INFINITE);
        expect(result.status == READ_DATA, reads, "it returned %d", result.status);
        received += result.bytes;
    }
    expect(received == sent, loses_none, "the bytes differ from those that were sent");
}

/// A write of the caller's stays pending while `give_up` ends a read, and is then let through.
void give_up_beside_a_write(void (*give_up)(Driver&)) {
    Driver reader;
    reader.pipe.fill();
    OVERLAPPED write{};
    write.hEvent = named("written", CreateEventA(nullptr, TRUE, FALSE, nullptr));
    WriteFile(reader.pipe.server, "!", 1, nullptr, &write);
    give_up(reader);
    reader.pipe.receive(PipePair::capacity);
    DWORD written = 0;
    expect(GetOverlappedResult(reader.pipe.server, &write, &written, TRUE) != FALSE, spares_writes,
           "the write was cancelled");
    CloseHandle(write.hEvent);
}

}  // namespace

TEST_CASE("bytes arrive, and then the end" * topic("overlapped I/O") * points(2) * basic()) {
    CHECK(readers.holds(written("A: send send read read | A: read | B: send").within({200})));
    CHECK(readers.holds(written("A: read*3; B: send hang_up").within({500})));
    CHECK(readers.holds(in_sequence("read send hang_up")));
    CHECK(holds_at_scale(
        reads, "bytes", any_number,
        [](int count) {
            for (const int size : {count, count / 2 + 1, count + 65'535})
                read_in_pieces(count, static_cast<DWORD>(size));
        },
        Budget{10}));
}

TEST_CASE("a read times out, and loses nothing" * topic("timeouts") * points(3)) {
    CHECK(readers.holds(written("A: read(0) read(100) later | A: send read").within({200})));
    CHECK(readers.holds(written("A: read(100) read(0); B: send").within({1000})));
    CHECK(readers.holds(written("A: read later | B: send | B: read(100) | A: send").within({100})));
    CHECK(readers.holds(overlapping("read send hang_up").featuring("read").within({2000})));
    CHECK(readers.holds(written("A: read(0)*n | A: read | B: send")));
    CHECK(holds_for_each(
        times_out, "timeout_ms", one_of({100}).up_to(INFINITE - 1),
        [](Value timeout) {
            Driver reader;
            const Thread caller = spawn("caller", [&] {
                const std::uint64_t began = now_ms();
                if (reader.read_up_to(1, static_cast<DWORD>(timeout)).status == READ_STOPPED)
                    return;
                const auto waited = static_cast<Value>(now_ms() - began);
                expect(waited >= timeout, times_out, "it returned after %lld ms",
                       static_cast<long long>(waited));
            });
            pass_time();
            expect(caller.finished() || next_due_ms(), times_out, "it waits with no timeout");
            reader.stop();
        },
        Budget{4}));
}

TEST_CASE("stop ends every read, and loses nothing" * topic("shutdown") * points(3)) {
    CHECK(readers.holds(written("A: read | B: stop | A: read read(0) stop read").within({300})));
    CHECK(readers.holds(written("A: read; B: stop").within({1000})));
    CHECK(readers.holds(written("A: read read; B: stop; C: send").within({1500})));
    CHECK(readers.holds(overlapping().featuring("stop").within({2000})));
    CHECK(readers.holds(written("A: stop*n read*n")));
}

TEST_CASE("a read that gives up leaves the rest alone" * topic("overlapped I/O") * points(1)) {
    CHECK(holds(
        lets_go, [] { Driver().expect_status(0, READ_TIMED_OUT, times_out); }, Budget{100}));
    CHECK(holds(
        spares_writes,
        [] {
            give_up_beside_a_write(
                [](Driver& reader) { reader.expect_status(0, READ_TIMED_OUT, times_out); });
        },
        Budget{100}));
    CHECK(holds(
        spares_writes,
        [] {
            give_up_beside_a_write([](Driver& reader) {
                const Thread stopper = spawn("stopper", [&] { reader.stop(); });
                reader.expect_status(INFINITE, READ_STOPPED, stops);
            });
        },
        Budget{200}));
    CHECK(readers.holds(
        written("A: read; B: read@2 | C: stop | C: send@2 | B: read(0)@2").within({200})));
    CHECK(readers.holds(overlapping().on_two_objects().within({800})));
    CHECK(readers.holds(written("A: read(0) send read").on_many_objects()));
}

TEST_CASE("set-up fails" * topic("faults") * points(1)) {
    CHECK(readers.holds(
        written("A: read read | B: send | B: stop").with_failing_set_up().within({200})));
}
