#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "checker/contracts/generator.hpp"
#include "checker/contracts/judge.hpp"
#include "checker/contracts/notation.hpp"
#include "checker/contracts/rehearsal.hpp"
#include "checker/contracts/repertoire.hpp"
#include "checker/contracts/results.hpp"
#include "checker/contracts/shrinker.hpp"

namespace lockstep::contracts {
namespace {

using check::nothing;

struct Model {
    explicit Model(const Call& create) : capacity(create.as_int()) {}

    int capacity;
    check::Values items;
    bool closed = false;

    Outcome push(const Call& call) {
        if (closed) return check::returns(false, "refuses");
        if (items.size() == capacity) return check::blocks("is bounded");
        items.push(call[0]);
        return check::returns(true, "accepts");
    }
    Outcome pop() {
        if (!items.empty()) return check::returns(items.pop(), "keeps order").if_stuck("wakes");
        return closed ? check::returns(nothing, "drains") : check::blocks("waits");
    }
    Outcome close() {
        closed = true;
        return check::done("closes");
    }
};

/// No test here calls a submission.
struct Driver {
    bool accepted = true;
    std::optional<int> item;

    [[nodiscard]] bool push() const { return accepted; }
    [[nodiscard]] std::optional<int> pop() const { return item; }
    void close() { accepted = false; }
};

const Specification& queue() {
    static const check::Contract<Model, Driver> contract(
        "",
        {check::operation("push", &Model::push, &Driver::push).taking({check::fresh()}),
         check::operation("pop", &Model::pop, &Driver::pop),
         check::operation("close", &Model::close, &Driver::close)
             .only_if([](const check::Caller& caller) { return caller.begun("close") == 0; })},
        {check::one_of({2, 1}).up_to(1000)});
    static const Specification specification(contract.definition());
    return specification;
}

std::vector<std::string> descriptions(const std::vector<Program>& programs) {
    std::vector<std::string> texts;
    texts.reserve(programs.size());
    for (const Program& program : programs) texts.push_back(describe(queue(), program));
    return texts;
}

std::string expanded(std::string_view text, Value n = 1) {
    return describe(queue(), parse(queue(), text, n));
}

/// A history of calls on a queue with room for two.
class Story {
public:
    std::size_t begin(int thread, const char* name, Value argument = 0) {
        return history_.begin_call({thread, queue().named(name), 0, {argument}}, 0);
    }
    void end(std::size_t call, Value result) { history_.end_call(call, result, false, 0); }
    void call(int thread, const char* name, Value argument, Value result) {
        end(begin(thread, name, argument), result);
    }
    void rest() { history_.add_rest(0, false); }

    [[nodiscard]] const History& history() const { return history_; }

