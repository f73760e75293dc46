#include "audit/audit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "audit/advice.hpp"
#include "audit/analysis/hazards.hpp"
#include "audit/analysis/primitives.hpp"
#include "audit/analysis/program.hpp"
#include "audit/scanner/macros.hpp"
#include "audit/scanner/parser.hpp"
#include "audit/scanner/preprocessor.hpp"
#include "audit/source_tree.hpp"
#include "base/error.hpp"
#include "platform/encoding.hpp"
#include "platform/files.hpp"

namespace lockstep::audit {
namespace {

/// A stray control character does not make a file binary; one in a hundred does.
bool looks_binary(std::string_view text) {
    constexpr std::size_t sample_size = 8192;
    const std::string_view sample = text.substr(0, sample_size);
    const auto controls = std::count_if(
        sample.begin(), sample.end(), [](char c) { return static_cast<unsigned char>(c) < '\t'; });
    return controls > 1 && static_cast<std::size_t>(controls) * 100 > sample.size();
}

/// In Shift JIS, GBK and Big5 the second byte of a character can be a backslash, which would seem
/// to continue a comment on the next line.
std::string without_false_backslashes(std::string bytes) {
    if (is_in_a_code_page(bytes)) {
        for (std::size_t at = 0; at + 1 < bytes.size(); ++at) {
            if (static_cast<unsigned char>(bytes[at]) > 0x80 && bytes[++at] == '\\')
                bytes[at] = '?';
        }
    }
    return bytes;
}

std::optional<std::string> read_source(const std::string& file, const FileReader& read,
                                       std::vector<Note>& notes) {
    try {
        std::string text = decode_text(without_false_backslashes(read(file)));
        if (!looks_binary(text)) {
            return text;
        }
        notes.push_back({file, "skipped: it is not text"});
    } catch (const Error& error) {
        const std::string_view message = error.what();
        const std::size_t cause = message.rfind(": ");
        notes.push_back(
            {file, "skipped: " + std::string(message.substr(
                                     cause == std::string_view::npos ? 0 : cause + 2))});
    }
    return std::nullopt;
}

void parse_file(std::string_view text, Id file, Macros& macros, Facts& facts,
                std::vector<Note>& notes) {
    bool expanded = true;
    bool parsed = true;
    const auto parse = [&](std::vector<Token> code) {
        const Tokens tokens(macros.expand(std::move(code), file));
        expanded &= !macros.gave_up();
        parsed &= Parser(tokens, file, facts).run();
    };
    preprocess(text, parse, [](const std::vector<Token>&) {});
    if (!expanded) {
        notes.push_back({facts.files[file].path, "read in part: its macros grow too large"});
    }
    if (!parsed) {
        notes.push_back({facts.files[file].path, "read in part: it is nested too deeply"});
    }
}

// A macro may be defined in any file, so all are read once before any is parsed. Reading them
// again costs less than keeping them.
void scan(const std::vector<std::string>& files, const FileReader& read, Facts& facts,
          Inventory& inventory) {
    Macros macros;
    for (const std::string& file : files) {
        if (const auto text = read_source(file, read, inventory.notes)) {
            const SourceFile source{file, is_header(file), platform_of(file)};
            macros.collect(*text, append(facts.files, source),
                           source.is_header && source.platform != Platform::foreign);
        }
    }
    macros.select();
    for (Id file = 0; file < facts.files.size(); ++file) {
        if (const auto text = read_source(facts.files[file].path, read, inventory.notes)) {
            parse_file(*text, file, macros, facts, inventory.notes);
            ++inventory.counts.files;
            inventory.counts.lines += std::count(text->begin(), text->end(), '\n') +
                                      (text->empty() || text->back() == '\n' ? 0 : 1);
        }
    }
}

void count_calls(const Program& program, Counts& counts) {
    for (Id id = 0; id < program.facts.calls.size(); ++id) {
        const std::string_view name = program.facts.calls[id].name;
        counts.interlocked += is_interlocked(name) ? 1 : 0;
        counts.threads += name == "AfxBeginThread" || name == "std::thread" ? 1 : 0;
        for (const Operation& operation : program.operations.of_call(id)) {
            if (!operation.is_wrapped()) {
                counts.threads += operation.action == Action::start_thread ? 1 : 0;
                counts.multiple_waits += operation.action == Action::wait_many ? 1 : 0;
            }
        }
    }
}

void note_unread_calls(const Program& program, std::vector<Note>& notes) {
    std::map<Id, std::set<std::string_view>> by_file;
    for (Id id = 0; id < program.facts.calls.size(); ++id) {
        const Call& call = program.facts.calls[id];
        if (is_unread_native_call(call.name) && program.operations.callee(id).function == no_id) {
            by_file[program.facts.place_of(call).file].insert(call.name);
        }
    }
    for (const auto& [file, names] : by_file) {
        notes.push_back(
            {program.facts.files[file].path,
             fmt::format("read in part: the audit does not follow {}", fmt::join(names, ", "))});
    }
}

}  // namespace

Inventory audit_files(const std::vector<std::string>& files, const FileReader& read) {
    Inventory inventory;
    Facts facts;
    scan(files, read, facts, inventory);
    Program program(facts);
    count_calls(program, inventory.counts);
    note_unread_calls(program, inventory.notes);
    inventory.primitives = describe_primitives(program);
    inventory.hazards = find_hazards(program);
    inventory.conversions = rank_conversions(inventory);
    inventory.description = describe_in_portable_terms(inventory);
    return inventory;
}

Inventory audit_tree(const std::filesystem::path& path, const std::vector<std::string>& excluded,
                     const std::string& encoding) {
    const SourceTree tree = list_source_tree(path, excluded);
    Inventory inventory = audit_files(tree.files, [&](const std::string& file) {
        std::string bytes = read_file(tree.top / std::filesystem::u8path(file));
        return encoding.empty() ? bytes : decode_text(bytes, encoding);
    });
    std::vector<Note>& notes = inventory.notes;
    notes.insert(notes.end(), tree.notes.begin(), tree.notes.end());
    std::stable_sort(notes.begin(), notes.end(),
                     [](const Note& a, const Note& b) { return a.path < b.path; });
    if (inventory.counts.files == 0) {
        throw Error("no C or C++ source could be read in " + path.u8string() +
                    (notes.empty() ? "" : " (" + notes[0].path + " was " + notes[0].text + ")"));
    }
    return inventory;
}

}  // namespace lockstep::audit
