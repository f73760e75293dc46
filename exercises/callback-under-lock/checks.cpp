#include <windows.h>

#include <climits>
#include <deque>
#include <lockstep/contract.hpp>
#include <map>
#include <set>
#include <vector>

#include "adapter.h"

using namespace lockstep::check;

namespace {

constexpr Clause delivers =
    "Before it returns, publish calls each listener that is subscribed throughout it once, on the "
    "calling thread.";
constexpr Clause removes =
    "A publish that begins after unsubscribe has returned does not call that listener.";
constexpr Clause reenters =
    "A listener may call subscribe, unsubscribe and publish, and is not destroyed while it runs.";
constexpr Clause unlocked =
    "Any calls may overlap, and none waits for a listener that is running on another thread.";
constexpr Clause tidy = "Destroying the publisher frees every listener.";

/// The contract is about listeners, which the driver watches. This only guides the choice of
/// scenarios.
struct Model {
    int listeners = 0;
    int heard = 0;

    Outcome subscribe() {
        ++listeners;
        return done(unlocked);
    }
    Outcome unsubscribe() {
        listeners = std::max(listeners - 1, 0);
        return done(unlocked);
    }
    Outcome publish() {
        heard += listeners;
        return done(unlocked);
    }
};

class News {
public:
    News() = default;
    News(const News&) = delete;
    ~News() { topic_destroy(topic_); }

    /// `reaction` is given the listener's number, and runs each time that it is called.
    void add(std::function<void(int number)> reaction) {
        const int number = static_cast<int>(listeners_.size());
        Listener& listener = listeners_.emplace_back(Listener{this, number, std::move(reaction)});
        listener.id = topic_subscribe(topic_, hear, &listener);
        listener.has_id.publish();
        subscribed_.insert(number);
        note("has subscribed listener %d", number);
    }

    /// Does nothing unless it is subscribed.
    void remove(int number) {
        if (subscribed_.erase(number) == 0) return;
        Listener& listener = listeners_.at(number);
        listener.has_id.wait();
        topic_unsubscribe(topic_, listener.id);
        listener.first_missed = last_value_ + 1;
        note("has unsubscribed listener %d", number);
    }

    void subscribe() { add(nullptr); }
    void subscribe_one_shot() {
        add([this](int self) { remove(self); });
    }
    void subscribe_evictor() {
        add(once([this] { unsubscribe_newest(), unsubscribe_oldest(); }));
    }
    void subscribe_recruiter() {
        add(once([this] { subscribe(); }));
    }
    void subscribe_echo() {
        add(once([this] { publish(); }));
    }

    void unsubscribe_oldest() {
        if (!subscribed_.empty()) remove(*subscribed_.begin());
    }
    void unsubscribe_newest() {
        if (!subscribed_.empty()) remove(*subscribed_.rbegin());
    }

    void publish() {
        const int value = ++last_value_;
        const Publication& publication = under_way_[value] = {thread_number(), {}};
        const std::set<int> audience = subscribed_;
        topic_publish(topic_, value);
        for (const int number : audience) {
            expect(subscribed_.count(number) == 0 || publication.heard_by.count(number) != 0,
                   delivers, "listener %d was not called with %d", number, value);
        }
        under_way_.erase(value);
    }

private:
    struct Listener {
        News* news;
        int number;
        std::function<void(int)> reaction;
        int id = 0;
        Gate has_id{};
        int first_missed = INT_MAX;  ///< the first value published after it had left
    };

    struct Publication {
        int thread;
        std::set<int> heard_by;
    };

    static std::function<void(int)> once(std::function<void()> action) {
        return [action = std::move(action), is_spent = false](int /*number*/) mutable {
            if (!std::exchange(is_spent, true)) action();
        };
    }

    static void hear(int value, void* context) {
        const Listener& listener = *static_cast<Listener*>(context);
        const int number = listener.number;
        const auto found = listener.news->under_way_.find(value);
        expect(found != listener.news->under_way_.end(), delivers,
               "listener %d is called with %d, which is not being published", number, value);
        Publication& publication = found->second;
        expect(publication.thread == thread_number(), delivers,
               "listener %d runs on another thread", number);
        expect(value < listener.first_missed, removes, "listener %d is called after it left",
               number);
        expect(publication.heard_by.insert(number).second, delivers,
               "listener %d is called twice with %d", number, value);
        note("listener %d hears %d", number, value);
        interleave();
        if (listener.reaction) listener.reaction(number);
    }

