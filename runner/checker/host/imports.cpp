#include "checker/host/imports.hpp"

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "checker/engine/calls.hpp"
#include "checker/engine/failure.hpp"
#include "checker/libc/allow_list.hpp"

namespace lockstep::checker {
namespace {

// A trap knows its name only by its own identity, so there is one for each import.
constexpr std::size_t trap_count = 512;

std::vector<std::string> trapped_names;

[[noreturn, gnu::noinline]] void report(std::size_t index, const void* site) {
    const bool is_named = index + 1 < trap_count;
    enter_from(site, is_named ? trapped_names[index].c_str() : "a library function",
               Dialect::neither, Family::pure);
    unsupported(me().call);
}

template <std::size_t index>
void trap() {
    report(index, __builtin_return_address(0));
}

template <std::size_t... indices>
constexpr std::array<void (*)(), trap_count> make_traps(std::index_sequence<indices...> /*all*/) {
    return {trap<indices>...};
}

}  // namespace

LOCKSTEP_EXPORT void lockstep___lacks(const char* name) {
    enter(name, Dialect::neither, Family::pure);
    unsupported(name);
}

std::string import_name(const std::string& symbol) {
    return starts_with(symbol, model_prefix) ? symbol.substr(std::string_view(model_prefix).size())
                                             : symbol;
}

void* binding_for_unmodelled(const std::string& symbol) {
    static constexpr auto traps = make_traps(std::make_index_sequence<trap_count>());
    if (is_pure_import(symbol)) return nullptr;
    if (trapped_names.size() < trap_count) trapped_names.push_back(import_name(symbol));
    return reinterpret_cast<void*>(traps[trapped_names.size() - 1]);
}

}  // namespace lockstep::checker
