#include "guest/builder.hpp"

#include <algorithm>
#include <initializer_list>
#include <tuple>
#include <utility>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "guest/attempt.hpp"
#include "guest/dll_imports.hpp"
#include "guest/leniency.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"
#include "platform/system.hpp"
#include "source/microsoft_syntax.hpp"
#include "source/rewriting.hpp"

namespace lockstep {
namespace {

/// Whether it is in lockstep_sdk/old_names.h.
bool is_old_name(const std::string& name) {
    return contains(" boolean byte getpid gets itoa ltoa strlwr strrev strupr ", " " + name + " ");
}

/// Tries adjustments one after another, each where the best attempt so far calls for it, and keeps
/// those that help.
class Builder {
public:
    Builder(const StagedProgram& program, const GuestOptions& options, const ModelFiles& model,
            fs::path scratch)
        : program_(program), options_(options), model_(model), scratch_(std::move(scratch)) {}

    Guest build() {
        Adjustments first;
        first.as_cxx = options_.is_cxx;
        first.portable = may_be_portable() &&
                         !includes_windows(program_, options_, model_, scratch_ / "includes");
        best_ = attempt(first);
        improve();
        if (is_program()) {
            mend_errors();
            trap_gaps();
            supply_returns();
            doubt_mistake();
        }
        excuse_long();
        add_notes();
        best_.guest.hit_limit = best_.reached == GuestAttempt::Reached::limit;
        if (!failed()) best_.guest.warnings = users_warnings(best_.diagnostics);
        return best_.guest;
    }

private:
    GuestAttempt attempt(const Adjustments& adjustments) {
        const fs::path folder = scratch_ / ("build" + std::to_string(++attempts_));
        return attempt_guest(program_, options_, adjustments, model_, folder);
    }

    /// Each unit's errors show only once those before it compile, and may call for any adjustment.
    void improve() {
        std::size_t compiled = 0;
        do {
            compiled = best_.units_compiled;
            try_each_adjustment();
        } while (is_program() && failed() && best_.reached == GuestAttempt::Reached::compiler &&
                 best_.units_compiled > compiled);
    }

    void try_each_adjustment() {
        using Adjust = bool (Builder::*)(Adjustments&) const;
        for (const Adjust adjust :
             {&Builder::switch_to_cxx, &Builder::define_unicode, &Builder::rewrite_syntax,
              &Builder::rename_clashes, &Builder::add_forgotten_headers,
              &Builder::define_error_codes, &Builder::raise_standard, &Builder::keep_long,
              &Builder::permit, &Builder::permit_more, &Builder::drop_main,
              &Builder::leave_windows}) {
            Adjustments adjustments = best_.adjustments;
            if (best_.reached == GuestAttempt::Reached::limit) break;
            if (!(this->*adjust)(adjustments)) continue;
            GuestAttempt next = attempt(adjustments);
            if (adjust == &Builder::keep_long) compare_longs(next);
            const bool helps = adjust == &Builder::leave_windows ? !next.guest.refusal
                               : adjust == &Builder::define_unicode && is_level(next)
                                   ? mismatches(next) < mismatches(best_)
                                   : is_better(next);
            if (!helps) continue;
            best_ = std::move(next);
            left_windows_ = adjust == &Builder::leave_windows;
        }
    }

    /// A name that the model lacks matters only to a schedule that reaches it. Each round may
    /// uncover errors that the last one hid.
    void trap_gaps() {
        constexpr int most_rounds = 6;
        if (!failed() || best_.guest.refusal->cause != Refusal::Cause::unsupported) return;
        const GuestAttempt untrapped = best_;
        for (int round = 0; round < most_rounds && failed(); ++round) {
            Adjustments adjustments = best_.adjustments;
            std::vector<Gap>& trapped = adjustments.trapped;
            for (const Gap& gap : gaps_in(best_.diagnostics, program_, model_)) {
                const auto is_same = [&](const Gap& other) {
                    return other.line == gap.line && other.staged_name == gap.staged_name;
                };
                if (std::none_of(trapped.begin(), trapped.end(), is_same)) trapped.push_back(gap);
            }
            if (trapped.size() == best_.adjustments.trapped.size()) break;
            best_ = attempt(adjustments);
        }
        if (failed() && best_.guest.refusal->cause == Refusal::Cause::mistake) {
            improve();
            mend_errors();
        }
        if (failed()) best_ = untrapped;
    }

