// Reading TOML with errors that name the file, the line and the key. The parser stays in toml.cpp.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

/// A table, cheap to copy. A getter throws Error if its key holds another type, or is missing and
/// has no fallback; the ones that return lists take a missing key for an empty list.
class TomlTable {
public:
    static TomlTable load(const std::filesystem::path& file);
    /// `name` stands for the file in errors.
    static TomlTable parse(std::string_view text, const std::string& name);

    bool has(std::string_view key) const;
    std::vector<std::string> keys() const;  ///< sorted

    std::string text(std::string_view key) const;
    std::string text(std::string_view key, std::string_view fallback) const;
    std::int64_t integer(std::string_view key) const;
    std::int64_t integer(std::string_view key, std::int64_t fallback) const;
    double number(std::string_view key) const;
    bool boolean(std::string_view key) const;
    bool boolean(std::string_view key, bool fallback) const;
    std::string date(std::string_view key) const;  ///< with any time, as text; or a string
    TomlTable table(std::string_view key) const;
    std::vector<std::string> texts(std::string_view key) const;
    std::vector<TomlTable> tables(std::string_view key) const;

    /// The index in `choices` of the key's text.
    std::size_t choice(std::string_view key, const std::vector<std::string>& choices) const;

    /// The table as TOML, without these keys or any comment.
    std::string text_without(const std::vector<std::string>& keys) const;

    /// Refuses any other key, since it is most likely a misspelt one.
    void allow_only(const std::vector<std::string>& known) const;
    /// Refuses a file whose `format` is not `version`.
    void require_format(int version) const;

    /// Throws "FILE:LINE: `key` PROBLEM".
    [[noreturn]] void fail(std::string_view key, const std::string& problem) const;

    struct Node;

private:
    explicit TomlTable(std::shared_ptr<const Node> node);

    std::shared_ptr<const Node> node_;
};

/// `text` as a TOML string, or quoted key, for those who write TOML.
std::string toml_quote(std::string_view text);

}  // namespace lockstep
