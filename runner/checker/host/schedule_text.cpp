#include "checker/host/schedule_text.hpp"

#include <array>
#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lockstep::checker {
namespace {

constexpr int base = 36;
constexpr std::size_t header_numbers = 3;
constexpr std::size_t numbers_per_deviation = 3;

[[noreturn]] void reject() {
    throw Error("the replay token is damaged; copy the whole of it from the report");
}

std::string joined(const std::vector<std::uint64_t>& numbers) {
    std::string text;
    for (const std::uint64_t number : numbers) {
        std::array<char, 16> digits{};
        if (!text.empty()) text += '.';
        text.append(digits.data(),
                    std::to_chars(digits.data(), digits.data() + digits.size(), number, base).ptr);
    }
    return text;
}

std::vector<std::uint64_t> numbers_in(std::string_view text) {
    std::vector<std::uint64_t> numbers;
    for (const std::string_view digits : split(text, '.')) {
        const char* const end = digits.data() + digits.size();
        const auto [stop, error] =
            std::from_chars(digits.data(), end, numbers.emplace_back(), base);
        if (error != std::errc() || stop != end) reject();
    }
    return numbers;
}

}  // namespace

std::string to_text(const ScheduleName& name) {
    std::vector<std::uint64_t> numbers{name.check, name.scenario, name.racy_sites.size()};
    numbers.insert(numbers.end(), name.racy_sites.begin(), name.racy_sites.end());
    for (const Deviation& deviation : name.schedule) {
        numbers.insert(numbers.end(),
                       {deviation.place.thread, deviation.place.ordinal, deviation.value});
    }
    return (name.which.empty() ? "" : joined(name.which) + "_") + joined(numbers);
}

ScheduleName parse_schedule_name(const std::string& text) {
    const std::vector<std::string_view> parts = split(text, '_');
    if (parts.empty() || parts.size() > 2) reject();
    const std::vector<std::uint64_t> numbers = numbers_in(parts.back());
    if (numbers.size() < header_numbers || numbers[2] > numbers.size() - header_numbers) reject();
    const std::size_t first_deviation = header_numbers + numbers[2];
    if ((numbers.size() - first_deviation) % numbers_per_deviation != 0) reject();

    const auto number = [&](std::size_t index) {
        return static_cast<std::uint32_t>(numbers[index]);
    };
    ScheduleName name{number(0), number(1), {}, {}};
    if (parts.size() == 2) name.which = numbers_in(parts.front());
    for (std::size_t index = header_numbers; index < first_deviation; ++index)
        name.racy_sites.push_back(numbers[index]);
    for (std::size_t index = first_deviation; index < numbers.size();
         index += numbers_per_deviation) {
        name.schedule.push_back({{number(index), number(index + 1)}, number(index + 2)});
    }
    return name;
}

}  // namespace lockstep::checker
