#include <doctest/doctest.h>

#include "authoring/verify/plan.hpp"
#include "platform/files.hpp"
#include "testing/folders.hpp"

namespace lockstep::verify {

TEST_CASE("every link in the manual leads to a file, and to a heading of it") {
    const std::filesystem::path root = testing::source_dir();
    std::vector<std::filesystem::path> pages = list_files_recursively(root / "docs");
    REQUIRE(pages.size() > 10);
    pages.insert(pages.end(), {root / "README.md", root / "CONTRIBUTING.md"});
    for (const std::filesystem::path& page : pages) {
        if (page.extension() != ".md") continue;
        Notes notes(page.filename().u8string());
        check_links(page, notes);
        for (const Problem& problem : notes.result().problems) {
            FAIL_CHECK(problem.file, ":", problem.line, ": ", problem.message);
        }
    }
}

}  // namespace lockstep::verify
