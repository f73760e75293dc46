#include "audit/output/print.hpp"
#include "base/error.hpp"
#include "cli/command.hpp"
#include "cli/shared_options.hpp"

namespace lockstep::cli {
namespace {

class AuditCommand : public Command {
public:
    AuditCommand() : Command("audit", "List the Win32 synchronisation in a tree of source") {}

    void declare(Parameters& parameters) override {
        parameters.argument("PATH", request_.path, "A folder of C or C++, or one file").required();
        parameters.option("--format", "FORMAT", format_, "How to write the report")
            .one_of({"table", "markdown", "csv", "json", "sarif"});
        parameters.option("--exclude", "NAME", request_.excluded,
                          "Leave out files and folders with this name, or this path within PATH");
        declare_encoding(parameters, request_.encoding);
        parameters.flag("--all", request_.every_detail,
                        "In the table, show every use and every conversion");
        parameters.flag("--fail-on-hazard", fail_on_hazard_, "Exit with 1 if there is a hazard");
    }

    int run(const Context& context) override {
        if (context.json && format_.value_or("json") != "json") {
            throw Error("--json and --format " + format_.value_or("") + " disagree; give only one");
        }
        request_.format = format_.value_or(context.json ? "json" : "table");
        const bool has_hazard = audit::audit_and_print(request_, context.course().root());
        return fail_on_hazard_ && has_hazard ? exit_fail : exit_pass;
    }

private:
    audit::AuditRequest request_;
    std::optional<std::string> format_;
    bool fail_on_hazard_ = false;
};

const Registration<AuditCommand> audit_command;

}  // namespace
}  // namespace lockstep::cli
