#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audit/scanner/tokens.hpp"

namespace lockstep::audit {

/// One of the names that a declaration introduces.
struct Declarator {
    std::size_t name = 0;  ///< Its position.
    bool is_pointer = false;
    bool is_qualified = false;       ///< `Class::name`, which was declared elsewhere first.
    std::optional<Range> arguments;  ///< Of a constructor; or the parameters of a function.
    bool has_parentheses = false;    ///< Around `arguments`, rather than braces.
    Range initialiser;               ///< What follows `=`.
};

struct Declaration {
    std::string type;  ///< For a container or a smart pointer, the type of what it holds.
    bool is_typedef = false;
    bool is_static = false;
    bool is_extern = false;
    bool is_volatile = false;
    bool is_held = false;
    std::vector<Declarator> declarators;
};

/// Reads a statement, without its semicolon, as a declaration, if it looks like one. No type
/// need be known: two names in a row are enough.
std::optional<Declaration> read_declaration(const Tokens& tokens, Range range);

/// Reads the names that follow the closing brace of a struct.
std::vector<Declarator> read_declarators(const Tokens& tokens, Range range);

}  // namespace lockstep::audit
