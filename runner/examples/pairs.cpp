#include "examples/pairs.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "course/manifest.hpp"
#include "examples/sources.hpp"
#include "platform/files.hpp"
#include "source/c_tokens.hpp"

namespace lockstep {
namespace {

/// The lines of one side. Each goes to the first pair that picks it.
class Side {
public:
    explicit Side(const std::filesystem::path& source) {
        for (const ExampleFile& file : read_example_files(source)) {
            int number = 0;
            for (const std::string_view text : split_lines(file.text))
                lines_.push_back({file.path.filename().u8string(), ++number, std::string(text)});
        }
    }

    std::vector<PairedLine> pick(const TomlTable& pair, const char* key) {
        std::set<std::size_t> picked;
        for (const std::string& text : pair.texts(key)) {
            const std::vector<std::size_t> found = free_lines_for(text);
            if (found.empty())
                pair.fail(key, "has \"" + text + "\", which picks no line that is in no pair yet");
            picked.insert(found.begin(), found.end());
        }
        std::vector<PairedLine> lines;
        for (const std::size_t index : picked) {
            taken_.insert(index);
            lines.push_back(lines_[index]);
        }
        return lines;
    }

private:
    /// Every line with that text or, for "LANDMARK ... TEXT", the first after the landmark.
    [[nodiscard]] std::vector<std::size_t> free_lines_for(std::string_view text) const {
        constexpr std::string_view gap = " ... ";
        std::vector<std::size_t> found;
        if (const std::size_t at = text.find(gap); at != std::string_view::npos) {
            found = {next_with(text.substr(at + gap.size()), next_with(text.substr(0, at), 0))};
        } else {
            for (std::size_t index = 0; index < lines_.size(); ++index)
                found.push_back(index = next_with(text, index));
        }
        const auto is_unusable = [this](std::size_t index) {
            return index == lines_.size() || taken_.count(index) != 0;
        };
        found.erase(std::remove_if(found.begin(), found.end(), is_unusable), found.end());
        return found;
    }

    [[nodiscard]] std::size_t next_with(std::string_view text, std::size_t index) const {
        for (; index < lines_.size(); ++index) {
            const std::string_view line = lines_[index].text;
            if (contains(line.substr(0, line.find("//")), text)) break;
        }
        return index;
    }

    std::vector<PairedLine> lines_;
    std::set<std::size_t> taken_;
};

bool is_synchronising_call(const std::vector<CToken>& tokens, std::size_t at,
                           const Phrasebook& phrasebook) {
    const auto text = [&](std::size_t index) {
        return index < tokens.size() ? tokens[index].text : "";
    };
    const std::string_view word = text(at);
    const bool declares =
        at + 2 < tokens.size() && tokens[at + 1].kind == CToken::Kind::word && text(at + 2) == "(";
    if (text(at - 1) == "::" && declares)
        return is_one_of(word,
                         {"lock_guard", "unique_lock", "shared_lock", "scoped_lock", "thread"});
    if (text(at + 1) != "(") return false;
    const bool is_member = is_one_of(text(at - 1), {".", "->"});
    if (is_member && is_one_of(word, {"wait", "lock", "unlock", "load", "store", "set_value"}))
        return true;
    // A program may have a `join` or a `sleep` of its own.
    const bool is_standard = text(at - 1) == "::" && to_lower(text(at - 2)) == text(at - 2);
    if (!is_member && !is_standard && to_lower(word) == word && word[0] != '_') return false;
    const std::vector<const PhrasebookRow*> rows = phrasebook.rows_naming(word);
    return std::any_of(rows.begin(), rows.end(), [](const PhrasebookRow* row) {
        return !is_one_of(row->id, {"errors", "integers", "process-exit"});
    });
}

}  // namespace

std::vector<Pair> pairs_of(const Course& course, const Example& example) {
    std::vector<Pair> pairs;
    const std::filesystem::path file = course.module(example.module).folder / pairs_file_name;
    if (!is_file(file)) return pairs;
    const TomlTable table = TomlTable::load(file);
    table.require_format(manifest_format);
    table.allow_only({"format", "example"});
    Side win32(example.win32);
    Side twin(example.twin);
    for (const TomlTable& stated : table.tables("example")) {
        stated.allow_only({"id", "pair"});
        if (stated.text("id") != example.id) continue;
        for (const TomlTable& pair : stated.tables("pair")) {
            pair.allow_only({"win32", "twin", "note"});
            pairs.push_back(
                {win32.pick(pair, "win32"), twin.pick(pair, "twin"), pair.text("note")});
        }
    }
    return pairs;
}

std::vector<PairedLine> unpaired_calls(const Example& example, const std::vector<Pair>& pairs,
                                       const Phrasebook& phrasebook) {
    std::set<std::tuple<std::string, int>> settled;
    for (const Pair& pair : pairs) {
        for (const auto* side : {&pair.win32, &pair.twin}) {
            for (const PairedLine& line : *side) settled.emplace(line.file, line.number);
        }
    }
    std::vector<PairedLine> unpaired;
    for (const std::filesystem::path& source : {example.win32, example.twin}) {
        for (const ExampleFile& file : read_example_files(source)) {
            const std::string name = file.path.filename().u8string();
            const std::vector<CToken> tokens = tokenize_c(file.text);
            for (std::size_t at = 0; at < tokens.size(); ++at) {
                if (tokens[at].kind == CToken::Kind::word &&
                    is_synchronising_call(tokens, at, phrasebook) &&
                    settled.emplace(name, tokens[at].line).second)
                    unpaired.push_back({name, tokens[at].line, std::string(tokens[at].text)});
            }
        }
    }
    return unpaired;
}

}  // namespace lockstep