    /// The best attempt again, with what `mend_for` makes of each of its diagnostics.
    template <class MendFor>
    std::optional<GuestAttempt> mended(MendFor mend_for) {
        Adjustments adjustments = best_.adjustments;
        auto& mends = adjustments.mends;
        const auto earlier = static_cast<std::ptrdiff_t>(mends.size());
        for (const Diagnostic& diagnostic : best_.diagnostics) {
            if (const std::optional<Mend> mend = mend_for(diagnostic))
                mends.emplace_back(diagnostic.staged_name, *mend);
        }
        if (mends.begin() + earlier == mends.end()) return std::nullopt;
        // From the right, so that none moves the place of another.
        std::stable_sort(mends.begin() + earlier, mends.end(), [](const auto& a, const auto& b) {
            return a.second.column > b.second.column;
        });
        return attempt(adjustments);
    }

    /// The compiler stops after some errors, so each round may show more.
    void mend_errors() {
        constexpr int most_rounds = 12;
        const auto first_error = [](const GuestAttempt& attempt) {
            return std::tuple(attempt.errors, attempt.guest.refusal->details);
        };
        for (int round = 0; round < most_rounds && failed() && uses_windows(); ++round) {
            std::optional<GuestAttempt> next = mended(mend_for);
            if (!next || (next->guest.refusal && first_error(*next) == first_error(best_))) break;
            best_ = std::move(*next);
            if (best_.errors < GuestAttempt::most_errors) improve();
        }
    }

    /// On Windows such a function returns something, which its callers mostly ignore. Here it would
    /// run on into other code.
    void supply_returns() {
        if (failed() || !uses_windows() || !has_cxx()) return;
        std::optional<GuestAttempt> next = mended([](const Diagnostic& warning) {
            const bool lacks = contains(warning.message, "no return statement in function") ||
                               contains(warning.message, "control reaches end of non-void");
            return lacks ? std::optional(
                               Mend{Mend::Kind::missing_return, warning.line, warning.column})
                         : std::nullopt;
        });
        if (!next || next->guest.refusal) return;
        next->diagnostics = std::move(best_.diagnostics);
        best_ = std::move(*next);
        supplied_returns_ = true;
    }

    void doubt_mistake() {
        if (!failed() || !uses_windows() || best_.reached == GuestAttempt::Reached::limit) return;
        Refusal& refusal = *best_.guest.refusal;
        if (refusal.cause != Refusal::Cause::mistake ||
            is_certain_mistake(refusal, best_.diagnostics, program_, model_))
            return;
        refusal.cause = Refusal::Cause::unsupported;
        refusal.message = contains(refusal.message, "No such file")
                              ? refusal.message + "; if it is elsewhere, give its folder with -I"
                              : "MSVC may take this, but GCC cannot: " + refusal.message;
    }

    void compare_longs(const GuestAttempt& wide) {
        const auto clashes = [](const GuestAttempt& attempt) {
            return count_saying(attempt,
                                {"redefinition", "cannot be overloaded", "ambiguous", "duplicate"});
        };
        longs_clash_ = clashes(wide) < clashes(best_) && count_saying(wide, {"long"}) != 0;
    }

    /// Here `long` can be distinct from `int`, or as narrow as LONG and DWORD, but not both.
    void excuse_long() {
        if (!failed() || !longs_clash_) return;
        best_.guest.refusal->cause = Refusal::Cause::unsupported;
        best_.guest.refusal->message =
            "the program both overloads on int and long, and passes a long where Win32 takes a "
            "LONG or a DWORD; the model can compile either, but not both";
    }

    void add_notes() {
        if (failed()) return;
        const Adjustments& made = best_.adjustments;
        std::vector<std::string>& notes = best_.guest.notes;
        if (made.as_cxx && !options_.is_cxx)
            notes.emplace_back("Compiled as C++, since it is not C.");
        if (made.unicode)
            notes.emplace_back("Compiled with UNICODE defined, as in a Visual Studio project.");
        if (made.cxx20) notes.emplace_back("Compiled as C++20, which it needs.");
        if (made.keep_long && !on_windows)
            notes.emplace_back("Compiled with a 64-bit long, so that it stays distinct from int.");
        if (supplied_returns_)
            notes.emplace_back("A function that ends without a return statement returns zero.");
        if (left_windows_)
            notes.emplace_back(
                "Compiled without _WIN32, since its Windows branch does not build here.");
        for (const LackedHeader& missing : program_.missing_precompiled) {
            notes.push_back(missing.header + " is missing, so the usual headers stand in for it.");
            break;
        }
    }

