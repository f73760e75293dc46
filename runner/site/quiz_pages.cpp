#include "base/hash.hpp"
#include "platform/files.hpp"
#include "site/site.hpp"

namespace lockstep::site {
namespace {

Json question_values(const Site& site, const Question& question, std::size_t number) {
    Json values = {{"number", number},
                   {"question_html", render_html(parse_markdown(question.text)).html}};
    if (question.kind == QuestionKind::can_print) {
        values["listing_html"] = file_listing_html(site.course.relative(question.program),
                                                   read_text_file(question.program));
    } else if (question.kind == QuestionKind::open) {
        values["answer_html"] = render_html(parse_markdown(question.answer)).html;
    }
    // An answer that the browser has kept counts only for the very question that it was given to.
    Hasher identity;
    identity.add(question.text).add(values.value("listing_html", ""));
    for (const QuestionOption& option : options_of(question)) {
        identity.add(option.text);
        values["options"].push_back({{"correct", option.correct},
                                     {"option_html", markdown_html(option.text)},
                                     {"why_html", markdown_html(option.why)}});
    }
    values["key"] = identity.hex().substr(0, 16);
    return values;
}

}  // namespace

void add_quiz_pages(Site& site) {
    for (const Module& module : site.modules) {
        Json values = {{"title", "Quiz: " + module.title}, {"module", link_to(module)}};
        for (std::size_t i = 0; i < module.questions.size(); ++i) {
            values["questions"].push_back(question_values(site, module.questions[i], i + 1));
        }
        site.add_page(page_name("quiz", module.id), "quiz", "", values);
    }
}

}  // namespace lockstep::site
