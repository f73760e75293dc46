#include "base/escape.hpp"
#include "cli/learner.hpp"
#include "course/furnish.hpp"
#include "platform/system.hpp"

namespace lockstep::cli {
namespace {

class InitCommand : public Command {
public:
    InitCommand() : Command("init", "Make a workspace of exercises, or bring one up to date") {}

    void declare(Parameters& parameters) override {
        parameters.argument("DIR", folder_, "The workspace's folder").required();
    }

    int run(const Context& context) override {
        const auto around = Workspace::find(folder_);
        const bool existed = around && is_same_folder(around->root(), folder_);
        if (around && !existed) {
            throw Error(folder_.u8string() + " is inside the workspace " +
                        around->root().u8string());
        }
        auto course_folder = context.course_folder;
        if (existed && course_folder.empty()) course_folder = around->course_folder();
        const Course course = course_folder.empty() ? Course::bundled() : Course(course_folder);
        if (is_same_folder(course.root(), folder_)) {
            throw Error("that is the course's own folder; name a new one, such as my-work");
        }
        const std::size_t exercises = course.exercises().size();

        Workspace workspace = Workspace::create(folder_);
        for (const std::string& notice : workspace.take_notices()) tell(notice);
        if (!course_folder.empty()) workspace.set_course_folder(course.root());
        const Furnishing files = furnish(workspace, course);
        if (context.json) {
            print_json(Json::object({{"workspace", workspace.root().u8string()},
                                     {"added", files.added},
                                     {"updated", files.updated},
                                     {"kept", files.kept}}));
        } else if (existed) {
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

    void welcome(std::size_t exercises) const {
        const std::string name = folder_.u8string();
        print_lines(
            {{{"Made a workspace of " + std::to_string(exercises) + " exercises. To begin:"}},
             {},
             {{"  cd " + (on_windows ? windows_quote(name) : shell_quote(name)), Ink::code}},
             {{"  lockstep", Ink::code}}});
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
};

const Registration<InitCommand> registration;

}  // namespace
}  // namespace lockstep::cli