    static std::ptrdiff_t count_saying(const GuestAttempt& attempt,
                                       std::initializer_list<std::string_view> phrases) {
        return std::count_if(attempt.diagnostics.begin(), attempt.diagnostics.end(),
                             [&](const Diagnostic& error) { return says_any(error, phrases); });
    }

    /// C takes a wide string for a narrow one with only a warning.
    static std::ptrdiff_t mismatches(const GuestAttempt& attempt) {
        return std::count_if(attempt.diagnostics.begin(), attempt.diagnostics.end(),
                             [](const Diagnostic& one) {
                                 return contains(one.message, "incompatible pointer type");
                             });
    }

    /// Counts of errors can be compared only within one unit.
    bool stops_elsewhere(const GuestAttempt& next) const {
        return is_program() && next.units_compiled != best_.units_compiled;
    }

    bool is_level(const GuestAttempt& next) const {
        return !stops_elsewhere(next) && next.errors == best_.errors;
    }

    bool is_better(const GuestAttempt& next) const {
        if (next.reached != best_.reached) return next.reached > best_.reached;
        if (stops_elsewhere(next)) return next.units_compiled > best_.units_compiled;
        // A missing header stops the compiler before it has counted the other errors.
        const bool stopped = count_saying(best_, {"No such file"}) != 0;
        if (stopped != (count_saying(next, {"No such file"}) != 0)) return stopped;
        return !next.guest.refusal || next.errors < best_.errors;
    }

    bool failed() const { return best_.guest.refusal.has_value(); }
    bool is_program() const { return options_.required.empty(); }
    bool uses_windows() const { return best_.guest.uses_windows; }
    bool may_be_portable() const { return program_.uses_windows && !program_.needs_windows; }

    bool has_cxx() const {
        return best_.adjustments.as_cxx ||
               std::any_of(program_.units.begin(), program_.units.end(),
                           [](const std::string& unit) {
                               return language_of(to_lower(unit)) == Language::cxx;
                           });
    }

    bool switch_to_cxx(Adjustments& adjustments) const {
        adjustments.as_cxx = true;
        return failed() && (options_.may_be_cxx || (is_program() && !has_cxx()));
    }

    bool define_unicode(Adjustments& adjustments) const {
        return !std::exchange(adjustments.unicode, true) && uses_windows() &&
               (failed() || mismatches(best_) != 0) &&
               (program_.mentions({"L\"", "wchar_t", "WCHAR", "WSTR", "wstring"}) ||
                count_saying(best_, {"wchar_t"}) != 0);
    }

    bool raise_standard(Adjustments& adjustments) const {
        return !std::exchange(adjustments.cxx20, true) && failed() && is_program() &&
               options_.standard == 0 && has_cxx();
    }

    bool leave_windows(Adjustments& adjustments) const {
        adjustments.keep_long = adjustments.unicode = false;
        adjustments.forced_headers.clear();
        return !std::exchange(adjustments.portable, true) && failed() && may_be_portable() &&
               program_.mentions({"_WIN32", "WIN32", "_WIN64"}) && is_program() && !on_windows;
    }

