#include "checking/state_graph.hpp"

#include <algorithm>

#include "checking/hosted_program.hpp"
#include "findings/resolve.hpp"
#include "source/rewriting.hpp"

namespace lockstep {
namespace {

constexpr double backstop_cpu_seconds = 60;

bool is_own_int(const protocol::ObjectInfo& object, const Symbols& symbols,
                const StagedProgram& program) {
    const std::optional<Variable> variable = symbols.variable(object.global);
    return variable && variable->size == 4 &&
           line_of_word(program.files[0].original, variable->name) != 0;
}

}  // namespace

ResolvedGraph export_state_graph(const std::filesystem::path& file) {
    const StagedProgram program = stage_program({file}, {}, model_files());
    HostedProgram hosted(program, {});
    protocol::Request request;
    request.export_graph = true;
    request.ms_volatile = program.uses_windows;
    std::vector<protocol::Exploration> explorations;
    if (hosted.is_built()) explorations = hosted.run(request, backstop_cpu_seconds);
    if (explorations.empty() || explorations.front().graph.nodes.empty()) {
        const Report report = hosted.report(explorations, {});
        throw Error(report.findings.empty() ? "lockstep-host gave no graph"
                                            : report.findings.front().message);
    }

    protocol::StateGraph& graph = explorations.front().graph;
    const protocol::Finding& raw = graph.timeline;
    const Symbols symbols = hosted.symbols_for({&raw});
    ResolvedGraph resolved{resolve_finding(raw, symbols), std::move(graph.nodes)};
    for (std::size_t i = 0; i < raw.steps.size(); ++i) {
        Step& step = resolved.timeline.steps[i];
        step.pattern =
            raw.steps[i].pattern == protocol::Pattern::absorbed_set ? "absorbed set" : "";
        if (raw.steps[i].call != protocol::static_word) continue;
        const protocol::ObjectInfo& object = raw.objects[raw.steps[i].object];
        if (!is_own_int(object, symbols, program)) step.object.clear();
    }
    for (protocol::GraphNode& node : resolved.nodes) {
        const auto hidden = [&](int step) { return resolved.timeline.steps[step].object.empty(); };
        node.objects.erase(std::remove_if(node.objects.begin(), node.objects.end(), hidden),
                           node.objects.end());
    }
    return resolved;
}

}  // namespace lockstep
