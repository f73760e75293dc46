#include "guest/builder.hpp"

#include <algorithm>
#include <initializer_list>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "guest/attempt.hpp"
#include "guest/dll_imports.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"
#include "platform/system.hpp"
#include "source/microsoft_syntax.hpp"
#include "source/rewriting.hpp"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

bool says_any(const Diagnostic& error, std::initializer_list<std::string_view> phrases) {
    return error.is_error && std::any_of(phrases.begin(), phrases.end(), [&](auto phrase) {
               return contains(error.message, phrase);
           });
}

/// Tries adjustments one after another, each where the best attempt so far calls for it, and keeps
/// those that help.
class Builder {
public:
    Builder(const StagedProgram& program, const GuestOptions& options, const ModelFiles& model,
            fs::path scratch)
        : program_(program), options_(options), model_(model), scratch_(std::move(scratch)) {}

    Guest build() {
        best_ = attempt({});
        using Adjust = bool (Builder::*)(Adjustments&) const;
        for (const Adjust adjust : {&Builder::switch_to_cxx, &Builder::rewrite_syntax,
                                    &Builder::rename_clashes, &Builder::add_forgotten_headers,
                                    &Builder::keep_long, &Builder::permit, &Builder::drop_main}) {
            Adjustments adjustments = best_.adjustments;
            if (best_.reached == GuestAttempt::Reached::limit) break;
            if (!(this->*adjust)(adjustments)) continue;
            GuestAttempt next = attempt(adjustments);
            if (is_better(next)) best_ = std::move(next);
        }
        best_.guest.hit_limit = best_.reached == GuestAttempt::Reached::limit;
        if (!failed()) best_.guest.warnings = users_warnings(best_.diagnostics);
        return best_.guest;
    }

private:
    GuestAttempt attempt(const Adjustments& adjustments) {
        const fs::path folder = scratch_ / ("build" + std::to_string(++attempts_));
        return attempt_guest(program_, options_, adjustments, model_, folder);
    }

    bool is_better(const GuestAttempt& next) const {
        if (next.reached != best_.reached) return next.reached > best_.reached;
        return !next.guest.refusal || next.errors < best_.errors;
    }

    bool failed() const { return best_.guest.refusal.has_value(); }

    template <class Change>
    bool would_change_a_file(Change change) const {
        return std::any_of(
            program_.files.begin(), program_.files.end(),
            [&](const StagedFile& file) { return !file.given && change(file.text) != file.text; });
    }

    bool switch_to_cxx(Adjustments& adjustments) const {
        adjustments.as_cxx = true;
        return failed() && options_.may_be_cxx;
    }

    bool rewrite_syntax(Adjustments& adjustments) const {
        adjustments.microsoft_syntax = true;
        return failed() && program_.uses_windows && would_change_a_file(without_microsoft_syntax);
    }

    /// A program may have its own `sleep`, `index` or `timer_t`, which on Linux are taken.
    bool rename_clashes(Adjustments& adjustments) const {
        for (const Diagnostic& error : best_.diagnostics) {
            const bool clashes =
                says_any(error, {"conflicting", "redeclar", "redefinition", "ambiguating",
                                 "static declaration", "later 'static'", "using typedef-name"});
            if (!clashes || !error.involves_system_header) continue;
            std::string name = quoted_name(error.message);
            name = name.substr(0, name.find_first_of("(["));
            name = name.substr(name.find_last_of(" *") + 1);
            if (!model_.is_portable_name(name)) adjustments.renamed.push_back(name);
        }
        return !adjustments.renamed.empty();
    }

    /// C may call a function that it never declared, and on Windows that mostly works; here it
    /// would cut a pointer short or miss the model. And <windows.h> brings in much of the C
    /// library.
    bool add_forgotten_headers(Adjustments& adjustments) const {
        bool wants_portable = false;
        bool wants_model = false;
        for (const Diagnostic& diagnostic : best_.diagnostics) {
            const std::string name = undeclared_name(diagnostic);
            if (name.empty() || (diagnostic.is_error && !program_.uses_windows)) continue;
            wants_portable = wants_portable || model_.is_portable_name(name);
            wants_model = wants_model || (model_.is_windows_name(name) && model_.declares(name));
        }
        std::vector<std::string>& headers = adjustments.forced_headers;
        if (wants_portable) {
            headers = {"stdlib.h", "string.h", "stdio.h", "ctype.h",
                       "errno.h",  "limits.h", "time.h"};
        }
        if (wants_model && !program_.uses_windows) headers.emplace_back("windows.h");
        for (const char* header : {"process.h", "intrin.h"}) {
            if (wants_model && model_.has_header(header)) headers.emplace_back(header);
        }
        return !headers.empty();
    }

