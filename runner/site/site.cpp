#include "site/site.hpp"

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "course/manifest.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"

namespace lockstep::site {
namespace {

namespace fs = std::filesystem;

std::vector<Module> modules_for(const Course& course, const BookOptions& options) {
    std::vector<Module> modules = course.modules();
    for (Module& module : modules) {
        if (!options.puzzles) module.puzzles.clear();
    }
    return modules;
}

/// A link must not publish solutions, checks, or anything outside the course.
bool may_publish(const std::string& relative) {
    return (starts_with(relative, "code/") || starts_with(relative, "exercises/")) &&
           !ends_with(relative, "/checks.cpp") && !ends_with(relative, ".toml");
}

std::string source_page_name(const std::string& relative) {
    const std::string id = replace_all(relative, "/", "-");
    return page_name("source", is_valid_id(id) ? id : sha256(relative).substr(0, 12));
}

}  // namespace

Site::Site(const Course& course, const BookOptions& options)
    : course(course),
      modules(modules_for(course, options)),
      phrasebook(is_file(course.root() / "modules/phrasebook.toml") ? load_phrasebook(course.root())
                                                                    : Phrasebook{}),
      page_template_(read_asset("page.html")) {
    page_of_[course.root() / "modules" / "phrasebook.toml"] = "phrasebook.html";
    for (const Module& module : modules) {
        page_of_[module.folder] = page_of_[module.lesson()] = page_name("lesson", module.id);
        page_of_[module.folder / "module.toml"] = page_name("quiz", module.id);
        for (const Example& example : module.examples) {
            page_of_[example.win32] = page_of_[example.twin] = page_name("example", example.id);
        }
    }
    for (const Exercise& exercise : course.exercises()) {
        page_of_[exercise.folder] = page_of_[exercise.readme()] =
            page_name("exercise", exercise.id);
    }
}

void Site::add_page(const std::string& name, const std::string& title, const std::string& layout,
                    const std::string& content_html) {
    files_[name] = fill_template(
        page_template_,
        {{"title", escape_html(title)}, {"layout", layout}, {"content", content_html}});
}

LinkResolver Site::links_from(const fs::path& folder) {
    return [this, folder](const std::string& target) {
        const std::size_t anchor = std::min(target.find('#'), target.size());
        fs::path path = (folder / fs::u8path(target.substr(0, anchor))).lexically_normal();
        if (!path.has_filename()) path = path.parent_path();
        const std::string page = page_of(path);
        return page.empty() ? page : page + target.substr(anchor);
    };
}

std::string Site::page_of(const fs::path& path) {
    if (const auto known = page_of_.find(path); known != page_of_.end()) return known->second;
    const std::string relative = path.lexically_relative(course.root()).generic_u8string();
    if (!may_publish(relative) || !is_file(path)) return "";
    linked_files_.push_back(path);
    return page_of_[path] = source_page_name(relative);
}

SiteFiles Site::finish() {
    while (!linked_files_.empty()) {  // A page may link to more.
        const fs::path file = linked_files_.back();
        linked_files_.pop_back();
        const std::string name = file.filename().u8string();
        const std::string text = read_text_file(file);
        add_page(page_of_[file], name, "",
                 ends_with(name, ".md")
                     ? render_html(parse_markdown(text), links_from(file.parent_path())).html
                     : title_html("Source", name) + file_listing_html(course.relative(file), text));
    }
    for (const char* asset : {"book.css", "book.js", "puzzle.css", "puzzle.js"}) {
        files_[asset] = read_asset(asset);
    }
    return std::move(files_);
}

std::string read_asset(const std::string& name) {
    return read_text_file(installation().root / "runner/site/assets" / name);
}

std::string page_name(const std::string& kind, const std::string& id) {
    return kind + "-" + id + ".html";
}

std::string module_link_html(const Module& module) {
    return link_html(page_name("lesson", module.id), module.id + " " + module.title);
}

std::string title_html(const std::string& eyebrow_html, const std::string& title) {
    return R"(<p class="eyebrow">)" + eyebrow_html + "</p>\n<h1>" + escape_html(title) + "</h1>\n";
}

SiteFiles make_book(const Course& course, const BookOptions& options) {
    Site site(course, options);
    add_lesson_pages(site);
    add_twin_pages(site);
    add_phrasebook_page(site);
    add_quiz_pages(site);
    add_puzzle_pages(site);
    return site.finish();
}

void write_book(const SiteFiles& files, const fs::path& folder) {
    const fs::path index = folder / "index.html";
    const bool is_book =
        is_file(index) && contains(read_file(index), R"(name="generator" content="Lockstep")");
    for (const auto& [name, text] : files) {
        if (!is_book && fs::exists(folder / name)) {
            throw Error((folder / name).u8string() +
                        " exists, and is not part of an earlier book; choose another folder");
        }
    }
    // First, so that a folder left half written is known for a book's next time.
    write_file_atomically(index, files.at("index.html"));
    for (const auto& [name, text] : files) {
        if (name != "index.html") write_file(folder / name, text);
    }
}

}  // namespace lockstep::site
