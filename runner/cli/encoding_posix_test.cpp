// Files in code pages, through each command that takes --encoding.
#include "cli/report_test_support.hpp"

namespace lockstep::testing {
namespace {

/// In Shift JIS, whose second byte is a backslash.
const std::string table_sign = "\x95\x5C";

struct Folder : TemporaryFolder {
    std::string with(const std::string& name, const std::string& bytes) const {
        write_file(path() / name, bytes);
        return (path() / name).u8string();
    }
};

std::string gate_with(const std::string& lines) {
    return read_file(source_dir() / "solutions/permit-gate/permit_gate.c") + lines;
}

TEST_CASE("a false backslash never decides a verdict") {
    const Folder folder;
    const std::string comment =
        folder.with("a.c", "int main(void) { // " + table_sign + "\r\nreturn 0; }\n");
    CHECK(contains(complaint_of({"explore", comment}), "--encoding"));
    CHECK(report_of({"explore", comment, "--encoding", "shift-jis"}).verdict == Verdict::pass);

    const std::string text =
        folder.with("b.c", "const char* s = \"" + table_sign + "\";\nint main(void) {}\n");
    const Report doubted = report_of({"explore", text});
    CHECK(doubted.verdict == Verdict::inconclusive);
    CHECK(contains(doubted.findings.at(0).message, "--encoding"));
    CHECK(report_of({"explore", text, "--encoding", "cp932"}).verdict == Verdict::pass);
    CHECK(contains(complaint_of({"explore", text, "--encoding", "martian"}), "no encoding"));
}

TEST_CASE("Western text before a true backslash needs no --encoding") {
    const Folder folder;
    const std::string quoted = "const char* s = \"\\\"caf\xE9\\\"\";\nint main(void) {}\n";
    CHECK(report_of({"explore", folder.with("a.c", quoted)}).verdict == Verdict::pass);
    const std::string broken = "const char* s = \"caf\xE9\\n\";\nint main(void) { ( }\n";
    CHECK(report_of({"explore", folder.with("b.c", broken)}).verdict == Verdict::fail);
}

TEST_CASE("a class in a code page gets its marks with the flag or the key, and none without") {
    const Folder folder;
    const std::string file = folder.with("class/103/permit_gate.c",
                                         gate_with("const char* sign = \"" + table_sign + "\";\n"));
    const std::string roster = folder.with("roster.csv", "Student,ID,hw\n\xC8\xE2\xE0\xED,103,\n");
    const std::string homework = folder.with(
        "hw.toml", "format = 1\nencoding = \"shift-jis\"\n[[exercise]]\nid = \"permit-gate\"\n");
    const std::string students = (folder.path() / "class").u8string();
    const auto out = [&](const char* name) { return (folder.path() / name).u8string(); };
    const auto score_from = [&](const std::string& what, const char* name) {
        const ProcessResult result =
            run_lockstep({"grade", what, students, "--out", out(name), "--json", "--no-sandbox"});
        return parse_json(result.output).at("students").at(0).at("score");
    };
    CHECK(score_from("permit-gate", "unnamed").is_null());
    CHECK(score_from(homework, "named") == 10);
    CHECK(run_lockstep({"check", "permit-gate", "--submission", file, "--encoding", "shift-jis"})
              .succeeded());

    // The assignment's key would hold for the roster too, so this class is graded without one.
    folder.with("class/103/permit_gate.c", gate_with(""));
    CHECK(score_from("permit-gate", "plain") == 10);
    std::vector<std::string> merge = {"merge",    out("plain"), "--out",
                                      out("all"), "--roster",   roster};
    CHECK(contains(complaint_of(merge), "--encoding"));
    merge.insert(merge.end(), {"--encoding", "cp1251", "--column", "hw"});
    REQUIRE(run_lockstep(merge).succeeded());
    CHECK(contains(read_file(fs::u8path(out("all")) / "gradebook.csv"), "Иван,103,10"));
}

TEST_CASE("audit reads names in the given encoding") {
    const Folder folder;
    const std::string file = folder.with("a.cpp", "SRWLOCK \xE7\xE0\xEC\xEE\xEA;\n");
    CHECK(contains(run_lockstep({"audit", file, "--encoding", "cp1251"}).output, "замок"));
}

}  // namespace
}  // namespace lockstep::testing