    /// Overloads on int and long become one function when long is narrowed.
    bool keep_long(Adjustments& adjustments) const {
        adjustments.keep_long = true;
        return failed() && program_.uses_windows && would_change_a_file(narrow_long);
    }

    /// The faults of C++ that MSVC passes over.
    bool permit(Adjustments& adjustments) const {
        adjustments.permissive = true;
        return std::any_of(
            best_.diagnostics.begin(), best_.diagnostics.end(), [](const auto& error) {
                return says_any(error,
                                {"extra qualification", "loses precision", "address of rvalue",
                                 "address of temporary", "jump to label"});
            });
    }

    /// A main left over from the student's own tests is never run, so it may use what it likes.
    bool drop_main(Adjustments& adjustments) const {
        adjustments.drop_main = true;
        return failed() && !options_.required.empty() && would_change_a_file(without_main);
    }

    const StagedProgram& program_;
    const GuestOptions& options_;
    const ModelFiles& model_;
    fs::path scratch_;
    GuestAttempt best_;
    int attempts_ = 0;
};

void compile_plugin(const StagedProgram& checks, const ModelFiles& model, const fs::path& library,
                    const std::atomic<bool>* cancel) {
    const TemporaryFolder scratch;
    for (const StagedFile& file : checks.files) {
        write_file(scratch.path() / file.staged_name,
                   file.narrowed ? narrow_long(file.text) : file.text);
    }
    const std::string compiler = find_gcc(Language::cxx).program.u8string();
    const auto run = [&](const std::vector<std::string>& command) {
        return run_supervised({{}, cancel}, command, {{}, scratch.path()}, {});
    };
    // A DLL is linked twice, so there the checks are compiled first, to an object.
    const std::string output = on_windows ? ".checks.o" : library.u8string();
    std::vector<std::string> command = model.flags("plugin.flags");
    command.insert(command.begin(), compiler);
    command.insert(command.end(),
                   {"-fmax-errors=5", "-I" + model.check_api().u8string(),
                    "-I" + model.headers().u8string(), "-o", output, checks.units[0]});
    ProcessResult result = run(command);
    if (on_windows && result.succeeded()) {
        result = link_dll({compiler, "-shared", "-static", "-s", "-o", library.u8string(), output,
                           model.guest_file("plugin_start_windows.cpp").u8string()},
                          scratch.path(), {{}, [](const std::string&) { return true; }}, run);
    }
    if (!result.succeeded()) {
        throw Error("the exercise's checks do not compile:\n" + result.errors.substr(0, 4000));
    }
}

}  // namespace

Guest build_guest(const StagedProgram& program, const GuestOptions& options,
                  const ModelFiles& model, const fs::path& scratch) {
    // The compiler records its folder with links resolved, and addresses are matched against that.
    Guest guest = Builder(program, options, model, fs::canonical(scratch)).build();
    if (options.for_debugger) {
        for (const StagedFile& file : program.files) {
            write_file(guest.folder / file.staged_name, file.original);
        }
    }
    return guest;
}

std::string plugin_key(const StagedProgram& checks, const ModelFiles& model) {
    Hasher hasher;
    hasher.add("plug-in").add(checks.hash()).add(model.fingerprint());
    return hasher.add(find_gcc(Language::cxx).fingerprint).hex();
}

std::string compiled_checks_name(const StagedProgram& checks) {
    return "checks/" + checks.hash() + library_suffix;
}

Plugin build_plugin(const StagedProgram& checks, const ModelFiles& model,
                    const std::atomic<bool>* cancel) {
    const std::string name = std::string("checks") + library_suffix;
    CacheEntry entry =
        BuildCache().get_or_build(plugin_key(checks, model), [&](const fs::path& folder) {
            const fs::path compiled =
                installation().host.parent_path() / compiled_checks_name(checks);
            if (is_file(compiled)) {
                write_file(folder / name, read_file(compiled));
            } else {
                compile_plugin(checks, model, folder / name, cancel);
            }
        });
    const fs::path library = entry.folder / name;
    return {std::move(entry), library};
}

}  // namespace lockstep
