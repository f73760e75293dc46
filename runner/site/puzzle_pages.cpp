#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/parallel.hpp"
#include "site/puzzle_graph.hpp"
#include "site/site.hpp"

namespace lockstep::site {
namespace {

Json puzzle_values(const Site& site, const Module& module, const Puzzle& puzzle) {
    return {{"id", puzzle.id},
            {"page", page_name("puzzle", puzzle.id)},
            {"title", puzzle.title},
            {"module", link_to(module)},
            {"goal_html", markdown_html(puzzle.goal)},
            {"moral_html", markdown_html(puzzle.moral)},
            {"listing_html", file_listing_html(site.course.relative(puzzle.program),
                                               read_text_file(puzzle.program))},
            // So that nothing in the data can end its <script>.
            {"graph_html", replace_all(json_text(puzzle_graph(puzzle)), "<", "\\u003c")}};
}

}  // namespace

void add_puzzle_pages(Site& site) {
    std::vector<std::pair<const Module*, const Puzzle*>> all;
    for (const Module& module : site.modules) {
        for (const Puzzle& puzzle : module.puzzles) all.emplace_back(&module, &puzzle);
    }
    std::vector<Json> puzzles(all.size());
    run_in_parallel(all.size(), 0, [&](std::size_t i) {
        puzzles[i] = puzzle_values(site, *all[i].first, *all[i].second);
    });
    for (const Json& puzzle : puzzles) {
        site.add_page(puzzle.at("page").get<std::string>(), "puzzle", "wide", puzzle);
    }
    site.add_page("puzzles.html", "puzzles", "wide",
                  {{"title", "Be the scheduler"}, {"puzzles", puzzles}});
}

}  // namespace lockstep::site
