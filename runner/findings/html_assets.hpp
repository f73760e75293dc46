// The style and the script of the pages that html_report.cpp writes.
#pragma once

#include <string_view>

namespace lockstep::html_assets {

constexpr std::string_view finding_css = R"css(
.finding { --ink: #1c2330; --soft: #5b6575; --rule: #d9dee6; --card: #f3f5f8; --paper: #fff;
  --bad: #b3261e; --bad-card: #fdeceb; --wait: #8a5a00; --wait-card: #fff5dc; --accent: #1f5fbf;
  color: var(--ink); margin: 0 0 2rem; overflow-wrap: anywhere; }
@media (prefers-color-scheme: dark) {
  .finding { --ink: #e3e8ef; --soft: #9aa5b5; --rule: #333c4a; --card: #212833; --paper: #151a22;
    --bad: #ff8a80; --bad-card: #3d2020; --wait: #f0c060; --wait-card: #38301a; --accent: #7fb0ff; }
}
.finding h3 { margin: 1rem 0 .3rem; font-size: 1.05rem; }
.finding p { margin: .35rem 0; }
.finding .kind { background: var(--bad); color: var(--paper); border-radius: 4px; padding: .1em .5em; }
.finding .kind.undecided { background: var(--wait); }
.finding .aside, .finding .replay, .finding .unfold { color: var(--soft); font-size: .85rem; }
.finding .replay { font-family: ui-monospace, Consolas, monospace; }
.finding .clause { margin: .5rem 0; padding: .2rem .8rem; border-left: 3px solid var(--accent);
  font-style: italic; }
.finding .details { background: var(--card); padding: .7rem; overflow-x: auto; font-size: .85rem; }
.finding .waits { margin: .4rem 0; padding-left: 1.2rem; }
.finding .tag { color: var(--bad); border: 1px solid; border-radius: 1em; padding: 0 .5em;
  font-size: .85em; font-weight: 600; white-space: nowrap; }
.finding .lanes { overflow-x: auto; margin-top: .4rem; }
.finding table { border-collapse: collapse; table-layout: fixed; width: 100%; min-width: 30rem;
  font-size: .85rem; margin: 0; }
.finding th, .finding td { border: 0; border-left: 1px solid var(--rule); padding: 1px 4px;
  text-align: left; vertical-align: top; }
.finding th { border-bottom: 1px solid var(--rule); }
.finding .number, .finding .line { width: 2.2rem; border-left: 0; text-align: right;
  font-variant-numeric: tabular-nums; padding-top: 3px; }
.finding .number { color: var(--soft); }
.finding .step { border-radius: 4px; padding: 2px 6px; }
.finding .step.operation { background: var(--card); }
.finding .step.block { background: var(--wait-card); }
.finding .step.key { background: var(--bad-card); box-shadow: inset 3px 0 var(--bad); }
.finding .arrow { white-space: nowrap; }
.finding .state { color: var(--accent); }
.finding .source { display: block; color: var(--soft); background: none; padding: 0;
  font: .75rem ui-monospace, Consolas, monospace; white-space: nowrap; overflow: hidden;
  text-overflow: ellipsis; }
.finding .unfold:has(:not(:checked)) + .lanes .folded { display: none; }
)css";

constexpr std::string_view page_css = R"css(
:root { color-scheme: light dark; --paper: #fff; --ink: #1c2330; --soft: #5b6575; --rule: #d9dee6;
  --here: #dbe9ff; --accent: #1f5fbf; --good: #1b7335; --bad: #b3261e; --wait: #8a5a00; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #151a22; --ink: #e3e8ef; --soft: #9aa5b5; --rule: #333c4a; --here: #22395c;
    --accent: #7fb0ff; --good: #6fd08c; --bad: #ff8a80; --wait: #f0c060; }
}
body { margin: 0; height: 100vh; display: flex; flex-direction: column; background: var(--paper);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; }
header { display: flex; flex-wrap: wrap; gap: .5rem 2rem; justify-content: space-between;
  align-items: center; padding: .6rem 1.2rem; border-bottom: 1px solid var(--rule); }
h1 { font-size: 1.2rem; margin: 0; overflow-wrap: anywhere; }
header p { margin: 0; }
a { color: var(--accent); }
button { font: inherit; padding: .25rem .8rem; margin-right: .4rem; cursor: pointer; }
output { display: inline-block; min-width: 7.5rem; color: var(--soft); }
.pass { color: var(--good); }
.fail, .error { color: var(--bad); }
.inconclusive, .warning { color: var(--wait); }
main { flex: 1; min-height: 0; display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); }
#story { overflow: auto; padding: .6rem 1.2rem; }
#story .source { display: none; }
#story tbody tr[data-line] { cursor: pointer; }
#story tr.current { background: var(--here); }
#story tr.current .step { outline: 2px solid var(--accent); }
summary { cursor: pointer; color: var(--soft); }
.checks td { padding: .1rem .8rem .1rem 0; }
#sources { overflow: auto; border-left: 1px solid var(--rule); }
.file h2 { font-size: .9rem; margin: 0; padding: .4rem 1rem; position: sticky; top: 0; left: 0;
  background: var(--paper); border-bottom: 1px solid var(--rule); }
