#include <array>
#include <climits>
#include <lockstep/contract.hpp>
#include <numeric>

#include "scoreboard.h"

using namespace lockstep::check;

namespace {

constexpr Clause converted =
    "The board uses no critical section or kernel mutex, and its readers take an SRW lock in "
    "shared mode.";
constexpr Clause keeps_score =
    "Scores start at zero, sb_add adds to one, sb_get returns one and sb_total returns their sum, "
    "from any number of threads.";
constexpr Clause moves =
    "sb_move takes points from one player and gives them to another in one step, so it never "
    "changes the total that a reader sees.";
constexpr Clause reports =
    "sb_report calls line for each player in order, with scores and a total that all come from one "
    "instant.";
constexpr Clause counts = "sb_lookups returns how many times sb_get has been called.";
constexpr Clause overlap =
    "While nobody is changing a score, a report that is slow in line holds up no other reader.";
constexpr Clause tidy = "After sb_destroy, nothing remains.";

using Scores = std::array<int, SB_PLAYERS>;

int sum_of(const Scores& scores) {
    return std::accumulate(scores.begin(), scores.end(), 0);
}

struct ScoreModel {
    Scores scores{};
    int has_moved = 0;

    [[nodiscard]] Clause clause(const Call& call) const {
        return has_moved != 0 || call.overlaps() ? moves : keeps_score;
    }

    Outcome add(const Call& call) {
        scores.at(call[0]) += call.as_int(1);
        return done(keeps_score);
    }

    Outcome move(const Call& call) {
        scores.at(call[0]) -= call.as_int(2);
        scores.at(call[1]) += call.as_int(2);
        has_moved = 1;
        return done(moves);
    }

    [[nodiscard]] Outcome get(const Call& call) const {
        return returns(scores.at(call[0]), clause(call));
    }
    [[nodiscard]] Outcome total(const Call& call) const {
        return returns(sum_of(scores), clause(call));
    }
    [[nodiscard]] Outcome report() const {
        return returns(several({scores.begin(), scores.end()}), reports);
    }
};

/// A lookup need not be counted at the instant at which it reads, so the count has its own model.
struct LookupModel {
    int count = 0;

    Outcome get() {
        ++count;
        return done(counts);
    }
    [[nodiscard]] Outcome lookups() const { return returns(count, counts); }
    [[nodiscard]] Outcome other() const { return done(count != 0 ? counts : keeps_score); }
};

class Board {
public:
    Board() {
        for (const char* banned : {"EnterCriticalSection", "TryEnterCriticalSection", "mutexes"})
            forbid(banned, converted);
        board_ = sb_create();
        expect_made(board_ != nullptr, keeps_score);
    }
    Board(const Board&) = delete;
    ~Board() { sb_destroy(board_); }

    void add(const Call& call) { sb_add(board_, call.as_int(0), call.as_int(1)); }
    void move(const Call& call) { sb_move(board_, call.as_int(0), call.as_int(1), call.as_int(2)); }
    int get(const Call& call) { return sb_get(board_, call.as_int()); }
    int lookups() { return sb_lookups(board_); }
    int total() { return sb_total(board_); }
    Value report() { return slow_report(nullptr); }

    Value slow_report(Gate* hold) {
        Report report{hold};
        sb_report(board_, take_line, &report);
        expect(report.lines == SB_PLAYERS, reports, "the report has %d lines", report.lines);
        expect(sum_of(report.scores) == report.total, reports,
               "the scores add up to %d, but the total is %d", sum_of(report.scores), report.total);
        return several({report.scores.begin(), report.scores.end()});
    }

    [[nodiscard]] scoreboard* raw() const { return board_; }

private:
    struct Report {
        Gate* hold;
        Scores scores{};
        int lines = 0;
        int total = 0;
    };

    static void take_line(int player, int score, int total, void* context) {
        auto& report = *static_cast<Report*>(context);
        expect(player == report.lines && player < SB_PLAYERS, reports, "line %d is for player %d",
               report.lines, player);
        expect(player == 0 || total == report.total, reports, "the total changed between lines");
        report.scores.at(report.lines++) = score;
        report.total = total;
        if (report.hold != nullptr) report.hold->wait();
        interleave();
    }

