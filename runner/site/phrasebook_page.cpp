#include <fmt/format.h>

#include "base/escape.hpp"
#include "site/site.hpp"

namespace lockstep::site {
namespace {

std::string form_html(const char* dialect, const std::string& markdown) {
    return fmt::format("<div><dt>{}</dt><dd>{}</dd></div> ", dialect, markdown_html(markdown));
}

std::string row_html(const Site& site, const PhrasebookRow& row) {
    std::string lesson_html;
    for (const Module& module : site.modules) {
        if (module.id == row.module) lesson_html = module_link_html(module);
    }
    return fmt::format(
        R"(<section class="card phrase" id="{}" data-names="{}"><h2>{}</h2> )"
        "<dl>{}</dl><p>{}</p> <p class=\"note\">{}</p></section>\n",
        row.id, escape_html(fmt::format("{}", fmt::join(row.names, " "))),
        markdown_html(row.concept_name),
        form_html("Win32", row.win32) + form_html("C++17", row.cpp) + form_html("POSIX", row.posix),
        markdown_html(row.differs), lesson_html);
}

}  // namespace

void add_phrasebook_page(Site& site) {
    std::string rows;
    for (const PhrasebookRow& row : site.phrasebook.rows) rows += row_html(site, row);
    site.add_page("phrasebook.html", "Phrasebook", "",
                  fill_template(read_asset("phrasebook.html"), {{"rows", rows}}));
}

}  // namespace lockstep::site
