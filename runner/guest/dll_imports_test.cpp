#include "guest/dll_imports.hpp"

#include <doctest/doctest.h>

#include "base/text.hpp"
#include "platform/files.hpp"

namespace lockstep {

TEST_CASE("the second link has a stub for what the host defines, and for nothing else") {
    const TemporaryFolder folder;
    std::vector<std::string> stubs;
    const auto linker = [&](const std::vector<std::string>& command) {
        stubs.push_back(read_file(folder.path() / command.at(1)));
        ProcessResult result;
        result.exit_code = 1;
        result.errors =
            "a.c:3: undefined reference to `__imp_lockstep_Sleep'\r\n"
            "a.c:4: undefined reference to `mistyped'\r\n"
            "a.c:5: undefined reference to `lockstep_x; .byte 1'\r\n";
        return result;
    };
    const auto is_hosts = [](const std::string& name) { return starts_with(name, "lockstep_"); };
    link_dll({"gcc", "a.s"}, folder.path(), {{"atexit"}, is_hosts}, linker);

    REQUIRE(stubs.size() == 2);
    CHECK(stubs[0] == import_stubs({"atexit"}));
    CHECK(stubs[1] == import_stubs({"atexit", "lockstep_Sleep"}));
}

}  // namespace lockstep
