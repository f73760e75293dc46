#include "audit/output/print.hpp"

#include "audit/audit.hpp"
#include "audit/output/formats.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"
#include "platform/terminal.hpp"
#include "text/console.hpp"

namespace lockstep::audit {
namespace {

/// Code scanning wants paths from the top of the repository, where its job runs.
std::string way_from_here(const fs::path& path) {
    const fs::path top = fs::absolute(is_folder(path) ? path / "" : path).parent_path();
    const std::string way = fs::relative(top).generic_u8string();
    return way.empty() || way == "." || starts_with(way, "..") ? "" : way + "/";
}

std::string formatted(const Inventory& inventory, const Phrasebook& phrasebook,
                      const AuditRequest& request) {
    if (request.format == "json") return audit_json(inventory, phrasebook);
    if (request.format == "markdown") return audit_markdown(inventory, phrasebook);
    if (request.format == "table") {
        return audit_text(
            inventory, phrasebook,
            {static_cast<std::size_t>(terminal_width()), use_colour(), request.every_detail});
    }
    for (const Note& note : inventory.notes) tell(note.path + ": " + note.text);
    if (request.format == "csv") return audit_csv(inventory, phrasebook);
    return json_text(audit_sarif(inventory, way_from_here(request.path)), 2) + "\n";
}

}  // namespace

bool audit_and_print(const AuditRequest& request, const fs::path& course) {
    // An instructor's own course need not have a phrasebook.
    const Phrasebook phrasebook = load_phrasebook(
        is_file(course / "modules/phrasebook.toml") ? course : installation().course());
    const Inventory inventory = audit_tree(request.path, request.excluded, request.encoding);
    write_to(Stream::output, formatted(inventory, phrasebook, request));
    return !inventory.hazards.empty();
}

}  // namespace lockstep::audit
