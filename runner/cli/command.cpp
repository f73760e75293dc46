#include "cli/command.hpp"

#include <cmath>
#include <cstdlib>
#include <iterator>

#include "base/error.hpp"
#include "base/text.hpp"
#include "course/workspace.hpp"

namespace lockstep::cli {

Course Context::course() const {
    if (!course_folder.empty()) return Course(course_folder);
    const std::optional<Workspace> workspace = Workspace::here();
    const auto remembered = workspace ? workspace->course_folder() : std::filesystem::path();
    return remembered.empty() ? Course::bundled() : Course(remembered);
}

Parameter& Parameter::required() {
    is_required = true;
    return *this;
}

Parameter& Parameter::one_of(std::vector<std::string> values) {
    allowed = std::move(values);
    return *this;
}

Parameter& Parameters::flag(std::string names, bool& target, std::string help) {
    Parameter& parameter = add(Parameter::Kind::flag, std::move(names), "", std::move(help));
    parameter.store = [&target](const std::string&) { target = true; };
    return parameter;
}

Parameter& Parameters::add(Parameter::Kind kind, std::string names, std::string value_name,
                           std::string help) {
    Parameter& parameter = all_.emplace_back();
    parameter.kind = kind;
    parameter.names = std::move(names);
    parameter.value_name = std::move(value_name);
    parameter.help = std::move(help);
    return parameter;
}

std::uint64_t Parameters::to_whole_number(const std::string& text, std::uint64_t largest) {
    const auto value = parse_number<std::uint64_t>(text);
    if (value && *value <= largest) return *value;
    throw Error("\"" + text + "\" is not a whole number from 0 to " + std::to_string(largest));
}

double Parameters::to_number(const std::string& text) {
    char* stop = nullptr;
    const double value = std::strtod(text.c_str(), &stop);
    if (text.empty() || *stop != '\0' || !std::isfinite(value) || value < 0) {
        throw Error("\"" + text + "\" is not a number from 0 up");
    }
    return value;
}

void declare_global(Parameters& parameters, Context& context) {
    parameters.flag("--json", context.json,
                    "Print one JSON object; progress goes to standard error");
    parameters.option("--course", "DIR", context.course_folder,
                      "Use this course, not the bundled one");
}

}  // namespace lockstep::cli
