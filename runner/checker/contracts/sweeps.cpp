#include "checker/contracts/sweeps.hpp"

#include <algorithm>

#include "checker/contracts/generator.hpp"
#include "checker/contracts/notation.hpp"
#include "checker/contracts/rehearsal.hpp"

namespace lockstep::contracts {
namespace {

using check::Scale;

/// Of those in which a thread blocks, which cost far more.
constexpr Scale most_blocking_rounds{257, 1100};
constexpr int longest_prefix = 6;

std::string text_of(std::initializer_list<std::string_view> pieces) {
    std::string text;
    for (const std::string_view piece : pieces) text += piece;
    return text;
}

class SweepFinder {
public:
    SweepFinder(const Specification& specification, const check::Scenarios& wanted)
        : specification_(specification), wanted_(wanted) {
        for (const int index : specification.all_named(wanted.text)) {
            const Operation& operation = specification[index];
            if (operation.role != Role::destroys) operations_.push_back(&operation);
        }
    }

    std::vector<Sweep> find() {
        const std::vector<Domain>& sizes = specification_.definition().sizes;
        // The plainest sizes; each at its largest common value; and each as large as the sweep.
        find_waiters("");
        find_rounds("");
        find_items("", wanted_.scale);
        for (std::size_t place = 0; place < sizes.size(); ++place) {
            const Value largest = sizes[place].common.back();
            if (largest != sizes[place].common.front()) {
                find_waiters(creation(place, std::to_string(largest)));
                find_rounds(creation(place, std::to_string(largest)));
            }
            if (sizes[place].most == 0) continue;
            const Scale most = capped(wanted_.scale, check::at_most(sizes[place].most));
            find_items(creation(place, "n"), most);
            find_first_wakes(creation(place, "n"), most);
        }
        return std::move(sweeps_);
    }

private:
    [[nodiscard]] std::string creation(std::size_t place, const std::string& size) const {
        std::string text = "create(";
        for (std::size_t before = 0; before < place; ++before)
            text += std::to_string(specification_.definition().sizes[before].common[0]) + ",";
        return text + size + ") ";
    }

    [[nodiscard]] Rehearsal rehearse(const std::string& pattern, Value n = 3,
                                     bool slow = false) const {
        Program program = parse(specification_, pattern, n);
        program.has_slow_callbacks = program.has_slow_callbacks || slow;
        Rehearsal rehearsal(specification_, program);
        rehearsal.make_all(program);
        return rehearsal;
    }

    /// Keeps it if every call is made and returns.
    bool offer(const std::string& pattern, Scale most) {
        const Rehearsal rehearsal = rehearse(pattern);
        if (rehearsal.blocked() != 0 || rehearsal.left_out() != 0) return false;
        if (has_featured_call(specification_, wanted_, parse(specification_, pattern)))
            sweeps_.push_back({pattern, most});
        return true;
    }

    /// The call, and the release of what it acquires.
    [[nodiscard]] std::string visit(const Operation& operation) const {
        if (operation.role != Role::acquires) return operation.name;
        return text_of(
            {operation.name, " ", specification_[specification_.in_role(Role::releases)].name});
    }

    [[nodiscard]] bool undoes(const std::string& create, const Operation& first,
                              const Operation& second) const {
        const std::vector<State> before = rehearse(create).states();
        const std::string start = text_of({create, "A: ", first.name});
        return rehearse(start).states() != before &&
               rehearse(text_of({start, " ", second.name})).states() == before;
    }

    void find_rounds(const std::string& create) {
        for (const Operation* first : operations_) {
            const Rehearsal once = rehearse(text_of({create, "A: ", first->name}));
            // Its callback undoes it.
            if (once.changes() != 0 && once.states() == rehearse(create).states())
                offer(text_of({create, "(A: ", first->name, " |)*n"}), blocking_rounds());
            for (const Operation* second : operations_) {
                if (!undoes(create, *first, *second)) continue;
                offer(text_of(
                          {create, "A: (", first->name, " ", second->name, ")*n ", visit(*first)}),
                      wanted_.round_scale);
            }
        }
    }

    void find_items(const std::string& create, Scale most) {
        for (const Operation* add : operations_) {
            const std::string fill = text_of({create, "A: ", add->name, "*n "});
            const bool slow = !specification_.callbacks().empty();
            const Rehearsal filled = rehearse(fill, 3, slow);
            const Rehearsal less = rehearse(text_of({create, "A: ", add->name, "*2"}), 3, slow);
            if (filled.blocked() != 0 || filled.states() == less.states()) continue;
            for (const Operation* use : operations_) {
                if (use == add || use->role == Role::finish) continue;
                const std::string once = fill + "| A: " + use->name;
                const bool repeats = rehearse(once).states() != rehearse(once + "*2").states();
                if (!repeats || !offer(once + "*n", most)) offer(once, most);
                if (!undoes(create, *add, *use)) continue;
                const std::string overfill = fill + "| B: " + add->name;
                if (rehearse(overfill).is_blocked(2) && rehearse(overfill, 5).is_blocked(2))
                    // The first use must wake it, and not only some later one.
                    offer(text_of({overfill, " | A: ", use->name, " | A: ", use->name, "*n"}),
                          most);
                // A buffer that grows must do so while its contents are wrapped.
                offer(text_of({create, "A: (", add->name, " ", use->name, ")*3 ", add->name, "*n ",
                               use->name, "*n"}),
                      most);
            }
        }
    }