.file ol { margin: .4rem 0; padding-left: 3.5rem; font: .8rem/1.5 ui-monospace, Consolas, monospace; }
.file li { white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 4; min-height: 1.5em; }
.file li::marker { color: var(--soft); }
.file li.current { background: var(--here); }
.file li[data-threads]::after { content: attr(data-threads); margin-left: 1em; padding: 0 .5em;
  border-radius: 1em; background: var(--accent); color: var(--paper); white-space: nowrap;
  font-family: system-ui, sans-serif; }
@media (max-width: 55rem) {
  main { grid-template-columns: minmax(0, 1fr); grid-template-rows: 3fr 2fr; }
  #sources { border-left: 0; border-top: 1px solid var(--rule); }
}
)css";

constexpr std::string_view stepper = R"js(
"use strict";
const files = new Map([...document.querySelectorAll(".file")].map(f => [f.dataset.file, f]));
const rowsOf = finding => [...finding.querySelectorAll("tbody tr")];
const lineOf = item => files.get(item.dataset.file)?.querySelectorAll("li")[item.dataset.line - 1];
let current = null;

function showLine(item) {
  const line = lineOf(item);
  line?.classList.add("current");
  line?.scrollIntoView({block: "center"});
}

// Beside the source, each thread is shown at the line where it last took a step.
function select(row, scroll = true) {
  document.querySelectorAll(".current").forEach(e => e.classList.remove("current"));
  document.querySelectorAll("[data-threads]").forEach(e => delete e.dataset.threads);
  current = row;
  const rows = rowsOf(row.closest(".finding"));
  const taken = rows.slice(0, rows.indexOf(row) + 1);
  for (const [thread, line] of new Map(taken.map(r => [r.dataset.thread, lineOf(r)]))) {
    if (line) line.dataset.threads = [line.dataset.threads, thread].filter(Boolean).join(", ");
  }
  row.classList.add("current");
  showLine(row);
  if (scroll) row.scrollIntoView({block: "nearest"});
  document.getElementById("position").value = `step ${taken.length} of ${rows.length}`;
}

function move(by) {
  const rows = rowsOf(current.closest(".finding")).filter(r => r.offsetParent || r === current);
  select(rows[rows.indexOf(current) + by] ?? current);
}

const firstRow = within => within?.querySelector(".finding tbody tr:not(.folded)");
if (firstRow(document)) {
  document.querySelector("nav").hidden = false;
  document.getElementById("back").onclick = () => move(-1);
  document.getElementById("next").onclick = () => move(1);
  document.querySelectorAll(".finding tbody tr").forEach(r => { r.onclick = () => select(r); });
  addEventListener("keydown", event => {
    const by = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (by && !event.altKey) move(by);
  });
  addEventListener("hashchange", () => {
    const row = firstRow(document.getElementById(location.hash.slice(1)));
    if (row) select(row, false);
  });
  select(firstRow(document), false);
} else if (document.querySelector(".finding")) {
  showLine(document.querySelector(".finding"));
}
)js";

}  // namespace lockstep::html_assets
