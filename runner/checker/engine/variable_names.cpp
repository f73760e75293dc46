#include "checker/engine/variable_names.hpp"

#include <algorithm>
#include <cstring>

#include "base/text.hpp"
#include "checker/engine/return_address.hpp"
#include "checker/engine/scheduler.hpp"

namespace lockstep::checker {
namespace {

constexpr std::size_t frames_searched = 6;
constexpr std::size_t recent_pointers = 16;
constexpr std::size_t longest_pointer_name = 32;

DebugInfo& debug_info() {
    static DebugInfo info(guest_file);
    return info;
}

std::uintptr_t word_at(std::uintptr_t address) {
    std::uintptr_t word = 0;
    std::memcpy(&word, reinterpret_cast<const void*>(address), sizeof word);
    return word;
}

std::uint64_t code_address_of(const Frame& frame) {
    return address_of(return_address_into(frame)) - 1 - guest.load_bias;
}

/// 0 if it is not in memory at present.
std::uintptr_t address_in(const Frame& frame, const LocalVariable& local) {
    const std::uint64_t code = code_address_of(frame);
    for (const LocalVariable::Slot& slot : local.slots) {
        if (code >= slot.begin && code < slot.end) {
            return frame.memory.end + static_cast<std::uintptr_t>(slot.offset);
        }
    }
    return 0;
}

}  // namespace

std::optional<VariableNames::Found> VariableNames::in_global(const Bytes& bytes) {
    const std::uint64_t address = bytes.address - guest.load_bias;
    const GlobalVariable* const global = debug_info().global_before(address);
    if (global == nullptr || is_reserved(global->name)) return std::nullopt;
    const auto part = part_of(debug_info(), global->type, address - global->address, bytes.size);
    if (!part) return std::nullopt;
    return Found{global->name + part->path, *part};
}

std::optional<VariableNames::Found> VariableNames::in_local(const Bytes& bytes) {
    for (const Thread* thread : live_threads()) {
        if (!thread->stack.contains(bytes.address)) continue;
        for (const Frame& frame : thread->frames) {
            if (!frame.memory.contains(bytes.address)) continue;
            for (const LocalVariable& local : debug_info().locals_at(code_address_of(frame))) {
                const std::uintptr_t begin = address_in(frame, local);
                if (begin == 0 || begin > bytes.address || is_reserved(local.name)) continue;
                const auto part =
                    part_of(debug_info(), local.type, bytes.address - begin, bytes.size);
                if (part && !local.name.empty()) return Found{local.name + part->path, *part};
            }
        }
    }
    return std::nullopt;
}

std::vector<VariableNames::Pointer> VariableNames::pointers_in_frames(const Bytes& bytes) {
    std::vector<Pointer> pointers;
    std::vector<Pointer> guesses;
    const RunVector<Frame>& frames = me().frames;
    for (std::size_t back = 1; back <= std::min(frames.size(), frames_searched); ++back) {
        const Frame& frame = frames[frames.size() - back];
        const std::vector<LocalVariable>& locals = debug_info().locals_at(code_address_of(frame));
        for (auto local = locals.rbegin(); local != locals.rend(); ++local) {
            if (local->name.empty() || is_reserved(local->name)) continue;
            const Type& type = debug_info().type(local->type);
            if (type.kind != Type::Kind::pointer) continue;
            const std::uintptr_t slot = address_in(frame, *local);
            const Type& target = debug_info().type(type.element);
            if (me().stack.contains(slot)) {
                pointers.push_back({local->name, &type, word_at(slot)});
            } else if (target.kind == Type::Kind::record &&
                       target.size == bytes.block.end - bytes.block.begin) {
                // Optimised code may have it in a register; its type fits the block exactly.
                guesses.push_back({local->name, &type, bytes.block.begin});
            }
        }
    }
    pointers.insert(pointers.end(), guesses.begin(), guesses.end());
    return pointers;
}

std::optional<VariableNames::Found> VariableNames::through(const Pointer& pointer,
                                                           const Bytes& bytes, bool may_index) {
    const bool is_in_block = bytes.block.contains(pointer.value);
    const Type& target = debug_info().type(pointer.type->element);
    if (pointer.value == 0 || pointer.value > bytes.address || target.size == 0)
        return std::nullopt;
    const std::uint64_t offset = bytes.address - pointer.value;
    if (offset >= target.size && !is_in_block) return std::nullopt;
    const std::uint64_t index = may_index ? offset / target.size : 0;
    const auto part =
        part_of(debug_info(), pointer.type->element, offset - index * target.size, bytes.size);
    if (!part) return std::nullopt;

    const bool is_member = !part->path.empty() && part->path[0] == '.';
    if (pointer.name == "this") {
        if (!is_member || index != 0) return std::nullopt;
        return Found{part->path.substr(1), *part};
    }
    const bool is_first_of_many = !is_member && pointer.value == bytes.block.begin &&
                                  bytes.block.end - bytes.block.begin >= 2 * target.size;
    std::string name = pointer.name;
    if (pointer.is_internal && (!is_member || index != 0)) {
        name += "[]" + part->path;
    } else if (index != 0 || is_first_of_many) {
        name += "[" + std::to_string(index) + "]" + part->path;
    } else if (pointer.type->is_reference) {
        name += part->path;
    } else if (is_member) {
        name += "->" + part->path.substr(1);
    } else {
        name = part->path.empty() ? "*" + name : "(*" + name + ")" + part->path;
    }
    return Found{std::move(name), *part};
}

std::optional<VariableNames::Found> VariableNames::through_pointers(const Bytes& bytes) {
    std::vector<Pointer> pointers = pointers_in_frames(bytes);
    pointers.insert(pointers.end(), recent_.begin(), recent_.end());
    if (const auto known = to_block_.find(bytes.block.begin); known != to_block_.end()) {
        pointers.push_back(known->second);
    }
    const auto target_of = [](const Pointer& pointer) -> const Type& {
        return debug_info().type(pointer.type->element);
    };
    // The only member of a wrapper says less than the wrapper's place in something larger.
    const auto place_of_wrapper = [&](const Pointer& wrapper,
                                      const std::string& member) -> std::optional<Found> {
        if (wrapper.name != "this" || target_of(wrapper).members.size() != 1) return std::nullopt;
        for (const Pointer& outer : pointers) {
            if (target_of(outer).size <= target_of(wrapper).size) continue;
            std::optional<Found> found = through(outer, bytes, false);
            if (!found || !ends_with(found->name, "." + member)) continue;
            if (member.find_first_of(".[") == std::string::npos) {
                found->name.resize(found->name.size() - member.size() - 1);
            }
            return found;
        }
        return std::nullopt;
    };
    for (const bool may_index : {false, true}) {
        for (const Pointer& pointer : pointers) {
            std::optional<Found> found = through(pointer, bytes, may_index);
            if (!found) continue;
            if (auto placed = place_of_wrapper(pointer, found->name)) return placed;
            if (pointer.value == bytes.block.begin) to_block_[pointer.value] = pointer;
            return found;
        }
    }
    return std::nullopt;
}

std::optional<NamedBytes> VariableNames::name(const Bytes& bytes) {
    std::optional<Found> found =
        guest.data.contains(bytes.address) ? in_global(bytes) : in_local(bytes);
    if (!found) found = through_pointers(bytes);
    if (!found) return std::nullopt;

    const Part& part = found->part;
    if (part.type != nullptr && part.type->kind == Type::Kind::pointer &&
        found->name.size() <= longest_pointer_name && found->name.find("[]") == std::string::npos) {
        const std::string name = found->name[0] == '*' ? "(" + found->name + ")" : found->name;
        recent_.push_front({name, part.type, word_at(bytes.address), part.is_internal});
        if (recent_.size() > recent_pointers) recent_.pop_back();
    }
    return NamedBytes{std::move(found->name), part.is_internal ? nullptr : part.type};
}

}  // namespace lockstep::checker
