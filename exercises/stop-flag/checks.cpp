#include <lockstep/contract.hpp>
#include <string>

#include "adapter.h"

using namespace lockstep::check;

namespace {

constexpr Clause portable =
    "The class uses only the standard library, and does not include windows.h.";
constexpr Clause reports =
    "requested is false until request is called on that flag, and true once the call has returned.";
constexpr Clause polls =
    "Any number of threads may call requested at any time, and one that has seen true never sees "
    "false again.";
constexpr Clause explains =
    "A thread that has seen true gets the whole reason from reason, as often as it asks.";
constexpr Clause orders =
    "A thread that has seen true also sees everything that the requester wrote before it called "
    "request.";

/// While the request is under way, each thread may learn of it at a different time.
struct Model {
    enum Phase { clear, requesting, set };

    Phase phase = clear;
    Values informed;

    Outcome request(const Call& call) {
        phase = call.step() == 0 ? requesting : set;
        informed = {};
        return phase == set ? done(reports) : goes_on();
    }

    Outcome requested(const Call& call) {
        if (phase != requesting) return returns(phase == set, reports);
        if (informed.contains(call.thread())) return returns(true, polls);
        if (call.may()) return returns(false, reports);
        informed.push(call.thread());
        return returns(true, reports);
    }
};

class Driver {
public:
    Driver() {
        expect(!includes_windows_h(), portable, "it includes windows.h");
        forbid("win32", portable);
        flag_ = flag_create();
    }
    Driver(const Driver&) = delete;
    ~Driver() { flag_destroy(flag_); }

    /// The argument is the reason's length. A std::string may hold any byte.
    void request(const Call& call) {
        for (int index = 0; index < call.as_int(); ++index)
            reason_ += static_cast<char>('a' + index);
        deadline_.write(30);
        flag_request(flag_, reason_.data(), reason_.size());
    }

    bool requested() { return flag_requested(flag_); }

    bool read_reason() {
        if (!requested()) return false;
        expect(flag_reason_is(flag_, reason_.data(), reason_.size()), explains,
               "the flag is set, but the reason is not the one that was given");
        return true;
    }

    bool read_data() {
        if (!requested()) return false;
        expect(deadline_.read() == 30, orders);
        return true;
    }

private:
    Flag* flag_ = nullptr;
    std::string reason_;
    Cell<int> deadline_{"deadline", orders};
};

bool is_first_request(const Caller& caller) {
    return caller.begun("request") == 0;
}

const Contract<Model, Driver> flag(
    reports, {operation("request", &Model::request, &Driver::request)
                  .taking({one_of({20}).also({0, 1, 300})})
                  .only_if(is_first_request),
              operation("requested", &Model::requested, &Driver::requested),
              operation("reason_if_requested", &Model::requested, &Driver::read_reason),
              operation("data_if_requested", &Model::requested, &Driver::read_data)});

}  // namespace

TEST_CASE("one thread can set and read it" * topic("flags") * points(1) * basic()) {
    CHECK(flag.holds(in_sequence()));
    CHECK(flag.holds(in_sequence().on_two_objects()));
    CHECK(flag.holds(written("A: request(0) reason_if_requested*2").within({8})));
    CHECK(flag.holds(written("A: request(n) reason_if_requested*2").up_to(65'536)));
    CHECK(flag.holds(written("A: requested*n request reason_if_requested*n")));
    CHECK(flag.holds(written("A: requested request reason_if_requested").on_many_objects()));
}

TEST_CASE("a worker may poll during the request" * topic("races") * points(3)) {
    CHECK(flag.holds(
        written("A: request; B: requested requested; C: requested requested").within({2000})));
    CHECK(flag.holds(written("n: requested | A: request | n: requested")));
}

TEST_CASE("whoever sees the flag sees the reason" * topic("ordering") * points(3)) {
    CHECK(flag.holds(
        written("A: request; B: reason_if_requested*2; C: reason_if_requested").within({2000})));
    CHECK(flag.holds(written("A: request(0); B: reason_if_requested").within({500})));
    CHECK(flag.holds(written("A: request | n: reason_if_requested")));
}

TEST_CASE("whoever sees the flag sees earlier writes" * topic("ordering") * points(3)) {
    CHECK(flag.holds(
        written("A: request; B: data_if_requested*2; C: data_if_requested").within({2000})));
    CHECK(flag.holds(written("A: request(0); B: data_if_requested").within({500})));
}
