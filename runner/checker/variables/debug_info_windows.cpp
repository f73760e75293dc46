// The Windows build has no libdwarf, so its timelines show no plain reads and writes.
#include "checker/variables/debug_info.hpp"

namespace lockstep::checker {

class DebugInfo::Reader {
public:
    const GlobalVariable* no_global = nullptr;
    std::vector<LocalVariable> no_locals;
    Type no_type;
};

DebugInfo::DebugInfo(const std::string& /*file*/) : reader_(std::make_unique<Reader>()) {}

DebugInfo::~DebugInfo() = default;

const GlobalVariable* DebugInfo::global_before(std::uint64_t /*address*/) {
    return reader_->no_global;
}

const std::vector<LocalVariable>& DebugInfo::locals_at(std::uint64_t /*code_address*/) {
    return reader_->no_locals;
}

const Type& DebugInfo::type(TypeId /*id*/) {
    return reader_->no_type;
}

}  // namespace lockstep::checker
