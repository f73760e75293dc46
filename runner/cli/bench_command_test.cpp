#include <doctest/doctest.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "testing/program.hpp"

namespace lockstep {
namespace {

/// A course whose one benchmark prints fixed samples, so that the figures can be asserted.
class FixedBench {
public:
    FixedBench() {
        make_folder(course_.path() / "modules");
        write_file(course_.path() / "code/bench/fixed_times.cpp", R"(
            #include <cstdio>
            #include <cstdlib>
            int main(int, char** argv) {
                for (int i = 1; i <= std::atoi(argv[1]); ++i) {
                    std::printf("sample\tLocks\tquick\t%d\nsample\tLocks\tslow\t%d\n", i, 2 * i);
                    std::printf("sample\tLocks\tkernel\t%d\n", 1000 * i);
                }
                std::puts("caveat\tThese are made up.");
            })");
    }

    ProcessResult run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(),
                         {"bench", "fixed-times", "--course", course_.path().u8string()});
        return testing::run_lockstep(arguments);
    }

private:
    TemporaryFolder course_;
};

TEST_CASE("bench charts the median, spread and p99 of each row") {
    const ProcessResult result = FixedBench().run({});
    REQUIRE(result.exit_code == 0);
    CHECK(contains(result.output, "quick   50.0 ns  50.0 ns  99.0 ns   1.0x  ■"));
    CHECK(contains(result.output, "kernel  50.0 µs  50.0 µs  99.0 µs  1000x  ■"));
    CHECK(contains(result.output, "■»"));
    CHECK(contains(result.output, "These are made up."));
}

TEST_CASE("bench --json gives every sample") {
    const Json report = parse_json(FixedBench().run({"--json", "--repetitions", "3"}).output);
    CHECK(report["backend"] == "native");
    const Json& slow = report["rows"].at(1);
    CHECK(slow["name"] == "slow");
    CHECK(slow["median_seconds"].get<double>() * 1e9 == doctest::Approx(4));
    CHECK(slow["sample_seconds"].size() == 3);
}

TEST_CASE("bench refuses what it cannot do, before it builds anything") {
    const FixedBench bench;
    CHECK(contains(bench.run({"--repetitions", "0"}).errors, "from 1 to 1000"));
    const ProcessResult mine = bench.run({"--mine"});
    CHECK(mine.exit_code == 2);
    CHECK(contains(mine.errors, "no row for an exercise of yours"));
}

}  // namespace
}  // namespace lockstep
