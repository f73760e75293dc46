#include "checker/contracts/repertoire.hpp"

#include <algorithm>

#include "checker/contracts/generator.hpp"
#include "checker/contracts/notation.hpp"

namespace lockstep::contracts {

using Kind = check::Scenarios::Kind;

Repertoire::Repertoire(const Specification& specification, const check::Scenarios& wanted,
                       const std::vector<Value>& constants)
    : specification_(specification), wanted_(wanted) {
    if (wanted.has_many_objects && wanted.kind != Kind::written)
        throw Mistake("on_many_objects() is for a written scenario");
    if (wanted.objects == 2 && wanted.kind != Kind::in_sequence && wanted.kind != Kind::overlapping)
        throw Mistake("on_two_objects() is for in_sequence() and overlapping(); write pop@2");
    if (wanted.has_many_objects) {
        sweeps_.push_back({wanted.text, for_threads(wanted.scale)});
    } else if (wanted.kind == Kind::in_sequence) {
        programs_ = generate_sequences(specification, wanted, constants);
    } else if (wanted.kind == Kind::overlapping) {
        programs_ = generate_overlaps(specification, wanted);
    } else if (wanted.kind == Kind::at_scale) {
        sweeps_ = find_sweeps(specification, wanted);
    } else if (uses_n(wanted.text)) {
        const bool counts_threads = std::string_view(wanted.text).find("n:") != std::string::npos;
        sweeps_.push_back({wanted.text, counts_threads ? for_threads(wanted.scale) : wanted.scale});
    } else {
        programs_.push_back(at_size({wanted.text, wanted.scale}, 1));
    }
    if (programs_.empty() && sweeps_.empty())
        throw Mistake(std::string("no scenario can be made of \"") + wanted.text + "\"");
}

Program Repertoire::at_size(const Sweep& sweep, Value size) const {
    Program program = parse(specification_, sweep.pattern, size,
                            wanted_.has_many_objects ? static_cast<int>(size) : 1);
    program.has_faults = wanted_.has_faults;
    program.set_up_fails = wanted_.set_up_fails;
    return program;
}

std::vector<Program> Repertoire::sample() const {
    constexpr Value size = 5;
    constexpr std::size_t most = 3;
    std::vector<Program> all = programs_;
    for (const Sweep& sweep : sweeps_)
        all.push_back(at_size(sweep, std::min(size, sweep.scale.most)));
    std::vector<Program> untimed;
    std::copy_if(all.begin(), all.end(), std::back_inserter(untimed), [](const Program& program) {
        return std::none_of(program.stages.begin(), program.stages.end(),
                            [](const Stage& stage) { return stage.time_passes; });
    });
    if (untimed.empty()) return {all.front()};
    if (untimed.size() <= most) return untimed;
    return {untimed.front(), untimed[untimed.size() / 2], untimed.back()};
}

}  // namespace lockstep::contracts
