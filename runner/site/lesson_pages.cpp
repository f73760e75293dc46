// The front page, the lessons and the exercises.
#include <fmt/format.h>

#include "base/escape.hpp"
#include "platform/files.hpp"
#include "site/site.hpp"

namespace lockstep::site {
namespace {

std::string link_list_html(const std::string& title, const std::vector<std::string>& links_html) {
    if (links_html.empty()) return "";
    return fmt::format("<h2>{}</h2>\n<ul><li>{}</li></ul>\n", title,
                       fmt::join(links_html, "</li>\n<li>"));
}

std::string sidebar_html(const Site& site, const Module& module,
                         const std::vector<Heading>& headings) {
    std::vector<std::string> sections;
    for (const Heading& heading : headings) {
        if (heading.level == 2) sections.push_back(link_html("#" + heading.anchor, heading.text));
    }
    std::vector<std::string> examples;
    examples.reserve(module.examples.size());
    for (const Example& example : module.examples) {
        examples.push_back(link_html(page_name("example", example.id), example.title));
    }
    std::vector<std::string> games;
    games.reserve(module.puzzles.size() + 1);
    for (const Puzzle& puzzle : module.puzzles) {
        games.push_back(link_html(page_name("puzzle", puzzle.id), "Puzzle: " + puzzle.title));
    }
    games.push_back(link_html(page_name("quiz", module.id), "Quiz"));
    std::vector<std::string> exercises;
    exercises.reserve(module.exercises.size());
    for (const std::string& id : module.exercises) {
        exercises.push_back(link_html(page_name("exercise", id), site.course.exercise(id).title));
    }
    return "<aside>" + link_list_html("In this lesson", sections) +
           link_list_html("Side by side", examples) + link_list_html("Try it", games) +
           link_list_html("Exercises", exercises) + "</aside>";
}

void add_lesson(Site& site, std::size_t index) {
    const Module& module = site.modules[index];
    const RenderedMarkdown lesson = render_html(parse_markdown(read_text_file(module.lesson())),
                                                site.links_from(module.folder));
    const bool is_last = index + 1 == site.modules.size();
    site.add_page(
        page_name("lesson", module.id), module.title, "lesson",
        fmt::format(
            "<article>\n{}<nav class=\"turn\"><span>{}</span><span>{}</span></nav></article>{}",
            lesson.html, index > 0 ? "← " + module_link_html(site.modules[index - 1]) : "",
            is_last ? "" : module_link_html(site.modules[index + 1]) + " →",
            sidebar_html(site, module, lesson.headings)));
}

void add_exercise(Site& site, const Exercise& exercise) {
    const auto module = site.course.module_of(exercise.id);
    const LinkResolver links = site.links_from(exercise.folder);
    std::string html = fmt::format(
        "<p class=\"eyebrow\">{} · {} · <code>lockstep check {}</code></p>\n{}",
        module ? module_link_html(*module) : "Exercise", exercise.difficulty, exercise.id,
        render_html(parse_markdown(read_text_file(exercise.readme())), links).html);
    html += "<h2>What you start from</h2>\n";
    std::vector<std::string> names = exercise.headers;
    names.push_back(exercise.file);
    for (const std::string& name : names) {
        html += file_listing_html(name,
                                  read_text_file(exercise.folder / std::filesystem::u8path(name)));
    }
    for (std::size_t i = 0; i < exercise.hints.size(); ++i) {
        html += fmt::format("<details><summary>Hint {}</summary>{}</details>\n", i + 1,
                            markdown_html(exercise.hints[i], links));
    }
    site.add_page(page_name("exercise", exercise.id), exercise.title, "", html);
}

std::string card_html(const Module& module) {
    const std::string after = module.builds_on.empty()
                                  ? ""
                                  : fmt::format(" · after {}", fmt::join(module.builds_on, ", "));
    return fmt::format(R"(<a class="card" href="{}"><p class="eyebrow">Module {}</p><h2>{}</h2>)"
                       "<p class=\"note\">{} minutes{}</p></a>\n",
                       page_name("lesson", module.id), module.id, escape_html(module.title),
                       module.minutes, escape_html(after));
}

}  // namespace

void add_lesson_pages(Site& site) {
    std::string cards;
    for (std::size_t i = 0; i < site.modules.size(); ++i) {
        add_lesson(site, i);
        cards += card_html(site.modules[i]);
    }
    for (const Exercise& exercise : site.course.exercises()) add_exercise(site, exercise);
    site.add_page("index.html", "Lessons", "wide",
                  fill_template(read_asset("index.html"), {{"cards", cards}}));
}

}  // namespace lockstep::site
