#include "cli/learner.hpp"
#include "platform/terminal.hpp"
#include "workbook/study/doctor.hpp"

namespace lockstep::cli {
namespace {

using workbook::Diagnosis;

void print_diagnosis(const Diagnosis& diagnosis) {
    constexpr int indent = 24;
    const bool required = diagnosis.needed_for.empty();
    const Span mark = diagnosis.works ? Span{"ok        ", Ink::good}
                      : required      ? Span{"FAILED    ", Ink::bad}
                                      : Span{"optional  ", Ink::warning};
    auto lines = wrap({{diagnosis.detail}}, terminal_width() - indent);
    if (!diagnosis.works && !required)
        lines.push_back({{"Needed for " + diagnosis.needed_for + "."}});
    if (!diagnosis.works && !diagnosis.install.empty())
        lines.push_back({{diagnosis.install, Ink::code}});
    print_lines(
        prefixed(lines, padded({mark, {diagnosis.tool, Ink::bold}}, indent), padded({}, indent)));
}

class DoctorCommand : public Command {
public:
    DoctorCommand() : Command("doctor", "Try each tool, and say how to install what is missing") {}

    int run(const Context& context) override {
        Json tools = Json::array();
        bool ready = true;
        workbook::diagnose([&](const Diagnosis& diagnosis) {
            const bool required = diagnosis.needed_for.empty();
            ready = ready && (diagnosis.works || !required);
            tools.push_back(Json::object({{"tool", diagnosis.tool},
                                          {"required", required},
                                          {"works", diagnosis.works},
                                          {"detail", diagnosis.detail},
                                          {"install", diagnosis.install}}));
            if (!context.json) print_diagnosis(diagnosis);
        });
        if (context.json) {
            print_json(Json::object({{"ready", ready}, {"tools", tools}}));
        } else {
            print_lines({{},
                         {{ready ? "This machine can check exercises."
                                 : "This machine cannot check exercises yet."}}});
        }
        return ready ? exit_pass : exit_error;
    }
};

const Registration<DoctorCommand> registration;

}  // namespace
}  // namespace lockstep::cli
