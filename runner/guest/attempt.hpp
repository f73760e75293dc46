// One run of the compiler and the linker over a staged program. For guest_builder.cpp.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "guest/builder.hpp"
#include "guest/diagnostics.hpp"

namespace lockstep {

/// How the compiled copy and its flags differ from the plain ones.
struct Adjustments {
    std::vector<std::string> forced_headers;
    std::vector<std::string> renamed;
    bool microsoft_syntax = false;
    bool keep_long = false;
    bool drop_main = false;
    bool permissive = false;
    bool as_cxx = false;
};

struct GuestAttempt {
    enum class Reached { limit, compiler, linker, end };

    Adjustments adjustments;
    Guest guest;
    Reached reached = Reached::compiler;
    std::size_t errors = 0;
    std::vector<Diagnostic> diagnostics;
};

GuestAttempt attempt_guest(const StagedProgram& program, const GuestOptions& options,
                           const Adjustments& adjustments, const ModelFiles& model,
                           const std::filesystem::path& folder);

}  // namespace lockstep
