#include "cli/command.hpp"
#include "platform/files.hpp"
#include "text/terminal_markdown.hpp"
#include "workbook/screen/pager.hpp"

namespace lockstep::cli {
namespace {

class ReadCommand : public Command {
public:
    ReadCommand() : Command("read", "Read a lesson, or an exercise's task") {}

    void declare(Parameters& parameters) override {
        parameters.argument("MODULE", name_, "A module's number or name, or an exercise")
            .required();
        parameters.flag("--no-pager", no_pager_, "Print it all at once");
    }

    int run(const Context& context) override {
        const Course course = context.course();
        const auto file = course.has_exercise(name_) ? course.exercise(name_).readme()
                                                     : course.module(name_).lesson();
        const std::string markdown = read_text_file(file);
        if (context.json) {
            print_json(Json::object({{"source", course.relative(file)}, {"markdown", markdown}}));
        } else {
            workbook::page_or_print([&](int width) { return lay_out_markdown(markdown, width); },
                                    !no_pager_);
        }
        return exit_pass;
    }

private:
    std::string name_;
    bool no_pager_ = false;
};

const Registration<ReadCommand> read_command;

}  // namespace
}  // namespace lockstep::cli
