#include "classroom/intake/download_names.hpp"

#include <vector>

#include "base/text.hpp"

namespace lockstep::intake {
namespace {

/// What lies in `whole` before and from `part`, which is a view into it.
std::string_view before(std::string_view whole, std::string_view part) {
    return whole.substr(0, part.data() - whole.data());
}

std::string_view from(std::string_view whole, std::string_view part) {
    return whole.substr(part.data() - whole.data());
}

bool is_timestamp(std::string_view text) {
    const auto fields = split(text, '-');
    return text.size() == 19 && fields.size() == 6 && fields[0].size() == 4 &&
           is_digits(replace_all(text, "-", ""));
}

}  // namespace

std::optional<CanvasName> parse_canvas_name(std::string_view name) {
    CanvasName parsed;
    if (starts_with(name, "LATE_anon_")) {
        parsed.late = true;
        name.remove_prefix(5);
    }
    const std::vector<std::string_view> words = split(name, '_');
    for (std::size_t at = 1; at + 1 < words.size(); ++at) {
        const bool is_user = is_digits(words[at]) || (at == 1 && words[0] == "anon");
        const bool is_upload = at + 2 < words.size() && is_digits(words[at + 1]);
        const bool is_typed = words[at + 1] == "text.html" || words[at + 1] == "link.html";
        if (!is_user || !(is_upload || is_typed)) {
            continue;
        }
        const bool marked_late = at > 1 && to_lower(words[at - 1]) == "late";
        const std::string_view student = before(name, words[marked_late ? at - 1 : at]);
        parsed.student = student.substr(0, student.size() - 1);
        parsed.late = parsed.late || marked_late;
        parsed.user_id = words[at];
        parsed.file = from(name, words[is_upload ? at + 2 : at + 1]);
        return parsed;
    }
    return std::nullopt;
}

std::optional<MoodleName> parse_moodle_name(std::string_view name) {
    constexpr std::string_view marker = "_assignsubmission_";
    const std::size_t marker_at = name.find(marker);
    if (marker_at == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view head = name.substr(0, marker_at);
    const std::size_t cut = head.rfind('_');
    if (cut == std::string_view::npos || !is_digits(head.substr(cut + 1))) {
        return std::nullopt;
    }
    const std::size_t plugin_end = name.find('_', marker_at + marker.size());
    return MoodleName{
        std::string(head.substr(0, cut)), std::string(head.substr(cut + 1)),
        plugin_end == std::string_view::npos ? "" : std::string(name.substr(plugin_end + 1))};
}

std::optional<BlackboardName> parse_blackboard_name(std::string_view name) {
    const std::vector<std::string_view> words = split(name, '_');
    // The assignment, the user name and the site's word for "attempt" come before the time.
    for (std::size_t at = 2; at < words.size(); ++at) {
        const bool is_receipt = at + 1 == words.size() && ends_with(words[at], ".txt");
        const std::string_view time = words[at].substr(0, words[at].size() - (is_receipt ? 4 : 0));
        const std::string_view word = words[at - 1];
        const bool is_word = !word.empty() && word.find_first_of("0123456789") == word.npos;
        const bool has_file = at + 1 < words.size() && !from(name, words[at + 1]).empty();
        if (is_word && is_timestamp(time) && (is_receipt || has_file)) {
            const std::string_view head = before(name, word);
            return BlackboardName{std::string(head.substr(0, head.size() - 1)), std::string(time),
                                  has_file ? std::string(from(name, words[at + 1])) : ""};
        }
    }
    return std::nullopt;
}

std::optional<BlackboardReceipt> parse_blackboard_receipt(std::string_view text) {
    const std::string_view line = trim(text.substr(0, text.find('\n')));
    const std::size_t colon = line.find(':');
    const std::size_t open = line.rfind('(');
    if (open == std::string_view::npos || colon > open || line.back() != ')') {
        return std::nullopt;
    }
    return BlackboardReceipt{std::string(trim(line.substr(colon + 1, open - colon - 1))),
                             std::string(line.substr(open + 1, line.size() - open - 2))};
}

}  // namespace lockstep::intake
