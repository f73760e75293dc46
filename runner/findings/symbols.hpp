// From the addresses in a guest to the user's lines, functions and variables.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "findings/report.hpp"
#include "guest/builder.hpp"
#include "protocol/finding.hpp"

namespace lockstep {

struct Frame {
    std::string function;  ///< without its scope or parameters; empty for a lambda
    Place place;           ///< known only in the user's own files
};

struct Variable {
    std::string name;
    std::uint64_t offset = 0;  ///< of the address that was asked for
    std::uint64_t size = 0;
    bool is_in_source = true;  ///< false for one of a library's own
};

class Symbols {
public:
    /// The program must outlive this object.
    explicit Symbols(const StagedProgram& program) : program_(program) {}

    /// Looks up all that the findings mention, with one run of addr2line and at most one of nm.
    Symbols(const std::vector<const protocol::Finding*>& findings, const Guest& guest,
            const StagedProgram& program, const Supervision& supervision);

    /// Innermost first, with a frame for each inlined call.
    std::vector<Frame> frames(const protocol::Stack& stack) const;

    /// The innermost line that is the user's.
    Place place(const protocol::Stack& stack) const;

    /// Not known at the end of the file.
    Place line_after(const Place& place) const;

    /// The global or static variable that holds the address.
    std::optional<Variable> variable(protocol::Address address) const;

    bool has_variable(const std::string& name) const;

    /// These take the output of `addr2line -a -f -i -C` and of `nm -S -C`.
    void read_lines(std::string_view output, const std::string& folder);
    void read_variables(std::string_view output);

private:
    const StagedProgram& program_;

    std::map<protocol::Address, std::vector<Frame>> frames_;
    std::map<protocol::Address, Variable> variables_;
};

/// The place at that line of a staged file.
Place place_in(const StagedFile& file, int line);

}  // namespace lockstep
