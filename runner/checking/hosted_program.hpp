// What checking and exploring share: a program built as a guest, and runs of the host over it.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <vector>

#include "checking/replay_token.hpp"
#include "findings/report.hpp"
#include "findings/symbols.hpp"
#include "guest/builder.hpp"
#include "platform/files.hpp"
#include "protocol/messages.hpp"

namespace lockstep {

/// Those of this installation.
const ModelFiles& model_files();

/// All that is needed to build a program and to run the host over it.
struct RunnableProgram {
    StagedProgram program;
    GuestOptions options;
    std::optional<Plugin> plugin;  ///< of the request's checks, if it has any
    protocol::Request request;
};

class HostedProgram {
public:
    /// A program that is run once for each of many commands is worth keeping in the user's cache.
    enum class Build { afresh, cached };

    /// Builds the guest. The program must outlive this object.
    HostedProgram(const StagedProgram& program, GuestOptions options, Build build = Build::afresh);

    /// False if the program was refused: report() then says why.
    bool is_built() const { return !guest_.refusal; }

    const Guest& guest() const { return guest_; }

    /// Runs the host, filling in the request's guest. If the host dies, or uses more than
    /// `cpu_seconds` (0 for no limit), the one exploration has an inconclusive finding. Several
    /// threads may call it at once. Throws Cancelled once `unwanted` is set.
    std::vector<protocol::Exploration> run(protocol::Request request, double cpu_seconds,
                                           const std::atomic<bool>* unwanted = nullptr);

    /// The same for a program with a main, which has just one result.
    protocol::Exploration explore(const protocol::Request& request, double cpu_seconds,
                                  const std::atomic<bool>* unwanted = nullptr);

    /// The same under gdb, on this terminal, stopped at the step that fails.
    void debug(protocol::Request request);

    /// The findings, counts and sources; the verdict is not yet settled. `token` has all but each
    /// finding's check and schedule.
    Report report(const std::vector<protocol::Exploration>& explorations, ReplayToken token) const;

    /// The user's own files.
    std::vector<SourceFile> sources() const;

    /// What the compiler said of the user's lines, for Report::warnings.
    std::vector<Finding> compiler_warnings() const;

    Symbols symbols_for(const std::vector<const protocol::Finding*>& findings) const {
        return {findings, guest_, program_, options_.supervision};
    }

    /// Whether the results are the program's alone, and not the machine's, so that they may be
    /// kept.
    bool is_repeatable() const { return repeatable_; }

private:
    Guest build_or_reuse();
    std::vector<std::string> host_command(protocol::Request& request,
                                          const std::filesystem::path& folder) const;

    const StagedProgram& program_;
    GuestOptions options_;
    TemporaryFolder scratch_;
    std::optional<CacheEntry> kept_;
    Guest guest_;
    std::atomic<bool> repeatable_;
};

/// What ReplayToken::source_hash must be. `context` is whatever else a schedule depends on.
std::string source_hash(const StagedProgram& program, const std::string& context = "");

/// Throws Error if the token was made from other source.
void require_same_source(const ReplayToken& token, const std::string& hash);

/// A report in the user's cache, under a key made of the program, the tools and `options`.
class StoredReport {
public:
    /// Unless `enabled`, nothing is ever loaded or stored.
    StoredReport(const StagedProgram& program, const std::string& options, bool enabled);

    std::optional<Report> load() const;
    void store(const Report& report) const;

    /// The stored report, or else the one that `make` gives, which is stored. Of several threads or
    /// processes, one makes it and the rest wait.
    Report load_or_make(const std::function<Report()>& make) const;

private:
    std::string key_;
};

}  // namespace lockstep
