#include "authoring/handout.hpp"
#include "base/escape.hpp"
#include "cli/learner.hpp"
#include "course/furnish.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"

namespace lockstep::cli {
namespace {

class InitCommand : public Command {
public:
    InitCommand() : Command("init", "Make a workspace of exercises, or bring one up to date") {}

    void declare(Parameters& parameters) override {
        parameters.argument("DIR", folder_, "The workspace's folder").required();
        parameters.option("--assignment", "FILE", assignment_,
                          "Just this assignment, without solutions or hidden checks");
        parameters.flag("--hints", hints_, "With --assignment: include the exercises' hints");
        parameters.flag("--blank", blank_,
                        "Empty functions in place of each starter that you have not changed");
    }

    int run(const Context& context) override {
        const auto around = Workspace::find(folder_);
        const bool existed = around && is_same_folder(around->root(), folder_);
        if (around && !existed) {
            throw Error(folder_.u8string() + " is inside the workspace " +
                        around->root().u8string());
        }
        auto course_folder = context.course_folder;
        if (!assignment_.empty()) {
            if (existed && !is_folder(around->assignment_folder())) {
                throw Error(
                    folder_.u8string() +
                    " is a workspace of a whole course; name a new folder for the assignment");
            }
            course_folder =
                hand_out(course_folder.empty() ? Course::bundled() : Course(course_folder));
        } else if (hints_) {
            throw Error("--hints goes with --assignment; any other workspace has the hints");
        }
        if (existed && course_folder.empty()) course_folder = around->course_folder();
        const Course course = course_folder.empty() ? Course::bundled() : Course(course_folder);
        if (is_same_folder(course.root(), folder_)) {
            throw Error("that is the course's own folder; name a new one, such as my-work");
        }
        const std::size_t exercises = course.exercises().size();

        Workspace workspace = Workspace::create(folder_);
        for (const std::string& notice : workspace.take_notices()) tell(notice);
        const bool holds_its_course = is_folder(workspace.assignment_folder());
        if (!course_folder.empty() && !holds_its_course) workspace.set_course_folder(course.root());
        const Furnishing files = furnish(workspace, course);
        const Blanking blanks = blank_ ? blank_untouched(workspace, course) : Blanking();
        if (context.json) {
            Json result = Json::object({{"workspace", workspace.root().u8string()},
                                        {"added", files.added},
                                        {"updated", files.updated},
                                        {"kept", files.kept}});
            if (blank_) {
                result["blank"] = blanks.blank;
                result["begun"] = blanks.begun;
                result["no_blank"] = blanks.unable;
            }
            print_json(result);
            return exit_pass;
        }
        if (blank_) describe_blanks(blanks);
        if (existed) {
            describe_changes(files);
        } else {
            welcome(exercises);
        }
        return exit_pass;
    }

private:
    static bool is_same_folder(const std::filesystem::path& one,
                               const std::filesystem::path& other) {
        std::error_code missing;
        return std::filesystem::equivalent(one, other, missing);
    }

    /// Returns the folder of the course that the workspace then holds.
    [[nodiscard]] std::filesystem::path hand_out(const Course& course) const {
        if (is_same_folder(course.root(), folder_)) {
            throw Error("that is the course's own folder; name a new one, such as my-work");
        }
        const authoring::FileSet files = authoring::handout_course(
            course, classroom::load_assignment(course, assignment_), hints_);
        std::filesystem::path folder = Workspace::create(folder_).assignment_folder();
        std::filesystem::remove_all(folder);
        authoring::write_folder(files, folder);
        return folder;
    }

    void welcome(std::size_t exercises) const {
        const std::string name = folder_.u8string();
        print_lines(
            {{{"Made a workspace of " + std::to_string(exercises) +
               (exercises == 1 ? " exercise" : " exercises") + ". To begin:"}},
             {},
             {{"  cd " + (on_windows ? windows_quote(name) : shell_quote(name)), Ink::code}},
             {{"  lockstep", Ink::code}}});
    }

    static void describe_blanks(const Blanking& blanks) {
        for (const std::string& id : blanks.begun) {
            print_lines(
                {{{"begun    " + id}, {" (lockstep reset --blank starts it again)", Ink::dim}}});
        }
        for (const std::string& id : blanks.unable) {
            print_lines(
                {{{"starter  " + id}, {" (the course has no blank file for it)", Ink::dim}}});
        }
        print_lines({{{"Exercises that are blank: " + std::to_string(blanks.blank.size())}}});
    }

    static void describe_changes(const Furnishing& files) {
        for (const std::string& name : files.added) print_lines({{{"added    " + name}}});
        for (const std::string& name : files.updated) print_lines({{{"updated  " + name}}});
        for (const std::string& name : files.kept) {
            print_lines({{{"kept     " + name}, {" (the course has a newer one)", Ink::dim}}});
        }
        print_lines({{{"The workspace is up to date. Nothing of yours was overwritten."}}});
    }

    std::filesystem::path folder_;
    std::string assignment_;
    bool hints_ = false;
    bool blank_ = false;
};

const Registration<InitCommand> init_command;

}  // namespace
}  // namespace lockstep::cli
