#include "checker/variables/dwarf_entry_posix.hpp"

namespace lockstep::checker {
namespace {

constexpr int longest_inheritance = 4;

/// Without a handler, libdwarf aborts on an error.
void ignore_error(Dwarf_Error /*error*/, Dwarf_Ptr /*context*/) {}

// libdwarf changed three functions when it gave up dates as version numbers.
#ifdef DW_LIBDWARF_VERSION_MAJOR
constexpr auto free_locations = dwarf_dealloc_loc_head_c;

int open_file(const char* path, Dwarf_Debug* file) {
    return dwarf_init_path(path, nullptr, 0, DW_GROUPNUMBER_ANY, ignore_error, nullptr, file,
                           nullptr);
}

void close_file(Dwarf_Debug file) {
    dwarf_finish(file);
}
#else
constexpr auto free_locations = dwarf_loc_head_c_dealloc;

int open_file(const char* path, Dwarf_Debug* file) {
    return dwarf_init_path(path, nullptr, 0, DW_DLC_READ, DW_GROUPNUMBER_ANY, ignore_error, nullptr,
                           file, nullptr, 0, nullptr, nullptr);
}

void close_file(Dwarf_Debug file) {
    dwarf_finish(file, nullptr);
}
#endif

DwarfEntry entry_in(Dwarf_Debug file, Dwarf_Off offset) {
    Dwarf_Die die = nullptr;
    if (file != nullptr && offset != 0) dwarf_offdie_b(file, offset, 1, &die, nullptr);
    return {file, die};
}

Dwarf_Off target_of(Dwarf_Attribute reference) {
    Dwarf_Off offset = 0;
    if (reference != nullptr) dwarf_global_formref(reference, &offset, nullptr);
    return offset;
}

std::optional<DwarfEntry::Location> location_in(Dwarf_Loc_Head_c list, Dwarf_Unsigned index) {
    Dwarf_Small kind = 0;
    Dwarf_Small source = 0;
    Dwarf_Small operation = 0;
    Dwarf_Bool is_unavailable = 0;
    Dwarf_Addr begin = 0;
    Dwarf_Addr end = 0;
    Dwarf_Unsigned operations = 0;
    Dwarf_Unsigned operand = 0;
    Dwarf_Unsigned unused = 0;
    Dwarf_Locdesc_c expression = nullptr;
    if (dwarf_get_locdesc_entry_d(list, index, &kind, &unused, &unused, &is_unavailable, &begin,
                                  &end, &operations, &expression, &source, &unused, &unused,
                                  nullptr) != DW_DLV_OK ||
        operations != 1 ||
        dwarf_get_location_op_value_c(expression, 0, &operation, &operand, &unused, &unused,
                                      &unused, nullptr) != DW_DLV_OK) {
        return std::nullopt;
    }
    if (source == 0 /* a lone expression */) return DwarfEntry::Location{operation, operand};
    return DwarfEntry::Location{operation, operand, begin, end};
}

}  // namespace

unsigned DwarfEntry::tag() const {
    Dwarf_Half tag = 0;
    if (die_) dwarf_tag(die_.get(), &tag, nullptr);
    return tag;
}

std::uint64_t DwarfEntry::offset() const {
    Dwarf_Off offset = 0;
    dwarf_dieoffset(die_.get(), &offset, nullptr);
    return offset;
}

DwarfEntry DwarfEntry::first_child() const {
    Dwarf_Die child = nullptr;
    if (die_) dwarf_child(die_.get(), &child, nullptr);
    return {file_, child};
}

DwarfEntry DwarfEntry::next_sibling() const {
    Dwarf_Die sibling = nullptr;
    dwarf_siblingof_b(file_, die_.get(), 1, &sibling, nullptr);
    return {file_, sibling};
}

DwarfEntry::Attribute DwarfEntry::find(Dwarf_Half attribute) const {
    Dwarf_Attribute found = nullptr;
    if (die_) dwarf_attr(die_.get(), attribute, &found, nullptr);
    return {found, dwarf_dealloc_attribute};
}

DwarfEntry::Attribute DwarfEntry::find_inherited(Dwarf_Half attribute, int depth) const {
    Attribute own = find(attribute);
    if (own || depth == longest_inheritance) return own;
    Attribute origin = find(DW_AT_abstract_origin);
    if (!origin) origin = find(DW_AT_specification);
    if (!origin) return own;
    // The attribute refers to its entry, which must therefore stay until the file is closed.
    DwarfEntry declaration = entry_in(file_, target_of(origin.get()));
    Attribute inherited = declaration.find_inherited(attribute, depth + 1);
    [[maybe_unused]] const auto* const kept = declaration.die_.release();
    return inherited;
}

std::string DwarfEntry::name() const {
    char* text = nullptr;
    if (const Attribute name = find_inherited(DW_AT_name)) {
        dwarf_formstring(name.get(), &text, nullptr);
    }
    return text == nullptr ? "" : text;
}

std::uint64_t DwarfEntry::type() const {
    return target_of(find_inherited(DW_AT_type).get());
}

std::optional<std::int64_t> DwarfEntry::number(Dwarf_Half attribute) const {
    const Attribute found = find(attribute);
    Dwarf_Half form = 0;
    if (!found || dwarf_whatform(found.get(), &form, nullptr) != DW_DLV_OK) return std::nullopt;
    Dwarf_Signed with_sign = 0;
    Dwarf_Unsigned without_sign = 0;
    if (form == DW_FORM_sdata) {
        if (dwarf_formsdata(found.get(), &with_sign, nullptr) == DW_DLV_OK) return with_sign;
    } else if (dwarf_formudata(found.get(), &without_sign, nullptr) == DW_DLV_OK) {
        return static_cast<std::int64_t>(without_sign);
    }
    return std::nullopt;
}

std::optional<std::pair<std::uint64_t, std::uint64_t>> DwarfEntry::code() const {
    Dwarf_Addr begin = 0;
    Dwarf_Addr end = 0;
    Dwarf_Half form = 0;
    Dwarf_Form_Class form_class = DW_FORM_CLASS_UNKNOWN;
    if (dwarf_lowpc(die_.get(), &begin, nullptr) != DW_DLV_OK ||
        dwarf_highpc_b(die_.get(), &end, &form, &form_class, nullptr) != DW_DLV_OK) {
        return std::nullopt;
    }
    return std::pair(begin, form_class == DW_FORM_CLASS_CONSTANT ? begin + end : end);
}

std::vector<DwarfEntry::Location> DwarfEntry::locations() const {
    const Attribute attribute = find(DW_AT_location);
    Dwarf_Loc_Head_c head = nullptr;
    Dwarf_Unsigned count = 0;
    if (!attribute || dwarf_get_loclist_c(attribute.get(), &head, &count, nullptr) != DW_DLV_OK) {
        return {};
    }
    const std::unique_ptr<Dwarf_Loc_Head_c_s, void (*)(Dwarf_Loc_Head_c)> list(head,
                                                                               free_locations);
    std::vector<Location> locations;
    for (Dwarf_Unsigned index = 0; index < count; ++index) {
        if (const auto location = location_in(head, index)) locations.push_back(*location);
    }
    return locations;
}

DwarfFile::DwarfFile(const std::string& path) {
    if (open_file(path.c_str(), &file_) != DW_DLV_OK) file_ = nullptr;
}

DwarfFile::~DwarfFile() {
    if (file_ != nullptr) close_file(file_);
}

DwarfEntry DwarfFile::next_unit() {
    Dwarf_Die unit = nullptr;
    Dwarf_Unsigned next = 0;
    if (file_ != nullptr &&
        dwarf_next_cu_header_d(file_, 1, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr,
                               nullptr, nullptr, &next, nullptr, nullptr) == DW_DLV_OK) {
        dwarf_siblingof_b(file_, nullptr, 1, &unit, nullptr);
    }
    return {file_, unit};
}

DwarfEntry DwarfFile::entry_at(std::uint64_t offset) const {
    return entry_in(file_, offset);
}

}  // namespace lockstep::checker
