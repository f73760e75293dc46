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

/** Whether all of `element` lies between two heights of the window. */
function liesBetween(element, from, to) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= from && bottom <= to;
}

/** Keeps the note clear of the chosen line, and quotes the partners unless all can be seen. */
function placeNote(panel, chosen, partners) {
  const { top, bottom } = chosen.getBoundingClientRect();
  const place = () => {
    panel.style.maxHeight = "";
    const below = innerHeight - bottom;
    const goesAbove = panel.offsetHeight > below && top > below;
    panel.classList.toggle("above", goesAbove);
    panel.style.maxHeight = `${goesAbove ? top : below}px`;
  };
  panel.classList.remove("quoting");
  place();
  const note = panel.getBoundingClientRect();
  const clear = panel.classList.contains("above") ? [note.bottom, innerHeight] : [0, note.top];
  panel.classList.toggle("quoting", !partners.every((line) => liesBetween(line, ...clear)));
  place();
}

/** Lights the pair of the line under the mouse, or else of the one that has the focus. */
function setUpTwins(panel) {
  const lines = all(".twins .line[data-keys]");
  const sideOf = (line) => [...line.closest(".sides").children].indexOf(line.closest(".listing"));
  const isInView = (line) => liesBetween(line, -line.offsetHeight, innerHeight + line.offsetHeight);
  let hovered = null;
  let shown;
  const light = () => {
    const chosen = [hovered, document.activeElement].find(
      (line) => lines.includes(line) && isInView(line),
    );
    const pair = lines.filter((line) => line.dataset.keys === chosen?.dataset.keys);
    if (chosen !== shown) {
      shown = chosen;
      for (const line of lines) line.classList.toggle("lit", pair.includes(line));
      const notes = all(`main > .pair[data-key="${chosen?.dataset.keys}"]`);
      panel.replaceChildren(...notes.map((original) => original.cloneNode(true)));
      if (chosen) all(".lines", panel)[sideOf(chosen)].remove();
    }
    if (chosen) placeNote(panel, chosen, pair.filter((line) => sideOf(line) !== sideOf(chosen)));
  };
  const hover = (line) => (event) => {
    // A finger that comes down on a line may only be scrolling; a tap gives it the focus.
    if (event.pointerType === "touch") return;
    hovered = line;
    light();
  };
  for (const line of lines) {
    line.addEventListener("pointerenter", hover(line));
    line.addEventListener("pointerleave", hover(null));
    line.addEventListener("focus", hover(null));
    line.addEventListener("blur", light);
  }
  for (const change of ["scroll", "resize"]) window.addEventListener(change, light);
  // One tab stop for each side; the arrows move within it.
  for (const side of all(".twins .lines")) {
    const own = all(".line[data-keys]", side);
    own.forEach((line) => (line.tabIndex = -1));
    side.addEventListener("keydown", (event) => {
      if (event.key === "Escape") side.focus({ preventScroll: true });
      const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const next = direction && own[own.indexOf(document.activeElement) + direction];
      if (next) {
        event.preventDefault();
        next.focus();
      }
    });
  }
}

