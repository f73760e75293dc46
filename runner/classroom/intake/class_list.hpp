// Who handed in which files of a class's folder or download.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "classroom/intake/file_tree.hpp"

namespace lockstep::intake {

struct Student {
    std::string id;                 ///< unique in the class
    std::string name;               ///< where the download gives one
    std::vector<std::string> keys;  ///< what a roster may call the student: user id, login, email
    std::string participant;        ///< Moodle's number, which only its worksheet knows
    bool late = false;
    std::string handed_in{};  ///< when, as parse_moment reads it, where the download says
    std::string group{};      ///< the same for students who handed in one piece of work together
};

struct HandIn {
    Student student;
    std::vector<TreeEntry> files;  ///< with paths as the student named them
};

struct ClassList {
    std::unique_ptr<FileTree> tree;
    std::vector<HandIn> hand_ins;      ///< sorted by id
    std::vector<std::string> ignored;  ///< files at the top that belong to nobody
};

constexpr std::size_t most_download_entries = 200'000;

/// Lists a folder with a subfolder or zip for each student, or a download from Canvas, Moodle,
/// Blackboard or Gradescope; any of them may be zipped. Throws Error if it finds no student.
ClassList list_class(const std::filesystem::path& path, const std::filesystem::path& excluded = {},
                     const std::string& encoding = "");

}  // namespace lockstep::intake
