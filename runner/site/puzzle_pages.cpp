#include <fmt/format.h>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/parallel.hpp"
#include "site/puzzle_graph.hpp"
#include "site/site.hpp"

namespace lockstep::site {
namespace {

std::string puzzle_html(const Site& site, const Module& module, const Puzzle& puzzle) {
    const std::string moral = puzzle.moral.empty() ? "" : markdown_html(puzzle.moral) + " ";
    return fill_template(
        read_asset("puzzle.html"),
        {{"module", module_link_html(module)},
         {"title", escape_html(puzzle.title)},
         {"goal", markdown_html(puzzle.goal)},
         {"moral", "<p>" + moral + link_html("puzzles.html", "More puzzles") + "</p>"},
         {"listing",
          file_listing_html(site.course.relative(puzzle.program), read_text_file(puzzle.program))},
         // So that nothing in the data can end its <script>.
         {"graph", replace_all(json_text(puzzle_graph(puzzle)), "<", "\\u003c")}});
}

std::string card_html(const Module& module, const Puzzle& puzzle) {
    return fmt::format(
        R"(<a class="card" data-puzzle="{}" href="{}"><span class="solved" hidden>✓ Solved</span>)"
        "<p class=\"eyebrow\">{} {}</p><h2>{}</h2><p>{}</p></a>\n",
        puzzle.id, page_name("puzzle", puzzle.id), module.id, escape_html(module.title),
        escape_html(puzzle.title), markdown_html(puzzle.goal));
}

}  // namespace

void add_puzzle_pages(Site& site) {
    std::vector<std::pair<const Module*, const Puzzle*>> all;
    for (const Module& module : site.modules) {
        for (const Puzzle& puzzle : module.puzzles) all.emplace_back(&module, &puzzle);
    }
    std::vector<std::string> pages(all.size());
    run_in_parallel(all.size(), 0, [&](std::size_t i) {
        pages[i] = puzzle_html(site, *all[i].first, *all[i].second);
    });
    std::string cards;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const auto [module, puzzle] = all[i];
        site.add_page(page_name("puzzle", puzzle->id), puzzle->title, "wide", pages[i]);
        cards += card_html(*module, *puzzle);
    }
    if (cards.empty()) cards = "<p>This copy of the workbook has no puzzles.</p>";
    site.add_page("puzzles.html", "Be the scheduler", "wide",
                  fill_template(read_asset("puzzles.html"), {{"cards", cards}}));
}

}  // namespace lockstep::site
