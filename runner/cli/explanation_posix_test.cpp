// What a report says of why code is wrong.
#include <algorithm>

#include "cli/report_test_support.hpp"

namespace lockstep::testing {
namespace {

std::vector<std::string> check_of(const std::string& exercise, const std::string& fixture) {
    return {"check", exercise, "--submission", (cli_fixture("explanations") / fixture).u8string()};
}

TEST_CASE("check shows the compiler's warnings, with their lines") {
    const Report report = report_of(check_of("hit-counter", "missing-ampersand.c"));
    REQUIRE(report.warnings.size() == 1);
    CHECK(to_string(report.warnings[0].kind) == "compiler-warning");
    CHECK(report.warnings[0].place.line == 15);
    CHECK(contains(report.warnings[0].message, "makes pointer from integer"));
    CHECK(contains(run_lockstep(check_of("hit-counter", "missing-ampersand.c")).output,
                   "15 | return InterlockedIncrement(counter->hits);"));
}

TEST_CASE("a warning changes no mark") {
    const TemporaryFolder folder;
    const std::string solution =
        read_text_file(source_dir() / "solutions/hit-counter/hit_counter.c");
    write_file(folder.path() / "hit_counter.c", solution + "void spare(void) { int unused; }\n");
    const Report report = report_of({"check", "hit-counter"}, folder.path());
    CHECK(report.warnings.size() == 1);
    CHECK(report.verdict == Verdict::pass);
    CHECK(report.score == report.max_score);
}

}  // namespace
}  // namespace lockstep::testing
