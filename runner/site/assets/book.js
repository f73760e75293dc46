// What every page of the workbook shares. A classic script, since modules do not load from file://.
"use strict";

/** Browser storage, which may be refused: the workbook then simply forgets. */
const memory = {
  get(name) {
    try {
      return localStorage.getItem(`lockstep.1.${name}`);
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`lockstep.1.${name}`, value);
    } catch {
      // Nothing depends on it.
    }
  },
};

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function setUpTheme() {
  document.getElementById("theme").addEventListener("click", () => {
    const dark = getComputedStyle(document.documentElement).colorScheme === "dark";
    document.documentElement.dataset.theme = dark ? "light" : "dark";
    memory.set("theme", document.documentElement.dataset.theme);
  });
}

/** Lights the lines of both twins that share a key with the line under the pointer or cursor. */
function setUpTwins(part) {
  const lines = all(".line[data-keys]", part);
  const keysOf = (line) => line.dataset.keys.split(" ");
  const light = (chosen) => {
    const keys = chosen ? keysOf(chosen) : [];
    for (const line of lines) {
      line.classList.toggle("lit", keysOf(line).some((key) => keys.includes(key)));
    }
    for (const note of all(".twin-note", part)) {
      note.hidden = !keys.includes(note.dataset.key);
    }
  };
  for (const line of lines) {
    line.addEventListener("pointerenter", () => light(line));
    line.addEventListener("focus", () => light(line));
  }
  // One tab stop for each side; the arrows move within it.
  for (const side of all(".lines", part)) {
    const own = all(".line[data-keys]", side);
    own.forEach((line) => (line.tabIndex = -1));
    side.addEventListener("keydown", (event) => {
      const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const next = direction && own[own.indexOf(document.activeElement) + direction];
      if (next) {
        event.preventDefault();
        next.focus();
      }
    });
  }
}

function setUpSearch(box) {
  const rows = all(".phrase");
  const filter = () => {
    const words = box.value.toLowerCase().replaceAll("std::", "").split(/\s+/);
    for (const row of rows) {
      const text = `${row.textContent} ${row.dataset.names}`.toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("matches").textContent = `${shown} of ${rows.length} rows`;
  };
  box.addEventListener("input", filter);
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && document.activeElement !== box) {
      event.preventDefault();
      box.focus();
    }
  });
  filter();
}

/** A question counts as right if the first answer is; a wrong one may be tried again. */
function setUpQuiz(score) {
  const questions = all(".question").filter((question) => question.querySelector(".option"));
  const firstAnswers = new Map();
  for (const question of questions) {
    for (const option of all(".option", question)) {
      option.querySelector("button").addEventListener("click", () => {
        const correct = "correct" in option.dataset;
        option.classList.add(correct ? "right" : "wrong");
        option.querySelector(".why").hidden = false;
        if (!firstAnswers.has(question)) firstAnswers.set(question, correct);
        const right = [...firstAnswers.values()].filter(Boolean).length;
        score.textContent =
          `${right} right first time, of ${firstAnswers.size} answered; ` +
          `${questions.length - firstAnswers.size} to go.`;
      });
    }
  }
}

// Before the first paint, so that the page does not flash in the other theme.
if (memory.get("theme")) document.documentElement.dataset.theme = memory.get("theme");

document.addEventListener("DOMContentLoaded", () => {
  setUpTheme();
  all(".twins").forEach(setUpTwins);
  all("#search").forEach(setUpSearch);
  all("#score").forEach(setUpQuiz);
  for (const card of all("[data-puzzle]")) {
    card.querySelector(".solved").hidden = !memory.get(`won.${card.dataset.puzzle}`);
  }
});
