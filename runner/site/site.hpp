// The workbook as a static site, and what its pages share.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/phrasebook.hpp"
#include "platform/files.hpp"
#include "site/html.hpp"
#include "text/html.hpp"

namespace lockstep::site {

struct BookOptions {
    bool puzzles = true;  ///< they alone need the checker
};

/// Every file of the site, by name. They all lie in one folder.
using SiteFiles = std::map<std::string, std::string>;

SiteFiles make_book(const Course& course, const BookOptions& options = {});

/// Throws Error, before writing anything, rather than overwrite files that are not a book's.
void write_book(const SiteFiles& files, const std::filesystem::path& folder);

/// Does both, and says so.
void publish_book(const Course& course, const BookOptions& options, const fs::path& folder,
                  bool json);

/// A site in the making.
class Site {
public:
    Site(const Course& course, const BookOptions& options);

    const Course& course;
    const std::vector<Module> modules;
    const Phrasebook phrasebook;

    /// From the template site/assets/KIND.html. `values` has a "title". `layout` is a class of
    /// book.css: "lesson", "wide" or none.
    void add_page(const std::string& name, const std::string& kind, const std::string& layout,
                  const Json& values);

    void add_file(const std::string& name, std::string text);

    /// For Markdown that lies in `folder`. A course file that is linked to gets a page.
    LinkResolver links_from(const std::filesystem::path& folder);

    /// Adds the pages that links have asked for, and the style sheets and scripts.
    SiteFiles finish();

private:
    std::string page_of(const std::filesystem::path& path);

    SiteFiles files_;
    std::map<std::filesystem::path, std::string> page_of_;
    std::map<std::string, std::string> page_about_;  ///< by command
    std::vector<std::filesystem::path> linked_files_;
};

/// Such as "lesson-13.html".
std::string page_name(const std::string& kind, const std::string& id);

/// What a template needs for a link: "page" and "name".
Json link(const std::string& page, const std::string& name);
Json link_to(const Module& module);

// Each of these is in the file of its name.
void add_lesson_pages(Site& site);
void add_twin_pages(Site& site);
void add_phrasebook_page(Site& site);
void add_quiz_pages(Site& site);
void add_puzzle_pages(Site& site);
void add_search_page(Site& site);

}  // namespace lockstep::site
