// Contract::holds: searching each of a contract's programs, and shrinking the first that fails.
#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "checker/contracts/player.hpp"
#include "checker/contracts/repertoire.hpp"
#include "checker/contracts/shrinker.hpp"
#include "checker/host/scenario.hpp"
#include "checker/host/trials.hpp"

namespace lockstep::checker {
namespace {

using check::Scenarios;
using contracts::Player;
using contracts::Program;
using contracts::Value;

constexpr std::uint64_t least_share = 20;
constexpr std::uint64_t small_count_schedules = 40;
constexpr std::uint64_t sequence_schedules = 8;
constexpr SearchBudget shrinking{12'000, 100'000'000};

class Campaign {
public:
    Campaign(const check::detail::Definition& definition, const Scenarios& wanted,
             ScenarioTurn turn)
        : specification_(definition),
          wanted_(wanted),
          repertoire_(specification_, wanted, turn.request.constants),
          trials_(std::move(turn), wanted.schedules) {}

    void run() {
        if (trials_.turn().is_replay()) return replay_program();
        if (wanted_.kind == Scenarios::Kind::in_sequence) return search_sequences();
        if (!repertoire_.programs().empty()) return search_programs();
        for (std::size_t index = 0; index < repertoire_.sweeps().size() && check_is_clean();
             ++index)
            sweep(index);
    }

private:
    [[nodiscard]] Subject subject_of(const std::shared_ptr<Player>& player) const {
        return scenario_subject(specification_.definition().promise, [player] { player->play(); });
    }

    [[nodiscard]] Subject subject_of(Program program) const {
        return subject_of(std::make_shared<Player>(specification_, std::move(program)));
    }

    void search_sequences() {
        const std::vector<Program>& programs = repertoire_.programs();
        for (std::size_t index = 0; index < programs.size(); ++index) {
            const Trial trial = trials_.attempt(subject_of(programs[index]), sequence_schedules);
            if (!trial.result.exhausted) trials_.leave_unfinished();
            if (trial.reached_limit && has_rare_size(specification_, programs[index])) continue;
            if (!trial.is_clean()) return report(programs[index], trial, index, 0);
        }
    }

    /// Small programs come first, and what they leave of their share goes to the larger.
    void search_programs() {
        const std::vector<Program>& programs = repertoire_.programs();
        std::uint64_t weight_left = 0;
        for (const Program& program : programs) weight_left += program.weight;
        for (std::size_t index = 0; index < programs.size(); ++index) {
            const unsigned weight = programs[index].weight;
            const std::uint64_t share = trials_.allowance_left() * weight / weight_left;
            weight_left -= weight;
            const Trial trial = trials_.attempt(
                subject_of(programs[index]),
                programs.size() == 1 ? wanted_.schedules : std::max(share, least_share));
            if (!trial.is_clean()) return report(programs[index], trial, index, 0);
            if (!trial.result.exhausted) trials_.leave_unfinished();
        }
    }

    void sweep(std::size_t index) {
        const contracts::Sweep& sweep = repertoire_.sweeps()[index];
        const Series series =
            series_of_counts(sweep.scale, small_count_schedules, trials_.turn().request.constants);
        const std::optional<Trials::Failing> failing = trials_.sweep(
            series, [&](Value size) { return subject_of(repertoire_.at_size(sweep, size)); });
        if (!failing) return;
        report(repertoire_.at_size(sweep, failing->number), failing->trial, index, failing->number);
    }

    /// Shrinks the program and then its schedule, and adds the finding.
    void report(Program program, Trial trial, std::size_t index, Value size) {
        const std::uint64_t schedules =
            std::min(4 * trial.result.schedules + 100, check::Budget{}.schedules);
        SearchBudget spent{0, 0};
        const auto still_fails = [&](const Program& simpler) {
            if (spent.schedules >= shrinking.schedules || spent.work >= shrinking.work)
                return false;
            Trial again = trials_.retry(subject_of(simpler), schedules);
            spent = {spent.schedules + again.result.schedules, spent.work + again.work};
            if (!again.fails_like(trial)) return false;
            trial = std::move(again);
            return true;
        };
        std::vector<std::uint64_t> which{index, static_cast<std::uint64_t>(size)};
        if (trial.result.failure) {
            const contracts::ShrinkPath path = shrink(specification_, program, still_fails);
            which.insert(which.end(), path.begin(), path.end());
        }
        const auto player = std::make_shared<Player>(specification_, std::move(program));
        trials_.report(subject_of(player), trial, std::move(which),
                       [&] { return player->postscript(); });
    }

    /// The one that report() named.
    [[nodiscard]] std::optional<Program> named_program() const {
        const std::vector<std::uint64_t>& which = trials_.turn().name.which;
        const std::vector<Program>& programs = repertoire_.programs();
        const std::vector<contracts::Sweep>& sweeps = repertoire_.sweeps();
        if (which.size() < 2 || which[0] >= programs.size() + sweeps.size()) return std::nullopt;
        const auto size = static_cast<Value>(which[1]);
        if (programs.empty() && (size < 1 || size > sweeps[which[0]].scale.furthest))
            return std::nullopt;
        Program program =
            programs.empty() ? repertoire_.at_size(sweeps[which[0]], size) : programs[which[0]];
        if (!retrace(specification_, program, {which.begin() + 2, which.end()}))
            return std::nullopt;
        return program;
    }

    void replay_program() {
        std::optional<Program> program = named_program();
        if (!program) throw Error("the replay token names no scenario of this check");
        const auto player = std::make_shared<Player>(specification_, std::move(*program));
        trials_.replay(subject_of(player), [&] { return player->postscript(); });
    }

    contracts::Specification specification_;
    const Scenarios& wanted_;
    contracts::Repertoire repertoire_;
    Trials trials_;
};

}  // namespace
}  // namespace lockstep::checker

bool lockstep::check::detail::holds(const Definition& definition, const Scenarios& scenarios) {
    if (std::optional<checker::ScenarioTurn> turn = checker::take_turn())
        checker::Campaign(definition, scenarios, std::move(*turn)).run();
    return checker::check_is_clean();
}
