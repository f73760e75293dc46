// What the shells' completion scripts call.
#pragma once

namespace lockstep::cli {

/// LOCKSTEP_WORDS holds the words after `lockstep`, up to the one at the cursor, each after a tab.
/// No answer means "complete a file's name".
void print_completions();

}  // namespace lockstep::cli
