#include "audit/audit.hpp"
#include "audit/output/formats.hpp"
#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/encoding_option.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"
#include "platform/terminal.hpp"

namespace lockstep::cli {
namespace {

namespace fs = std::filesystem;

/// Code scanning wants paths from the top of the repository, where its job runs.
std::string way_from_here(const fs::path& path) {
    const fs::path top = fs::absolute(is_folder(path) ? path / "" : path).parent_path();
    const std::string way = fs::relative(top).generic_u8string();
    return way.empty() || way == "." || starts_with(way, "..") ? "" : way + "/";
}

/// An instructor's own course need not have a phrasebook.
Phrasebook phrasebook_for(const Context& context) {
    const fs::path root = context.course().root();
    return load_phrasebook(is_file(root / "modules/phrasebook.toml") ? root
                                                                     : installation().course());
}

class AuditCommand : public Command {
public:
    AuditCommand() : Command("audit", "List the Win32 synchronisation in a tree of source") {}

    void declare(Parameters& parameters) override {
        parameters.argument("PATH", path_, "A folder of C or C++, or one file").required();
        parameters.option("--format", "FORMAT", format_, "How to write the report")
            .one_of({"table", "markdown", "csv", "json", "sarif"});
        parameters.option("--exclude", "NAME", excluded_,
                          "Leave out files and folders with this name, or this path within PATH");
        declare_encoding(parameters, encoding_);
        parameters.flag("--all", every_detail_,
                        "In the table, show every use and every conversion");
        parameters.flag("--fail-on-hazard", fail_on_hazard_, "Exit with 1 if there is a hazard");
    }

    int run(const Context& context) override {
        if (context.json && format_.value_or("json") != "json") {
            throw Error("--json and --format " + format_.value_or("") + " disagree; give only one");
        }
        const Phrasebook phrasebook = phrasebook_for(context);
        const audit::Inventory inventory = audit::audit_tree(path_, excluded_, encoding_);
        write(inventory, phrasebook, context.json ? "json" : format_.value_or("table"));
        return fail_on_hazard_ && !inventory.hazards.empty() ? exit_fail : exit_pass;
    }

private:
    void write(const audit::Inventory& inventory, const Phrasebook& phrasebook,
               const std::string& format) const {
        if (format == "json") return write_to(Stream::output, audit_json(inventory, phrasebook));
        if (format == "markdown")
            return write_to(Stream::output, audit_markdown(inventory, phrasebook));
        if (format == "table") {
            const AuditStyle style{static_cast<std::size_t>(terminal_width()), use_colour(),
                                   every_detail_};
            return write_to(Stream::output, audit_text(inventory, phrasebook, style));
        }
        for (const audit::Note& note : inventory.notes) {
            write_to(Stream::errors, terminal_safe_line(note.path + ": " + note.text) + "\n");
        }
        write_to(Stream::output,
                 format == "csv"
                     ? audit_csv(inventory, phrasebook)
                     : json_text(audit_sarif(inventory, way_from_here(path_)), 2) + "\n");
    }

    fs::path path_;
    std::optional<std::string> format_;
    std::vector<std::string> excluded_;
    std::string encoding_;
    bool every_detail_ = false;
    bool fail_on_hazard_ = false;
};

const Registration<AuditCommand> registration;

}  // namespace
}  // namespace lockstep::cli
