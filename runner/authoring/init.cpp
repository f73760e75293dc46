#include "authoring/init.hpp"

#include "authoring/handout.hpp"
#include "base/escape.hpp"
#include "course/furnish.hpp"
#include "findings/folding.hpp"
#include "platform/system.hpp"
#include "text/console.hpp"

namespace lockstep::authoring {
namespace {

Course course_for(const fs::path& workspace, const fs::path& course_folder) {
    Course course = course_folder.empty() ? Course::bundled() : Course(course_folder);
    if (is_same_file(course.root(), workspace)) {
        throw Error("that is the course's own folder; name a new one, such as my-work");
    }
    return course;
}

/// Returns the folder of the course that the workspace then holds.
fs::path hand_out(const Course& course, const InitRequest& request) {
    const FileSet files = handout_course(
        course, classroom::load_assignment(course, request.assignment), request.hints);
    fs::path folder = Workspace::create(request.folder).assignment_folder();
    fs::remove_all(folder);
    write_folder(files, folder);
    return folder;
}

void print_each(const char* label, const std::vector<std::string>& names, const char* note = "") {
    for (const std::string& name : names) print_lines({{{label + name}, {note, Ink::dim}}});
}

void welcome(const std::string& folder, std::size_t exercises) {
    print_lines(
        {{{"Made a workspace of " + counted(exercises, "exercise") + ". To begin:"}},
         {},
         {{"  cd " + (on_windows ? windows_quote(folder) : shell_quote(folder)), Ink::code}},
         {{"  lockstep", Ink::code}}});
}

}  // namespace

void init_workspace(const InitRequest& request, fs::path course_folder, bool json) {
    const std::string name = request.folder.u8string();
    const auto around = Workspace::find(request.folder);
    const bool existed = around && is_same_file(around->root(), request.folder);
    if (around && !existed)
        throw Error(name + " is inside the workspace " + around->root().u8string());
    if (!request.assignment.empty()) {
        if (existed && !is_folder(around->assignment_folder())) {
            throw Error(name +
                        " is a workspace of a whole course; name a new folder for the assignment");
        }
        course_folder = hand_out(course_for(request.folder, course_folder), request);
    } else if (request.hints) {
        throw Error("--hints goes with --assignment; any other workspace has the hints");
    }
    if (existed && course_folder.empty()) course_folder = around->course_folder();
    const Course course = course_for(request.folder, course_folder);
    const std::size_t exercises = course.exercises().size();

    Workspace workspace = Workspace::create(request.folder);
    for (const std::string& notice : workspace.take_notices()) tell(notice);
    const bool holds_its_course = is_folder(workspace.assignment_folder());
    if (!course_folder.empty() && !holds_its_course) workspace.set_course_folder(course.root());
    const Furnishing files = furnish(workspace, course);
    const Blanking blanks = request.blank ? blank_untouched(workspace, course) : Blanking();

    if (json) {
        Json result = {{"workspace", workspace.root().u8string()},
                       {"added", files.added},
                       {"updated", files.updated},
                       {"kept", files.kept}};
        if (request.blank) {
            result["blank"] = blanks.blank;
            result["begun"] = blanks.begun;
            result["no_blank"] = blanks.unable;
        }
        return print_json(result);
    }
    if (request.blank) {
        print_each("begun    ", blanks.begun, " (lockstep reset --blank starts it again)");
        print_each("starter  ", blanks.unable, " (the course has no blank file for it)");
        print_lines({{{"Exercises that are blank: " + std::to_string(blanks.blank.size())}}});
    }
    if (!existed) return welcome(name, exercises);
    print_each("added    ", files.added);
    print_each("updated  ", files.updated);
    print_each("kept     ", files.kept, " (the course has a newer one)");
    print_lines({{{"The workspace is up to date. Nothing of yours was overwritten."}}});
}

}  // namespace lockstep::authoring
