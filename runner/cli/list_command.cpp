#include <algorithm>
#include <utility>

#include "base/escape.hpp"
#include "cli/learner.hpp"
#include "platform/terminal.hpp"
#include "text/layout.hpp"
#include "workbook/study/texts.hpp"

namespace lockstep::cli {
namespace {

struct Listing {
    std::vector<Module> modules;
    std::vector<Exercise> exercises;
    std::optional<workbook::Study> study;  ///< in a workspace

    bool is_in_a_module(const Exercise& exercise) const {
        return std::any_of(modules.begin(), modules.end(), [&](const Module& module) {
            return std::count(module.exercises.begin(), module.exercises.end(), exercise.id) > 0;
        });
    }

    const Exercise& exercise(const std::string& id) const {
        return *std::find_if(exercises.begin(), exercises.end(),
                             [&](const Exercise& one) { return one.id == id; });
    }
};

Json to_json(const Listing& listing) {
    Json modules = Json::array();
    for (const Module& module : listing.modules) {
        Json examples = Json::array();
        for (const Example& example : module.examples) examples.push_back(example.id);
        modules.push_back(Json::object({{"id", module.id},
                                        {"title", module.title},
                                        {"minutes", module.minutes},
                                        {"builds_on", module.builds_on},
                                        {"examples", examples},
                                        {"exercises", module.exercises}}));
    }
    Json exercises = Json::array();
    for (const Exercise& exercise : listing.exercises) {
        Json entry = Json::object({{"id", exercise.id},
                                   {"title", exercise.title},
                                   {"kind", to_string(exercise.kind)},
                                   {"difficulty", exercise.difficulty},
                                   {"file", exercise.file}});
        if (listing.study) entry["status"] = to_string(listing.study->standing(exercise));
        exercises.push_back(std::move(entry));
    }
    return Json::object({{"modules", modules}, {"exercises", exercises}});
}

class ListingText {
public:
    explicit ListingText(const Listing& listing) : study_(listing.study) {
        for (const Exercise& exercise : listing.exercises) widen_for(exercise.id);
        for (const Module& module : listing.modules) {
            for (const Example& example : module.examples) widen_for(example.id);
        }
        for (const Module& module : listing.modules) {
            heading(module.id + "  " + module.title, module.minutes);
            for (const Example& example : module.examples)
                row("example", example.id, example.title);
            for (const std::string& id : module.exercises) row(listing.exercise(id));
        }
        bool headed = false;
        for (const Exercise& exercise : listing.exercises) {
            if (listing.is_in_a_module(exercise)) continue;
            if (!std::exchange(headed, true)) heading("Exercises in no module", 0);
            row(exercise);
        }
        if (study_) {
            text_ += "\n" + std::to_string(study_->done_count()) + " of " +
                     std::to_string(listing.exercises.size()) + " done. Run lockstep to go on.\n";
        } else {
            text_ += "\nNext: lockstep read MODULE, lockstep run EXAMPLE or lockstep init DIR\n";
        }
    }

    const std::string& text() const { return text_; }

private:
    void widen_for(const std::string& id) { id_width_ = std::max(id_width_, id.size()); }

    void heading(const std::string& title, int minutes) {
        if (!text_.empty()) text_ += "\n";
        text_ += paint(terminal_safe_line(title), Colour::bold, colour_);
        if (minutes > 0)
            text_ += paint("  (" + std::to_string(minutes) + " min)", Colour::dim, colour_);
        text_ += "\n";
    }

    void row(const Exercise& exercise) {
        const Standing standing = study_ ? study_->standing(exercise) : Standing::untouched;
        const char* note = standing == Standing::edited ? "; edited since it passed" : "";
        row("exercise", exercise.id, exercise.title + " (" + exercise.difficulty + note + ")",
            standing);
    }

    void row(const char* kind, const std::string& id, const std::string& title,
             Standing standing = Standing::untouched) {
        std::string left = pad_right("  " + paint(Line{workbook::mark_of(standing)}, colour_), 4) +
                           pad_right(paint(kind, Colour::dim, colour_), 10) +
                           pad_right(paint(id, Colour::cyan, colour_), id_width_ + 2);
        const std::size_t indent = display_width(left);
        const std::size_t room = std::max<std::size_t>(terminal_width(), indent + 20) - indent;
        for (const std::string& line : wrap(terminal_safe_line(title), room)) {
            text_.append(std::exchange(left, std::string(indent, ' '))).append(line).append("\n");
        }
    }

    const std::optional<workbook::Study>& study_;
    bool colour_ = use_colour();
    std::size_t id_width_ = 0;
    std::string text_;
};

class ListCommand : public Command {
public:
    ListCommand() : Command("list", "Show the modules, with their examples and exercises") {}

    int run(const Context& context) override {
        const Course course = context.course();
        const Listing listing{course.modules(), course.exercises(),
                              workbook::find_study(context.course())};
        if (context.json) {
            print_json(to_json(listing));
        } else {
            write_to(Stream::output, ListingText(listing).text());
        }
        return exit_pass;
    }
};

const Registration<ListCommand> registration;

}  // namespace
}  // namespace lockstep::cli
