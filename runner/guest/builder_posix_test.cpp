#include "guest/builder.hpp"

#include <doctest/doctest.h>

#include <map>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "testing/folders.hpp"

namespace lockstep {
namespace {

using Files = std::map<std::string, std::string>;

const ModelFiles& model() {
    static const ModelFiles files(testing::source_dir());
    return files;
}

/// "built", or "CAUSE FILE:LINE MESSAGE", for a submission of an exercise that needs `run`.
std::string submit(const std::string& name, const std::string& source, const Files& others = {},
                   GuestOptions options = {}) {
    const TemporaryFolder folder;
    const fs::path root = folder.path() / "student";
    write_file(root / name, source);
    for (const auto& [other, text] : others) write_file(root / other, text);
    write_file(folder.path() / "given.h", "#include <windows.h>\nint run(void);\n");
    const StagedProgram program =
        stage_submission({root / name, root, name, {folder.path() / "given.h"}, {}, ""}, model());
    options.required = {"run"};
    const Guest guest = build_guest(program, options, model(), folder.path());
    if (!guest.refusal) return is_file(guest.library) ? "built" : "no library";
    const Refusal& refusal = *guest.refusal;
    return (refusal.cause == Refusal::Cause::mistake ? "mistake " : "unsupported ") +
           program.find(refusal.staged_name)->name + ":" + std::to_string(refusal.line) + " " +
           refusal.message;
}

/// The same for `body`, on the second line of a file that includes the exercise's header.
std::string submit_c(const std::string& body) {
    return submit("a.c", "#include \"given.h\"\n" + body + "\n");
}

std::string submit_cxx(const std::string& body) {
    return submit("a.cpp", "#include <windows.h>\n" + body + "\n");
}

void expect_start(const std::string& outcome, const std::string& start) {
    CHECK_MESSAGE(starts_with(outcome, start), outcome);
}

TEST_CASE("code that a Windows compiler takes is built") {
    for (const char* body : {
             "int run(void) { _Static_assert(sizeof(long) == 4 && sizeof 1L == 4, \"\"); return 0; "
             "}",
             "#include <Windows.H>\n#include <STDIO.H>\n#include <sys\\types.h>\nint run() { }",
             "#ifndef _WIN32\n#error\n#endif\n#pragma comment(lib, \"a\")\nint run(void) { return; "
             "}",
             "int run(void) { int* p = 1; char* q = p; return later(q); } later(char* q) { }",
             "int run(void) { return _beginthreadex(0, 0, 0, 0, 0, 0) + printf(\"\"); }",
             "#include <stdlib.h>\nstatic int random, timer_t; int run(void) { return random; }",
             "#include <winsock2.h>\nint run(void) { return 0; }",
             "int\u00A0run(void) {\u00A0_Static_assert(sizeof \"\u00A0\" == 3, \"\"); }",
             "int run(void) { return 0; }\nint main(void) { MSG m; return GetMessageA(&m, 0, 0, "
             "0); }",
             "int run(void) { asm(\"\" ::: \"memory\"); asm(\"rep; nop\"); YieldProcessor(); }",
             "#ifdef _M_IX86\n__asm { mfence }\n#endif\nint run(void) { return 0; }",
         }) {
        CAPTURE(std::string(body));
        CHECK(submit_c(body) == "built");
    }
    CHECK(submit_cxx("void f(int) {} void f(long) {} extern \"C\" int run() { return 0; }") ==
          "built");
    CHECK(submit_cxx("struct timer_t {}; int index; extern \"C\" int run() { return index; }") ==
          "built");
    CHECK(submit_cxx("extern \"C\" int run() { DWORD d{-1}; return (int)&d; }") == "built");
}

TEST_CASE("a mistake is placed at the user's line") {
    expect_start(submit_c("int run(void) {\nreturn nope; }"), "mistake a.c:3 'nope' undeclared");
    expect_start(submit_c("int run(void) {\nreturn SetEvnt(0); }"),
                 "mistake a.c:3 SetEvnt is used");
    expect_start(submit_c("\nint rum(void) { return 0; }"), "mistake a.c:3 the exercise needs run");
    expect_start(submit_c("#include \"Mine.h\""), "mistake a.c:2 Mine.h: No such file");
    expect_start(submit_c("#include <conio.h>\nint run(void) { return 1 }"),
                 "mistake a.c:3 expected");
    expect_start(
        submit("a.cpp", "#include <utility>\nvoid f(const int a) {\nstd::exchange(a, 1); }"),
        "mistake a.cpp:3 assignment of read-only");
    expect_start(submit("a.c", "#include \"Lib\\UTIL.h\"\n", {{"lib/util.h", "\r\nint x = ;\r\n"}}),
                 "mistake lib/util.h:2 expected expression");
}

TEST_CASE("what Windows has and the model lacks is unsupported, by name") {
    expect_start(submit_c("int run(void) {\nreturn CreateJobObjectW(0, 0) != 0; }"),
                 "unsupported a.c:3 Windows has CreateJobObjectW,");
    expect_start(submit_c("int run(void) {\nDCB port; }"), "unsupported a.c:3 Windows has DCB,");
    expect_start(submit_c("#include <winsock2.h>\nint run(void) { return WSACleanup(); }"),
                 "unsupported a.c:3 Windows has WSACleanup,");
    expect_start(submit_c("#include <d3d11.h>\nID3D11Device* device;"),
                 "unsupported a.c:2 Windows has <d3d11.h>,");
    const std::string guarded = "int run(void) {\n__try { run(); }\n__finally { return 1; } }";
    expect_start(submit_c(guarded), "unsupported a.c:3 Windows has __try");
    expect_start(submit_cxx("#include <exception>\n#include <utility>\n" + guarded),
                 "unsupported a.cpp:5 Windows has __try");
}

TEST_CASE("code cannot hide from the model") {
    expect_start(submit_c("int run(void) {\n__asm__(\"mfence\"); }"), "unsupported a.c:3 inline");
    expect_start(submit_c("int run(void) {\n__asm__(\".byte 0x0f, 0x05\"); }"),
                 "unsupported a.c:3 inline");
    expect_start(submit_c("__asm__(\".globl run; run: ret\");"), "unsupported a.c:2 inline");
    expect_start(submit_c("__attribute__((no_sanitize_thread)) int run(void) { }"),
                 "unsupported a.c:2");
}

TEST_CASE("the exercise's header wins, and includes stay inside the submission") {
    CHECK(submit("a.c", "#include \"..\\inc\\Given.H\"\nint run(void) { return FALSE; }",
                 {{"given.h", "#error"}, {"../inc/Given.H", "#error"}}) == "built");
    expect_start(submit("a.c", "#include \"../answer.c\"", {{"../answer.c", "int run(void) {}"}}),
                 "mistake a.c:1 (outside the submission)");
    CHECK(submit("@-é \"a\".c", "int run(void) { return 0; }") == "built");
}

TEST_CASE("the compiler is stopped at its limits") {
    GuestOptions options;
    options.compiler_cpu_seconds = 1;
    std::string bomb = "#define A0 1+\n";
    for (int i = 1; i < 40; ++i) {
        const std::string smaller = " A" + std::to_string(i - 1);
        bomb.append("#define A" + std::to_string(i)).append(smaller).append(smaller).append("\n");
    }
    expect_start(submit("a.c", bomb + "#if A39 1\n#endif\n", {}, options),
                 "mistake a.c:1 compiling it takes more than");
    expect_start(submit("a.c", "#define ZERO \"/dev/zero\"\n#include ZERO\n", {}, options),
                 "mistake a.c:1 compiling it takes more than");
}

}  // namespace
}  // namespace lockstep
