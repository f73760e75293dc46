// Reports for a terminal. Control characters in the user's text are never passed through.
#pragma once

#include <string>

#include "findings/report.hpp"

namespace lockstep {

struct TextStyle {
    int width = 100;
    bool colour = false;
    bool unfolded = false;  ///< show every step, and every finding in full
    /// The command that `--replay TOKEN` is added to, such as "lockstep check event-queue".
    /// When it is empty, no token is shown.
    std::string command;
};

/// The steps of a finding as lanes, one a thread, folded to about a screen.
std::string timeline_text(const Finding& finding, const TextStyle& style = {});

/// A finding in full: what and where, the broken clause, the timeline, who waits, the patterns.
std::string finding_text(const Finding& finding, const TextStyle& style = {});

/// The checks, the first finding in full, a line for each other finding, and the verdict.
std::string report_text(const Report& report, const TextStyle& style = {});

/// Why checks that passed did not earn all their points, as a clause; empty if they did.
std::string marking_note(const Report& report);

/// One plain sentence: the verdict, the score, and how far a pass looked.
std::string verdict_sentence(const Report& report);

/// "main waits for worker (jobs.c:12); called from jobs.c:47".
std::string wait_text(const Wait& wait);

}  // namespace lockstep
