#include "site/html.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "site/site.hpp"
#include "testing/folders.hpp"

namespace lockstep::site {
namespace {

TEST_CASE("an author's text stays text") {
    CHECK(markdown_html("`a<b>` <img src=x> [go](javascript:run)") ==
          "<code>a&lt;b&gt;</code> &lt;img src=x&gt; go");
    CHECK_FALSE(contains(markdown_html("<script>run()</script>"), "<script"));
    CHECK_FALSE(contains(file_listing_html("<i>.c", "// </div><b>"), "<b>"));
}

TEST_CASE("headings get the anchors that a forge gives them") {
    const auto headings =
        render_html(parse_markdown("# The `API`, again\n# The API again")).headings;
    CHECK(headings.at(0).anchor == "the-api-again");
    CHECK(headings.at(1).anchor == "the-api-again-1");
}

TEST_CASE("links lead into the site, but never to a solution or out of the course") {
    const Course course(testing::source_dir());
    Site site(course, {});
    const LinkResolver resolve = site.links_from(course.module("13").folder);
    CHECK(resolve("../03-mutexes/lesson.md#recap") == "lesson-03.html#recap");
    CHECK(resolve("../../exercises/work-semaphore/") == "exercise-work-semaphore.html");
    CHECK(resolve("../../code/m13_win32_threads.c") == "example-win32-threads.html");
    CHECK(resolve("../../solutions/work-semaphore/README.md").empty());
    CHECK(resolve("../../code/../CMakeLists.txt").empty());
    const std::string page = resolve("../../code/puzzles/last_seat.c");
    CHECK(contains(site.finish().at(page), "buyer"));
}

TEST_CASE("a book replaces an earlier book, and nothing else") {
    const TemporaryFolder folder;
    const SiteFiles book{{"index.html", linked_page({})}, {"book.css", "new"}};
    write_file(folder.path() / "book.css", "mine");
    CHECK_THROWS_AS(write_book(book, folder.path()), Error);
    CHECK(read_file(folder.path() / "book.css") == "mine");
    write_book(book, folder.path() / "out");
    CHECK_NOTHROW(write_book(book, folder.path() / "out"));
}

}  // namespace
}  // namespace lockstep::site
