#include "checker/contracts/notation.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace lockstep::contracts {
namespace {

bool is_word_character(char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_' ||
           character == '-';
}

class Parser {
public:
    Parser(const Specification& specification, std::string_view text, Value n, int objects)
        : specification_(specification), text_(text), n_(n), objects_(objects) {
        for (const char character : text) {
            if (character >= 'A' && character <= 'Z' &&
                text.find(std::string{character, ':'}) != std::string_view::npos)
                last_thread_ = std::max(last_thread_, character - 'A' + 1);
        }
    }

    Program parse() {
        program_.sizes = defaults(specification_.definition().sizes);
        program_.stages.emplace_back();
        items();
        if (at_ != text_.size()) reject("a bracket closes that never opened");
        std::vector<Stage>& stages = program_.stages;
        stages.erase(std::remove_if(stages.begin(), stages.end(),
                                    [](const Stage& stage) {
                                        return stage.actions.empty() && !stage.time_passes;
                                    }),
                     stages.end());
        return std::move(program_);
    }

private:
    [[noreturn]] void reject(const std::string& why) const {
        throw Mistake("in the scenario \"" + std::string(text_) + "\", " + why);
    }

    void skip_spaces() { at_ = std::min(text_.find_first_not_of(" \n", at_), text_.size()); }

    bool take(char wanted) {
        if (at_ == text_.size() || text_[at_] != wanted) return false;
        ++at_;
        return true;
    }

    std::string_view word() {
        skip_spaces();
        const std::size_t start = at_;
        while (at_ < text_.size() && is_word_character(text_[at_])) ++at_;
        if (at_ == start)
            reject("a name or number is missing at \"" + std::string(text_.substr(at_)) + "\"");
        return text_.substr(start, at_ - start);
    }

    [[nodiscard]] Value number(std::string_view digits) const {
        if (digits == "n") return n_;
        if (digits == "INFINITE") return check::infinite;
        Value value = 0;
        const char* const end = digits.data() + digits.size();
        const auto [stop, error] = std::from_chars(digits.data(), end, value);
        if (error != std::errc() || stop != end)
            reject("\"" + std::string(digits) + "\" is not a number");
        return value;
    }

    Arguments defaults(const std::vector<Domain>& domains) const {
        Arguments values{};
        for (std::size_t index = 0; index < domains.size(); ++index)
            values[index] =
                domains[index].common.empty() ? check::nothing : domains[index].common[0];
        return values;
    }

    Arguments arguments(const std::vector<Domain>& domains) {
        Arguments values = defaults(domains);
        if (!take('(')) return values;
        std::size_t index = 0;
        do {
            if (index == domains.size()) reject("a call has too many arguments");
            values[index++] = number(word());
        } while (take(','));
        if (!take(')')) reject("a bracket does not close");
        return values;
    }

    void items() {
        for (skip_spaces(); at_ != text_.size() && text_[at_] != ')'; skip_spaces()) {
            const std::size_t start = at_;
            item();
            if (!take('*')) continue;
            const Value times = number(word());
            if (times < 1) reject("something is repeated fewer than once");
            const std::size_t end = at_;
            for (Value time = 1; time < times; ++time) {
                at_ = start;
                item();
            }
            at_ = end;
        }
    }

    void item() {
        if (take(';')) return;
        if (take('|')) return program_.stages.push_back({});
        if (take('(')) {
            items();
            if (!take(')')) reject("a bracket does not close");
            return;
        }
        const std::string_view name = word();
        if (take(':')) return choose_threads(name);
        if (name == "create") {
            program_.sizes = arguments(specification_.definition().sizes);
        } else if (name == "later") {
            program_.stages.back().time_passes = true;
        } else {
            call(specification_.all_named(name).front());
        }
    }

    void choose_threads(std::string_view name) {
        if (name.size() == 1 && name[0] >= 'A' && name[0] <= 'Z') {
            first_ = last_ = name[0] - 'A' + 1;
            return;
        }
        first_ = last_thread_ + 1;
        last_ = last_thread_ += static_cast<int>(number(name));
    }

    void call(int index) {
        if (first_ == 0) reject("a call comes before any thread, such as \"A:\"");
        const Operation& operation = specification_[index];
        const Arguments given = arguments(operation.domains);
        const Value object = take('@') ? number(word()) : 1;
        if (object != 1 && object != 2) reject("an object is @1 or @2");
        const int lowest = static_cast<int>(object) - 1;
        program_.objects = std::max(program_.objects, lowest + objects_);
        program_.has_slow_callbacks = program_.has_slow_callbacks || is_finisher(operation);
        for (int thread = first_; thread <= last_; ++thread) {
            for (int each = lowest; each < lowest + objects_; ++each)
                add({thread, index, each, given});
        }
    }

    void add(Action action) {
        for (Value& argument : action.arguments) {
            if (argument == check::nothing) argument = ++last_fresh_;
        }
        program_.stages.back().actions.push_back(action);
    }

    const Specification& specification_;
    std::string_view text_;
    Value n_;
    int objects_;
    std::size_t at_ = 0;
    Program program_;
    int first_ = 0;  ///< to last_, the threads that make the calls which follow
    int last_ = 0;
    int last_thread_ = 0;
    Value last_fresh_ = 0;
};

}  // namespace

Program parse(const Specification& specification, std::string_view text, Value n, int objects) {
    return Parser(specification, text, n, objects).parse();
}

bool uses_n(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == 'n' && (at == 0 || !is_word_character(text[at - 1])) &&
            (at + 1 == text.size() || !is_word_character(text[at + 1])))
            return true;
    }
    return false;
}

}  // namespace lockstep::contracts
