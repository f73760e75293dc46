// Compilers whose defaults are not Debian's.
#include <fmt/format.h>

#include "cli/report_test_support.hpp"

namespace lockstep::testing {
namespace {

/// Runs lockstep with a GCC that puts `before` in front of its arguments, and `after` behind them.
class OtherCompiler {
public:
    OtherCompiler(const std::string& before, const std::string& after) {
        for (const char* name : {"gcc", "g++"}) {
            const fs::path script = folder_.path() / name;
            write_file(script,
                       fmt::format("#!/bin/sh\nexec {} {} \"$@\" {}\n", name, before, after));
            fs::permissions(script, fs::perms::owner_all);
        }
    }

    [[nodiscard]] ProcessResult run(const std::vector<std::string>& arguments) const {
        ProcessRequest request = lockstep_request(arguments);
        request.environment["LOCKSTEP_CC"] = (folder_.path() / "gcc").u8string();
        request.environment["LOCKSTEP_CXX"] = (folder_.path() / "g++").u8string();
        return run_process(request);
    }

private:
    TemporaryFolder folder_;
};

TEST_CASE("the defaults of other distributions' compilers change no verdict") {
    const OtherCompiler hardened(
        "-mtls-dialect=gnu2 -fno-plt -fstack-clash-protection -fstack-protector-strong "
        "-fcf-protection -D_FORTIFY_SOURCE=3 -march=x86-64-v2 -Wl,-z,now,--as-needed",
        "");
    for (const char* name : {"toolchain/thread-local.c", "toolchain/timed-waits.cpp"}) {
        const ProcessResult result = hardened.run({"explore", cli_fixture(name).u8string()});
        CHECK_MESSAGE(result.exit_code == 0, result.output, result.errors);
    }
}

TEST_CASE("thread-local storage may be reached through descriptors, as in some C++ libraries") {
    const OtherCompiler descriptors("", "-mtls-dialect=gnu2");
    for (const char* name : {"toolchain/thread-local.c", "toolchain/timed-waits.cpp"}) {
        const ProcessResult result = descriptors.run({"explore", cli_fixture(name).u8string()});
        CHECK_MESSAGE(result.exit_code == 0, result.output, result.errors);
    }
}

TEST_CASE("a compiler that the checker cannot follow gives an error, and never a grade") {
    const std::string solution = (source_dir() / "solutions/event-queue/event_queue.c").u8string();
    for (const auto& [flag, cause] : {std::pair("-ftls-model=initial-exec", "thread-local storage"),
                                      std::pair("-fno-sanitize=thread", "races")}) {
        const OtherCompiler stubborn("", flag);
        const ProcessResult result =
            stubborn.run({"check", "event-queue", "--submission", solution});
        CHECK(result.exit_code == 2);
        CHECK_MESSAGE(contains(result.errors, cause), result.errors);
        CHECK(contains(result.errors, "LOCKSTEP_CC"));
    }
}

}  // namespace
}  // namespace lockstep::testing