    /// What is wrong, and the clause; or nothing.
    [[nodiscard]] std::string fault() const {
        const Verdict verdict = judge(queue(), program_, history_);
        REQUIRE(verdict.is_decided);
        if (!verdict.breach) return "";
        return describe(queue(), program_, *verdict.breach) + ": " + verdict.breach->clause;
    }

private:
    Program program_ = parse(queue(), "A: pop; B: pop; C: pop");
    History history_;
};

TEST_CASE("calls that overlap take effect in either order, and others in their own") {
    Story overlapping;
    const std::size_t slow = overlapping.begin(1, "push", 1);
    overlapping.call(2, "push", 2, true);
    overlapping.end(slow, true);
    overlapping.call(1, "pop", 0, 2);
    CHECK(overlapping.fault().empty());
    CHECK(overlapping.history().entries()[0].overlaps);
    CHECK_FALSE(overlapping.history().entries()[2].overlaps);

    Story ordered;
    ordered.call(1, "push", 1, true);
    ordered.call(2, "push", 2, true);
    ordered.call(1, "pop", 0, 2);
    CHECK(ordered.fault() == "thread A's pop() returns 2, not 1: keeps order");
}

TEST_CASE("a call may stay blocked only while the model blocks it") {
    Story story;
    const std::size_t first = story.begin(1, "pop");
    story.begin(2, "pop");
    story.call(3, "push", 1, true);
    story.end(first, 1);
    story.rest();
    CHECK(story.fault().empty());
    story.call(3, "push", 2, true);
    story.rest();
    CHECK(story.fault() == "thread B's pop() stays blocked when it should return 2: wakes");
}

TEST_CASE("a call may not return while the model blocks it") {
    Story story;
    for (const Value item : {1, 2, 3}) story.call(1, "push", item, true);
    CHECK(story.fault() ==
          "thread A's push(3) returns true when it should still be waiting: is bounded");
}

TEST_CASE("overlapping programs are distinct, rise in size, and are the same every time") {
    const std::vector<Program> programs = generate_overlaps(queue(), check::overlapping());
    const std::vector<std::string> texts = descriptions(programs);
    CHECK(texts.size() > 40);
    CHECK(std::set(texts.begin(), texts.end()).size() == texts.size());
    CHECK(texts == descriptions(generate_overlaps(queue(), check::overlapping())));
    CHECK(programs.front().threads() <= 3);
    CHECK(programs.back().threads() >= 4);
}

TEST_CASE("each kind of pair is tried from each kind of state") {
    const std::vector<std::string> texts =
        descriptions(generate_overlaps(queue(), check::overlapping()));
    for (const char* pair :
         {"create(2); thread A: push(1); thread B: push(2)",
          "create(2); thread A: pop(); thread B: close()",
          "thread A: push(1); then thread A: pop(); thread B: pop()",
          "create(1); thread A: push(1); then thread A: push(2); thread B: close()"}) {
        CAPTURE(pair);
        CHECK(std::any_of(texts.begin(), texts.end(), [&](const std::string& text) {
            return text.find(pair) != std::string::npos;
        }));
    }
}

TEST_CASE("two waiters and two wakes get the largest share of the schedules") {
    const std::vector<Program> programs = generate_overlaps(queue(), check::overlapping());
    const auto heaviest =
        std::max_element(programs.begin(), programs.end(),
                         [](auto& left, auto& right) { return left.weight < right.weight; });
    CHECK(describe(queue(), *heaviest)
              .find("thread A: push(1), push(2); thread B: pop(); thread C: pop()") !=
          std::string::npos);
}

TEST_CASE("several numbers make one result, which reads as a list") {
    CHECK(check::several({1, 2}) == check::several({1, 2}));
    CHECK(check::several({1, 2}) != check::several({2, 1}));
    CHECK(describe_result(queue()[queue().named("pop")], check::several({-1, 2})) == "{-1, 2}");
}

TEST_CASE("a written scenario can be spread over many objects") {
    const check::Scenarios wanted = check::written("A: push pop").on_many_objects();
    const Repertoire repertoire(queue(), wanted, {});
    CHECK(describe(queue(), repertoire.at_size(repertoire.sweeps().at(0), 17)) ==
          "create(2); 17 objects; thread A: 17 times [object1.push(1) ...], 17 times "
          "[object1.pop() ...]");
}

TEST_CASE("a check gets only the operations that it names, and always one that it features") {
    for (const std::string& text :
         descriptions(generate_overlaps(queue(), check::overlapping("push pop"))))
        CHECK(text.find("close") == std::string::npos);
    for (const std::string& text : descriptions(generate_overlaps(
             queue(), check::overlapping().featuring("close").on_two_objects()))) {
        CHECK(text.find("close") != std::string::npos);
        CHECK(text.find("second.") != std::string::npos);
    }
}

TEST_CASE("a sequence never blocks or breaks a promise, and tries the edges of a size") {
    std::set<Value> sizes;
    for (const Program& program : generate_sequences(queue(), check::in_sequence(), {40})) {
        Rehearsal rehearsal(queue(), program);
        rehearsal.make_all(program);
        CHECK(rehearsal.blocked() == 0);
        CHECK(rehearsal.left_out() == 0);
        sizes.insert(program.sizes[0]);
    }
    CHECK(sizes == std::set<Value>{1, 2, 41, 127, 128, 255, 256, 999, 1000});
}

TEST_CASE("sweeps are found for items, waiters and rounds") {
    std::set<std::string> patterns;
    for (const Sweep& sweep : find_sweeps(queue(), check::at_scale()))
        patterns.insert(sweep.pattern);
    CHECK(patterns.count("create(n) A: push*n | A: pop*n") == 1);
    CHECK(patterns.count("create(n) A: push*n | B: push | A: pop | A: pop*n") == 1);
    CHECK(patterns.count("create(n) B: pop | A: push") == 1);
    CHECK(patterns.count("n: pop | A: close") == 1);
    CHECK(patterns.count("A: push*2 | n: push | A: pop*n") == 1);
    CHECK(patterns.count("A: (push pop)*n push") == 1);
}

TEST_CASE("a count passes the submission's constants, but never the contract's bound") {
    using Counts = std::vector<Value>;
    CHECK(counts_in(check::at_most(64), {32, 64, 100}) == Counts{1, 2, 3, 5, 17, 33, 64});
    CHECK(counts_in(check::any_number, {1024}) == Counts{1, 2, 3, 5, 17, 256, 257, 1025});
}

TEST_CASE("the notation reads back as a program, with repeats folded") {
    CHECK(expanded("create(1) A: push; B: pop pop | A: close later") ==
          "create(1); thread A: push(1); thread B: pop(), pop(); then thread A: close(); time "
          "passes");
    CHECK(expanded("A: (push(7) pop@2)*n", 9) ==
          "create(2); thread A: 9 times [first.push(7), second.pop()]");
    CHECK(expanded("n: pop | A: close", 17) ==
          "create(2); 17 times [thread B: pop() ...]; then thread A: close()");
}

TEST_CASE("a misspelt name or a broken scenario is a mistake") {
    for (const char* text : {"A: psh", "push", "A: (push", "A: push)", "A: pop(1)", "A: pop*0"})
        CHECK_THROWS_AS(parse(queue(), text), Mistake);
    CHECK_THROWS_WITH(Repertoire(queue(), check::overlapping().featuring("clos"), {}),
                      "the contract has no operation \"clos\"; it has push, pop, close");
}

TEST_CASE("shrinking leaves only what the failure needs, and its path can be taken again") {
    const Program whole = parse(queue(), "create(1) A: push pop | B: push; C: pop push; D: close");
    const auto pops_beside_close = [](const Program& program) {
        const std::string text = describe(queue(), program);
        return text.find("pop(); thread") != std::string::npos &&
               text.find("close") != std::string::npos;
    };
    Program shrunk = whole;
    const ShrinkPath path = shrink(queue(), shrunk, pops_beside_close);
    CHECK(describe(queue(), shrunk) == "create(2); thread A: pop(); thread B: close()");

    Program again = whole;
    CHECK(retrace(queue(), again, path));
    CHECK(describe(queue(), again) == describe(queue(), shrunk));
    CHECK_FALSE(retrace(queue(), again, {1000}));
}

}  // namespace
}  // namespace lockstep::contracts
