#include "course/toml.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"

namespace lockstep {

struct TomlTable::Node {
    std::shared_ptr<const toml::table> document;  // keeps `table` alive
    const toml::table* table;
    std::string file;
};

namespace {

constexpr std::uint64_t largest_file = 4 << 20;

template <typename Type>
const auto& require(const TomlTable& owner, const toml::table& table, std::string_view key,
                    const char* type) {
    const toml::node* node = table.get(key);
    if (node == nullptr) owner.fail(key, "is missing");
    const auto* value = node->as<Type>();
    if (value == nullptr) owner.fail(key, std::string("must be ") + type);
    return *value;
}

}  // namespace

TomlTable::TomlTable(std::shared_ptr<const Node> node) : node_(std::move(node)) {}

TomlTable TomlTable::load(const std::filesystem::path& file) {
    return parse(read_text_file(file, largest_file), file.u8string());
}

TomlTable TomlTable::parse(std::string_view text, const std::string& name) {
    try {
        const auto document = std::make_shared<const toml::table>(toml::parse(text));
        return TomlTable(std::make_shared<Node>(Node{document, document.get(), name}));
    } catch (const toml::parse_error& failure) {
        throw Error(name + ":" + std::to_string(failure.source().begin.line) + ": " +
                    std::string(failure.description()));
    }
}

bool TomlTable::has(std::string_view key) const {
    return node_->table->contains(key);
}

std::vector<std::string> TomlTable::keys() const {
    std::vector<std::string> keys;
    for (const auto& entry : *node_->table) keys.emplace_back(entry.first.str());
    return keys;
}

std::string TomlTable::text(std::string_view key) const {
    return require<std::string>(*this, *node_->table, key, "a string").get();
}

std::string TomlTable::text(std::string_view key, std::string_view fallback) const {
    return has(key) ? text(key) : std::string(fallback);
}

std::int64_t TomlTable::integer(std::string_view key) const {
    return require<std::int64_t>(*this, *node_->table, key, "a whole number").get();
}

std::int64_t TomlTable::integer(std::string_view key, std::int64_t fallback) const {
    return has(key) ? integer(key) : fallback;
}

double TomlTable::number(std::string_view key) const {
    if ((*node_->table)[key].is_integer()) return static_cast<double>(integer(key));
    return require<double>(*this, *node_->table, key, "a number").get();
}

bool TomlTable::boolean(std::string_view key) const {
    return require<bool>(*this, *node_->table, key, "true or false").get();
}

bool TomlTable::boolean(std::string_view key, bool fallback) const {
    return has(key) ? boolean(key) : fallback;
}

std::string TomlTable::date(std::string_view key) const {
    const auto value = (*node_->table)[key];
    if (!value.is_date() && !value.is_date_time()) return text(key);
    std::ostringstream spelled;
    spelled << value;
    return spelled.str();
}

std::string TomlTable::text_without(const std::vector<std::string>& keys) const {
    toml::table rest = *node_->table;
    for (const std::string& key : keys) rest.erase(key);
    std::ostringstream spelled;
    spelled << rest << "\n";
    return spelled.str();
}

TomlTable TomlTable::table(std::string_view key) const {
    const toml::table& inner = require<toml::table>(*this, *node_->table, key, "a table");
    return TomlTable(std::make_shared<Node>(Node{node_->document, &inner, node_->file}));
}

std::vector<std::string> TomlTable::texts(std::string_view key) const {
    std::vector<std::string> texts;
    if (!has(key)) return texts;
    for (const auto& item : require<toml::array>(*this, *node_->table, key, "a list of strings")) {
        if (!item.is_string()) fail(key, "must be a list of strings");
        texts.push_back(item.as_string()->get());
    }
    return texts;
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const {
    std::vector<TomlTable> tables;
    if (!has(key)) return tables;
    for (const auto& item : require<toml::array>(*this, *node_->table, key, "a list of tables")) {
        if (!item.is_table()) fail(key, "must be a list of tables");
        tables.push_back(
            TomlTable(std::make_shared<Node>(Node{node_->document, item.as_table(), node_->file})));
    }
    return tables;
}

std::size_t TomlTable::choice(std::string_view key, const std::vector<std::string>& choices) const {
    if (const auto index = place_among<std::size_t>(text(key), choices)) return *index;
    fail(key, fmt::format("is \"{}\", but must be one of {}", text(key), fmt::join(choices, ", ")));
}

void TomlTable::allow_only(const std::vector<std::string>& known) const {
    for (const std::string& key : keys()) {
        if (is_one_of(key, known)) continue;
        const auto meant = nearest(key, known);
        fail(key, meant
                      ? "is not a key here; did you mean `" + *meant + "`?"
                      : fmt::format("is not a key here; the keys are {}", fmt::join(known, ", ")));
    }
}

void TomlTable::require_format(int version) const {
    if (integer("format") == version) return;
    fail("format", "is " + std::to_string(integer("format")) + ", but this Lockstep reads format " +
                       std::to_string(version));
}

void TomlTable::fail(std::string_view key, const std::string& problem) const {
    const toml::node* value = node_->table->get(key);
    const auto line = (value != nullptr ? value->source() : node_->table->source()).begin.line;
    throw Error(node_->file + ":" + std::to_string(std::max(line, 1U)) + ": `" + std::string(key) +
                "` " + problem);
}

std::string toml_quote(std::string_view text) {
    return replace_all(json_text(text), "\x7f", "\\u007f");  // JSON's escapes are TOML's too.
}

}  // namespace lockstep
