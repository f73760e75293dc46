// libdwarf, as values that free themselves. Whatever it cannot read is simply absent.
#pragma once

#include <dwarf.h>
#include <libdwarf.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::checker {

/// One entry of the debugging information.
class DwarfEntry {
public:
    /// A location that is a single operation, and the code for which it holds.
    struct Location {
        unsigned operation = 0;
        std::uint64_t operand = 0;
        std::uint64_t begin = 0;
        std::uint64_t end = ~std::uint64_t{0};
    };

    DwarfEntry(Dwarf_Debug file, Dwarf_Die die) : file_(file), die_(die, dwarf_dealloc_die) {}

    explicit operator bool() const { return die_ != nullptr; }

    [[nodiscard]] unsigned tag() const;
    [[nodiscard]] std::uint64_t offset() const;
    [[nodiscard]] DwarfEntry first_child() const;
    [[nodiscard]] DwarfEntry next_sibling() const;

    /// These two also look in the declaration that the entry completes.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::uint64_t type() const;

    [[nodiscard]] std::optional<std::int64_t> number(Dwarf_Half attribute) const;
    /// The first address of its code, and the one past the last.
    [[nodiscard]] std::optional<std::pair<std::uint64_t, std::uint64_t>> code() const;
    [[nodiscard]] std::vector<Location> locations() const;

private:
    using Attribute = std::unique_ptr<Dwarf_Attribute_s, void (*)(Dwarf_Attribute)>;

    [[nodiscard]] Attribute find(Dwarf_Half attribute) const;
    [[nodiscard]] Attribute find_inherited(Dwarf_Half attribute, int depth = 0) const;

    Dwarf_Debug file_;
    std::unique_ptr<Dwarf_Die_s, void (*)(Dwarf_Die)> die_;
};

class DwarfFile {
public:
    explicit DwarfFile(const std::string& path);
    DwarfFile(const DwarfFile&) = delete;
    DwarfFile& operator=(const DwarfFile&) = delete;
    ~DwarfFile();

    /// Each compilation unit in turn, and then an empty entry.
    DwarfEntry next_unit();
    [[nodiscard]] DwarfEntry entry_at(std::uint64_t offset) const;

private:
    Dwarf_Debug file_ = nullptr;
};

}  // namespace lockstep::checker
