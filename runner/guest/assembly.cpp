#include "guest/assembly.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "source/array_idioms.hpp"

namespace lockstep {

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
