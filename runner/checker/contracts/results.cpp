#include "checker/contracts/results.hpp"

#include <map>

namespace lockstep::contracts {
namespace {

/// Each list that check::several() has been given, and the result that stands for it.
std::map<std::vector<Value>, Value> known_lists;

const std::vector<Value>* list_of(Value result) {
    if (result > check::nothing + static_cast<Value>(known_lists.size())) return nullptr;
    for (const auto& [list, stand_in] : known_lists) {
        if (stand_in == result) return &list;
    }
    return nullptr;
}

}  // namespace

std::string name_of_result(const Operation& operation, Value result) {
    if (operation.result == Operation::Result::truth) return result != 0 ? "true" : "false";
    if (result == check::nothing) return "nothing";
    if (operation.result_names.empty()) return "";
    if (const std::vector<Value>* list = list_of(result); list != nullptr && !list->empty())
        result = list->front();
    const bool is_named = result >= 0 && result < static_cast<Value>(operation.result_names.size());
    return is_named ? operation.result_names[result] : "";
}

std::string describe_result(const Operation& operation, Value result) {
    const std::string name = name_of_result(operation, result);
    const std::vector<Value>* const list = list_of(result);
    if (list == nullptr) return name.empty() ? std::to_string(result) : name;
    std::string text = name;
    for (std::size_t place = name.empty() ? 0 : 1; place < list->size(); ++place)
        text.append(text.empty() ? "" : ", ").append(std::to_string((*list)[place]));
    return "{" + text + "}";
}

}  // namespace lockstep::contracts

lockstep::check::Value lockstep::check::several(std::vector<Value> values) {
    auto& lists = contracts::known_lists;
    const Value next = nothing + 1 + static_cast<Value>(lists.size());
    return lists.try_emplace(std::move(values), next).first->second;
}
