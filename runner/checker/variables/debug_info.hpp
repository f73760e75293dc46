// A guest's variables and their types, from its DWARF. Addresses are as the guest's file has them.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace lockstep::checker {

/// 0 is void.
using TypeId = std::uint64_t;

/// Typedefs and qualifiers are seen through, and a reference is a pointer.
struct Type {
    enum class Kind { other, signed_number, unsigned_number, truth, real, pointer, array, record };

    struct Member {
        std::string name;  ///< empty for a base class, or an anonymous struct or union
        std::uint64_t offset = 0;
        TypeId type = 0;
    };

    Kind kind = Kind::other;
    std::uint64_t size = 0;  ///< 0 for an array of unknown length
    TypeId element = 0;      ///< of an array, or what a pointer points to
    bool is_reference = false;
    std::vector<Member> members;
    std::map<std::int64_t, std::string> enumerators;
};

struct GlobalVariable {
    std::string name;
    TypeId type = 0;
    std::uint64_t address = 0;
};

struct LocalVariable {
    /// Where it lies, from the frame pointer, while the code from `begin` to `end` runs.
    struct Slot {
        std::int64_t offset = 0;
        std::uint64_t begin = 0;
        std::uint64_t end = ~std::uint64_t{0};
    };

    std::string name;
    TypeId type = 0;
    std::vector<Slot> slots;  ///< none if it is kept only in registers
};

/// Reads only what it is asked for. A file that it cannot read has no variables.
class DebugInfo {
public:
    explicit DebugInfo(const std::string& file);
    ~DebugInfo();

    /// The last to begin at or before the address, or null.
    const GlobalVariable* global_before(std::uint64_t address);

    /// Those of the function that holds the address, inlined calls included, outermost first.
    const std::vector<LocalVariable>& locals_at(std::uint64_t code_address);

    const Type& type(TypeId id);

private:
    class Reader;
    std::unique_ptr<Reader> reader_;
};

}  // namespace lockstep::checker
