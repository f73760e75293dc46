// An example beside its twin: in two columns or, on a narrow terminal, one above the other.
#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "examples/pairs.hpp"
#include "examples/run.hpp"
#include "examples/sources.hpp"

namespace lockstep {

struct SideBySideStyle {
    std::size_t width = 100;
    bool colour = false;
};

std::string render_example_run(const ExampleRun& run, const SideBySideStyle& style);
std::string render_lone_run(const SideRun& side, const SideBySideStyle& style);
std::string render_example_sources(const std::vector<LevelParts>& parts,
                                   const SideBySideStyle& style);
std::string render_pairs(const std::vector<Pair>& pairs, const SideBySideStyle& style);

Json example_run_json(const ExampleRun& run);
Json lone_run_json(const SideRun& side);
Json example_sources_json(const std::string& example, const std::vector<LevelParts>& parts);
Json pairs_json(const Example& example, const std::vector<Pair>& pairs);

}  // namespace lockstep
