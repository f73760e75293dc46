// The adjustments that may let a program compile, and when each is called for.
#pragma once

#include <array>
#include <optional>

#include "guest/attempt.hpp"

namespace lockstep {

enum class Remedy {
    switch_to_cxx,
    define_unicode,
    rewrite_syntax,
    rename_clashes,
    add_forgotten_headers,
    define_constants,
    lower_standard,
    raise_standard,
    keep_long,
    permit,
    permit_more,
    drop_main,
    leave_windows,
};

/// In the order to try them.
constexpr std::array all_remedies = {
    Remedy::switch_to_cxx,  Remedy::define_unicode,        Remedy::rewrite_syntax,
    Remedy::rename_clashes, Remedy::add_forgotten_headers, Remedy::define_constants,
    Remedy::lower_standard, Remedy::raise_standard,        Remedy::keep_long,
    Remedy::permit,         Remedy::permit_more,           Remedy::drop_main,
    Remedy::leave_windows};

/// The adjustments of `best` and one more, if its diagnostics call for that.
std::optional<Adjustments> with_remedy(Remedy remedy, const GuestAttempt& best,
                                       const StagedProgram& program, const GuestOptions& options,
                                       const ModelFiles& model);

}  // namespace lockstep
