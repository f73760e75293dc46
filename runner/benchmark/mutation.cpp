// How many mechanical mistakes in a solution its checks catch.
#include <fmt/format.h>

#include <map>

#include "base/text.hpp"
#include "benchmark/mutants.hpp"
#include "benchmark/section.hpp"
#include "checking/check.hpp"
#include "platform/files.hpp"
#include "platform/parallel.hpp"

namespace lockstep::benchmark {
namespace {

enum class Fate { does_not_compile, killed, equivalent, survived };

/// solutions/ID/equivalent.txt lists the mutants that keep the contract, under comments that say
/// why.
bool is_listed_as_equivalent(const Exercise& exercise, const Mutant& mutant) {
    const std::filesystem::path list = exercise.solutions_folder / "equivalent.txt";
    return is_file(list) && contains("\n" + read_text_file(list), "\n" + mutant.description + "\n");
}

Fate fate_of(const Exercise& exercise, const Mutant& mutant) {
    const TemporaryFolder folder;
    write_file(folder.path() / exercise.file, mutant.source);
    CheckOptions options;
    options.jobs = 1;
    const Report report = check_submission(exercise, folder.path(), options);
    if (report.verdict == Verdict::fail) {
        return report.findings[0].kind == FindingKind::compile_error ? Fate::does_not_compile
                                                                     : Fate::killed;
    }
    return is_listed_as_equivalent(exercise, mutant) ? Fate::equivalent : Fate::survived;
}

bool measure(const Exercise& exercise) {
    const std::vector<Mutant> mutants = mutants_of(read_text_file(exercise.solution()));
    std::vector<Fate> fates(mutants.size());
    run_in_parallel(mutants.size(), 0,
                    [&](std::size_t i) { fates[i] = fate_of(exercise, mutants[i]); });
    std::map<Fate, int> counts;
    for (const Fate fate : fates) ++counts[fate];
    print(fmt::format("  {:<26} {:>3} killed, {:>2} equivalent, {:>2} survived", exercise.id,
                      counts[Fate::killed], counts[Fate::equivalent], counts[Fate::survived]));
    for (std::size_t i = 0; i < mutants.size(); ++i) {
        if (fates[i] != Fate::survived) continue;
        print(fmt::format("    line {}: {}", mutants[i].line, mutants[i].description));
    }
    return counts[Fate::survived] == 0;
}

bool run(const std::vector<std::string>& words) {
    const std::vector<std::string> ids =
        words == std::vector<std::string>{"all"} ? std::vector<std::string>() : words;
    bool met = true;
    for (const Exercise& exercise : graded_exercises(ids)) met &= measure(exercise);
    return met;
}

const Registration registration({"mutation", "mechanical mistakes that the checks catch", run,
                                 false});

}  // namespace
}  // namespace lockstep::benchmark
