#include "checker/engine/value_log.hpp"

#include <cerrno>
#include <cstring>

#include "checker/engine/run.hpp"
#include "checker/engine/unwritten.hpp"

namespace lockstep::checker {
namespace {

constexpr int visits_between_steps = 4;
constexpr std::uint32_t most_attempts = 50'000;

std::string text_at(std::uintptr_t address, const Type* type) {
    const auto* const memory = reinterpret_cast<const void*>(address);
    if (type == nullptr) return "";
    if (looks_uninitialised(memory, type->size, type->kind == Type::Kind::truth))
        return uninitialised;
    if (type->kind != Type::Kind::pointer) return show_number(*type, memory);
    // An address means nothing to the reader, and some differ from one process to the next.
    const void* pointer = nullptr;
    std::memcpy(&pointer, memory, sizeof pointer);
    return pointer == nullptr ? "NULL" : protocol::some_pointer;
}

/// The guest shares errno with the host, and reading its file may set that.
std::optional<NamedBytes> name_quietly(VariableNames& names, const Bytes& bytes) {
    const int guests_errno = errno;
    std::optional<NamedBytes> named = names.name(bytes);
    errno = guests_errno;
    return named;
}

}  // namespace

bool ValueLog::has_room_for(const void* site) {
    if (attempts_ == most_attempts) return false;
    int& visits = visits_[site];
    if (visits == visits_between_steps) return false;
    ++visits;
    ++attempts_;
    return true;
}

std::optional<protocol::Value> ValueLog::describe(const Bytes& bytes, bool is_write,
                                                  protocol::Stack stack) {
    std::optional<NamedBytes> named = name_quietly(names_, bytes);
    if (!named || stack.empty()) return std::nullopt;
    protocol::Value value;
    value.name = std::move(named->name);
    (is_write ? value.before : value.text) = text_at(bytes.address, named->type);
    value.is_write = is_write;
    value.is_static = guest.data.contains(bytes.address);
    value.address = bytes.address;
    value.number = next_number_++;
    trails[me().id].push_back({stack.front(), value.text, value.number});
    value.stack = std::move(stack);
    latest_type_ = named->type;
    return value;
}

void ValueLog::complete(protocol::Value& latest) const {
    if (latest.is_write && latest.number + 1 == next_number_ && latest.text.empty()) {
        latest.text = text_at(latest.address, latest_type_);
    }
}

std::string ValueLog::name_of(const Bytes& bytes) {
    const std::optional<NamedBytes> named = name_quietly(names_, bytes);
    return named ? named->name : "";
}

void ValueLog::note_step(const protocol::Step& step) {
    visits_.clear();
    // Whether a call had to wait is no decision of the thread's, so each call counts once.
    std::vector<Waypoint>& trail = trails[step.thread];
    if (step.stack.empty() || trail.size() >= most_attempts) return;
    if (trail.empty() || trail.back().code != step.stack.front()) {
        trail.push_back({step.stack.front(), "", 0});
    }
}

}  // namespace lockstep::checker