    bool rewrite_syntax(Adjustments& adjustments) const {
        adjustments.microsoft_syntax = true;
        return failed() && uses_windows() && program_.is_changed_by(without_microsoft_syntax);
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
        std::vector<std::string> wanted;
        for (const Diagnostic& diagnostic : best_.diagnostics) {
            const std::string name = undeclared_name(diagnostic);
            if (name.empty() || (diagnostic.is_error && !uses_windows())) continue;
            wants_portable = wants_portable || model_.is_portable_name(name);
            if (is_old_name(name) ? is_program() && uses_windows()
                                  : model_.is_windows_name(name) && model_.declares(name))
                wanted.push_back(name);
        }
        std::vector<std::string>& headers = adjustments.forced_headers;
        const auto add = [&](std::initializer_list<const char*> more) {
            for (const char* header : more) {
                if (std::count(headers.begin(), headers.end(), header) == 0)
                    headers.emplace_back(header);
            }
        };
        if (wants_portable) {
            add({"stdlib.h", "string.h", "stdio.h", "ctype.h", "errno.h", "limits.h", "time.h"});
        }
        if (!wanted.empty() && !uses_windows()) add({"windows.h"});
        // No more than is needed: <intrin.h> would settle TCHAR before the file's own #define.
        for (const std::string& name : wanted) {
            if (contains(name, "getch") || contains(name, "kbhit")) {
                add({"conio.h"});
            } else if (is_old_name(name)) {
                add({"lockstep_sdk/old_names.h"});
            } else if (contains(name, "thread") || name == "_getpid") {
                add({"process.h"});
            } else {
                add({"process.h", "intrin.h"});
            }
        }
        if (wants_more_of_library()) {
            add({"algorithm", "atomic", "cfloat", "chrono", "climits", "cmath", "cstdint",
                 "clocale", "cstring", "ctime", "functional", "iterator", "limits", "memory",
                 "stdexcept", "string"});
        }
        return headers.size() != best_.adjustments.forced_headers.size();
    }

    /// A code that the model does not name is one that it never gives, so any other value will do.
    bool define_error_codes(Adjustments& adjustments) const {
        constexpr std::size_t first_unused = 50'000;
        std::vector<std::string>& defines = adjustments.defines;
        for (const Gap& gap : gaps_in(best_.diagnostics, program_, model_)) {
            const auto is_same = [&](const std::string& known) {
                return starts_with(known, gap.name + "=");
            };
            if (starts_with(gap.name, "ERROR_") &&
                std::none_of(defines.begin(), defines.end(), is_same))
                defines.push_back(gap.name + "=" + std::to_string(first_unused + defines.size()));
        }
        return is_program() && uses_windows() && defines.size() != best_.adjustments.defines.size();
    }

    /// Microsoft's C++ headers include more of each other than GCC's do.
    bool wants_more_of_library() const {
        return is_program() && has_cxx() && uses_windows() &&
               count_saying(best_,
                            {"is not a member of 'std'", "in namespace 'std'", "was not declared",
                             "has not been declared", "does not name a type"}) >
                   static_cast<std::ptrdiff_t>(gaps_in(best_.diagnostics, program_, model_).size());
    }

    /// Overloads on int and long become one function when long is narrowed.
    bool keep_long(Adjustments& adjustments) const {
        adjustments.keep_long = true;
        return failed() && uses_windows() && program_.is_changed_by(narrow_long);
    }

    /// The faults of C++ that MSVC passes over.
    bool permit(Adjustments& adjustments) const {
        adjustments.permissive = true;
        return std::any_of(
            best_.diagnostics.begin(), best_.diagnostics.end(), [](const auto& error) {
                return says_any(error,
                                {"extra qualification", "loses precision", "address of rvalue",
                                 "address of temporary", "jump to label"}) ||
                       (says_any(error, {"invalid conversion from"}) &&
                        contains(error.message, "(*)(") && contains(error.message, "'void*'"));
            });
    }

    /// Those that only whole programs are excused.
    bool permit_more(Adjustments& adjustments) const {
        adjustments.permissive = true;
        return !std::exchange(adjustments.ms_extensions, true) && is_program() && uses_windows() &&
               has_cxx() &&
               std::any_of(best_.diagnostics.begin(), best_.diagnostics.end(),
                           is_permitted_by_msvc);
    }

    /// A main left over from the student's own tests is never run, so it may use what it likes.
    bool drop_main(Adjustments& adjustments) const {
        adjustments.drop_main = true;
        return failed() && !options_.required.empty() && program_.is_changed_by(without_main);
    }

    const StagedProgram& program_;
    const GuestOptions& options_;
    const ModelFiles& model_;
    fs::path scratch_;
    GuestAttempt best_;
    int attempts_ = 0;
    bool longs_clash_ = false;
    bool left_windows_ = false;
    bool supplied_returns_ = false;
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
    // In a build folder, the doctest that the host holds, which may not be the compiler's.
    command.push_back("-isystem" + (installation().host.parent_path() / "include").u8string());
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
