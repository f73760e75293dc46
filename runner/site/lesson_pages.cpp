// The front page, the lessons and the exercises.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "site/site.hpp"

namespace lockstep::site {
namespace {

Json sidebar(const Site& site, const Module& module, const std::vector<Heading>& headings) {
    Json lists = Json::array();
    const auto add = [&](const char* heading, const std::string& page, const std::string& name) {
        if (lists.empty() || lists.back()["heading"] != heading) {
            lists.push_back({{"heading", heading}});
        }
        lists.back()["links"].push_back(link(page, name));
    };
    for (const Heading& heading : headings) {
        if (heading.level == 2) add("In this lesson", "#" + heading.anchor, heading.text);
    }
    for (const Example& example : module.examples) {
        add("Side by side", page_name("example", example.id), example.title);
    }
    for (const Puzzle& puzzle : module.puzzles) {
        add("Try it", page_name("puzzle", puzzle.id), "Puzzle: " + puzzle.title);
    }
    add("Try it", page_name("quiz", module.id), "Quiz");
    for (const std::string& id : module.exercises) {
        add("Exercises", page_name("exercise", id), site.course.exercise(id).title);
    }
    return lists;
}

void add_lesson(Site& site, std::size_t index) {
    const Module& module = site.modules[index];
    const RenderedMarkdown lesson = render_html(parse_markdown(read_text_file(module.lesson())),
                                                site.links_from(module.folder));
    // On a narrow screen the contents come between the title and the text.
    const std::size_t title_size =
        starts_with(lesson.html, "<h1") ? lesson.html.find("</h1>\n") + std::strlen("</h1>\n") : 0;
    Json values = {{"title", module.title},
                   {"title_html", lesson.html.substr(0, title_size)},
                   {"lesson_html", lesson.html.substr(title_size)},
                   {"sidebar", sidebar(site, module, lesson.headings)}};
    if (index > 0) values["previous"] = link_to(site.modules[index - 1]);
    if (index + 1 < site.modules.size()) values["next"] = link_to(site.modules[index + 1]);
    site.add_page(page_name("lesson", module.id), "lesson", "lesson", values);
}

/// The files that an exercise asks about, or says to read.
Json sources_of(Site& site, const Exercise& exercise) {
    std::vector<std::filesystem::path> files;
    if (exercise.kind == ExerciseKind::pairs) files = {exercise.left, exercise.right};
    if (exercise.kind == ExerciseKind::inventory) files = list_files_recursively(exercise.tree);
    files.insert(files.end(), exercise.reading.begin(), exercise.reading.end());
    Json sources = Json::array();
    for (const std::filesystem::path& file : files) {
        const std::string name = site.course.relative(file);
        sources.push_back(
            {{"name", name}, {"listing_html", file_listing_html(name, read_text_file(file))}});
    }
    return sources;
}

void add_exercise(Site& site, const Exercise& exercise) {
    const LinkResolver links = site.links_from(exercise.folder);
    std::vector<std::string> names = exercise.headers;
    names.push_back(exercise.file);
    std::string listings_html;
    for (const std::string& name : names) {
        listings_html += file_listing_html(
            name, read_text_file(exercise.folder / std::filesystem::u8path(name)));
    }
    Json values = {
        {"title", exercise.title},
        {"id", exercise.id},
        {"difficulty", exercise.difficulty},
        {"task_html", render_html(parse_markdown(read_text_file(exercise.readme())), links).html},
        {"file", exercise.file},
        {"is_prose", exercise.kind == ExerciseKind::prose},
        {"has_hints", !exercise.hints.empty()},
        {"sources", sources_of(site, exercise)},
        {"listings_html", listings_html}};
    if (const auto module = site.course.module_of(exercise.id)) values["module"] = link_to(*module);
    for (std::size_t i = 0; i < exercise.hints.size(); ++i) {
        values["hints"].push_back(
            {{"number", i + 1}, {"hint_html", markdown_html(exercise.hints[i], links)}});
    }
    site.add_page(page_name("exercise", exercise.id), "exercise", "", values);
}

}  // namespace

void add_lesson_pages(Site& site) {
    Json index = {{"title", "Lessons"}};
    for (std::size_t i = 0; i < site.modules.size(); ++i) {
        const Module& module = site.modules[i];
        add_lesson(site, i);
        index["modules"].push_back(
            {{"id", module.id},
             {"page", page_name("lesson", module.id)},
             {"title", module.title},
             {"minutes", module.minutes},
             {"after", fmt::format("{}", fmt::join(module.builds_on, ", "))}});
    }
    for (const Exercise& exercise : site.course.exercises()) add_exercise(site, exercise);
    site.add_page("index.html", "index", "wide", index);
}

}  // namespace lockstep::site