    scoreboard* board_ = nullptr;
};

const Domain player = one_of({0, 2}).also({1});
const Domain some_points = one_of({3}).also({0, -5, 70'000, 20'000'000});

const Contract<ScoreModel, Board> board(
    tidy, {operation("add", &ScoreModel::add, &Board::add).taking({player, some_points}),
           operation("move", &ScoreModel::move, &Board::move)
               .taking({player, one_of({2, 0}).also({1}), some_points}),
           operation("get", &ScoreModel::get, &Board::get).taking({player}),
           operation("total", &ScoreModel::total, &Board::total),
           operation("report", &ScoreModel::report, &Board::report)});

const Contract<LookupModel, Board> statistics(
    tidy, {operation("get", &LookupModel::get, &Board::get).taking({player}),
           operation("lookups", &LookupModel::lookups, &Board::lookups),
           operation("move", &LookupModel::other, &Board::move)
               .taking({player, one_of({1}), one_of({3})}),
           operation("total", &LookupModel::other, &Board::total),
           operation("report", &LookupModel::other, &Board::report)});

std::vector<Thread> start(int count, const char* name, const std::function<void()>& body) {
    std::vector<Thread> threads;
    threads.reserve(count);
    while (count-- > 0) threads.push_back(spawn(name, body));
    wait_until_blocked();
    return threads;
}

}  // namespace

TEST_CASE("it keeps score under an SRW lock" * topic("conversion") * points(1) * basic()) {
    CHECK(board.holds(in_sequence()));
    CHECK(board.holds(in_sequence().on_two_objects()));
    CHECK(board.holds(written("A: add move(0,1) get(1) report").on_many_objects()));
    CHECK(board.holds(written("A: add(1,n) get(1) move(1,2,n) total report").up_to(INT_MAX)));
    CHECK(holds(converted, [] {
        Board used;
        sb_get(used.raw(), 0);
        used.total();
        used.report();
        expect(calls("AcquireSRWLockShared") + calls("TryAcquireSRWLockShared") > 0, converted,
               "no reader took a shared lock");
    }));
}

TEST_CASE("readers overlap" * topic("sharing") * points(2)) {
    CHECK(holds_at_scale(
        overlap, "slow reports", any_number_of_threads,
        [](int count) {
            Board shared;
            // The second round finds whatever the first one's waiting writers left behind.
            for (int round = 0; round < 2; ++round) {
                Gate hold;
                sb_add(shared.raw(), 0, 10);
                const auto slow = start(count, "slow reader", [&] { shared.slow_report(&hold); });
                expect(sb_get(shared.raw(), 0) == 10 * (round + 1), keeps_score);
                expect(shared.total() == 10 * (round + 1), keeps_score);
                expect(shared.lookups() == round + 1, counts);
                shared.report();
                const auto writers =
                    start(count, "writer", [&] { sb_move(shared.raw(), 1, 2, 1); });
                hold.open();
            }
        },
        Budget{200}));
}

TEST_CASE("a move is one step" * topic("exclusion") * points(2)) {
    CHECK(board.holds(written("A: move(0,2); B: total").within({500})));
    CHECK(board.holds(written("A: move(0,2); B: get(0) get(2); C: get(2) get(0)").within({1500})));
    CHECK(board.holds(overlapping("move get total").featuring("move").within({4000})));
}

TEST_CASE("a report may overlap a writer" * topic("recursion") * points(2)) {
    CHECK(board.holds(written("A: add(2) move(0,1); B: report").within({2000})));
    CHECK(board.holds(overlapping("add move report").featuring("report")));
}

TEST_CASE("writers exclude everyone" * topic("exclusion") * points(1)) {
    CHECK(board.holds(overlapping("add move get total")));
    CHECK(board.holds(overlapping().on_two_objects().within({1500})));
    CHECK(board.holds(written("n: add move(0,1) | A: report")));
    CHECK(board.holds(written("A: (add move(0,1))*n report")));
}

TEST_CASE("every lookup is counted" * topic("sharing") * points(2)) {
    CHECK(statistics.holds(overlapping().featuring("get").within({4000})));
    CHECK(statistics.holds(in_sequence().on_two_objects()));
    CHECK(statistics.holds(written("n: get | A: lookups")));
    CHECK(statistics.holds(written("A: get*n lookups").up_to(65'537)));
}
