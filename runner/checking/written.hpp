// Exercises whose answer is a text, not a program.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "course/exercise.hpp"
#include "findings/report.hpp"
#include "text/styled.hpp"

namespace lockstep {

struct Remark {
    bool good = false;
    std::string text;  ///< Markdown
};

/// It has no score. Prose is always inconclusive: nothing here can judge it.
struct WrittenResult {
    Verdict verdict = Verdict::inconclusive;
    std::vector<Remark> remarks;
    std::string summary;
};

/// `submission` is the answer, or a folder that holds it.
WrittenResult check_written(const Exercise& exercise, const std::filesystem::path& submission);

/// Judges lines such as `12 -> 30` against `key`. Throws Error if the key does not fit the files.
WrittenResult check_pairs(const std::vector<LinePair>& key, std::string_view left,
                          std::string_view right, std::string_view answer);

std::vector<Line> lay_out(const WrittenResult& result, int width);
Json to_json(const Exercise& exercise, const WrittenResult& result);

}  // namespace lockstep
