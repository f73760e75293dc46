// One box that searches the lessons, the exercises and the phrasebook. The index is a script, since
// a page that is opened from a file may load nothing else.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "platform/files.hpp"
#include "site/site.hpp"

namespace lockstep::site {
namespace {

void append_words(const Node& node, std::string& text) {
    text += node.text;
    for (const Node& child : node.children) append_words(child, text);
    if (!node.is_inline()) text += ' ';
}

std::string words_of(const Node& node) {
    std::string text;
    append_words(node, text);
    return text;
}

/// An entry for each section, which leads to its heading.
void add_document(Json& index, const std::string& page, const std::string& where,
                  const std::filesystem::path& file) {
    const Node document = parse_markdown(read_text_file(file));
    const std::vector<Heading> headings = render_html(document).headings;
    auto heading = headings.begin();
    index.push_back({{"page", page}, {"where", where}, {"title", where}, {"text", ""}});
    for (const Node& block : document.children) {
        if (block.element != Element::heading) {
            index.back()["text"].get_ref<std::string&>() += words_of(block);
            continue;
        }
        // Those inside other blocks are passed over.
        while (heading->text != plain_text(block)) ++heading;
        if (block.number != 1)
            index.push_back(
                {{"page", page + "#" + heading->anchor}, {"where", where}, {"text", ""}});
        index.back()["title"] = heading++->text;
    }
}

Json entry_for(const PhrasebookRow& row) {
    const std::string cells =
        fmt::format("{}\n\n{}\n\n{}\n\n{}", row.win32, row.cpp, row.posix, row.differs);
    return {{"page", "phrasebook.html#" + row.id},
            {"where", "Phrasebook"},
            {"title", row.concept_name},
            {"text", words_of(parse_markdown(cells))},
            {"names", fmt::format("{}", fmt::join(row.names, " "))}};
}

}  // namespace

void add_search_page(Site& site) {
    Json index = Json::array();
    for (const Module& module : site.modules) {
        add_document(index, page_name("lesson", module.id),
                     "Lesson " + module.id + ", " + module.title, module.lesson());
    }
    for (const Exercise& exercise : site.course.exercises()) {
        add_document(index, page_name("exercise", exercise.id), "Exercise " + exercise.id,
                     exercise.readme());
    }
    for (const PhrasebookRow& row : site.phrasebook.rows) index.push_back(entry_for(row));
    site.add_file("search-index.js", "const searchIndex = " + index.dump(-1, ' ', true) + ";\n");
    site.add_page("search.html", "search", "", {{"title", "Search"}});
}

}  // namespace lockstep::site
