// From the host's runs of reads and writes to steps of one line each.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "findings/report.hpp"
#include "findings/symbols.hpp"

namespace lockstep {

/// Gives each variable of one finding the name under which it is first used. No two get the same.
class ValueResolver {
public:
    explicit ValueResolver(const Symbols& symbols) : symbols_(symbols) {}

    /// Adds the values of a step that is more than reads and writes.
    void add_values(const protocol::Step& raw, Step& step);

    /// The steps that a StepKind::access stands for. `step` has what they have in common.
    std::vector<Step> split_by_line(const protocol::Step& raw, const Step& step);

private:
    Value resolve(const protocol::Value& raw);

    const Symbols& symbols_;
    std::map<protocol::Address, std::string> variables_;
    std::map<std::string, int> uses_of_name_;
};

/// `prints "count 3"`: the program's output as one line of text, in quotes that it cannot close.
std::string print_action(std::string_view output);

}  // namespace lockstep
