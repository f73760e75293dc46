#include "checker/contracts/results.hpp"

#include <map>

namespace lockstep::contracts {
namespace {

/// Each list that check::several() has been given, and the result that stands for it.
std::map<std::vector<Value>, Value> known_lists;

}  // namespace

std::string describe_result(const Operation& operation, Value result) {
    if (operation.result == Operation::Result::truth) return result != 0 ? "true" : "false";
    if (result == check::nothing) return "nothing";
    if (result >= 0 && result < static_cast<Value>(operation.result_names.size()))
        return operation.result_names[result];
    for (const auto& [list, stand_in] : known_lists) {
        if (stand_in != result) continue;
        std::string text;
        for (const Value value : list) text += (text.empty() ? "" : ", ") + std::to_string(value);
        return "{" + text + "}";
    }
    return std::to_string(result);
}

}  // namespace lockstep::contracts

lockstep::check::Value lockstep::check::several(std::vector<Value> values) {
    auto& lists = contracts::known_lists;
    const Value next = nothing + 1 + static_cast<Value>(lists.size());
    return lists.try_emplace(std::move(values), next).first->second;
}
