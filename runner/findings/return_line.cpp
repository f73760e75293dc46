#include "findings/return_line.hpp"

#include <algorithm>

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

bool returns(const Place& place) {
    const std::string code = place.source.substr(0, place.source.find("//"));
    const std::size_t word = code.find("return");
    // That of a lambda, such as a wait's predicate, does not leave the function.
    return word != std::string::npos && code.find("] {") > word && code.find("](") > word &&
           code.find_first_of(" ;(", word) == word + std::string_view("return").size();
}

}  // namespace

Place return_line(const std::vector<protocol::Stack>& way_out, const Symbols& symbols) {
    std::vector<Lines> blocks;
    for (const protocol::Stack& block : way_out) blocks.push_back(lines_of(block, symbols));
    // A function whose last line only calls another, as a thread's lambda does, leaves with that.
    for (std::size_t depth = 0;; ++depth) {
        // Destructors and the way out itself are put down to the closing brace.
        const auto last = std::find_if(blocks.rbegin(), blocks.rend(), [&](const Lines& lines) {
            return lines.size() > depth && lines[depth].source != "}";
        });
        if (last == blocks.rend()) return {};
        const Place place = (*last)[depth];
        if (returns(place)) return place;
        const auto elsewhere = std::find_if(last, blocks.rend(), [&](const Lines& lines) {
            return lines.size() > depth && lines[depth].line != place.line;
        });
        blocks = {elsewhere.base(), last.base()};
    }
}

}  // namespace lockstep
