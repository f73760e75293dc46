#include "checker/variables/debug_info.hpp"

#include "base/processor.hpp"
#include "checker/variables/dwarf_entry_posix.hpp"

namespace lockstep::checker {
namespace {

/// Offsets are from the top of a frame. On x86-64 that is the frame pointer, and between it and the
/// frame's base lie the old pointer and the return address.
constexpr std::int64_t frame_base = on_aarch64 ? 0 : 16;
constexpr int deepest_nesting = 64;
/// Marks the rows of an array of several dimensions, which have no entries of their own.
constexpr TypeId first_made_up_type = TypeId{1} << 62;

bool is_record(unsigned tag) {
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

bool is_alias(unsigned tag) {
    return tag == DW_TAG_typedef || tag == DW_TAG_const_type || tag == DW_TAG_volatile_type ||
           tag == DW_TAG_atomic_type || tag == DW_TAG_restrict_type;
}

bool is_scope(unsigned tag) {
    return tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine;
}

Type::Kind kind_of_encoding(std::int64_t encoding) {
    if (encoding == DW_ATE_boolean) return Type::Kind::truth;
    if (encoding == DW_ATE_float) return Type::Kind::real;
    return encoding == DW_ATE_signed || encoding == DW_ATE_signed_char
               ? Type::Kind::signed_number
               : Type::Kind::unsigned_number;
}

void collect_locals(const DwarfEntry& scope, std::vector<LocalVariable>& locals, int depth) {
    for (DwarfEntry entry = scope.first_child(); entry; entry = entry.next_sibling()) {
        const unsigned tag = entry.tag();
        if (is_scope(tag) && depth < deepest_nesting) collect_locals(entry, locals, depth + 1);
        if (tag != DW_TAG_variable && tag != DW_TAG_formal_parameter) continue;
        LocalVariable local{entry.name(), entry.type(), {}};
        for (const DwarfEntry::Location& location : entry.locations()) {
            const bool is_from_top = !on_aarch64 && location.operation == DW_OP_breg6;
            if (location.operation != DW_OP_fbreg && !is_from_top) continue;
            const std::int64_t base = is_from_top ? 0 : frame_base;
            local.slots.push_back(
                {base + static_cast<std::int64_t>(location.operand), location.begin, location.end});
        }
        locals.push_back(std::move(local));
    }
}

}  // namespace

class DebugInfo::Reader {
public:
    explicit Reader(const std::string& path) : file_(path) {
        while (const DwarfEntry unit = file_.next_unit()) index(unit, 0);
    }

    const GlobalVariable* global_before(std::uint64_t address) const {
        const auto after = globals_.upper_bound(address);
        return after == globals_.begin() ? nullptr : &std::prev(after)->second;
    }

    const std::vector<LocalVariable>& locals_at(std::uint64_t address) {
        const auto after = functions_.upper_bound(address);
        const bool is_known = after != functions_.begin() && address < std::prev(after)->second.end;
        const std::uint64_t offset = is_known ? std::prev(after)->second.offset : 0;
        const auto [locals, is_new] = locals_.try_emplace(offset);
        if (is_new) collect_locals(file_.entry_at(offset), locals->second, 0);
        return locals->second;
    }

    const Type& type(TypeId id) {
        const auto [known, is_new] = types_.try_emplace(id);
        if (is_new) known->second = read_type(file_.entry_at(id));
        return known->second;
    }

private:
    struct Function {
        std::uint64_t end;
        std::uint64_t offset;
    };

    /// A lambda's code is described inside its class, and a static inside its function.
    void index(const DwarfEntry& parent, int depth) {
        for (DwarfEntry entry = parent.first_child(); entry; entry = entry.next_sibling()) {
            const unsigned tag = entry.tag();
            if (tag == DW_TAG_variable) add_global(entry);
            if (const auto code = tag == DW_TAG_subprogram ? entry.code() : std::nullopt) {
                functions_[code->first] = {code->second, entry.offset()};
            }
            const bool holds_more =
                tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block || is_record(tag) ||
                (tag == DW_TAG_namespace && entry.name() != "std" && entry.name() != "__gnu_cxx");
            if (holds_more && depth < deepest_nesting) index(entry, depth + 1);
        }
    }

