#include "cli/command.hpp"
#include "site/site.hpp"

namespace lockstep::cli {
namespace {

class BookCommand : public Command {
public:
    BookCommand() : Command("book", "Write the workbook as a site that needs no network") {}

    void declare(Parameters& parameters) override {
        parameters.option("--out", "DIR", folder_, "The site's folder").required();
        parameters.flag("--no-puzzles", no_puzzles_,
                        "Leave out the puzzles, which need a compiler");
    }

    int run(const Context& context) override {
        site::publish_book(context.course(), {!no_puzzles_}, folder_, context.json);
        return exit_pass;
    }

private:
    std::filesystem::path folder_;
    bool no_puzzles_ = false;
};

const Registration<BookCommand> book_command;

}  // namespace
}  // namespace lockstep::cli
