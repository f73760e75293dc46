#include "course/workspace.hpp"

#include <utility>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "course/blank.hpp"
#include "platform/encoding.hpp"
#include "platform/files.hpp"

namespace lockstep {
namespace {

constexpr const char* progress_name = "lockstep-progress.toml";
constexpr const char* private_name = ".lockstep";

/// STEM.1.EXT, or the first such name that is free.
fs::path numbered(const fs::path& path) {
    for (int number = 1;; ++number) {
        fs::path candidate = path;
        candidate.replace_extension(
            fs::u8path(std::to_string(number) + path.extension().u8string()));
        if (!fs::exists(candidate)) return candidate;
    }
}

std::string fingerprint_of_text(std::string_view text) {
    return sha256(text).substr(0, 16);
}

}  // namespace

std::string_view to_string(Standing standing) {
    constexpr std::string_view names[] = {"untouched", "started", "edited", "done"};
    return names[static_cast<int>(standing)];
}

std::string fingerprint(const fs::path& file) {
    try {
        return fingerprint_of_text(read_text_file(file));
    } catch (const Error&) {
        return "";
    }
}

Workspace::Workspace(fs::path root) : root_(std::move(root)) {}

std::optional<Workspace> Workspace::find(const fs::path& folder) {
    for (fs::path at = fs::weakly_canonical(fs::absolute(folder));; at = at.parent_path()) {
        if (is_file(at / progress_name) || is_file(at / private_name / "lock")) {
            return Workspace(at);
        }
        if (at == at.parent_path()) return std::nullopt;
    }
}

std::optional<Workspace> Workspace::here() {
    std::error_code deleted;
    const fs::path folder = fs::current_path(deleted);
    return deleted ? std::nullopt : find(folder);
}

Workspace Workspace::create(const fs::path& folder) {
    make_folder(folder);
    Workspace workspace(fs::canonical(folder));
    if (!is_file(workspace.progress_file()) && !is_folder(workspace.private_folder())) {
        write_file_atomically(workspace.progress_file(), format_progress({}));
    }
    workspace.update([](Progress&) {});
    return workspace;
}

fs::path Workspace::progress_file() const {
    return root_ / progress_name;
}

fs::path Workspace::private_folder() const {
    return root_ / private_name;
}

fs::path Workspace::folder_of(const Exercise& exercise) const {
    return root_ / fs::u8path(exercise.id);
}

fs::path Workspace::file_of(const Exercise& exercise) const {
    return folder_of(exercise) / fs::u8path(exercise.file);
}

fs::path Workspace::assignment_folder() const {
    return root_ / ".assignment";
}

fs::path Workspace::course_folder() const {
    if (is_folder(assignment_folder())) return assignment_folder();
    const fs::path note = private_folder() / "course";
    return is_file(note) ? fs::u8path(trim(read_text_file(note))) : fs::path();
}

void Workspace::set_course_folder(const fs::path& folder) const {
    write_file_atomically(private_folder() / "course", folder.u8string() + "\n");
}

Progress Workspace::progress() {
    try {
        return parse_file();
    } catch (const NewerProgress&) {
        throw;
    } catch (const Error&) {
        return update([](Progress&) {});
    }
}

Progress Workspace::update(const std::function<void(Progress&)>& change) {
    make_folder(private_folder());
    const FileLock lock(private_folder() / "lock");
    Progress progress = load_or_replace();
    const std::string before = format_progress(progress);
    change(progress);
    if (const std::string after = format_progress(progress); after != before) {
        write_file_atomically(progress_file(), after);
    }
    return progress;
}

std::vector<std::string> Workspace::take_notices() {
    return std::exchange(notices_, {});
}

Progress Workspace::parse_file() const {
    return parse_progress(read_text_file(progress_file()), progress_name);
}

Progress Workspace::load_or_replace() {
    std::string notice = std::string(progress_name) + " was missing.";
    if (fs::exists(progress_file())) {
        // Outside the try: a file that cannot be read just now is not a damaged one.
        const std::string bytes = read_file(progress_file());
        try {
            return parse_progress(decode_text(bytes), progress_name);
        } catch (const NewerProgress&) {
            throw;
        } catch (const Error& damage) {
            const fs::path aside = numbered(root_ / "lockstep-progress.damaged.toml");
            write_file_atomically(aside, bytes);
            notice = "Your progress file was damaged (" + std::string(damage.what()) +
                     "), and has been set aside as " + aside.filename().u8string() + ".";
        }
    }
    Progress fresh;
    fresh.rebuilding = true;
    write_file_atomically(progress_file(), format_progress(fresh));
    notices_.push_back(notice);
    return fresh;
}

Standing Workspace::standing(const Exercise& exercise, const Progress& progress) const {
    const std::string now = fingerprint(file_of(exercise));
    const std::string passed = progress.of(exercise.id).passed;
    if (!passed.empty() && now == passed) return Standing::done;
    if (now.empty() || is_as_given(exercise)) return Standing::untouched;
    return passed.empty() ? Standing::started : Standing::edited;
}

bool Workspace::is_as_given(const Exercise& exercise) const {
    const std::string now = fingerprint(file_of(exercise));
    if (now.empty()) return false;
    if (now == fingerprint(exercise.starter())) return true;
    const std::optional<std::string> blank = find_blank(exercise);
    return blank && now == fingerprint_of_text(*blank);
}

std::optional<fs::path> Workspace::reset(const Exercise& exercise, Start start) const {
    const fs::path file = file_of(exercise);
    const std::string text =
        start == Start::blank ? require_blank(exercise) : read_file(exercise.starter());
    std::optional<fs::path> backup;
    if (is_file(file) && !is_as_given(exercise)) {
        backup = numbered(private_folder() / "backups" / file.lexically_relative(root_));
        write_file_atomically(*backup, read_file(file));
    }
    write_file_atomically(file, text);
    return backup;
}

}  // namespace lockstep
