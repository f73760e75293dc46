#include <fmt/format.h>

#include "platform/files.hpp"
#include "site/site.hpp"

namespace lockstep::site {
namespace {

std::string option_html(const QuestionOption& option) {
    return fmt::format(
        R"(<div class="option"{}><button type="button">{}</button>)"
        "<div class=\"why\" role=\"status\" hidden><strong>{}</strong> {}</div></div>\n",
        option.correct ? " data-correct" : "", markdown_html(option.text),
        option.correct ? "Right." : "Wrong.", markdown_html(option.why));
}

std::string question_html(const Site& site, const Question& question, std::size_t number) {
    std::string html = render_html(parse_markdown(question.text)).html;
    if (question.kind == QuestionKind::can_print) {
        html += file_listing_html(site.course.relative(question.program),
                                  read_text_file(question.program));
    } else if (question.kind == QuestionKind::open) {
        html += "<details><summary>A model answer</summary>" +
                render_html(parse_markdown(question.answer)).html + "</details>";
    }
    for (const QuestionOption& option : options_of(question)) html += option_html(option);
    return fmt::format("<section class=\"question\"><h2>Question {}</h2>\n{}</section>\n", number,
                       html);
}

}  // namespace

void add_quiz_pages(Site& site) {
    for (const Module& module : site.modules) {
        const std::string title = "Quiz: " + module.title;
        std::string html = title_html(module_link_html(module), title);
        for (std::size_t i = 0; i < module.questions.size(); ++i) {
            html += question_html(site, module.questions[i], i + 1);
        }
        site.add_page(page_name("quiz", module.id), title, "",
                      html + R"(<p id="score" role="status"></p>)");
    }
}

}  // namespace lockstep::site
