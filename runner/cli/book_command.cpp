#include "cli/learner.hpp"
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
        const site::SiteFiles files = site::make_book(context.course(), {!no_puzzles_});
        site::write_book(files, folder_);
        const std::string index = (folder_ / "index.html").u8string();
        if (context.json) {
            print_json(Json::object({{"index", index}, {"files", files.size()}}));
        } else {
            print_lines({{{"Wrote " + std::to_string(files.size()) + " files. Open " + index}}});
        }
        return exit_pass;
    }

private:
    std::filesystem::path folder_;
    bool no_puzzles_ = false;
};

const Registration<BookCommand> book_command;

}  // namespace
}  // namespace lockstep::cli
