#include <array>
#include <climits>
#include <lockstep/contract.hpp>
#include <vector>

#include "bank.h"

using namespace lockstep::check;

namespace {

constexpr Clause moves =
    "Every account starts with the opening balance, and bank_transfer moves the amount in one step "
    "and returns TRUE.";
constexpr Clause refuses =
    "If from holds less than the amount, or is the same account as to, it changes nothing and "
    "returns FALSE.";
constexpr Clause journals =
    "A transfer that succeeds calls journal once, and two such calls that share an account never "
    "overlap.";
constexpr Clause snapshot = "bank_balances gives every balance as it was at one instant.";
constexpr Clause finishes = "Any calls may overlap, and all of them finish.";
constexpr Clause parallel =
    "With no third call under way, a transfer that is slow in journal does not hold up one between "
    "two other accounts.";
constexpr Clause tidy = "After bank_destroy, nothing remains.";

using Balances = std::array<int, BANK_ACCOUNTS>;

struct Model {
    explicit Model(const Call& create) { accounts.fill(create.as_int()); }

    Balances accounts{};

    Outcome transfer(const Call& call) {
        int& from = accounts.at(call[0]);
        int& to = accounts.at(call[1]);
        if (&from == &to || from < call[2]) return returns(false, refuses).if_stuck(finishes);
        from -= call.as_int(2);
        to += call.as_int(2);
        return returns(true, moves).if_stuck(finishes);
    }

    [[nodiscard]] Outcome balances(const Call& call) const {
        return returns(several({accounts.begin(), accounts.end()}),
                       call.overlaps() ? snapshot : moves)
            .if_stuck(finishes);
    }
};

/// A bank and its journal.
class Branch {
public:
    explicit Branch(int opening) : bank_(bank_create(opening, record, this)) {
        expect_made(bank_ != nullptr, moves);
    }
    explicit Branch(const Call& create) : Branch(create.as_int()) {}
    Branch(const Branch&) = delete;

    ~Branch() {
        bank_destroy(bank_);
        for (const auto& row : unrecorded_) {
            for (const Debt& debt : row)
                expect(debt.transfers == 0 && debt.amount == 0, journals,
                       "the journal does not match the transfers that succeeded");
        }
    }

    bool transfer(const Call& call) { return pay(call.as_int(0), call.as_int(1), call.as_int(2)); }

    bool pay(int from, int to, int amount) {
        if (bank_transfer(bank_, from, to, amount) == FALSE) return false;
        ++unrecorded_.at(from).at(to).transfers;
        unrecorded_.at(from).at(to).amount += amount;
        return true;
    }

    void must_pay(int from, int to) {
        note("pays 1 from %d to %d", from, to);
        expect(pay(from, to, 1), moves, "1 from %d to %d was refused", from, to);
    }

    Value balances() {
        Balances seen{};
        bank_balances(bank_, seen.data());
        return several({seen.begin(), seen.end()});
    }

    /// Starts a transfer, and returns once it is waiting for `gate` in the journal.
    Thread slow_transfer(int from, int to, Gate& gate) {
        hold_ = &gate;
        Thread slow = spawn("slow teller", [this, from, to] { must_pay(from, to); });
        wait_until_blocked();
        return slow;
    }

private:
    struct Debt {
        int transfers = 0;
        Value amount = 0;
    };

    static void record(int from, int to, int amount, void* context) {
        auto& branch = *static_cast<Branch*>(context);
        expect(0 <= from && from < BANK_ACCOUNTS && 0 <= to && to < BANK_ACCOUNTS, journals);
        --branch.unrecorded_.at(from).at(to).transfers;
        branch.unrecorded_.at(from).at(to).amount -= amount;
        branch.pages_[from].write(amount);
        if (Gate* hold = std::exchange(branch.hold_, nullptr)) hold->wait();
        interleave();
        branch.pages_[to].write(amount);
        branch.pages_[from].write(amount);
    }

