#include <fmt/format.h>

#include <algorithm>

#include "benchmark/section.hpp"
#include "checking/hosted_program.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"

namespace lockstep::benchmark {
namespace {

constexpr int rounds = 3;
constexpr double rate_target = 40;
constexpr double release_target = 1.6;
constexpr double flatness_target = 1.25;

fs::path fixture(const char* name) {
    return installation().root / "runner/benchmark/fixtures" / name;
}

/// Leaves out compiling, which does not grow with the search.
double seconds_a_schedule(const fs::path& source, int schedules, const std::string& define) {
    const Report report = report_of({"explore", source.u8string(), "--strategy", "random",
                                     "--schedules", std::to_string(schedules), "-D", define});
    return report.search_seconds / static_cast<double>(report.schedules);
}

bool run_rate(const std::vector<std::string>& /*words*/) {
    constexpr int real_runs = 10'000;
    constexpr int schedules = 300'000;
    const TemporaryFolder folder;
    const std::string real = (folder.path() / "real").u8string();
    run_to_success(command({find_gcc(Language::cxx).program.u8string(), "-std=c++17", "-O2",
                            "-pthread", fixture("queue_in_a_loop.cpp").u8string(), "-o", real}));
    std::vector<double> real_rates;
    std::vector<double> model_rates;
    for (int round = 0; round < rounds; ++round) {
        real_rates.push_back(
            real_runs / run_to_success(command({real, std::to_string(real_runs)})).wall_seconds);
        model_rates.push_back(1 / seconds_a_schedule(fixture("queue.cpp"), schedules, "UNUSED"));
    }
    const double model = median(model_rates);
    const double baseline = median(real_rates);
    return row_at_least("queue.cpp, random",
                        fmt::format("{:.0f}/s against {:.0f}/s", model, baseline), model / baseline,
                        rate_target);
}

/// By CPU time, which a busy machine disturbs less. A search of one schedule shows what compiling
/// takes.
bool run_against_release(const std::vector<std::string>& words) {
    constexpr int schedules = 1'000'000;
    if (words.size() != 1) throw Error("name the `lockstep` program of release c0a9e7a");
    std::vector<std::function<ProcessResult()>> contenders;
    for (const std::string& program : {lockstep_command({}).arguments[0], words[0]}) {
        for (const int count : {schedules, 1}) {
            contenders.emplace_back([program, count] {
                return run_to_success(command({program, "explore", fixture("queue.cpp").u8string(),
                                               "--no-cache", "--strategy", "random", "--jobs", "1",
                                               "--schedules", std::to_string(count)}));
            });
        }
    }
    const std::vector<Timing> timings = time_side_by_side(rounds, contenders);
    const double rate = schedules / (timings[0].cpu_seconds - timings[1].cpu_seconds);
    const double released = schedules / (timings[2].cpu_seconds - timings[3].cpu_seconds);
    return row_at_least("queue.cpp, one core",
                        fmt::format("{:.0f}/s against {:.0f}/s", rate, released), rate / released,
                        release_target);
}

/// Of the host alone: under `lockstep explore` the compiler is the largest process.
std::uint64_t host_memory(const Guest& guest, std::uint64_t schedules) {
    protocol::Request request;
    request.guest = guest.library.u8string();
    request.search = protocol::Search::random;
    request.schedules = schedules;
    write_file(guest.folder / "request", protocol::encode(request));
    ProcessRequest host = command({installation().host.u8string(), "request", "response"});
    host.directory = guest.folder;
    const std::uint64_t peak = run_to_success(host).peak_memory_bytes;
    const auto response = protocol::decode_response(read_file(guest.folder / "response"));
    if (response.explorations.size() != 1 || response.explorations[0].schedules != schedules) {
        throw Error("the host did not run every schedule: " + response.error);
    }
    return peak;
}

bool memory_is_flat() {
    const TemporaryFolder folder;
    const Guest guest = build_guest(stage_program({fixture("queue.cpp")}, {}, model_files()), {},
                                    model_files(), folder.path());
    const std::uint64_t few = host_memory(guest, 1'000);
    const std::uint64_t many = host_memory(guest, 10'000'000);
    return row_at_most("memory, 10^7 schedules",
                       megabytes_text(many) + " against " + megabytes_text(few) + " at 10^3",
                       static_cast<double>(many) / static_cast<double>(few), flatness_target);
}

bool step_time_is_flat() {
    constexpr int short_jobs = 200;
    constexpr int long_jobs = 10 * short_jobs;
    constexpr int jobs_in_all = 1'000'000;
    const auto seconds_a_job = [](int jobs) {
        return seconds_a_schedule(fixture("jobs.c"), jobs_in_all / jobs,
                                  "JOBS=" + std::to_string(jobs)) /
               jobs;
    };
    double in_short = 1;
    double in_long = 1;
    for (int round = 0; round < rounds; ++round) {
        in_short = std::min(in_short, seconds_a_job(short_jobs));
        in_long = std::min(in_long, seconds_a_job(long_jobs));
    }
    return row_at_most(
        "time a step, 10x as long",
        fmt::format("{:.0f} ns a job against {:.0f} ns", in_long * 1e9, in_short * 1e9),
        in_long / in_short, flatness_target);
}

bool run_flatness(const std::vector<std::string>& /*words*/) {
    const bool memory_met = memory_is_flat();
    return step_time_is_flat() && memory_met;
}

const Registration rate({"explore", "schedules a second, against runs on real threads", run_rate});
const Registration release({"release", "schedules a second, against the program that is named",
                            run_against_release, false});
const Registration flatness({"flatness", "a long search against a short one", run_flatness});

}  // namespace
}  // namespace lockstep::benchmark
