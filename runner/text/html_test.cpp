#include "text/html.hpp"

#include <doctest/doctest.h>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "testing/folders.hpp"

namespace lockstep {
namespace {

TEST_CASE("what is put in a page is escaped, and is not taken for more template") {
    const std::string page = standalone_page({"<b>\x1b{{title}}", "<p>{{title}}</p>", {}});
    CHECK(contains(page, "<title>&lt;b&gt;\uFFFD{{title}}</title>"));
    CHECK(contains(page, "<p>{{title}}</p>"));
}

TEST_CASE("a page holds its assets or links to them, and one without scripts may run none") {
    const Page plain{"", "", {}};
    CHECK(contains(standalone_page(plain), asset(palette_asset)));
    CHECK(contains(standalone_page(plain), "default-src 'none'"));
    CHECK_FALSE(contains(standalone_page(plain), "script"));
    const std::string linked = linked_page({"", "", {"site/assets/book.js"}});
    CHECK(contains(linked, R"(href="palette.css")"));
    CHECK(contains(linked, R"(src="book.js")"));
}

TEST_CASE("every template parses, and puts in raw only what is named as markup") {
    const std::filesystem::path runner = testing::source_dir() / "runner";
    int templates = 0;
    for (const std::filesystem::path& file : list_files_recursively(runner)) {
        if (file.extension() != ".html" || file.parent_path().filename() != "assets") continue;
        const std::string path = file.lexically_relative(runner).generic_u8string();
        CAPTURE(path);
        CHECK_NOTHROW(fill_template(path, Json::object()));
        CHECK_FALSE(contains(replace_all(asset(path), "_html}}}", ""), "}}}"));
        CHECK_FALSE(contains(asset(path), "{{&"));
        ++templates;
    }
    CHECK(templates > 10);
}

}  // namespace
}  // namespace lockstep