    std::array<std::array<Debt, BANK_ACCOUNTS>, BANK_ACCOUNTS> unrecorded_{};
    Cell<int> pages_[BANK_ACCOUNTS] = {{"journal of account 0", journals},
                                       {"journal of account 1", journals},
                                       {"journal of account 2", journals},
                                       {"journal of account 3", journals}};
    Gate* hold_ = nullptr;
    bank* bank_;
};

// One account can hold all the money without overflowing.
constexpr int largest_opening = INT_MAX / BANK_ACCOUNTS;

const Contract<Model, Branch> branch(
    tidy,
    {operation("transfer", &Model::transfer, &Branch::transfer)
         .taking({one_of({0, 1, 2, 3}), one_of({1, 2, 3, 0}),
                  one_of({8}).also({1, 10, 11, largest_opening, INT_MAX})}),
     operation("balances", &Model::balances, &Branch::balances)},
    {one_of({10}).also({0, 70'000, largest_opening})});

/// Lock orders can disagree about any accounts, so `scenario` is given the four in each order.
bool holds_in_any_order(Clause promise, Budget budget,
                        const std::function<void(Branch&, int a, int b, int c, int d)>& scenario) {
    Domain orders;
    for (Value order = 1; order <= 24; ++order) orders.common.push_back(order);
    const auto in_order = [&](Value order) {
        std::array<int, BANK_ACCOUNTS> accounts{0, 1, 2, 3};
        while (--order > 0) std::next_permutation(accounts.begin(), accounts.end());
        Branch fresh_branch(10);
        scenario(fresh_branch, accounts[0], accounts[1], accounts[2], accounts[3]);
    };
    return holds_for_each(promise, "order of the accounts", orders, in_order, budget);
}

Thread teller(Branch& at, int from, int to) {
    return spawn("teller", [&at, from, to] { at.must_pay(from, to); });
}

}  // namespace

TEST_CASE("money moves" * topic("transfers") * points(1) * basic()) {
    CHECK(branch.holds(
        written("A: transfer(0,3,10) transfer(3,1,4) transfer(2,1,11) balances").within({10})));
    CHECK(branch.holds(
        written("create(n) A: balances transfer(0,1,n) transfer(2,1,n) transfer(3,1,n) "
                "transfer(0,1,1) transfer(1,0,2147483647) balances")
            .up_to(largest_opening)));
    CHECK(branch.holds(written("A: (transfer(0,1) transfer(1,0))*n balances")));
    CHECK(branch.holds(written("A: transfer balances").on_many_objects()));
}

TEST_CASE("a transfer to the same account is refused" * topic("lock order") * points(1)) {
    CHECK(branch.holds(
        written("A: transfer(1,1,5) transfer(1,1,11) | B: transfer(1,2) balances").within({10})));
    CHECK(branch.holds(in_sequence()));
    CHECK(branch.holds(in_sequence().on_two_objects()));
}

TEST_CASE("opposite transfers both finish" * topic("lock order") * points(3)) {
    CHECK(branch.holds(written("A: transfer(0,1); B: transfer(1,0) | A: balances").within({1000})));
    CHECK(holds_in_any_order(finishes, {300}, [](Branch& at, int a, int b, int c, int d) {
        if (a > b || c > d) return;  // the same as another order
        const Thread other = teller(at, b, a);
        at.must_pay(a, b);
    }));
    CHECK(holds_in_any_order(finishes, {1000}, [](Branch& at, int a, int b, int c, int /*d*/) {
        if (a > b || a > c) return;
        const Thread others[] = {teller(at, b, c), teller(at, c, a)};
        at.must_pay(a, b);
    }));
}

TEST_CASE("money is spent once" * topic("transfers") * points(1)) {
    CHECK(branch.holds(written("A: transfer(1,0); B: transfer(1,2) | A: balances").within({500})));
    // A refusal must not rest on money that is on its way.
    CHECK(branch.holds(
        written("A: transfer(0,1); B: transfer(0,2) transfer(1,3,18)").within({1000})));
    CHECK(branch.holds(overlapping("transfer")));
}

TEST_CASE("the balances always add up" * topic("lock order") * points(2)) {
    CHECK(branch.holds(written("A: transfer(3,0) transfer(1,2); B: balances").within({2000})));
    CHECK(branch.holds(
        written("A: transfer(0,1) transfer(2,3) transfer(1,0); B: balances").within({2000})));
    CHECK(holds_in_any_order(snapshot, {150}, [](Branch& at, int a, int b, int c, int d) {
        if (c > d) return;
        const Thread other = teller(at, a, b);
        Balances after{10, 10, 10, 10};
        --after.at(a);
        ++after.at(b);
        const Value seen = at.balances();
        expect(seen == several({10, 10, 10, 10}) || seen == several({after.begin(), after.end()}),
               snapshot, "the balances show half of a transfer");
    }));
    CHECK(branch.holds(overlapping().featuring("balances")));
    CHECK(branch.holds(overlapping().on_two_objects().within({1500})));
}

TEST_CASE("only related transfers wait" * topic("progress") * points(2)) {
    CHECK(holds_in_any_order(parallel, {60}, [](Branch& at, int a, int b, int c, int d) {
        Gate hold;
        const Thread slow = at.slow_transfer(a, b, hold);
        at.must_pay(c, d);
        expect(!at.pay(d, c, 100), refuses);
        const Thread others[] = {teller(at, b, c), teller(at, d, a),
                                 spawn("auditor", [&] { at.balances(); })};
        pass_time();
        hold.open();
    }));
    CHECK(holds_at_scale(finishes, "waiting tellers", any_number_of_threads, [](int count) {
        Branch busy(1000);
        Gate hold;
        const Thread slow = busy.slow_transfer(1, 2, hold);
        std::vector<Thread> tellers(count);
        for (int index = 0; index < count; ++index)
            tellers[index] = index % 2 == 0 ? teller(busy, 0, 1) : teller(busy, 2, 3);
        wait_until_blocked();
        hold.open();
    }));
    CHECK(holds(
        parallel,
        [] {
            // Another bank's accounts are other accounts.
            Branch first(10);
            Branch second(10);
            Gate hold;
            const Thread slow = first.slow_transfer(0, 1, hold);
            second.must_pay(0, 1);
            hold.open();
        },
        Budget{20}));
}
