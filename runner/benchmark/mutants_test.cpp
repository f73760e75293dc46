#include "benchmark/mutants.hpp"

#include <doctest/doctest.h>

#include <map>

namespace lockstep::benchmark {
namespace {

TEST_CASE("each kind of mutant changes its own lines only") {
    std::map<std::string, std::string> sources;
    for (const Mutant& mutant : mutants_of("void stop(void) {\n"
                                           "while (busy) idle();\n"
                                           "EnterCriticalSection(&m);\n"
                                           "done = 1;\n"
                                           "\n"
                                           "WakeAllConditionVariable(&c);  // all\n"
                                           "}\n")) {
        sources[mutant.description] = mutant.source;
    }
    CHECK(sources.size() == 5);
    CHECK(
        sources.at("stop: drop WakeAllConditionVariable(&c);") ==
        "void stop(void) {\nwhile (busy) idle();\nEnterCriticalSection(&m);\ndone = 1;\n\n;\n}\n");
    CHECK(sources.at("stop: drop the locking").find("\n;\ndone") != std::string::npos);
    CHECK(sources.at("stop: `if` for while (busy) idle();").find("\nif (busy)") !=
          std::string::npos);
    CHECK(
        sources.at("stop: swap EnterCriticalSection(&m); and done = 1;").find("done = 1;\nEnter") !=
        std::string::npos);
    CHECK(sources.at("stop: wake one in WakeAllConditionVariable(&c);").find("\nWakeCondition") !=
          std::string::npos);
}

TEST_CASE("each memory order is relaxed on its own") {
    const std::vector<Mutant> mutants = mutants_of(
        "int f() {\nreturn a.load(memory_order_acquire) + b.load(memory_order_seq_cst) +\n"
        "c.load(memory_order_relaxed);\n}\n");
    REQUIRE(mutants.size() == 2);
    CHECK(mutants[1].source ==
          "int f() {\nreturn a.load(memory_order_acquire) + b.load(memory_order_relaxed) +\n"
          "c.load(memory_order_relaxed);\n}\n");
}

}  // namespace
}  // namespace lockstep::benchmark
