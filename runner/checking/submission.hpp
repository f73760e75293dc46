// Finding the file that a student meant to hand in.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace lockstep {

/// What was handed in cannot be graded: no file, two candidates, an empty file, a PDF. The message
/// names the cause, with paths relative to what was handed in.
class SubmissionError : public Error {
public:
    using Error::Error;
};

/// `path` itself if it is a file, whatever its name. In a folder, the file called `name` in any
/// letter case, at any depth, perhaps with a resubmission suffix ("-1", " (2)") or a learning
/// platform's prefix; failing that, the only source file there. Ignores __MACOSX, hidden folders,
/// build litter and symbolic links. Throws SubmissionError.
std::filesystem::path find_submission(const std::filesystem::path& path, std::string_view name);

/// Throws SubmissionError, which calls the file `shown`, if it is empty, too large or not text.
void require_source_text(const std::filesystem::path& file, const std::string& shown);

}  // namespace lockstep
