#include "checker/host/checks.hpp"

#include <array>
#include <map>
#include <optional>
#include <sstream>

#include "base/error.hpp"
#include "checker/api/lockstep/check.hpp"
#include "checker/host/investigation.hpp"

namespace lockstep::checker {
namespace {

/// How many schedules the exhaustive search may run for each one that is sampled.
constexpr std::uint64_t proof_factor = 3;
/// A small scenario needs few samples, but a few hundred schedules often prove it.
constexpr std::uint64_t small_proof_factor = 30;
constexpr std::uint64_t small_proof = 900;
constexpr std::uint64_t least_work = 40'000'000;

using TestPlace = std::pair<std::string, unsigned>;

std::map<TestPlace, check::Label> labels;

/// The check that is running.
struct Session {
    const protocol::Request& request;
    std::optional<ScheduleName> replayed;
    protocol::Exploration exploration;
    std::uint32_t scenarios = 0;
    bool started = false;
    std::string broken;  ///< why the check itself is at fault, if it is
};

Session* session = nullptr;
std::vector<protocol::Exploration> listed;

void describe(const doctest::TestCaseData& test, protocol::Exploration& exploration) {
    const check::Label& label = labels[{doctest::String(test.m_file).c_str(), test.m_line}];
    exploration.name = test.m_name;
    exploration.topic = label.topic != nullptr ? label.topic : "";
    exploration.points = label.points;
    exploration.basic = label.basic;
}

/// Hears from doctest what a scenario's findings do not say.
class Listener final : public doctest::IReporter {
public:
    explicit Listener(const doctest::ContextOptions& /*options*/) {}

    void test_case_start(const doctest::TestCaseData& test) override {
        session->started = true;
        describe(test, session->exploration);
    }

    void log_assert(const doctest::AssertData& assertion) override {
        if (!assertion.m_failed || !session->exploration.findings.empty()) return;
        if (assertion.m_threw) {
            session->broken = assertion.m_exception.c_str();
            return;
        }
        session->exploration.findings.push_back(
            as_finding({FindingKind::assertion,
                        true,
                        printed("CHECK(%s) fails", assertion.m_expr),
                        {},
                        0,
                        {}}));
    }

    void test_case_exception(const doctest::TestCaseException& exception) override {
        session->broken = exception.error_string.c_str();
    }

    void report_query(const doctest::QueryData& query) override {
        for (unsigned index = 0; index < query.num_data; ++index) {
            describe(*query.data[index], listed.emplace_back());
            listed.back().index = static_cast<int>(index);
        }
    }

    void test_run_start() override {}
    void test_run_end(const doctest::TestRunStats& /*totals*/) override {}
    void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
    void test_case_end(const doctest::CurrentTestCaseStats& /*totals*/) override {}
    void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
    void subcase_end() override {}
    void log_message(const doctest::MessageData& /*message*/) override {}
    void test_case_skipped(const doctest::TestCaseData& /*test*/) override {}
};

void run_doctest(doctest::Context& context) {
    doctest::registerReporter<Listener>("lockstep", 0, true);
    std::ostringstream unheard;
    context.setCout(&unheard);
    context.setOption("reporters", "lockstep");
    context.setOption("order-by", "file");
    context.setOption("no-breaks", true);
    context.run();
}

}  // namespace

std::vector<protocol::Exploration> list_checks() {
    const std::array arguments = {"lockstep-host", "--list-test-cases"};
    doctest::Context context(arguments.size(), arguments.data());
    run_doctest(context);
    return listed;
}

protocol::Exploration run_check(const protocol::Request& request) {
    Session running{request, {}, {}, 0, false, {}};
    if (!request.replay.empty()) running.replayed = parse_schedule_name(request.replay);
    running.exploration.index = request.check;
    running.exploration.exhausted = !running.replayed;

    doctest::Context context;
    context.setOption("first", request.check + 1);
    context.setOption("last", request.check + 1);
    session = &running;
    run_doctest(context);
    session = nullptr;

    if (!running.broken.empty())
        throw Error("the check \"" + running.exploration.name +
                    "\" is at fault: " + running.broken);
    if (!running.started) throw Error(printed("there is no check number %d", request.check));
    return running.exploration;
}

SearchPlan ScenarioTurn::plan(std::uint64_t schedules) const {
    const auto budget_of = [](std::uint64_t count) {
        return SearchBudget{count, std::max(least_work, count * work_per_schedule)};
    };
    if (request.schedules != 0)
        return {request.search, budget_of(request.schedules), request.seed, {0, 0}, {}};
    const SearchBudget for_proof = budget_of(
        std::max(schedules * proof_factor, std::min(schedules * small_proof_factor, small_proof)));
    return {request.search, budget_of(schedules), request.seed, for_proof, {}};
}

std::optional<ScenarioTurn> take_turn() {
    if (!check_is_clean()) return std::nullopt;
    const ScheduleName name{
        static_cast<std::uint32_t>(session->exploration.index), session->scenarios++, {}, {}};
    const std::optional<ScheduleName>& replayed = session->replayed;
    if (replayed && (replayed->check != name.check || replayed->scenario != name.scenario))
        return std::nullopt;
    return ScenarioTurn{session->request, session->exploration, replayed.value_or(name)};
}

bool check_is_clean() {
    return session->exploration.findings.empty();
}

void reject_check(const std::string& why) {
    session->broken = why;
    give_up(FindingKind::unsupported, why);
}

bool explore_scenario(const Subject& subject, std::uint64_t schedules) {
    const std::optional<ScenarioTurn> turn = take_turn();
    if (turn && turn->is_replay()) {
        replay(subject, turn->name, turn->request.trap_at_finding, turn->exploration);
    } else if (turn &&
               !investigate(subject, turn->plan(schedules), turn->name, turn->exploration)) {
        turn->exploration.exhausted = false;
    }
    return check_is_clean();
}

}  // namespace lockstep::checker

void lockstep::check::Label::fill(doctest::detail::TestCase& test) const {
    Label& label = checker::labels[{doctest::String(test.m_file).c_str(), test.m_line}];
    if (topic != nullptr) label.topic = topic;
    label.points += points;
    label.basic = label.basic || basic;
}
