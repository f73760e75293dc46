#include "guest/assembly.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "source/array_idioms.hpp"

namespace lockstep {

namespace {

/// The operand by which `line` lowers the stack pointer, or nothing.
std::string_view stack_taken_by(std::string_view line) {
    constexpr std::string_view subtract = "\tsubq\t";
    constexpr std::string_view from_stack_pointer = ", %rsp";
    if (!ends_with(line, from_stack_pointer)) return {};
    line.remove_suffix(from_stack_pointer.size());
    if (line == "\taddq\t$-128") return "$128";
    // GCC turns 128 round both ways, because -128 fits in a byte.
    if (!starts_with(line, subtract) || contains(line, "$-")) return {};
    return line.substr(subtract.size());
}

}  // namespace

std::string with_frames_filled(std::string_view assembly) {
    std::string result;
    for (const std::string_view line : split_lines(assembly)) {
        result.append(line).push_back('\n');
        const std::string_view size = stack_taken_by(line);
        if (!size.empty())
            result += fmt::format("\tmovq\t{}, %r11\n\tcall\tlockstep___fill_frame\n", size);
    }
    return result;
}

std::string array_idioms_table(const StagedProgram& program) {
    bool may_extend = program.has_computed_include;
    std::string lines;
    for (const StagedFile& file : program.files) {
        may_extend = may_extend || may_extend_arrays(file.text);
        for (const int line : row_address_lines(file.text)) lines += fmt::format("{}, ", line);
    }
    return fmt::format(
        ".data\n.balign 4\n.globl lockstep_array_idioms\nlockstep_array_idioms:\n.long {:d}, {}0\n",
        may_extend, lines);
}

}  // namespace lockstep
