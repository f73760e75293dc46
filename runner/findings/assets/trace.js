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

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

// The page has, for each step, only what that step shows or changes.
function showState(row, steps) {
  const changes = JSON.parse(row.closest("[data-states]").dataset.states).slice(0, steps);
  const states = new Map(changes.flatMap(Object.entries));
  const panel = document.getElementById("state");
  panel.replaceChildren(...[...states].map(([name, state]) =>
    element("div", Object.hasOwn(changes.at(-1), name) ? "changed" : "",
            element("dt", "", name), element("dd", "", state))));
  panel.querySelector(".changed")?.scrollIntoView({block: "nearest"});
}

// Beside the source, each thread is shown at the line where it last took a step.
function select(row) {
  document.querySelectorAll(".current").forEach(e => e.classList.remove("current"));
  document.querySelectorAll("[data-threads]").forEach(e => delete e.dataset.threads);
  document.querySelector(".blamed")?.classList.remove("blamed");
  lineOf(row.closest(".finding"))?.classList.add("blamed");
  current = row;
  const rows = rowsOf(row.closest(".finding"));
  const taken = rows.slice(0, rows.indexOf(row) + 1);
  for (const [thread, line] of new Map(taken.map(r => [r.dataset.thread, lineOf(r)]))) {
    if (line) line.dataset.threads = [line.dataset.threads, thread].filter(Boolean).join(", ");
  }
  row.classList.add("current");
  showState(row, taken.length);
  showLine(row);
  document.getElementById("position").value = `step ${taken.length} of ${rows.length}`;
  row.querySelector(".step").scrollIntoView({block: "nearest"});
}

function move(by) {
  const rows = rowsOf(current.closest(".finding")).filter(r => r.offsetParent || r === current);
  select(rows[rows.indexOf(current) + by] ?? current);
}

function measureHeadlines() {
  for (const headline of document.querySelectorAll(".headline")) {
    headline.parentElement.style.setProperty("--headline", `${headline.offsetHeight}px`);
  }
}
measureHeadlines();
addEventListener("resize", measureHeadlines);

const pivotalRow = within => within?.querySelector(".finding tr.pivotal");
if (pivotalRow(document)) {
  document.querySelector("nav").hidden = false;
  document.getElementById("back").onclick = () => move(-1);
  document.getElementById("next").onclick = () => move(1);
  document.querySelectorAll(".finding tbody tr").forEach(r => { r.onclick = () => select(r); });
  addEventListener("keydown", event => {
    const by = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (by && !event.altKey) move(by);
  });
  addEventListener("hashchange", () => {
    const row = pivotalRow(document.getElementById(location.hash.slice(1)));
    if (row) select(row);
  });
  select(pivotalRow(document));
} else if (document.querySelector(".finding")) {
  showLine(document.querySelector(".finding"));
}