    void add_global(const DwarfEntry& variable) {
        const std::vector<DwarfEntry::Location> locations = variable.locations();
        if (locations.size() != 1 || locations[0].operation != DW_OP_addr) return;
        // An optimised local may be said to lie in the global that it was copied from, for a while.
        if (locations[0].begin != 0) return;
        const std::uint64_t address = locations[0].operand;
        globals_[address] = {variable.name(), variable.type(), address};
    }

    Type read_type(DwarfEntry entry) {
        for (int depth = 0; is_alias(entry.tag()) && depth < deepest_nesting; ++depth) {
            entry = file_.entry_at(entry.type());
        }
        const unsigned tag = entry.tag();
        if (tag == DW_TAG_array_type) return read_array(entry);
        Type type;
        type.size = static_cast<std::uint64_t>(entry.number(DW_AT_byte_size).value_or(0));
        type.is_reference = tag == DW_TAG_reference_type || tag == DW_TAG_rvalue_reference_type;
        if (tag == DW_TAG_base_type) {
            type.kind = kind_of_encoding(entry.number(DW_AT_encoding).value_or(0));
        } else if (tag == DW_TAG_pointer_type || type.is_reference) {
            type.kind = Type::Kind::pointer;
            type.element = entry.type();
        } else if (tag == DW_TAG_enumeration_type || is_record(tag)) {
            type.kind = is_record(tag) ? Type::Kind::record : Type::Kind::signed_number;
            read_parts(entry, type);
        }
        return type;
    }

    static void read_parts(const DwarfEntry& whole, Type& type) {
        for (DwarfEntry part = whole.first_child(); part; part = part.next_sibling()) {
            const unsigned tag = part.tag();
            if (tag == DW_TAG_enumerator) {
                type.enumerators.emplace(part.number(DW_AT_const_value).value_or(0), part.name());
            }
            if (tag != DW_TAG_member && tag != DW_TAG_inheritance) continue;
            // A static member has no offset, and nor has one of a union. A bit-field has no bytes.
            const std::optional<std::int64_t> offset = part.number(DW_AT_data_member_location);
            if ((!offset && whole.tag() != DW_TAG_union_type) || part.number(DW_AT_bit_size)) {
                continue;
            }
            type.members.push_back(
                {part.name(), static_cast<std::uint64_t>(offset.value_or(0)), part.type()});
        }
    }

    Type read_array(const DwarfEntry& entry) {
        std::vector<std::uint64_t> lengths;
        for (DwarfEntry range = entry.first_child(); range; range = range.next_sibling()) {
            const std::int64_t last = range.number(DW_AT_upper_bound).value_or(-1);
            lengths.push_back(static_cast<std::uint64_t>(last + 1));
        }
        Type array;
        TypeId element = entry.type();
        for (auto length = lengths.rbegin(); length != lengths.rend(); ++length) {
            array.kind = Type::Kind::array;
            array.element = element;
            array.size = *length * type(element).size;
            element = first_made_up_type + types_.size();
            types_[element] = array;
        }
        return array;
    }

    DwarfFile file_;
    std::map<std::uint64_t, GlobalVariable> globals_;
    std::map<std::uint64_t, Function> functions_;
    std::map<std::uint64_t, std::vector<LocalVariable>> locals_;
    std::map<TypeId, Type> types_;
};

DebugInfo::DebugInfo(const std::string& file) : reader_(std::make_unique<Reader>(file)) {}

DebugInfo::~DebugInfo() = default;

const GlobalVariable* DebugInfo::global_before(std::uint64_t address) {
    return reader_->global_before(address);
}

const std::vector<LocalVariable>& DebugInfo::locals_at(std::uint64_t code_address) {
    return reader_->locals_at(code_address);
}

const Type& DebugInfo::type(TypeId id) {
    return reader_->type(id);
}

}  // namespace lockstep::checker
