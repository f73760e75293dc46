#include "classroom/results/page.hpp"

#include <fmt/core.h>

#include <cctype>

#include "base/escape.hpp"
#include "base/text.hpp"

namespace lockstep::classroom {
namespace {

constexpr std::string_view page_css = R"(
:root { color-scheme: light dark; --ink: #1d2430; --faint: #5b6575; --paper: #fff; --rule: #d9dee6;
  --bar: #2f6fc4; --good: #17743a; --bad: #b3261e; --open: #8a5a00; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e3e7ee; --faint: #9aa5b5; --paper: #14181f; --rule: #333c4a;
    --bar: #6ea4ee; --good: #63cf8b; --bad: #ff8f87; --open: #ecbd5c; }
}
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { margin-bottom: 0; line-height: 1.2; }
h2 { margin-top: 2.2rem; }
a { color: var(--bar); }
.faint { color: var(--faint); }
.passed, .pass { color: var(--good); }
.failed, .fail { color: var(--bad); }
.undecided, .error, .inconclusive { color: var(--open); }
.list { border-collapse: collapse; width: 100%; }
.list th, .list td { text-align: left; vertical-align: top; padding: .35rem 1rem .35rem 0;
  border-bottom: 1px solid var(--rule); overflow-wrap: break-word; }
.list .number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.scroll { overflow-x: auto; }
.figures { display: flex; flex-wrap: wrap; gap: .5rem 2.5rem; margin: 1.5rem 0; }
.figures dt { color: var(--faint); }
.figures dd { margin: 0; font-size: 1.7rem; font-weight: 600; }
.chart { display: flex; gap: 4px; margin: 0; padding: 0; list-style: none; }
.chart li { flex: 1; min-width: 0; height: 14rem; display: flex; flex-direction: column;
  justify-content: flex-end; text-align: center; font-size: .85rem; white-space: nowrap; }
.chart .bar { background: var(--bar); border-radius: 3px 3px 0 0; }
.chart .faint { border-top: 1px solid var(--rule); }
.meter { display: block; width: 8rem; height: .6rem; margin-top: .45rem; background: var(--rule); }
.meter span { display: block; height: 100%; background: var(--bar); }
summary { cursor: pointer; margin: .6rem 0; font-weight: 600; }
)";

}  // namespace

std::string html_page(std::string_view title, std::string_view body, std::string_view extra_css) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title>
<style>{}{}</style>
</head>
<body>
{}</body>
</html>
)",
                       escape_html(title), page_css, extra_css, body);
}

std::string describe_mark(std::optional<double> mark, double max_score) {
    return mark ? format_mark(*mark) + " / " + format_mark(max_score) : "needs review";
}

std::string describe_student(const intake::Student& student) {
    return student.name.empty() || starts_with(student.id, student.name)
               ? student.id
               : fmt::format("{} ({})", student.name, student.id);
}

std::string_view describe_state(CheckState state) {
    switch (state) {
        case CheckState::passed:
            return "passed";
        case CheckState::failed:
            return "failed";
        case CheckState::undecided:
            break;
    }
    return "undecided";
}

std::string percent_encode(std::string_view text) {
    std::string encoded;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool is_plain =
            (byte < 0x80 && std::isalnum(byte) != 0) || contains("-._~/", {&letter, 1});
        encoded += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

}  // namespace lockstep::classroom
