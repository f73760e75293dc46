#include <windows.h>

#include <cstdint>

#include "checker/engine/address_space.hpp"
#include "checker/memory/frame_size.hpp"

namespace lockstep::checker {
namespace {

/// The layouts are those of Microsoft's "x64 exception handling".
struct UnwindCode {
    std::uint8_t prologue_offset;
    std::uint8_t operation : 4;
    std::uint8_t detail : 4;
};

struct UnwindInfo {
    std::uint8_t version_and_flags;
    std::uint8_t prologue_size;
    std::uint8_t code_count;
    std::uint8_t frame_register;
};

enum Operation : std::uint8_t {
    push = 0,
    allocate_large = 1,
    allocate_small = 2,
    save = 4,
    save_far = 5,
    save_vector = 8,
    save_vector_far = 9
};

}  // namespace

std::size_t read_frame_size(const void* site) {
    DWORD64 base = 0;
    const RUNTIME_FUNCTION* function = RtlLookupFunctionEntry(address_of(site), &base, nullptr);
    std::size_t size = sizeof(void*);  // the return address
    if (function == nullptr) return size;
    const auto* const info = reinterpret_cast<const UnwindInfo*>(base + function->UnwindData);
    const auto* const codes = reinterpret_cast<const UnwindCode*>(info + 1);
    const auto* const operands = reinterpret_cast<const std::uint16_t*>(codes);
    for (int index = 0; index < info->code_count; ++index) {
        const UnwindCode code = codes[index];
        if (code.operation == push) size += 8;
        if (code.operation == allocate_small) size += std::size_t{code.detail} * 8 + 8;
        if (code.operation == allocate_large) {
            const std::size_t low = operands[++index];
            size += code.detail == 0 ? low * 8 : low | std::size_t{operands[++index]} << 16;
        }
        if (code.operation == save || code.operation == save_vector) index += 1;
        if (code.operation == save_far || code.operation == save_vector_far) index += 2;
    }
    return size;
}

}  // namespace lockstep::checker
