// The search page. searchIndex has an entry for each section, and for each row of the phrasebook.
"use strict";

const mostResults = 50;

/** How well an entry answers, or 0 if it lacks one of the words. */
function relevance(entry, words) {
  const title = entry.title.toLowerCase();
  const text = entry.text.toLowerCase();
  let points = text.includes(words.join(" ")) ? 5 : 0;
  for (const word of words) {
    const mentions = Math.min(text.split(word).length - 1, 5);
    const own = (title.includes(word) ? 10 : 0) + (isAmong(word, entry.names ?? "") ? 30 : 0);
    if (mentions + own === 0) return 0;
    points += mentions + own;
  }
  return points;
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** The entry's text around the first place that has the words. */
function excerpt({ text }, words) {
  const found = [words.join(" "), ...words].find((word) => text.toLowerCase().includes(word));
  if (found === undefined) return [text.slice(0, 180)];
  const at = text.toLowerCase().indexOf(found);
  const end = at + found.length;
  const before = at > 70 ? `…${text.slice(at - 70, at).replace(/^\S*/, "")}` : text.slice(0, at);
  const rest = text.slice(end);
  const after = rest.length > 110 ? `${rest.slice(0, 110).replace(/\s\S*$/, "")} …` : rest;
  return [before, element("mark", "", text.slice(at, end)), after];
}

function resultFor(entry, words) {
  const card = element(
    "a",
    "card result",
    element("p", "eyebrow", entry.where),
    element("h2", "", entry.title),
    element("p", "", ...excerpt(entry, words)),
  );
  card.href = entry.page;
  // A row of the phrasebook is short enough to be its own answer.
  if (entry.names === undefined) card.search = new URLSearchParams({ found: words.join(" ") });
  return card;
}

followQuery(document.getElementById("query"), (words) => {
  const found = searchIndex
    .map((entry) => ({ entry, points: words.length > 0 ? relevance(entry, words) : 0 }))
    .filter(({ points }) => points > 0)
    .sort((one, other) => other.points - one.points);
  const cards = found.slice(0, mostResults).map(({ entry }) => resultFor(entry, words));
  document.getElementById("results").replaceChildren(...cards);
  const shown = found.length > mostResults ? `; the best ${mostResults} are shown` : "";
  document.getElementById("matches").textContent =
    words.length > 0 ? `${found.length} found${shown}` : "";
});
