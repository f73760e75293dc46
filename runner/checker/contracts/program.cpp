#include "checker/contracts/program.hpp"

#include <algorithm>
#include <map>

namespace lockstep::contracts {
namespace {

/// A piece of a description. Those of one shape differ only in their fresh numbers.
struct Phrase {
    std::string text;
    std::string shape;
};

/// How many times the `period` phrases from `start` come in a row.
std::size_t repeats(const std::vector<Phrase>& phrases, std::size_t start, std::size_t period) {
    std::size_t end = start + period;
    while (end < phrases.size() && phrases[end].shape == phrases[end - period].shape) ++end;
    return (end - start) / period;
}

Phrase joined(const std::vector<Phrase>& phrases, const std::string& separator) {
    constexpr std::size_t longest_period = 4;
    constexpr std::size_t fewest_folded = 4;
    Phrase whole;
    for (std::size_t start = 0; start < phrases.size();) {
        std::size_t period = 1;
        while (period <= longest_period && repeats(phrases, start, period) < fewest_folded)
            ++period;
        const bool folds = period <= longest_period;
        const std::size_t times = folds ? repeats(phrases, start, period) : 1;
        if (!folds) period = 1;
        if (start != 0) whole.text += separator;
        if (folds) whole.text += std::to_string(times) + " times [";
        for (std::size_t index = start; index < start + period; ++index) {
            whole.text += (index == start ? "" : separator) + phrases[index].text;
            whole.shape += phrases[index].shape + std::to_string(times);
        }
        if (folds)
            whole.text += phrases[start].text == phrases[start + period].text ? "]" : " ...]";
        start += period * times;
    }
    return whole;
}

std::string listed(const Arguments& arguments, std::size_t count) {
    std::string text = "(";
    for (std::size_t index = 0; index < count; ++index)
        text.append(index == 0 ? "" : ", ")
            .append(arguments[index] == check::infinite ? "INFINITE"
                                                        : std::to_string(arguments[index]));
    return text + ")";
}

std::string object_prefix(const Program& program, const Action& action) {
    if (program.objects > 2) return "object" + std::to_string(action.object + 1) + ".";
    if (program.objects == 2) return action.object == 0 ? "first." : "second.";
    return "";
}

Phrase describe(const Specification& specification, const Program& program, const Stage& stage) {
    std::map<int, std::vector<Phrase>> scripts;
    for (const Action& action : stage.actions) {
        Action shape = action;
        if (takes_fresh(specification[action.operation])) shape.arguments[0] = 0;
        if (program.objects > 2) shape.object = 0;
        scripts[action.thread].push_back(
            {describe(specification, program, action), describe(specification, program, shape)});
    }
    std::vector<Phrase> threads;
    for (const auto& [thread, script] : scripts) {
        const Phrase calls = joined(script, ", ");
        threads.push_back({"thread " + thread_name(thread) + ": " + calls.text, calls.shape});
    }
    if (stage.time_passes) threads.push_back({"time passes", "time"});
    return joined(threads, "; ");
}

}  // namespace

std::size_t Program::calls() const {
    std::size_t count = 0;
    for (const Stage& stage : stages) count += stage.actions.size();
    return count;
}

int Program::threads() const {
    int highest = 0;
    for (const Stage& stage : stages) {
        for (const Action& action : stage.actions) highest = std::max(highest, action.thread);
    }
    return highest;
}

bool has_rare_size(const Specification& specification, const Program& program) {
    const std::vector<Domain>& sizes = specification.definition().sizes;
    for (std::size_t place = 0; place < sizes.size(); ++place) {
        const std::vector<Value>& common = sizes[place].common;
        if (std::count(common.begin(), common.end(), program.sizes[place]) == 0) return true;
    }
    return false;
}

std::string thread_name(int thread) {
    constexpr int letters = 26;
    return thread <= letters ? std::string(1, static_cast<char>('A' + thread - 1))
                             : "T" + std::to_string(thread);
}

std::string describe(const Specification& specification, const Program& program,
                     const Action& action) {
    const Operation& operation = specification[action.operation];
    if (operation.role == Role::finish_all) return "let every callback return";
    if (operation.role == Role::finish) {
        return action.arguments[0] == 1 ? "let the oldest callback return"
                                        : "let a later callback return";
    }
    const std::size_t count = operation.role == Role::callback ? (action.arguments[0] != 0 ? 1 : 0)
                                                               : operation.domains.size();
    return object_prefix(program, action) + operation.name + listed(action.arguments, count);
}

std::string describe(const Specification& specification, const Program& program) {
    std::string text;
    if (const std::size_t sizes = specification.definition().sizes.size(); sizes != 0)
        text += "create" + listed(program.sizes, sizes) + "; ";
    if (program.objects > 2) text += std::to_string(program.objects) + " objects; ";
    if (program.set_up_fails) text += "set-up may fail; ";
    if (program.has_faults) text += "calls may fail; ";
    if (program.has_slow_callbacks) text += "callbacks are slow; ";
    if (program.reentry)
        text +=
            "the first callback calls " + describe(specification, program, *program.reentry) + "; ";
    std::vector<Phrase> stages;
    stages.reserve(program.stages.size());
    for (const Stage& stage : program.stages)
        stages.push_back(describe(specification, program, stage));
    return text + (stages.empty() ? "no calls" : joined(stages, "; then ").text);
}

}  // namespace lockstep::contracts
