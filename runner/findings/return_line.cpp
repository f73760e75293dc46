#include "findings/return_line.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "source/c_tokens.hpp"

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

/// Where the first of the words stands in the line's code, or npos.
std::size_t find_word(const Place& place, std::initializer_list<std::string_view> words) {
    for (const CToken& token : tokenize_c(place.source)) {
        if (is_one_of(token.text, words)) return token.offset;
    }
    return std::string::npos;
}

/// The return of a lambda, such as a wait's predicate, does not leave the function.
bool returns(const Place& place) {
    const std::size_t word = find_word(place, {"return"});
    return word < place.source.find("] {") && word < place.source.find("](");
}

bool branches(const Place& place) {
    return starts_with(place.source, "}") ||
           find_word(place, {"if", "else", "for", "while", "do", "switch", "break", "goto"}) !=
               std::string::npos;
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
    std::vector<Lines> blocks =
        mapped(way_out, [&](const protocol::Stack& block) { return lines_of(block, symbols); });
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