/** "std::mutex::lock()" is "mutex" and "lock", "atomic<int>" is "atomic", and "t.join()" "join". */
function wordsOf(query) {
  const bare = query
    .toLowerCase()
    .replace(/std::|\w+(\.|->)(?=\w+\()/g, "")
    .replace(/[(<][^)>]*[)>]?/g, " ");
  return bare.split(/[\s:;,`*&()]+/).filter(Boolean);
}

/** Whether `word` is one of `names`, give or take the A or W of a Win32 function. */
function isAmong(word, names) {
  return wordsOf(names).some((name) => [name, `${name}a`, `${name}w`].includes(word));
}

/** Calls `show` with the words in `box`, which the page's address keeps for the way back. */
function followQuery(box, show) {
  const restore = () => {
    box.value = new URLSearchParams(location.search).get("q") ?? box.value;
    show(wordsOf(box.value));
  };
  box.addEventListener("input", () => {
    history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
    show(wordsOf(box.value));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && document.activeElement !== box) {
      event.preventDefault();
      box.focus();
    }
  });
  // A browser may fill the box in again after the page has loaded.
  window.addEventListener("pageshow", restore);
  restore();
}

/** A row that lists a name comes before those that only mention it. */
function setUpPhrasebook(box) {
  const rows = all(".phrase");
  followQuery(box, (words) => {
    const owned = (row) => words.filter((word) => isAmong(word, row.dataset.names)).length;
    for (const row of rows) {
      const text = `${row.textContent} ${row.dataset.names}`.toLowerCase();
      row.hidden = !words.every((word) => text.includes(word) || isAmong(word, row.dataset.names));
    }
    const ranked = [...rows].sort((one, other) => owned(other) - owned(one));
    if (ranked.some((row, at) => row !== row.parentElement.children[at])) {
      document.getElementById("phrases").append(...ranked);
    }
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("matches").textContent = `${shown} of ${rows.length} rows`;
  });
}

/** A question counts as right if the first answer is; a wrong one may be tried again. */
function setUpQuiz(score) {
  const questions = all(".question").filter((question) => question.querySelector(".option"));
  const forget = document.getElementById("forget");
  const keyOf = (question) => `answers.${question.dataset.key}`;
  const kept = (question) => (memory.get(keyOf(question)) ?? "").split(" ").filter(Boolean);
  // The numbers of the options that have been chosen, in order.
  const answers = new Map(questions.map((question) => [question, kept(question).map(Number)]));

  const show = () => {
    let answered = 0;
    let right = 0;
    for (const [question, chosen] of answers) {
      all(".option", question).forEach((option, number) => {
        const correct = "correct" in option.dataset;
        option.classList.toggle(correct ? "right" : "wrong", chosen.includes(number));
        option.querySelector(".why").hidden = !chosen.includes(number);
        if (correct && chosen[0] === number) ++right;
      });
      if (chosen.length > 0) ++answered;
    }
    const tally = `${right} right first time, of ${answered} answered`;
    score.textContent = answered > 0 ? `${tally}; ${questions.length - answered} to go.` : "";
    forget.hidden = answered === 0;
  };
  const record = (question, chosen) => {
    answers.set(question, [...new Set(chosen)]);
    memory.set(keyOf(question), answers.get(question).join(" "));
    show();
  };

  for (const question of questions) {
    all(".option button", question).forEach((button, number) => {
      button.addEventListener("click", () => record(question, [...answers.get(question), number]));
    });
  }
  forget.addEventListener("click", () => questions.forEach((question) => record(question, [])));
  show();
}

/** A table that does not fit becomes a list of its rows, each cell under its column's name. */
function setUpTable(frame) {
  const [heading, ...rows] = all("tr", frame);
  for (const row of rows) {
    [...row.cells].forEach((cell, at) => (cell.dataset.column = heading.cells[at].textContent));
  }
  // Of the heading, a list keeps only the cells that lead somewhere.
  for (const cell of heading.cells) cell.classList.toggle("linked", all("a", cell).length > 0);
  const fit = () => {
    frame.classList.remove("stacked");
    frame.classList.toggle("stacked", frame.scrollWidth > frame.clientWidth);
  };
  window.addEventListener("resize", fit);
  frame.closest("details")?.addEventListener("toggle", fit);
  fit();
}

/** Marks the block of a section that a search led to, which may be screens below its heading. */
function showFound(heading, words) {
  const blocks = [];
  let next = document.querySelector("h1 ~ article")?.firstElementChild;
  if (!next || !heading.matches("h1")) next = heading.nextElementSibling;
  for (; next && !next.matches("h2, h3"); next = next.nextElementSibling) {
    blocks.push(...(next.matches(".scroll, ul, ol") ? all("tr, li", next) : [next]));
  }
  const having = (wanted) =>
    blocks.find((block) => {
      const text = block.textContent.toLowerCase().replace(/\s+/g, " ");
      return wanted.every((word) => text.includes(word));
    });
  const found = having([words.join(" ")]) ?? having(words) ?? having(words.slice(0, 1));
  found?.classList.add("lit");
  // A reload, or the way back, keeps the reader's own place.
  const isArrival = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (found && isArrival && !liesBetween(found, 0, innerHeight)) found.scrollIntoView();
}

window.addEventListener("load", () => {
  const words = wordsOf(new URLSearchParams(location.search).get("found") ?? "");
  const heading = document.querySelector(":is(h2, h3):target") ?? document.querySelector("h1");
  if (heading && words.length > 0) showFound(heading, words);
});

// Before the first paint, so that the page does not flash in the other theme.
if (memory.get("theme")) document.documentElement.dataset.theme = memory.get("theme");

document.addEventListener("DOMContentLoaded", () => {
  setUpTheme();
  all("#chosen-pair").forEach(setUpTwins);
  all("#search").forEach(setUpPhrasebook);
  all(".scroll").forEach(setUpTable);
  all("#score").forEach(setUpQuiz);
  for (const card of all("[data-puzzle]")) {
    card.querySelector(".solved").hidden = !memory.get(`won.${card.dataset.puzzle}`);
  }
});
