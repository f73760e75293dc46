// How learning platforms name the files of a download.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lockstep::intake {

/// `doejane_LATE_1234_5678_queue.c`, or `anon_x7Kq2_5678_queue.c`.
struct CanvasName {
    std::string student;  ///< "doejane", or "anon"
    std::string user_id;
    std::string file;
    bool late = false;
};
std::optional<CanvasName> parse_canvas_name(std::string_view name);

/// `Jane Doe_1234_assignsubmission_file_`, a folder, or the same with a file's name after it.
struct MoodleName {
    std::string student;
    std::string participant;  ///< a number of this assignment alone: not the user's id
    std::string file;
};
std::optional<MoodleName> parse_moodle_name(std::string_view name);

/// `Homework 3_jdoe_attempt_2026-03-01-23-59-00_queue.c`, in any language.
struct BlackboardName {
    std::string head;     ///< the assignment and the user name: either may hold underscores
    std::string attempt;  ///< sorts by time
    std::string file;     ///< empty for the attempt's receipt
};
std::optional<BlackboardName> parse_blackboard_name(std::string_view name);

/// The first line of a Blackboard receipt: `Name: Jane Doe (jdoe)`.
struct BlackboardReceipt {
    std::string student;
    std::string user_name;
};
std::optional<BlackboardReceipt> parse_blackboard_receipt(std::string_view text);

}  // namespace lockstep::intake
