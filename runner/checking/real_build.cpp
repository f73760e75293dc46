#include "checking/real_build.hpp"

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "checking/check.hpp"
#include "checking/hosted_program.hpp"

namespace lockstep {
namespace {

using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more) {
    append(words, more);
    return words;
}

Compiler require_mingw(Language language) {
    if (const auto mingw = find_mingw(language)) return *mingw;
    throw Error("running for real needs MinGW-w64; lockstep doctor says how to install it");
}

fs::path backend_folder() {
    return model_files().guest_support() / "real";
}

Words files_in(const fs::path& folder, const char* extension) {
    Words files;
    for (const fs::path& file : list_folder(folder)) {
        if (file.extension() == extension) files.push_back(file.u8string());
    }
    return files;
}

/// One unit builds several times as fast. Its text changes whenever any of the files does.
std::string contracts_as_one_unit() {
    Hasher hasher;
    std::string unit;
    for (const fs::path& file : list_folder(model_files().contracts())) {
        const std::string name = file.filename().u8string();
        if (ends_with(name, "_test.cpp") || !ends_with(name, "pp")) continue;
        hasher.add(read_file(file));
        if (ends_with(name, ".cpp")) unit += "#include \"checker/contracts/" + name + "\"\n";
    }
    return unit + "// " + hasher.hex() + "\n";
}

void write_staged(const StagedProgram& program, const fs::path& folder) {
    for (const StagedFile& file : program.files) write_file(folder / file.staged_name, file.text);
}

class RealBuilder {
public:
    RealBuilder(const std::atomic<bool>* cancel, const ProgressLine& progress)
        : supervision_{{}, cancel}, progress_(progress) {}

    CacheEntry backend() const {
        const std::string contracts = contracts_as_one_unit();
        return BuildCache().get_or_build(key("backend" + contracts), [&](const fs::path& folder) {
            if (progress_) progress_("Building the checks' Windows backend, this once.");
            copy_doctest_to(folder);
            write_file(folder / "contracts.cpp", contracts);
            const fs::path runner = model_files().contracts().parent_path().parent_path();
            const Words arguments = common_ + api_flags(folder) +
                                    Words{"-I", runner.u8string(), "-std=gnu++17", "-Wa,-mbig-obj",
                                          "-c", "contracts.cpp"};
            require(run(cxx_, arguments + files_in(backend_folder(), ".cpp"), folder));
        });
    }

    CacheEntry checks(const Exercise& exercise, const fs::path& backend) const {
        const StagedProgram checks = stage_checks(exercise.checks(), model_files());
        return BuildCache().get_or_build(key(checks.hash()), [&](const fs::path& folder) {
            write_staged(checks, folder);
            require(run(cxx_,
                        common_ + hooks_ + api_flags(backend) +
                            model_files().flags("real/checks.flags") +
                            Words{"-include", (backend_folder() / "scenario_hooks.h").u8string(),
                                  "-c", checks.units.front(), "-o", "checks.o"},
                        folder));
        });
    }

    std::string link(const StagedProgram& submission, const Words& objects,
                     const fs::path& program) const {
        const fs::path folder = program.parent_path();
        write_staged(submission, folder);
        const std::string& unit = submission.units.front();
        const Language language = language_of(unit);
        // A main that the learner wrote to try their code out must not clash with the backend's.
        const Words flags{language == Language::c ? "-std=gnu11" : "-std=gnu++17", "-O2",
                          "-Dmain=learners_main"};
        ProcessResult result =
            run(require_mingw(language),
                common_ + hooks_ + flags + Words{"-c", unit, "-o", "submission.o"}, folder);
        if (result.succeeded()) {
            result = run(cxx_,
                         objects + Words{"submission.o", "-o", program.filename().u8string()} +
                             model_files().flags("real/link.flags"),
                         folder);
        }
        return result.succeeded() ? "" : complaint(result);
    }

private:
    std::string key(const std::string& part) const {
        return Hasher()
            .add("real")
            .add(part)
            .add(cxx_.fingerprint)
            .add(model_files().fingerprint())
            .hex();
    }

    static Words api_flags(const fs::path& doctest_parent) {
        return {"-I", model_files().check_api().u8string(), "-I", doctest_parent.u8string()};
    }

    /// A cross compiler must not be shown the whole of the system's include folder.
    void copy_doctest_to(const fs::path& folder) const {
        write_file(folder / "find.cpp", "#include <doctest/doctest.h>\n");
        const ProcessResult listing = run(
            find_gcc(Language::cxx),
            {"-I", model_files().check_api().u8string(), "-H", "-E", "find.cpp", "-o", "find.ii"},
            folder);
        require(listing);
        const std::string_view first_header = trim(split(listing.errors, '\n').front().substr(1));
        write_file(folder / "doctest" / "doctest.h", read_file(fs::u8path(first_header)));
    }

    ProcessResult run(const Compiler& compiler, const Words& arguments,
                      const fs::path& folder) const {
        Limits limits;
        limits.cpu_seconds = 120;
        limits.output_bytes = 16 << 10;
        return run_supervised(supervision_, Words{compiler.program.u8string()} + arguments,
                              {{}, folder}, limits);
    }

    static std::string complaint(const ProcessResult& result) {
        return result.errors + "The compiler " + describe_ending(result) + ".";
    }

    static void require(const ProcessResult& result) {
        if (result.succeeded()) return;
        throw Error("the checks do not build for Windows:\n" + complaint(result));
    }

    const Compiler cxx_ = require_mingw(Language::cxx);
    const Words common_{"-D_WIN32_WINNT=0x0A00", "-pthread", "-w"};
    /// The library's inline functions are shared by both sides, so they must belong to neither.
    const Words hooks_{"-finstrument-functions",
                       "-finstrument-functions-exclude-file-list=/include/,doctest.h"};
    const Supervision supervision_;
    const ProgressLine& progress_;
};

}  // namespace

std::string build_for_real(const Exercise& exercise, const StagedProgram& submission,
                           const fs::path& program, const std::atomic<bool>* cancel,
                           const ProgressLine& progress) {
    const RealBuilder builder(cancel, progress);
    const CacheEntry backend = builder.backend();
    const CacheEntry checks = builder.checks(exercise, backend.folder);
    return builder.link(submission, files_in(backend.folder, ".o") + files_in(checks.folder, ".o"),
                        program);
}

}  // namespace lockstep
