#include "checking/submission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "guest/staging.hpp"
#include "platform/files.hpp"

namespace lockstep {
namespace {

using namespace std::string_view_literals;
using Paths = std::vector<fs::path>;

constexpr int deepest_folder = 16;
constexpr std::size_t most_entries = 50'000;
constexpr std::size_t most_names_listed = 6;

bool is_litter(const fs::path& path) {
    static constexpr std::array names = {"__macosx"sv, "cmakefiles"sv, "node_modules"sv};
    const std::string name = to_lower(path.filename().u8string());
    return starts_with(name, ".") || starts_with(name, "~") || starts_with(name, "#") ||
           is_one_of(name, names);
}

/// A build folder may hold a copy of the source, and some students work in one.
bool is_build_folder(const fs::path& part) {
    static constexpr std::array names = {"build"sv, "out"sv, "debug"sv, "release"sv,
                                         "x64"sv,   "obj"sv, "bin"sv};
    const std::string name = to_lower(part.u8string());
    return is_one_of(name, names) || starts_with(name, "cmake-build-");
}

/// The regular files under `root`, relative to it and sorted.
Paths files_under(const fs::path& root) {
    Paths files;
    Paths folders = {fs::path()};
    std::size_t entries = 0;
    for (int depth = 0; depth <= deepest_folder; ++depth) {
        for (const fs::path& folder : std::exchange(folders, {})) {
            for (const fs::path& entry : list_folder(root / folder)) {
                if (++entries > most_entries) {
                    throw SubmissionError(fmt::format(
                        "the folder holds more than {} files; name the file itself", most_entries));
                }
                std::error_code ignored;
                if (is_litter(entry) || fs::is_symlink(entry, ignored)) continue;
                if (is_folder(entry)) folders.push_back(folder / entry.filename());
                if (is_file(entry)) files.push_back(folder / entry.filename());
            }
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

template <class Predicate>
Paths those(const Paths& files, Predicate keep) {
    Paths kept;
    std::copy_if(files.begin(), files.end(), std::back_inserter(kept), keep);
    return kept;
}

/// Lower case, with every run of other characters than letters and digits as one underscore.
std::string simplified(std::string_view name) {
    std::string out = "_";
    for (const char c : to_lower(name)) {
        if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
            out += c;
        } else if (out.back() != '_') {
            out += '_';
        }
    }
    return out.back() == '_' ? out : out + '_';
}

/// The name of a file without a ".txt" that an editor or an upload form added.
fs::path plain_name(const fs::path& file) {
    const fs::path name = fs::u8path(to_lower(file.filename().u8string()));
    return name.extension() == ".txt" && name.stem().has_extension() ? name.stem() : name;
}

/// Whether it could be the wanted file under another name, going by its extension.
bool is_same_sort(const fs::path& file, const fs::path& wanted) {
    static constexpr std::array sources = {".c"sv, ".cpp"sv, ".cc"sv, ".cxx"sv};
    static constexpr std::array headers = {".h"sv, ".hpp"sv, ".hh"sv, ".hxx"sv};
    const std::string has = plain_name(file).extension().u8string();
    const std::string wants = wanted.extension().u8string();
    return has == wants || (is_one_of(has, sources) && is_one_of(wants, sources)) ||
           (is_one_of(has, headers) && is_one_of(wants, headers));
}

bool is_a_test(const fs::path& file) {
    const std::string name = simplified(file.stem().u8string());
    return contains(name, "_test_") || contains(name, "_tests_") || contains(name, "_main_");
}

/// The files that are most likely to be the one called `name`.
Paths candidates(const Paths& files, std::string_view name) {
    const fs::path wanted = fs::u8path(to_lower(name));
    const std::string stem = simplified(wanted.stem().u8string());
    const Paths sources =
        those(files, [&](const fs::path& file) { return is_same_sort(file, wanted); });
    Paths named = those(sources, [&](const fs::path& file) {
        const std::string has = simplified(plain_name(file).stem().u8string());
        const std::size_t at = has.find(stem);
        if (at == std::string::npos) return false;
        // The original beside "name-1" or "name (2)" is as likely to be meant as the copy is.
        const bool numbered = has.find_first_not_of("0123456789_", at + stem.size()) == has.npos;
        return numbered && !is_a_test(file);
    });
    if (!named.empty()) return named;
    const Paths similar = those(sources, [&](const fs::path& file) {
        const std::string has = replace_all(simplified(file.stem().u8string()), "_", "");
        return contains(has, replace_all(stem, "_", "")) && !is_a_test(file);
    });
    return similar.empty() ? sources : similar;
}

std::string listed(const Paths& files) {
    std::string out;
    for (std::size_t i = 0; i < std::min(files.size(), most_names_listed); ++i) {
        out += (i == 0 ? "" : ", ") + files[i].generic_u8string();
    }
    if (files.size() > most_names_listed) {
        out += fmt::format(" and {} more", files.size() - most_names_listed);
    }
    return out;
}

std::string read_handed_in(const fs::path& file, const std::string& shown) {
    std::error_code ignored;
    if (fs::file_size(file, ignored) > largest_source_bytes) {
        throw SubmissionError(fmt::format("{} is larger than {} MB, the limit for a source file",
                                          shown, largest_source_bytes >> 20));
    }
    return read_file(file);
}

bool all_alike(const fs::path& root, const Paths& files) {
    std::set<std::string> texts;
    for (const fs::path& file : files) {
        texts.insert(decode_source(read_handed_in(root / file, file.generic_u8string())));
        if (texts.size() > 1) return false;
    }
    return true;
}

fs::path find_in_folder(const fs::path& root, std::string_view name) {
    const Paths files = files_under(root);
    Paths found = candidates(files, name);
    const Paths unbuilt = those(found, [](const fs::path& file) {
        return std::none_of(file.begin(), file.end(), is_build_folder);
    });
    if (!unbuilt.empty()) found = unbuilt;

    if (files.empty()) throw SubmissionError(fmt::format("no {}: the folder is empty", name));
    if (found.empty()) {
        if (files.size() == 1) require_source_text(root / files[0], files[0].generic_u8string());
        throw SubmissionError(fmt::format("no {} among the files: {}", name, listed(files)));
    }
    if (!all_alike(root, found)) {
        throw SubmissionError(fmt::format("{} files could be {}: {}; keep one, or name it",
                                          found.size(), name, listed(found)));
    }
    return found.front();
}

}  // namespace

void require_source_text(const fs::path& file, const std::string& shown) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 10> signatures = {{
        {"%PDF-", "a PDF"},
        {"PK\3\4", "a zip archive or an office document"},
        {"\xD0\xCF\x11\xE0", "an office document"},
        {"{\\rtf", "a rich-text document"},
        {"\x89PNG", "a picture"},
        {"\xFF\xD8\xFF", "a picture"},
        {"\177ELF", "a compiled program"},
        {"MZ\x90", "a compiled program"},
        {"Rar!", "a RAR archive"},
        {"7z\xBC\xAF", "a 7-Zip archive"},
    }};
    const std::string bytes = read_handed_in(file, shown);
    for (const auto& [signature, what] : signatures) {
        if (starts_with(bytes, signature)) {
            throw SubmissionError(fmt::format("{} is {}, not source code", shown, what));
        }
    }
    const std::string text = decode_source(bytes);
    if (trim(text).empty()) throw SubmissionError(shown + " is empty");
    if (text.find('\0') != std::string::npos) {
        throw SubmissionError(shown + " is a binary file, not source code");
    }
}

fs::path find_submission(const fs::path& path, std::string_view name) {
    if (is_folder(path)) {
        const fs::path file = find_in_folder(path, name);
        require_source_text(path / file, file.generic_u8string());
        return path / file;
    }
    if (!is_file(path)) {
        throw SubmissionError(fmt::format("{} is not a file or a folder; give the path of your {}",
                                          path.u8string(), name));
    }
    require_source_text(path, path.filename().u8string());
    return path;
}

}  // namespace lockstep
