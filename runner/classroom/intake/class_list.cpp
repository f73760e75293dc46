#include "classroom/intake/class_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "classroom/intake/download_names.hpp"
#include "classroom/intake/gradescope_metadata.hpp"
#include "platform/encoding.hpp"
#include "platform/files.hpp"

namespace lockstep::intake {
namespace {

using Kind = TreeEntry::Kind;

constexpr std::string_view gradescope_metadata = "submission_metadata.yml";

/// A file or folder at the top of the class.
struct Item {
    bool is_folder = false;
    std::vector<TreeEntry> files;  ///< the file itself, or the folder's with paths inside it
};
using Items = std::map<std::string, Item>;

Items group_by_top(const std::vector<TreeEntry>& entries) {
    Items items;
    for (TreeEntry entry : entries) {
        const std::size_t slash = entry.path.find('/');
        Item& item = items[entry.path.substr(0, slash)];
        item.is_folder = item.is_folder || slash != std::string::npos || entry.kind == Kind::folder;
        if (slash != std::string::npos) {
            entry.path.erase(0, slash + 1);
        } else if (entry.kind == Kind::folder) {
            continue;
        }
        item.files.push_back(std::move(entry));
    }
    return items;
}

bool is_platform_name(const std::string& name, const Item& item) {
    return name == gradescope_metadata || parse_moodle_name(name) ||
           (!item.is_folder && (parse_blackboard_name(name) || parse_canvas_name(name)));
}

/// Steps into a lone folder that only wraps the class, as zipping a folder makes one. In a folder
/// that the instructor named, a lone subfolder is a student unless it plainly holds a download.
Items without_wrappers(Items items, bool is_zipped) {
    const auto is_folder = [](const auto& item) { return item.second.is_folder; };
    const auto is_platforms = [](const auto& item) {
        return is_platform_name(item.first, item.second);
    };
    const auto is_source = [](const auto& item) { return is_source_name(item.first); };
    const auto holds_source = [](const auto& item) {
        const std::vector<TreeEntry>& files = item.second.files;
        return item.second.is_folder &&
               std::any_of(files.begin(), files.end(),
                           [](const TreeEntry& file) { return is_source_name(file.path); });
    };
    while (items.size() == 1 && is_folder(*items.begin()) && !is_platforms(*items.begin())) {
        Items inner = group_by_top(items.begin()->second.files);
        const bool holds_download = std::any_of(inner.begin(), inner.end(), is_platforms);
        const bool holds_work = inner.empty() || std::any_of(inner.begin(), inner.end(), is_source);
        const auto students = std::count_if(inner.begin(), inner.end(), holds_source);
        const bool only_wraps = is_zipped && (!holds_work || students > 1);
        if (!holds_download && !only_wraps) {
            break;
        }
        items = std::move(inner);
    }
    return items;
}

/// The start that all names share, up to and including a separator.
std::string shared_prefix(const std::vector<std::string>& names, std::string_view separators) {
    std::string prefix = names.empty() ? "" : names.front();
    for (const std::string& name : names) {
        prefix.erase(std::mismatch(prefix.begin(), prefix.end(), name.begin(), name.end()).first,
                     prefix.end());
    }
    return prefix.substr(0, prefix.find_last_of(separators) + 1);
}

/// A name can have both shapes, as when a file that was sent to Canvas has a time in its name.
bool is_mostly_canvas(const Items& items) {
    int lead = 0;
    for (const auto& [name, item] : items) {
        if (parse_blackboard_name(name)) {
            --lead;
        } else if (parse_canvas_name(name)) {
            ++lead;
        }
    }
    return lead >= 0;
}

/// 2026-03-01-23-59-00 as 2026-03-01 23:59:00.
std::string time_of_attempt(std::string attempt) {
    attempt[10] = ' ';
    attempt[13] = attempt[16] = ':';
    return attempt;
}

class Sorter {
public:
    Sorter(const FileTree& tree, const Items& items)
        : tree_(tree), prefers_canvas_(is_mostly_canvas(items)) {
        constexpr std::uint64_t most_metadata_bytes = 1U << 30;
        const auto metadata = items.find(std::string(gradescope_metadata));
        if (metadata != items.end() && !metadata->second.is_folder) {
            submitters_ = read_gradescope_metadata(read(metadata->second, most_metadata_bytes));
        }
        for (const auto& [name, item] : items) {
            if (name != gradescope_metadata) {
                sort(name, item);
            }
        }
        add_blackboard_attempts();
        add_unprefixed_keys();
    }

    void move_into(ClassList& list) {
        for (auto& [id, hand_in] : hand_ins_) {
            list.hand_ins.push_back(std::move(hand_in));
        }
        list.ignored = std::move(ignored_);
    }

private:
    struct Attempt {
        std::vector<TreeEntry> files;
        std::optional<BlackboardReceipt> receipt;
    };

