#include "checker/contracts/generator.hpp"

#include <algorithm>
#include <tuple>

#include "checker/contracts/pairs.hpp"
#include "checker/contracts/sizes.hpp"

namespace lockstep::contracts {
namespace {

constexpr Shape shapes[] = {{2, 2, 4}, {2, 3, 8}, {3, 3, 12}, {3, 4, 12},
                            {2, 4, 4}, {3, 5, 6}, {4, 5, 3},  {4, 6, 3}};
constexpr int drafts_for_each_wanted = 8;

class Generator : PairDrafter {
public:
    using PairDrafter::PairDrafter;

    std::vector<Program> sequences(const std::vector<Value>& constants) {
        const std::vector<Domain>& sizes = specification_.definition().sizes;
        std::size_t count = 24;
        for (const Domain& size : sizes)
            count = std::max(count, sizes.size() * values_in(size, constants).size());
        for (std::size_t index = 0; index < count; ++index) {
            begin_draft(false);
            for (std::size_t place = 0; place < sizes.size(); ++place) {
                // Each size in turn takes each of its values, while the others stay small.
                const std::vector<Value> values = values_in(sizes[place], constants);
                if (index % sizes.size() == place)
                    draft_.sizes[place] = values[index / sizes.size() % values.size()];
            }
            add_sequence(2 + static_cast<int>(index), index < 2 ? nullptr : &constants);
            keep_if_new();
        }
        return std::move(programs_);
    }

    std::vector<Program> overlaps() {
        if (wanted_.objects == 1) add_smallest_overlaps();
        for (const Shape& shape : shapes) {
            const std::size_t enough = programs_.size() + shape.wanted;
            for (int left = shape.wanted * drafts_for_each_wanted;
                 left > 0 && programs_.size() < enough; --left) {
                begin_draft(true);
                if (draft_overlap(shape)) keep_if_new();
            }
        }
        if (wanted_.objects == 1) add_repeats();
        return std::move(programs_);
    }

private:
    void add_sequence(int length, const std::vector<Value>* constants) {
        Rehearsal rehearsal(specification_, draft_);
        draft_.stages.emplace_back();
        // A call that changes the model for good, as closing does, would make the rest dull.
        std::vector<int> early{pick(operations_), pick(operations_)};
        for (int tries = 0; tries < 4 * length && static_cast<int>(draft_.calls()) < length;
             ++tries) {
            const bool is_early = static_cast<int>(draft_.calls()) < length / 2 && tries < length;
            try_returning_call(rehearsal,
                               any_call(1, pick(is_early ? early : operations_), constants));
        }
        release_all(rehearsal, 1);
    }

    /// Thread A makes no call, or a few, or one again and again until it would block.
    void add_prefix(Rehearsal& rehearsal) {
        constexpr int longest_fill = 5;
        draft_.stages.emplace_back();
        if (one_in(3)) return;
        if (one_in(3)) {
            const Action action = any_call(1, pick(operations_));
            Rehearsal filled = rehearsal;
            int count = 0;
            while (count <= longest_fill && try_returning_call(filled, action)) ++count;
            if (count <= longest_fill) {
                rehearsal = filled;
                return;
            }
            for (; count > 0 && takes_fresh(specification_[action.operation]); --count)
                --last_fresh_;
            draft_.stages.back().actions.clear();
        }
        for (int calls = 1 + below(3); calls > 0; --calls)
            try_returning_call(rehearsal, any_call(1, pick(operations_)));
    }

    /// What each thread does while they overlap.
    Scripts draft_scripts(const Shape& shape, const Rehearsal& rehearsal) {
        Scripts scripts(shape.threads);
        bool holds = false;
        for (int object = 0; object < draft_.objects; ++object) {
            for (int held = rehearsal.holds(1, object); held > 0; --held, holds = true)
                scripts[0].push_back(release_of({1, 0, object, {}}));
        }
        for (int call = holds ? 1 : 0; call < shape.calls; ++call) {
            std::vector<Action>& script =
                scripts[call < shape.threads ? call : below(shape.threads)];
            Action action = any_call(0, pick(operations_));
            for (int tries = 0; tries < 8 && role_of(action) == Role::releases; ++tries)
                action = any_call(0, pick(operations_));
            const bool nests =
                !script.empty() && role_of(script.back()) == Role::releases && one_in(4);
            const auto place = script.insert(script.end() - (nests ? 1 : 0), action);
            if (role_of(action) == Role::acquires) script.insert(place + 1, release_of(action));
        }
        // Programs that differ only in the names of their threads are one program.
        const auto call_before = [](const Action& left, const Action& right) {
            return std::tie(left.operation, left.object, left.arguments) >
                   std::tie(right.operation, right.object, right.arguments);
        };
        std::sort(scripts.begin() + (holds ? 1 : 0), scripts.end(), [&](auto& left, auto& right) {
            return std::lexicographical_compare(left.begin(), left.end(), right.begin(),
                                                right.end(), call_before);
        });
        for (int thread = 0; thread < shape.threads; ++thread) {
            for (Action& action : scripts[thread]) action.thread = thread + 1;
        }
        return scripts;
    }

    bool draft_overlap(const Shape& shape) {
        Rehearsal forward(specification_, draft_);
        add_prefix(forward);
        forward.forget_conduct();
        Scripts scripts = draft_scripts(shape, forward);

        // Waiters that are asleep already make a deep bug shallow, and a large program small.
        if (shape.threads == 4 || (shape.threads == 3 && one_in(3))) {
            draft_.stages.emplace_back();
            for (std::vector<Action>& script : scripts) {
                const int thread = script.front().thread;
                if (forward.blocked() + 1 < scripts.size() &&
                    try_call(forward, script.front(),
                             [&](const Rehearsal& after) { return after.is_blocked(thread); }))
                    script.erase(script.begin());
            }
            draft_.stages.back().time_passes = forward.blocked() != 0 && one_in(3);
        }

        return add_overlap(scripts, shape, forward,
                           draft_.reentry ? std::to_string(draft_.reentry->operation) : "");
    }
};

}  // namespace

std::vector<Program> generate_sequences(const Specification& specification,
                                        const check::Scenarios& wanted,
                                        const std::vector<Value>& constants) {
    return Generator(specification, wanted).sequences(constants);
}

std::vector<Program> generate_overlaps(const Specification& specification,
                                       const check::Scenarios& wanted) {
    return Generator(specification, wanted).overlaps();
}

bool has_featured_call(const Specification& specification, const check::Scenarios& wanted,
                       const Program& program) {
    const std::vector<int> featured = specification.all_named(wanted.featured);
    return std::any_of(program.stages.begin(), program.stages.end(), [&](const Stage& stage) {
        return std::any_of(stage.actions.begin(), stage.actions.end(), [&](const Action& action) {
            return std::count(featured.begin(), featured.end(), action.operation) != 0;
        });
    });
}

}  // namespace lockstep::contracts
