#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>

namespace lockstep::check {

/// A list of ints for a model, which is copied as bytes. It holds 80 runs of consecutive numbers,
/// each of any length.
class Values {
public:
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] int front() const { return runs_[0].first; }
    [[nodiscard]] int back() const { return runs_.at(used_ - 1).last; }
    [[nodiscard]] bool contains(std::int64_t value) const;
    void push(std::int64_t value);
    /// Removes the oldest, and returns it.
    int pop();
    /// Removes the oldest that equals `value`, and says whether there was one.
    bool remove(std::int64_t value);

private:
    struct Run {
        int first;
        int last;
    };

    void open_gap(std::size_t index);

    int size_ = 0;
    unsigned used_ = 0;
    std::array<Run, 80> runs_{};  ///< unused ones stay zero, so that equal lists are equal bytes
};

inline bool Values::contains(std::int64_t value) const {
    for (std::size_t index = 0; index < used_; ++index) {
        if (runs_[index].first <= value && value <= runs_[index].last) return true;
    }
    return false;
}

inline void Values::push(std::int64_t value) {
    const int item = static_cast<int>(value);
    if (item != value) throw std::length_error("a model's Values hold only ints");
    ++size_;
    if (used_ != 0 && runs_[used_ - 1].last == value - 1) {
        runs_[used_ - 1].last = item;
        return;
    }
    open_gap(used_);
    runs_[used_ - 1] = {item, item};
}

inline int Values::pop() {
    const int oldest = front();
    if (!remove(oldest)) throw std::length_error("the model pops from empty Values");
    return oldest;
}

inline bool Values::remove(std::int64_t value) {
    for (std::size_t index = 0; index < used_; ++index) {
        Run& run = runs_[index];
        if (value < run.first || value > run.last) continue;
        --size_;
        if (run.first == run.last) {
            std::copy(runs_.begin() + index + 1, runs_.begin() + used_, runs_.begin() + index);
            runs_[--used_] = {};
        } else if (value == run.first) {
            ++run.first;
        } else if (value == run.last) {
            --run.last;
        } else {
            open_gap(index + 1);
            runs_[index + 1] = {static_cast<int>(value + 1), run.last};
            run.last = static_cast<int>(value - 1);
        }
        return true;
    }
    return false;
}

inline void Values::open_gap(std::size_t index) {
    if (used_ == runs_.size())
        throw std::length_error("a model's Values hold at most 80 runs of numbers");
    std::copy_backward(runs_.begin() + index, runs_.begin() + used_, runs_.begin() + used_ + 1);
    ++used_;
}

}  // namespace lockstep::check
