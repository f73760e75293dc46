#include <fmt/format.h>
#include <fmt/ranges.h>

#include "site/site.hpp"

namespace lockstep::site {

void add_phrasebook_page(Site& site) {
    Json values = {{"title", "Phrasebook"}};
    for (const PhrasebookRow& row : site.phrasebook.rows) {
        Json entry = {{"id", row.id},
                      {"names", fmt::format("{}", fmt::join(row.names, " "))},
                      {"concept_html", markdown_html(row.concept_name)},
                      {"win32_html", markdown_html(row.win32)},
                      {"cpp_html", markdown_html(row.cpp)},
                      {"posix_html", markdown_html(row.posix)},
                      {"differs_html", markdown_html(row.differs)}};
        if (const Module* module = find_by(site.modules, &Module::id, row.module))
            entry["module"] = link_to(*module);
        values["rows"].push_back(std::move(entry));
    }
    site.add_page("phrasebook.html", "phrasebook", "", values);
}

}  // namespace lockstep::site