    /// Calls by thread A after which `waiter` blocks.
    [[nodiscard]] std::optional<std::string> way_to_block(const std::string& create,
                                                          const Operation& waiter,
                                                          bool slow) const {
        for (int length = 0; length <= longest_prefix; ++length) {
            for (const Operation* filler : operations_) {
                if (is_finisher(*filler)) continue;
                std::string prefix = length == 0 ? create
                                                 : text_of({create, "A: ", filler->name, "*",
                                                            std::to_string(length), " | "});
                const Rehearsal rehearsal =
                    rehearse(text_of({prefix, "B: ", waiter.name}), 3, slow);
                if (rehearsal.is_blocked(2) && !rehearsal.is_blocked(1) &&
                    rehearsal.left_out() == 0)
                    return prefix;
                if (length == 0) break;
            }
        }
        return std::nullopt;
    }

    void find_waiters(const std::string& create) {
        // A bound on the items is none on the threads that wait for them.
        const Scale most = check::any_number_of_threads;
        for (const Operation* waiter : operations_) {
            const std::optional<std::string> prefix =
                way_to_block(create, *waiter, !specification_.callbacks().empty());
            if (!prefix) continue;
            for (const Operation* waker : operations_) {
                if (!specification_.callbacks().empty() && waker->role == Role::finish) continue;
                const std::string crowd =
                    text_of({*prefix, "n: ", visit(*waiter), " | A: ", waker->name});
                // Without a finisher the callbacks are quick, and then nobody need have waited.
                if (rehearse(crowd, 3, true).blocked() >=
                    rehearse(*prefix + "n: " + visit(*waiter), 3, true).blocked())
                    continue;
                if (!offer(crowd, most) && !offer(crowd + "*n", most)) continue;
                if (!waker->domains.empty() && waker->domains[0].most != 0)
                    offer(crowd + "(n)", capped(most, check::at_most(waker->domains[0].most)));
                if (!is_finisher(*waker)) find_handoffs(*prefix, *waiter, *waker);
            }
        }
    }

    /// However large the object, one call wakes one waiter: there is no threshold to reach first.
    void find_first_wakes(const std::string& create, Scale most) {
        for (const Operation* waiter : operations_) {
            const std::string waiting = create + "B: " + visit(*waiter);
            if (!rehearse(waiting).is_blocked(2)) continue;
            for (const Operation* waker : operations_) {
                if (!is_finisher(*waker)) offer(waiting + " | A: " + waker->name, most);
            }
        }
    }

    /// A waiter is woken again and again; or once, by calls that are undone before it can look.
    void find_handoffs(const std::string& prefix, const Operation& waiter, const Operation& waker) {
        const std::string handoff = text_of({"B: ", visit(waiter), " | A: ", waker.name, " | "});
        const auto blocks_after = [&](const std::string& rearm) {
            return rehearse(text_of({prefix, handoff, rearm, "B: ", waiter.name})).is_blocked(2);
        };
        if (blocks_after("")) {
            offer(text_of({prefix, "(", handoff, ")*n"}), blocking_rounds());
            return;
        }
        for (const Operation* undo : operations_) {
            const std::string rearm = text_of({"A: ", undo->name, " | "});
            if (!blocks_after(rearm)) continue;
            const std::string last =
                undo->role == Role::acquires ? text_of({"A: ", waker.name}) : "";
            offer(text_of({prefix, "(", handoff, rearm, ")*n ", last}), blocking_rounds());
            offer(text_of({prefix, "B: ", visit(waiter), " | A: (", waker.name, " ", undo->name,
                           ")*n ", last}),
                  blocking_rounds());
            return;
        }
    }

    [[nodiscard]] Scale blocking_rounds() const {
        return capped(wanted_.round_scale, most_blocking_rounds);
    }

    const Specification& specification_;
    const check::Scenarios& wanted_;
    std::vector<const Operation*> operations_;
    std::vector<Sweep> sweeps_;
};

}  // namespace

std::vector<Sweep> find_sweeps(const Specification& specification, const check::Scenarios& wanted) {
    return SweepFinder(specification, wanted).find();
}

}  // namespace lockstep::contracts
