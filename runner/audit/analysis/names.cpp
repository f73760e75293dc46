#include "audit/analysis/names.hpp"

#include <algorithm>
#include <string>

#include "audit/scanner/tokens.hpp"
#include "base/text.hpp"

namespace lockstep::audit {
namespace {

constexpr std::string_view any_owner = "*";
constexpr int deepest_indirection = 8;

std::string_view stem(std::string_view path) {
    path.remove_prefix(path.rfind('/') + 1);
    return path.substr(0, path.find('.'));
}

}  // namespace

std::size_t Names::KeyHash::operator()(const Key& key) const {
    const std::hash<std::string_view> hash;
    return hash(key.first) * 31 + hash(key.second);
}

Names::Names(Facts& facts) : facts_(facts) {
    const auto in_source = [&](Place place) { return !facts.files[place.file].is_header; };
    for (Id id = 0; id < facts.variables.size(); ++id) {
        const Variable& variable = facts.variables[id];
        const bool is_member = variable.storage == Storage::member;
        const Entry entry{id, variable.place.file,
                          in_source(variable.place) && (is_member || variable.is_static)};
        if (is_member) {
            variables_[{any_owner, variable.name}].push_back(entry);
        }
        if (is_member || variable.storage == Storage::global) {
            (variable.is_extern ? externs_ : variables_)[{variable.owner, variable.name}].push_back(
                entry);
        }
    }
    for (Id id = 0; id < facts.functions.size(); ++id) {
        const Function& function = facts.functions[id];
        if (!function.name.empty()) {
            functions_[{function.owner, function.name}].push_back({id, function.place.file, false});
        }
        if (!function.name.empty() && !function.owner.empty()) {
            functions_[{any_owner, function.name}].push_back({id, function.place.file, false});
        }
    }
    for (Id id = 0; id < facts.aliases.size(); ++id) {
        const Alias& alias = facts.aliases[id];
        aliases_[{{}, alias.name}].push_back({id, alias.place.file, in_source(alias.place)});
    }
    for (Id id = 0; id < facts.records.size(); ++id) {
        const Record& record = facts.records[id];
        records_[{{}, record.name}].push_back({id, record.place.file, in_source(record.place)});
    }
}

int Names::affinity(Id from, Id to) const {
    constexpr int same_file = 10'000;
    constexpr int same_stem = 20;
    constexpr int each_shared_folder = 2;
    if (from == to) {
        return same_file;
    }
    const std::string& here = facts_.files[from].path;
    const std::string& there = facts_.files[to].path;
    const auto shared_end = std::mismatch(here.begin(), here.end(), there.begin(), there.end());
    const auto folders = static_cast<int>(std::count(here.begin(), shared_end.first, '/'));
    const Platform wanted =
        facts_.files[from].platform == Platform::foreign ? Platform::foreign : Platform::windows;
    int score = folders * each_shared_folder + (stem(here) == stem(there) ? same_stem : 0);
    if (facts_.files[to].platform != Platform::any) {
        score += facts_.files[to].platform == wanted ? 1 : -same_stem;
    }
    return score;
}

// Entries are in the order of their files, and so of their paths. Looking only at the neighbours
// keeps the time linear when thousands of structs have a member called `lock`.
Id Names::nearest(const Index& index, const Key& key, Id file) const {
    constexpr std::ptrdiff_t neighbours = 12;
    const auto found = index.find(key);
    if (found == index.end()) {
        return no_id;
    }
    const std::vector<Entry>& entries = found->second;
    const auto middle = std::partition_point(entries.begin(), entries.end(),
                                             [&](const Entry& entry) { return entry.file < file; });
    if (middle != entries.end() && middle->file == file) {
        return middle->item;
    }
    const auto last = middle + std::min(neighbours, entries.end() - middle);
    Id best = no_id;
    int best_score = 0;
    for (auto entry = middle - std::min(neighbours, middle - entries.begin()); entry != last;
         ++entry) {
        if (entry->is_private) {
            continue;
        }
        const int score = entries.size() == 1 ? 0 : affinity(file, entry->file);
        if (best == no_id || score > best_score) {
            best = entry->item;
            best_score = score;
        }
    }
    return best;
}

Type Names::resolve(std::string_view type, Id file) const {
    Type resolved;
    for (int depth = 0; depth < deepest_indirection; ++depth) {
        resolved.name = last_component(type);
        const KnownType* known = find_type(type);
        const Id record = nearest(records_, {{}, resolved.name}, file);
        Id alias = nearest(aliases_, {{}, resolved.name}, file);
        if (alias != no_id && record != no_id &&
            affinity(file, facts_.records[record].place.file) >
                affinity(file, facts_.aliases[alias].place.file)) {
            alias = no_id;
        }
        // A tree may have a CEvent of its own. If it has a CRITICAL_SECTION, that is a stand-in.
        if (known != nullptr && (!known->is_wrapper || (alias == no_id && record == no_id))) {
            resolved.known = known;
            break;
        }
        if (alias == no_id || starts_with(type, "std::") || facts_.aliases[alias].type == type) {
            break;
        }
        type = facts_.aliases[alias].type;
        resolved.is_pointer |= facts_.aliases[alias].is_pointer;
    }
    return resolved;
}

Type Names::type_of(Id variable) const {
    const Variable& declared = facts_.variables[variable];
    if (declared.whole != no_id && starts_with(declared.name, "[")) {
        return type_of(declared.whole);
    }
    Type type = resolve(declared.type, declared.place.file);
    type.is_pointer |= declared.is_pointer;
    return type;
}

Id Names::canonical(Id variable) const {
    const Variable& declared = facts_.variables[variable];
    if (declared.storage != Storage::global && declared.storage != Storage::member) {
        return variable;
    }
    const Key key{declared.owner, declared.name};
    const Id defined = nearest(variables_, key, declared.place.file);
    return defined != no_id ? defined : nearest(externs_, key, declared.place.file);
}

Id Names::inherited(const Index& index, Key key, Id file, int depth) const {
    constexpr std::size_t most_bases = 3;
    constexpr int most_generations = 4;
    if (key.first.empty()) {
        return no_id;
    }
    Id found = nearest(index, key, file);
    const Id record = found == no_id ? nearest(records_, {{}, key.first}, file) : no_id;
    if (record != no_id && depth < most_generations) {
        const std::vector<std::string_view>& bases = facts_.records[record].bases;
        for (std::size_t i = 0; i < std::min(bases.size(), most_bases) && found == no_id; ++i) {
            found = inherited(index, {bases[i], key.second}, file, depth + 1);
        }
    }
    return found;
}

Id Names::root(std::string_view name, Id function) {
    const Function& user = facts_.functions[function];
    Id found = inherited(variables_, {user.owner, name}, user.place.file);
    if (found == no_id) {
        found = nearest(variables_, {{}, name}, user.place.file);
    }
    return found != no_id ? found : nearest(externs_, {{}, name}, user.place.file);
}

Id Names::undeclared(Id whole, std::string_view name, Id function) {
    const Place place = facts_.functions[function].place;
    auto& known = whole == no_id ? strays_[name] : parts_[name];
    const auto [entry, is_new] = known.try_emplace(whole == no_id ? place.file : whole, no_id);
    if (is_new) {
        entry->second =
            append(facts_.variables, {name, {}, {}, place, no_id, whole, Storage::undeclared});
    }
    return entry->second;
}

Id Names::part(Id whole, std::string_view name, Id function) {
    const Id file = facts_.functions[function].place.file;
    if (starts_with(name, "[")) {
        return undeclared(whole, name, function);
    }
    while (whole != no_id && starts_with(facts_.variables[whole].name, "[") &&
           facts_.variables[whole].whole != no_id) {
        whole = facts_.variables[whole].whole;
    }
    const std::string_view type = whole == no_id ? std::string_view() : type_of(whole).name;
    Id found = inherited(variables_, {type, name}, file);
    if (found == no_id && !contains(type, "OVERLAPPED")) {
        found = nearest(variables_, {any_owner, name}, file);
    }
    return found != no_id ? found : undeclared(whole, name, function);
}

Id Names::variable(const Operand& operand, Id function) {
    if (!operand.is_path()) {
        return no_id;
    }
    const std::vector<std::string_view> path = split(operand.text, '.');
    Id found = operand.local != no_id ? canonical(operand.local) : root(path[0], function);
    std::size_t next = 1;
    if (found == no_id && path.size() > 1 && !starts_with(path[1], "[")) {
        // The path may start with a class, or with a namespace.
        const Id file = facts_.functions[function].place.file;
        found = inherited(variables_, {path[0], path[1]}, file);
        if (found == no_id && nearest(variables_, {any_owner, path[1]}, file) == no_id) {
            found = root(path[1], function);
        }
        next = found == no_id ? 1 : 2;
    } else if (found == no_id) {
        found = undeclared(no_id, path[0], function);
    }
    for (; next < path.size(); ++next) {
        found = part(found, path[next], function);
    }
    return found;
}

Callee Names::method(const Call& call, Id file) {
    const Id receiver = variable(call.receiver, call.function);
    const bool is_object =
        receiver != no_id && facts_.variables[receiver].storage != Storage::undeclared;
    std::string_view type = is_object ? type_of(receiver).name : call.receiver.text;
    if (is_object && call.is_direct &&
        (facts_.variables[receiver].is_held ||
         starts_with(facts_.variables[receiver].type, "std::"))) {
        return {};  // The library's own member, whatever the tree has of that name.
    }
    if (type == "this") {
        type = facts_.functions[call.function].owner;
    }
    if (const Id found = inherited(functions_, {last_component(type), call.name}, file);
        found != no_id) {
        return {found};
    }
    if (nearest(variables_, {any_owner, call.name}, file) != no_id ||
        nearest(functions_, {any_owner, call.name}, file) != no_id) {
        return {no_id, call.receiver.text != "std"};
    }
    if (is_object) {
        // A method of the tree's own class that has no body here is probably virtual.
        return {no_id, !type.empty() && type_of(receiver).is_pointer &&
                           nearest(records_, {{}, type}, file) != no_id};
    }
    return {call.receiver.text == "std" ? no_id : nearest(functions_, {{}, call.name}, file)};
}

Callee Names::callee(const Call& call) {
    const Function& caller = facts_.functions[call.function];
    const Id file = caller.place.file;
    if (call.constructs) {
        const Id object = call.name.empty() ? variable(call.receiver, call.function) : no_id;
        const Type type = object == no_id ? resolve(call.name, file) : type_of(object);
        return {type.name.empty() ? no_id : nearest(functions_, {type.name, type.name}, file)};
    }
    if (call.has_receiver) {
        return method(call, file);
    }
    if (call.receiver.local != no_id) {
        return {no_id, true};
    }
    Id found = inherited(functions_, {caller.owner, call.name}, file);
    if (found == no_id) {
        found = nearest(functions_, {{}, call.name}, file);
    }
    return {found, found == no_id && root(call.name, call.function) != no_id};
}

}  // namespace lockstep::audit
