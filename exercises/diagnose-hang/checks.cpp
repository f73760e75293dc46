#include <climits>
#include <lockstep/contract.hpp>

#include "spooler.h"

using namespace lockstep::check;

namespace {

constexpr Clause starts = "sp_start returns NULL only if set-up fails, and then nothing leaks.";
constexpr Clause writes =
    "Each accepted line is passed to write once, in order, one at a time, on a thread of the "
    "spooler's own.";
constexpr Clause room =
    "The spool has room for SP_CAPACITY lines, counting the one being written, and sp_log returns "
    "FALSE only when it is full.";
constexpr Clause prompt =
    "sp_log never waits for write, and the spooler goes on working after it has refused a line.";
constexpr Clause flushes =
    "sp_flush returns once every line accepted before it was called has been written, however many "
    "threads call it.";
constexpr Clause stops =
    "sp_stop returns once every accepted line has been written and the thread has ended, and then "
    "nothing remains.";

struct Model {
    Values waiting;
    int places_taken = 0;
    bool is_writing = false;
    Value accepted = 0;
    Value finished = 0;

    /// A line may be given its place in the spool before its place in the order.
    Outcome log(const Call& call) {
        if (call.step() == 0) {
            if (places_taken == SP_CAPACITY) return returns(false, room).if_stuck(prompt);
            ++places_taken;
            return goes_on();
        }
        waiting.push(call[0]);
        ++accepted;
        return returns(true, room).if_stuck(prompt);
    }

    [[nodiscard]] Outcome flush(const Call& call) const {
        if (call.step() == 0) return goes_on(accepted);
        return finished >= call.memo() ? done(flushes) : blocks(flushes);
    }

    [[nodiscard]] Outcome stop() const { return places_taken == 0 ? done(stops) : blocks(stops); }

    Outcome begin_write(const Call& line) {
        if (is_writing || waiting.empty() || waiting.front() != line[0]) return blocks(writes);
        waiting.pop();
        is_writing = true;
        return done(writes);
    }

    Outcome end_write() {
        is_writing = false;
        --places_taken;
        ++finished;
        return done(writes);
    }
};

void expect_spoolers_thread() {
    const ThreadKind kind = thread_kind();
    expect(kind != ThreadKind::scenario, writes, "write ran on the caller's thread");
    expect(kind != ThreadKind::default_pool, writes, "write ran on the process's default pool");
}

class Driver {
public:
    explicit Driver(const Call& create) : spooler_(sp_start(write, create.context())) {
        expect_made(spooler_ != nullptr, starts);
    }

    bool log(const Call& call) { return sp_log(spooler_, call.as_int()) != FALSE; }
    void flush() { sp_flush(spooler_); }
    void stop() { sp_stop(spooler_); }

private:
    static void write(int line, void* context) {
        expect_spoolers_thread();
        called_back("write", context, line);
    }

    spooler* spooler_;
};

// Any int is a line, even one that looks like a sentinel or equals another.
const Domain any_line = fresh().also({0, -1, 7, INT_MAX, INT_MIN});

const Contract<Model, Driver> contract(
    stops, {operation("log", &Model::log, &Driver::log).taking({any_line}),
            operation("flush", &Model::flush, &Driver::flush),
            operation("stop", &Model::stop, &Driver::stop).destroys(),
            callback("write", &Model::begin_write, &Model::end_write)});

}  // namespace

TEST_CASE("stop drains the spool" * topic("cycle") * points(2) * basic()) {
    for (const int lines : {0, 1}) {
        CHECK(holds(stops, [lines] {
            // The context is the callback's business, and may be null.
            spooler* const s = sp_start([](int, void*) { interleave(); }, nullptr);
            expect(s != nullptr, starts, "it returned NULL, though nothing failed");
            for (int line = 0; line < lines; ++line) sp_log(s, line);
            sp_stop(s);
            expect(running_threads() == 0, stops, "the thread is still running");
            expect_nothing_left(stops);
        }));
    }
    CHECK(contract.holds(written("A: log log stop").within({2000})));
    CHECK(contract.holds(written("A: log | A: stop later | B: finish_all").within({100})));
}

TEST_CASE("a full spool recovers" * topic("orphaned lock") * points(3)) {
    CHECK(contract.holds(written("A: log | A: log*4 | B: log | A: finish_all").within({100})));
    CHECK(contract.holds(written("A: log*4 | A: log*n | A: finish_all | A: log*4")));
    CHECK(contract.holds(written("A: log*4 | (A: finish | A: log log |)*n")));
    CHECK(
        contract.holds(written("A: log | A: log*3 | (A: finish | A: log log |)*3").within({200})));
    CHECK(contract.holds(written("A: log*3 | A: log; B: log | A: finish_all").within({1000})));
    CHECK(contract.holds(written("A: log*4 | A: log; B: finish | A: log log").within({1000})));
    CHECK(contract.holds(written("A: log*4 | A: log; B: finish log | A: log").within({1000})));
    CHECK(contract.holds(written("A: log*5 finish_all flush log*4").within({1000})));
    CHECK(contract.holds(written("A: log*5 | A: stop | B: finish_all").within({100})));
    CHECK(contract.holds(written("n: log | A: finish_all")));
    CHECK(contract.holds(in_sequence("log flush")));
}

TEST_CASE("two threads may flush" * topic("lost wake") * points(3)) {
    CHECK(contract.holds(written("A: log | B: flush; C: flush | A: finish").within({2000})));
    CHECK(contract.holds(written("A: log | B: flush later | A: finish").within({50})));
    CHECK(contract.holds(written("A: log | (1: flush |)*n A: finish").up_to(129)));
    // Each waits for the lines before it, and for no others.
    CHECK(contract.holds(
        written("A: log | B: flush | A: log | C: flush | A: log | A: finish | A: finish")
            .within({500})));
    CHECK(contract.holds(
        written("A: log*4 | B: flush | A: log | (A: finish | A: log |)*4").within({100})));
    CHECK(contract.holds(written("(A: log | B: flush | A: finish |)*n")));
}

TEST_CASE("two threads may log and flush" * topic("lost wake") * points(1)) {
    CHECK(contract.holds(written("A: log flush; B: log flush").within({3000})));
    CHECK(contract.holds(overlapping("log flush finish").within({3000})));
    CHECK(contract.holds(written("(A: log flush |)*n")));
    CHECK(contract.holds(
        written("A: log | A: flush; B: flush | C: log log | C: finish").within({500})));
    CHECK(contract.holds(overlapping("log flush finish").on_two_objects().within({1500})));
    CHECK(contract.holds(
        written("A: log | A: log@2 | B: flush; C: flush@2 | A: finish(2) | A: stop@2 | A: finish")
            .within({200})));
}

TEST_CASE("a failed start leaves nothing" * topic("faults") * points(1)) {
    CHECK(contract.holds(written("A: log flush log").with_failing_set_up().within({500})));
    CHECK(contract.holds(written("A: log flush log").on_many_objects()));
    CHECK(contract.holds(in_sequence("log flush").on_two_objects()));
}
