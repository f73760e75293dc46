#include "site/site.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "course/manifest.hpp"
#include "platform/files.hpp"
#include "text/console.hpp"

namespace lockstep::site {
namespace {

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
                                                                    : Phrasebook{}) {
    page_of_[course.root() / "modules" / "phrasebook.toml"] = "phrasebook.html";
    for (const Module& module : modules) {
        page_of_[module.folder] = page_of_[module.lesson()] = page_name("lesson", module.id);
        page_of_[module.folder / "module.toml"] = page_name("quiz", module.id);
        page_about_["lockstep quiz " + module.id] = page_name("quiz", module.id);
        for (const Example& example : module.examples) {
            page_of_[example.win32] = page_of_[example.twin] = page_name("example", example.id);
            page_about_["lockstep run " + example.id] = page_name("example", example.id);
        }
    }
    for (const Exercise& exercise : course.exercises()) {
        page_of_[exercise.folder] = page_of_[exercise.readme()] =
            page_name("exercise", exercise.id);
    }
}

void Site::add_page(const std::string& name, const std::string& kind, const std::string& layout,
                    const Json& values) {
    const std::string content_html = fill_template("site/assets/" + kind + ".html", values);
    files_[name] =
        linked_page({values.at("title").get<std::string>() + " · Lockstep",
                     fill_template("site/assets/page.html",
                                   {{"layout", layout}, {"content_html", content_html}}),
                     {"site/assets/book.css", "site/assets/puzzle.css", "site/assets/book.js"}});
}

void Site::add_file(const std::string& name, std::string text) {
    files_[name] = std::move(text);
}

LinkResolver Site::links_from(const fs::path& folder) {
    return [this, folder](const std::string& target) {
        const auto command = page_about_.find(replace_all(target, " --source", ""));
        if (command != page_about_.end()) return command->second;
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
        Json values = {{"title", name}};
        if (ends_with(name, ".md")) {
            values["document_html"] =
                render_html(parse_markdown(text), links_from(file.parent_path())).html;
        } else {
            values["listing_html"] = file_listing_html(course.relative(file), text);
        }
        add_page(page_of_[file], "source", "", values);
    }
    files_["palette.css"] = asset(palette_asset);
    for (const std::string name : {"book.css", "book.js", "puzzle.css", "puzzle.js", "search.js"}) {
        files_[name] = asset("site/assets/" + name);
    }
    return std::move(files_);
}

std::string page_name(const std::string& kind, const std::string& id) {
    return kind + "-" + id + ".html";
}

Json link(const std::string& page, const std::string& name) {
    return {{"page", page}, {"name", name}};
}

Json link_to(const Module& module) {
    return link(page_name("lesson", module.id), module.id + " " + module.title);
}

SiteFiles make_book(const Course& course, const BookOptions& options) {
    Site site(course, options);
    add_lesson_pages(site);
    add_twin_pages(site);
    add_phrasebook_page(site);
    add_quiz_pages(site);
    add_puzzle_pages(site);
    add_search_page(site);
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

void publish_book(const Course& course, const BookOptions& options, const fs::path& folder,
                  bool json) {
    const SiteFiles files = make_book(course, options);
    write_book(files, folder);
    const std::string index = (folder / "index.html").u8string();
    if (json) return print_json({{"index", index}, {"files", files.size()}});
    print_lines({{{"Wrote " + std::to_string(files.size()) + " files. Open " + index}}});
}

}  // namespace lockstep::site