    Topic* topic_ = topic_create();
    std::deque<Listener> listeners_;
    std::set<int> subscribed_;  ///< subscribe has returned, and unsubscribe has not been called
    std::map<int, Publication> under_way_;
    int last_value_ = 0;
};

const Contract<Model, News> news(
    reenters, {operation("subscribe", &Model::subscribe, &News::subscribe),
               operation("subscribe_one_shot", &Model::subscribe, &News::subscribe_one_shot),
               operation("subscribe_evictor", &Model::subscribe, &News::subscribe_evictor),
               operation("subscribe_recruiter", &Model::subscribe, &News::subscribe_recruiter),
               operation("subscribe_echo", &Model::subscribe, &News::subscribe_echo),
               operation("unsubscribe_oldest", &Model::unsubscribe, &News::unsubscribe_oldest),
               operation("unsubscribe_newest", &Model::unsubscribe, &News::unsubscribe_newest),
               operation("publish", &Model::publish, &News::publish)});

constexpr const char* plain_calls = "subscribe unsubscribe_oldest unsubscribe_newest publish";

}  // namespace

TEST_CASE("listeners hear what is published" * topic("delivery") * points(1) * basic()) {
    CHECK(holds(
        tidy,
        [] {
            News().subscribe();
            expect_nothing_left(tidy);
        },
        Budget{1}));
    CHECK(news.holds(in_sequence(plain_calls)));
    CHECK(news.holds(in_sequence(plain_calls).on_two_objects()));
    CHECK(
        news.holds(written("A: subscribe*2 publish unsubscribe_oldest publish").on_many_objects()));
    CHECK(
        news.holds(written("A: subscribe*n publish unsubscribe_oldest subscribe publish "
                           "unsubscribe_newest publish unsubscribe_oldest*n publish")));
    CHECK(news.holds(written("A: subscribe (subscribe publish unsubscribe_newest)*n publish")));
}

TEST_CASE("a listener may call the publisher" * topic("callbacks") * points(3)) {
    CHECK(news.holds(
        written("A: subscribe_one_shot subscribe_recruiter subscribe_echo subscribe publish*2")
            .within({20})));
    CHECK(news.holds(written("A: subscribe subscribe_evictor subscribe*2 publish*2").within({20})));
    CHECK(news.holds(in_sequence().featuring("publish")));
    CHECK(news.holds(written("A: subscribe_one_shot*n subscribe publish*2")));
    CHECK(news.holds(written("A: subscribe_recruiter*n publish*2")));
    CHECK(news.holds(written("A: subscribe_echo*n publish*2").up_to(33)));
    CHECK(holds(
        reenters,
        [] {
            // One publish inside another, on another publisher.
            News outer;
            News inner;
            outer.add([&](int /*number*/) { inner.publish(); });
            outer.subscribe();
            inner.subscribe_one_shot();
            inner.subscribe();
            outer.publish();
            outer.publish();
        },
        Budget{20}));
}

TEST_CASE("a listener may take its owner's lock" * topic("lock order") * points(3)) {
    CHECK(holds(unlocked, [] {
        News window;
        SRWLOCK window_lock = SRWLOCK_INIT;
        window.add([&](int /*number*/) {
            AcquireSRWLockExclusive(&window_lock);
            ReleaseSRWLockExclusive(&window_lock);
        });
        const Thread publisher = spawn("publisher", [&] { window.publish(); });
        AcquireSRWLockExclusive(&window_lock);
        window.subscribe();
        window.unsubscribe_oldest();
        ReleaseSRWLockExclusive(&window_lock);
    }));
}

TEST_CASE("a slow listener holds up no other publish" * topic("callbacks") * points(1)) {
    CHECK(holds_at_scale(unlocked, "slow publishes", any_number_of_threads, [](int count) {
        News slow;
        Gate hold;
        const int own_thread = thread_number();
        slow.add([&](int /*number*/) {
            if (thread_number() != own_thread) hold.wait();
        });
        slow.subscribe();
        std::vector<Thread> publishers(count);
        for (Thread& publisher : publishers) {
            publisher = spawn("publisher", [&] { slow.publish(); });
            wait_until_blocked();
        }
        slow.publish();
        slow.unsubscribe_oldest();
        // Enough changes to come round to a list that is still in use.
        for (int round = 0; round < count + 2; ++round) {
            slow.subscribe();
            slow.publish();
            slow.unsubscribe_newest();
        }
        hold.open();
    }));
}

TEST_CASE("the list may change during a publish" * topic("lifetime") * points(2)) {
    CHECK(news.holds(written("A: subscribe*2 | A: unsubscribe_oldest subscribe; B: publish; C: "
                             "subscribe | A: publish")
                         .within({2000})));
    CHECK(news.holds(
        written(
            "A: subscribe*3 | A: unsubscribe_oldest publish; B: unsubscribe_newest | A: publish")
            .within({1000})));
    CHECK(news.holds(
        written(
            "A: subscribe; B: subscribe | A: unsubscribe_oldest publish unsubscribe_oldest publish")
            .within({1000})));
    CHECK(news.holds(
        written("A: subscribe | A: publish; B: publish; C: subscribe publish").within({1000})));
    CHECK(news.holds(
        written("A: subscribe_one_shot subscribe_echo | A: publish; B: publish | A: publish")
            .within({1000})));
    CHECK(news.holds(overlapping(plain_calls).within({4000})));
    CHECK(news.holds(overlapping().featuring("publish").within({4000})));
}
