#include "base/text.hpp"
#include "cli/learner.hpp"
#include "platform/terminal.hpp"
#include "workbook/study/texts.hpp"

namespace lockstep::cli {
namespace {

Json to_json(const PhrasebookRow& row) {
    return Json::object({{"id", row.id},
                         {"concept", row.concept_name},
                         {"win32", row.win32},
                         {"cpp", row.cpp},
                         {"posix", row.posix},
                         {"differs", row.differs},
                         {"module", row.module}});
}

std::string suggestion(const Phrasebook& phrasebook, const std::string& query) {
    std::vector<std::string> names;
    for (const PhrasebookRow& row : phrasebook.rows) {
        names.insert(names.end(), row.names.begin(), row.names.end());
    }
    const auto close = nearest(query, names);
    return close ? "; did you mean " + *close + "?" : "";
}

class LookupCommand : public Command {
public:
    LookupCommand() : Command("lookup", "Translate a name between Win32, C++17 and POSIX") {}

    void declare(Parameters& parameters) override {
        parameters.argument("NAME", words_, "Such as SRWLOCK, shared_mutex or sem_t").required();
    }

    int run(const Context& context) override {
        std::string query;
        for (const std::string& word : words_) query += (query.empty() ? "" : " ") + word;
        const Course course = context.course();
        const Phrasebook phrasebook = load_phrasebook(course.root());
        const auto rows = phrasebook.look_up(query);
        if (rows.empty()) {
            throw Error("the phrasebook has no \"" + query + "\"" + suggestion(phrasebook, query));
        }
        Json found = Json::array();
        std::vector<Line> lines;
        for (const PhrasebookRow* row : rows) {
            found.push_back(to_json(*row));
            if (!lines.empty()) lines.emplace_back();
            append(lines, workbook::lay_out_phrase(*row, course, terminal_width()));
        }
        context.json ? print_json(Json::object({{"rows", found}})) : print_lines(lines);
        return exit_pass;
    }

private:
    std::vector<std::string> words_;
};

const Registration<LookupCommand> registration;

}  // namespace
}  // namespace lockstep::cli
