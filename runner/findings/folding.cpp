#include "findings/folding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/text.hpp"

namespace lockstep {
namespace {

enum class Weight { routine, bystander, context, concerned, essential };

constexpr std::size_t final_steps_kept = 3;

std::set<std::string> concerned_objects(const Finding& finding) {
    std::set<std::string> objects;
    for (const Wait& wait : finding.waits) objects.insert(wait.object);
    for (const Step& step : finding.steps) {
        const bool awaited =
            std::any_of(finding.waits.begin(), finding.waits.end(),
                        [&](const Wait& wait) { return contains(wait.action, step.object); });
        if (is_key_step(step) || awaited || contains(finding.message, step.object)) {
            objects.insert(step.object);
        }
    }
    objects.erase("");
    return objects;
}

/// Taking or releasing a lock without having to wait.
bool is_routine_locking(const Step& step) {
    return step.kind == StepKind::operation &&
           (starts_with(step.action, "locks ") || starts_with(step.action, "unlocks "));
}

std::vector<Weight> weigh(const Finding& finding) {
    const std::vector<Step>& steps = finding.steps;
    const std::set<std::string> concerned = concerned_objects(finding);
    std::map<std::string, std::size_t> last_steps;
    for (std::size_t i = 0; i < steps.size(); ++i) last_steps[steps[i].thread] = i;

    std::vector<Weight> weights;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Step& step = steps[i];
        const bool stays_blocked = step.kind == StepKind::block && last_steps[step.thread] == i;
        const bool is_final = i + final_steps_kept >= steps.size() && !is_routine_locking(step);
        if (is_key_step(step) || stays_blocked || is_final || i + 1 == steps.size()) {
            weights.push_back(Weight::essential);
        } else if (concerned.count(step.object) != 0 || step.kind == StepKind::note) {
            weights.push_back(Weight::concerned);
        } else if (is_routine_locking(step) && finding.kind != FindingKind::data_race) {
            weights.push_back(Weight::routine);
        } else {
            const bool tells = step.kind != StepKind::operation || contains(step.state, "->");
            weights.push_back(tells && step.place.known() ? Weight::context : Weight::bystander);
        }
    }
    return weights;
}

}  // namespace

std::vector<std::size_t> steps_to_show(const Finding& finding, std::size_t rows) {
    std::vector<std::size_t> shown(finding.steps.size());
    std::iota(shown.begin(), shown.end(), 0);
    if (shown.size() <= rows) return shown;

    // Of steps that weigh the same the later are kept, since they lead up to the finding.
    const std::vector<Weight> weights = weigh(finding);
    std::sort(shown.begin(), shown.end(), [&](std::size_t a, std::size_t b) {
        return std::pair(weights[a], a) > std::pair(weights[b], b);
    });
    shown.resize(rows);
    // Some of the locking without the rest would look like a lock that was never taken.
    while (!shown.empty() && weights[shown.back()] == Weight::routine) shown.pop_back();
    std::sort(shown.begin(), shown.end());
    return shown;
}

std::vector<std::string> lanes_of(const Finding& finding, const std::vector<std::size_t>& steps) {
    std::vector<std::string> lanes;
    for (const std::size_t index : steps) {
        const std::string& thread = finding.steps[index].thread;
        if (std::find(lanes.begin(), lanes.end(), thread) == lanes.end()) lanes.push_back(thread);
    }
    const auto& order = finding.threads;
    std::stable_sort(lanes.begin(), lanes.end(), [&](const std::string& a, const std::string& b) {
        return std::find(order.begin(), order.end(), a) < std::find(order.begin(), order.end(), b);
    });
    return lanes;
}

bool is_key_step(const Step& step) {
    return step.kind == StepKind::evidence || !step.pattern.empty();
}

std::string to_string(const Place& place) {
    return place.known() ? place.file + ":" + std::to_string(place.line) : place.file;
}

std::string to_string(const Wait& wait) {
    std::string text = wait.thread + " " + wait.action;
    if (wait.place.known()) text += " (" + to_string(wait.place) + ")";
    if (wait.holders.empty() || contains(wait.action, wait.holders.front())) return text;
    return fmt::format("{}, held by {}", text, fmt::join(wait.holders, " and "));
}

std::string counted(std::uint64_t count, const std::string& singular, std::string plural) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    if (plural.empty()) plural = singular + "s";
    return digits + " " + (count == 1 ? singular : plural);
}

}  // namespace lockstep
