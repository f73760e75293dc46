#include "findings/return_line.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace lockstep {
namespace {

/// The user's lines that are under way in one block, the outermost first.
using Lines = std::vector<Place>;

Lines lines_of(const protocol::Stack& block, const Symbols& symbols) {
    Lines lines;
    for (const Frame& frame : symbols.frames(block)) {
        if (frame.place.known()) lines.insert(lines.begin(), frame.place);
    }
    return lines;
}

/// Where the word stands by itself in the line's code, or npos.
std::size_t find_word(const Place& place, std::string_view word) {
    const std::string code = " " + place.source.substr(0, place.source.find("//")) + " ";
    const auto is_in_name = [](char c) {
        return c == '_' || std::isalnum(static_cast<unsigned char>(c)) != 0;
    };
    for (std::size_t at = code.find(word); at != std::string::npos; at = code.find(word, at + 1)) {
        if (!is_in_name(code[at - 1]) && !is_in_name(code[at + word.size()])) return at - 1;
    }
    return std::string::npos;
}

/// The return of a lambda, such as a wait's predicate, does not leave the function.
bool returns(const Place& place) {
    const std::size_t word = find_word(place, "return");
    return word < place.source.find("] {") && word < place.source.find("](");
}

bool branches(const Place& place) {
    const std::initializer_list<std::string_view> words{"if", "else",   "for",   "while",
                                                        "do", "switch", "break", "goto"};
    return starts_with(place.source, "}") ||
           std::any_of(words.begin(), words.end(),
                       [&](auto word) { return find_word(place, word) != std::string::npos; });
}

/// The return that ends the straight run of code which begins at `place`, if one does.
Place return_ending(Place place, const Symbols& symbols) {
    constexpr int longest_run = 20;
    for (int lines = 0; lines < longest_run && place.known(); ++lines) {
        if (lines > 0 && branches(place)) break;
        if (returns(place)) return place;
        place = symbols.line_after(place);
    }
    return {};
}

}  // namespace

Place return_line(const std::vector<protocol::Stack>& way_out, const Symbols& symbols) {
    std::vector<Lines> blocks;
    blocks.reserve(way_out.size());
    for (const protocol::Stack& block : way_out) blocks.push_back(lines_of(block, symbols));
    // A function whose last line only calls another, as a thread's lambda does, leaves with that.
    for (std::size_t depth = 0;; ++depth) {
        const auto is_deep = [&](const Lines& lines) { return lines.size() > depth; };
        // Destructors are put down to the closing brace.
        const auto is_telling = [&](const Lines& lines) {
            return is_deep(lines) && lines[depth].source != "}";
        };
        const auto last = std::find_if(blocks.rbegin(), blocks.rend(), is_telling);
        if (last == blocks.rend()) return {};
        // Several returns meet in one last block, which has the line of any of them.
        const bool may_be_shared = last == std::find_if(blocks.rbegin(), blocks.rend(), is_deep);
        const auto previous =
            may_be_shared ? std::find_if(last + 1, blocks.rend(), is_telling) : last;
        for (const auto& block : {previous, last}) {
            if (block == blocks.rend()) continue;
            if (Place ending = return_ending((*block)[depth], symbols); ending.known())
                return ending;
        }
        const Place place = (*last)[depth];
        const auto elsewhere = std::find_if(last, blocks.rend(), [&](const Lines& lines) {
            return is_deep(lines) && lines[depth].line != place.line;
        });
        blocks = {elsewhere.base(), last.base()};
    }
}

}  // namespace lockstep
