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
