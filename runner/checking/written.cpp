#include "checking/written.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "audit/learner_table.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "checking/submission.hpp"
#include "platform/files.hpp"
#include "text/terminal_markdown.hpp"

namespace lockstep {
namespace {

std::set<int> lines_holding(const std::vector<std::string_view>& lines, const std::string& text) {
    std::set<int> numbers;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (contains(lines[i], text)) numbers.insert(static_cast<int>(i) + 1);
    }
    if (numbers.empty())
        throw Error("the exercise's key names \"" + text + "\", which no line has");
    return numbers;
}

/// Removes the number at the front of `text`, after any of `skipped`. It is 0 if there is none.
int take_number(std::string_view& text, std::string_view skipped) {
    text.remove_prefix(std::min(text.find_first_not_of(skipped), text.size()));
    int number = 0;
    for (; !text.empty() && text[0] >= '0' && text[0] <= '9'; text.remove_prefix(1)) {
        number = std::min(number * 10 + (text[0] - '0'), 1'000'000);
    }
    return number;
}

/// The right-hand lines that the answer gives for each left-hand line. A pairing may be an item of
/// a list, may name several lines with commas, and may be followed by a comment.
std::map<int, std::set<int>> read_pairings(std::string_view answer) {
    std::string text(answer);
    for (const char* arrow : {"→", "-->", "=>", "–>", "—>"}) text = replace_all(text, arrow, "->");
    text = replace_all(text, "\u00a0", " ");
    std::map<int, std::set<int>> pairings;
    for (std::string_view line : split_lines(text)) {
        const int left = take_number(line, " \t-*`");
        line = trim(line);
        if (left == 0 || !starts_with(line, "->")) continue;
        line.remove_prefix(2);
        for (int right = take_number(line, " \t"); right != 0;
             right = starts_with(line, ",") ? take_number(line, ", ") : 0) {
            pairings[left].insert(right);
        }
    }
    return pairings;
}

Remark judge_pair(const std::string& subject, const std::set<int>& given,
                  const std::set<int>& acceptable) {
    if (given.empty()) return {false, subject + " has no partner yet"};
    for (const int line : given) {
        if (acceptable.count(line) == 0) {
            return {false, subject + " is not what line " + std::to_string(line) + " does"};
        }
    }
    return {true, subject + " pairs with line " + std::to_string(*given.begin())};
}

WrittenResult check_inventory(const Exercise& exercise, const std::string& answer) {
    const audit::TableCheck table = audit::check_inventory_table(answer, exercise.tree);
    WrittenResult result;
    result.verdict = table.passed() ? Verdict::pass : Verdict::fail;
    for (const std::string& problem : table.problems) result.remarks.push_back({false, problem});
    result.summary = std::to_string(table.right) + " of " + std::to_string(table.total) +
                     " primitives are listed correctly.";
    return result;
}

}  // namespace

WrittenResult check_pairs(const std::vector<LinePair>& key, std::string_view left,
                          std::string_view right, std::string_view answer) {
    const auto left_lines = split_lines(left);
    const auto right_lines = split_lines(right);
    auto pairings = read_pairings(answer);
    WrittenResult result;
    std::size_t good = 0;
    for (const LinePair& pair : key) {
        const int line = *lines_holding(left_lines, pair.left).begin();
        std::set<int> acceptable;
        for (const std::string& text : pair.right)
            acceptable.merge(lines_holding(right_lines, text));
        const std::string subject =
            "Line " + std::to_string(line) + ", `" + std::string(trim(left_lines[line - 1])) + "`,";
        result.remarks.push_back(judge_pair(subject, pairings[line], acceptable));
        good += result.remarks.back().good ? 1 : 0;
    }
    result.verdict = good == key.size() ? Verdict::pass : Verdict::fail;
    result.summary =
        std::to_string(good) + " of " + std::to_string(key.size()) + " lines are paired.";
    if (good == 0) result.summary += " Write one pair on each line, in the form 12 -> 30.";
    return result;
}

WrittenResult check_written(const Exercise& exercise, const std::filesystem::path& submission) {
    const std::string answer = read_text_file(find_submission(submission, exercise.file), 1 << 20);
    if (exercise.kind == ExerciseKind::pairs) {
        return check_pairs(exercise.pairs, read_text_file(exercise.left),
                           read_text_file(exercise.right), answer);
    }
    if (exercise.kind == ExerciseKind::inventory) return check_inventory(exercise, answer);
    return {Verdict::inconclusive,
            {},
            "Lockstep does not judge prose. Write your answer, compare it with the model answer, "
            "and tick the exercise off yourself."};
}

std::vector<Line> lay_out(const WrittenResult& result, int width) {
    std::vector<Line> lines;
    for (const Remark& remark : result.remarks) {
        const Span mark = remark.good ? Span{"  ok    ", Ink::good} : Span{"  FAIL  ", Ink::bad};
        append(lines, lay_out_labelled({mark}, remark.text, width));
    }
    if (!lines.empty()) lines.emplace_back();
    const Span verdict = result.verdict == Verdict::pass   ? Span{"Pass. ", Ink::good}
                         : result.verdict == Verdict::fail ? Span{"Not yet. ", Ink::bad}
                                                           : Span{};
    append(lines, wrap({verdict, {result.summary}}, width));
    return lines;
}

Json to_json(const Exercise& exercise, const WrittenResult& result) {
    Json remarks = Json::array();
    for (const Remark& remark : result.remarks) {
        remarks.push_back(Json::object({{"passed", remark.good}, {"message", remark.text}}));
    }
    return Json::object({{"exercise", exercise.id},
                         {"kind", to_string(exercise.kind)},
                         {"verdict", to_string(result.verdict)},
                         {"message", result.summary},
                         {"remarks", remarks}});
}

}  // namespace lockstep