    void sort(const std::string& name, const Item& item) {
        const auto blackboard = item.is_folder ? std::nullopt : parse_blackboard_name(name);
        const auto canvas = item.is_folder ? std::nullopt : parse_canvas_name(name);
        if (const auto moodle = parse_moodle_name(name)) {
            const std::string id = moodle->student + "_" + moodle->participant;
            add({id, moodle->student, {}, moodle->participant, false},
                item.is_folder ? item.files : renamed(item, moodle->file));
        } else if (blackboard && !(canvas && prefers_canvas_)) {
            note_attempt(*blackboard, item);
        } else if (canvas) {
            const std::string id = canvas->student + "_" + canvas->user_id;
            add({id, canvas->student, {canvas->user_id}, "", canvas->late},
                renamed(item, canvas->file));
        } else if (const auto group = submitters_.find(name); group != submitters_.end()) {
            add_group(name, group->second, item);
        } else if ((item.is_folder && name != "..") || is_zip_name(name)) {
            const std::string id = item.is_folder ? name : name.substr(0, name.rfind('.'));
            add({id, "", {id}, "", false}, item.files);
            plain_ids_.push_back(id);
        } else {
            ignored_.push_back(name);
        }
    }

    void add(const Student& student, const std::vector<TreeEntry>& files) {
        HandIn& hand_in = hand_ins_.try_emplace(student.id, HandIn{student, {}}).first->second;
        hand_in.student.late = hand_in.student.late || student.late;
        append(hand_in.files, files);
    }

    /// Each member of a group gets the group's files.
    void add_group(const std::string& folder, const std::vector<Submitter>& group,
                   const Item& item) {
        for (const Submitter& member : group) {
            Student student{folder, member.name, {}, "", false, member.handed_in, folder};
            for (const std::string& key : {member.email, member.student_id}) {
                if (!key.empty()) {
                    student.keys.push_back(key);
                    student.id = key;
                }
            }
            while (hand_ins_.count(student.id) != 0) {  // students type their own ids
                student.id += "_" + folder;
            }
            add(student, item.files);
        }
    }

    void note_attempt(const BlackboardName& name, const Item& item) {
        constexpr std::uint64_t first_line_bytes = 1024;
        Attempt& attempt = attempts_[name.head][name.attempt];
        if (name.file.empty()) {
            attempt.receipt = parse_blackboard_receipt(decode_text(read(item, first_line_bytes)));
        } else {
            attempt.files.push_back(renamed(item, name.file).front());
        }
    }

    /// The last attempt counts. Without a receipt, the assignment's name is what all heads share.
    void add_blackboard_attempts() {
        const auto heads = mapped(attempts_, [](const auto& entry) { return entry.first; });
        std::string assignment = shared_prefix(heads, "_");
        for (const auto& [head, attempts] : attempts_) {
            const auto& receipt = attempts.rbegin()->second.receipt;
            if (receipt && ends_with(head, "_" + receipt->user_name)) {
                assignment.resize(
                    std::min(assignment.size(), head.size() - receipt->user_name.size()));
            }
        }
        for (const auto& [head, attempts] : attempts_) {
            const Attempt& last = attempts.rbegin()->second;
            const std::string user = head.substr(assignment.size());
            add({user,
                 last.receipt ? last.receipt->student : "",
                 {user},
                 "",
                 false,
                 time_of_attempt(attempts.rbegin()->first)},
                last.files);
        }
    }

    /// Cloned repositories are called ASSIGNMENT-LOGIN, and a roster knows the login.
    void add_unprefixed_keys() {
        const std::string prefix = plain_ids_.size() > 1 ? shared_prefix(plain_ids_, "-_") : "";
        for (const std::string& id : plain_ids_) {
            if (!prefix.empty() && id != prefix) {
                hand_ins_[id].student.keys.push_back(id.substr(prefix.size()));
            }
        }
    }

    static std::vector<TreeEntry> renamed(const Item& file, const std::string& name) {
        std::vector<TreeEntry> files = file.files;
        for (TreeEntry& entry : files) {
            entry.path = name;
        }
        return files;
    }

    [[nodiscard]] std::string read(const Item& file, std::uint64_t most) const {
        const TreeEntry& entry = file.files.front();
        return entry.kind == Kind::file ? tree_.read(entry, most) : "";
    }

    const FileTree& tree_;
    bool prefers_canvas_;
    std::map<std::string, std::vector<Submitter>> submitters_;
    std::map<std::string, std::map<std::string, Attempt>> attempts_;
    std::map<std::string, HandIn> hand_ins_;
    std::vector<std::string> plain_ids_;
    std::vector<std::string> ignored_;
};

}  // namespace

ClassList list_class(const fs::path& path, const fs::path& excluded, const std::string& encoding) {
    if (!fs::exists(path)) {
        throw Error(fmt::format("{} does not exist", path.u8string()));
    }
    ClassList list;
    try {
        list.tree = FileTree::open(path, {most_download_entries, true, excluded, encoding});
        const Items items =
            without_wrappers(group_by_top(list.tree->entries()), !fs::is_directory(path));
        Sorter(*list.tree, items).move_into(list);
    } catch (const Error& error) {
        throw Error(fmt::format("cannot read the class in {}: {}", path.u8string(), error.what()));
    }
    if (list.hand_ins.empty()) {
        throw Error(fmt::format(
            "{} holds no submissions: it needs a folder or zip for each student, or a download "
            "from Canvas, Moodle, Blackboard or Gradescope. For one file, use `lockstep check`",
            path.u8string()));
    }
    return list;
}

}  // namespace lockstep::intake
