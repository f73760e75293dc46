#include "audit/output/wording.hpp"

#include <fmt/format.h>

#include "audit/advice.hpp"

namespace lockstep::audit {

std::string equivalent(const Primitive& primitive, const Phrasebook& phrasebook) {
    const PhrasebookRow* row = phrasebook.find(primitive.row());
    return row == nullptr ? std::string(primitive.target()) : row->cpp;
}

std::string explain(const Reason& reason, const Primitive& primitive) {
    return reason.location == primitive.location
               ? reason.text
               : fmt::format("{} ({})", reason.text, to_string(reason.location));
}

std::string explain_all(const Primitive& primitive) {
    std::string text;
    for (const Reason& reason : primitive.reasons) {
        text.append(text.empty() ? "" : "; ").append(explain(reason, primitive));
    }
    return text;
}

std::string list_locations(const std::vector<Location>& locations) {
    std::string text;
    const std::string* file = nullptr;
    for (const Location& location : locations) {
        if (file != nullptr && *file == location.file) {
            text.append(", ").append(std::to_string(location.line));
        } else {
            text.append(file == nullptr ? "" : "; ").append(to_string(location));
        }
        file = &location.file;
    }
    return text;
}

std::string totals(const Inventory& inventory) {
    const Counts& counts = inventory.counts;
    return fmt::format("{}, {}: {}, {}, {}, {} and {}.", counted(counts.files, "file"),
                       counted(counts.lines, "line"),
                       counted(static_cast<std::int64_t>(inventory.primitives.size()), "primitive"),
                       counted(static_cast<std::int64_t>(inventory.hazards.size()), "hazard"),
                       counted(counts.threads, "thread start"),
                       counted(counts.multiple_waits, "multiple wait"),
                       counted(counts.interlocked, "Interlocked call"));
}

}  // namespace lockstep::audit
