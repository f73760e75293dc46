// Saying what a pass has proved, and what it has only sampled.
#pragma once

#include <string>

#include "findings/report.hpp"

namespace lockstep {

/// "proved", "12 of 15 proved" or "sampled", of the scenarios of a check that passed.
std::string coverage_label(const CheckResult& check);

/// How far the search of a report that found nothing looked.
std::string coverage_sentence(const Report& report);

}  // namespace lockstep
