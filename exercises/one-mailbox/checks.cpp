#include <climits>
#include <lockstep/contract.hpp>

#include "adapter.h"

using namespace lockstep::check;

namespace {

constexpr Clause portable =
    "The class uses only the standard library, and does not include windows.h.";
constexpr Clause ranks =
    "next returns a stop if one has been requested, else a pending reload, else the oldest job.";
constexpr Clause waits =
    "next blocks while there is nothing to return, and no caller stays blocked while there is "
    "something.";
constexpr Clause delivers = "Each job is returned at most once, and is lost only to a stop.";
constexpr Clause merges =
    "A reload is returned to one caller, and requests made while one is pending merge with it.";
constexpr Clause stops =
    "Once a stop has been requested, every call of next, blocked or new, returns a stop.";

Value result_of(Message message) {
    const auto kind = static_cast<Value>(message.kind);
    return message.kind == Kind::job ? several({kind, message.job}) : kind;
}

const Value a_stop = result_of({Kind::stop, 0});
const Value a_reload = result_of({Kind::reload, 0});

struct Model {
    Values jobs;
    bool reload = false;
    bool has_merged = false;  ///< the latest reload stood for several requests
    bool stopped = false;

    Outcome post(const Call& call) {
        if (!stopped) jobs.push(call[0]);
        return done(delivers);
    }

    Outcome request_reload() {
        has_merged = std::exchange(reload, true);
        return done(merges);
    }

    Outcome request_stop() {
        stopped = true;
        return done(stops);
    }

    Outcome next() {
        if (stopped) return returns(a_stop, stops);
        if (std::exchange(reload, false)) return returns(a_reload, ranks).if_stuck(waits);
        if (jobs.empty()) return blocks(has_merged ? merges : waits);
        return returns(result_of({Kind::job, jobs.pop()}), ranks)
            .if_given(a_reload, merges)
            .if_stuck(waits);
    }
};

class Driver {
public:
    Driver() {
        expect(!includes_windows_h(), portable, "it includes windows.h");
        forbid("win32", portable);
        box_ = box_create();
    }
    Driver(const Driver&) = delete;
    ~Driver() { box_destroy(box_); }

    void post(const Call& call) { box_post(box_, call.as_int()); }
    void request_reload() { box_request_reload(box_); }
    void request_stop() { box_request_stop(box_); }
    Value next() { return result_of(box_next(box_)); }

private:
    Box* box_ = nullptr;
};

// Any int is a job, even one that looks like a sentinel or equals another.
const Domain any_job = fresh().also({0, -1, -2, 7, INT_MAX, INT_MIN});

const Contract<Model, Driver> mailbox(
    waits, {operation("post", &Model::post, &Driver::post).taking({any_job}),
            operation("request_reload", &Model::request_reload, &Driver::request_reload),
            operation("request_stop", &Model::request_stop, &Driver::request_stop),
            operation("next", &Model::next, &Driver::next).giving({"stop", "reload", "job"})});

}  // namespace

TEST_CASE("messages arrive in standard C++" * topic("porting") * points(1) * basic()) {
    CHECK(mailbox.holds(
        written("A: post*3 next*3 request_reload next request_stop next").within({50})));
}

TEST_CASE("stop beats reload, and reload beats a job" * topic("priority") * points(2)) {
    CHECK(mailbox.holds(
        written("A: post post request_reload next next request_reload request_stop request_reload "
                "next next")
            .within({50})));
    CHECK(mailbox.holds(in_sequence("post next")));
    CHECK(mailbox.holds(
        written("A: post(3) post(0) post(-1) post(3) post(3) post(-2) post(2147483647) "
                "post(-2147483648) next*8")
            .within({50})));
    CHECK(mailbox.holds(written("A: post*n (request_reload next)*n next*n")));
    // The ranks hold for a loop that was already waiting, too.
    CHECK(mailbox.holds(written("A: next; B: request_reload post | A: next").within({1000})));
    CHECK(mailbox.holds(written("A: next; B: request_stop request_reload post").within({1000})));
}

TEST_CASE("pending reloads merge" * topic("coalescing") * points(2)) {
    CHECK(
        mailbox.holds(written("A: (request_reload post request_reload next next)*2").within({50})));
    CHECK(mailbox.holds(written("A: request_reload*n next | B: next | A: request_reload")));
    CHECK(mailbox.holds(overlapping("request_reload next").within({3000})));
    CHECK(mailbox.holds(in_sequence()));
}

TEST_CASE("every source wakes a loop" * topic("waking") * points(3)) {
    CHECK(mailbox.holds(written("A: next; B: next; C: post post").within({2000})));
    CHECK(mailbox.holds(written("A: next; B: next; C: post request_reload").within({2000})));
    CHECK(mailbox.holds(written("A: next; B: next; C: request_reload post").within({2000})));
    CHECK(mailbox.holds(written("A: next later | B: post").within({50})));
    CHECK(mailbox.holds(overlapping("post request_reload next")));
    CHECK(mailbox.holds(at_scale("post request_reload next")));
    CHECK(mailbox.holds(in_sequence().on_two_objects()));
    CHECK(mailbox.holds(overlapping().on_two_objects().within({1500})));
    CHECK(mailbox.holds(written("A: next; B: next@2 | C: post | C: post@2").within({500})));
    CHECK(mailbox.holds(written("A: post request_reload next next post").on_many_objects()));
}

TEST_CASE("stop wakes every loop" * topic("shutdown") * points(2)) {
    CHECK(mailbox.holds(written("A: next; B: next; C: request_stop").within({2000})));
    CHECK(mailbox.holds(overlapping().featuring("request_stop")));
    CHECK(mailbox.holds(at_scale().featuring("request_stop")));
    CHECK(mailbox.holds(written("A: request_stop*n next*n post request_reload next")));
    CHECK(mailbox.holds(written("A: request_stop next*n")));
}
