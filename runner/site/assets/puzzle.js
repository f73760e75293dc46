// Be the scheduler. The checker exported every state of the program and every move between them;
// this script knows nothing of threads or locks, and only walks that graph.
"use strict";

const graph = JSON.parse(document.getElementById("graph").textContent);
const byId = (id) => document.getElementById(id);

/** The moves made so far. */
const path = [];
let hinted = null;

const indexAfter = (moves) => (moves === 0 ? graph.start : path[moves - 1].to);
const nodeAfter = (moves) => graph.nodes[indexAfter(moves)];
const current = () => nodeAfter(path.length);

/** For each node, the fewest moves that win from it, of those that are allowed. */
function distancesToWin(isAllowed) {
  const sources = graph.nodes.map(() => []);
  graph.nodes.forEach((node, from) =>
    node.moves.filter(isAllowed).forEach((move) => sources[move.to].push(from)));
  const distances = graph.nodes.map((node) => (node.ending?.won ? 0 : Infinity));
  const queue = [...distances.keys()].filter((index) => distances[index] === 0);
  for (const index of queue) {
    for (const from of sources[index].filter((source) => distances[source] === Infinity)) {
      distances[from] = distances[index] + 1;
      queue.push(from);
    }
  }
  return distances;
}

const distances = distancesToWin(() => true);
const shortestWithoutSpurious = distancesToWin((move) => !move.spurious)[graph.start];

/** A spurious wake may be a short cut, and a win that does without is measured against its like. */
function praise() {
  const isHarderWithout = shortestWithoutSpurious > distances[graph.start];
  const didWithout = isHarderWithout && !path.some((move) => move.spurious);
  const best = didWithout ? shortestWithoutSpurious : distances[graph.start];
  const sentences = [
    `You broke it, in ${countOf(path.length, "move")}${didWithout ? ", without a spurious wake" : ""}.`,
    path.length > best ? `It can be done${didWithout ? " that way" : ""} in ${best}.`
      : `No ${didWithout ? "such " : ""}schedule is shorter.`,
  ];
  if (isHarderWithout && !didWithout && shortestWithoutSpurious < Infinity) {
    sentences.push("It can also be done without a spurious wake.");
  }
  return sentences.join(" ");
}

function rememberWin() {
  memory.set(`won.${graph.id}`, "yes");
  memory.set(`win.${graph.id}`, path.map((move, at) => nodeAfter(at).moves.indexOf(move)).join());
}

/** The stored moves may be from another edition of the book, in which case they are let go. */
function recallWin() {
  for (const index of (memory.get(`win.${graph.id}`) ?? "").split(",")) {
    const move = current().moves[index];
    if (move) path.push(move);
  }
  if (!current().ending?.won) path.length = 0;
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const laneOf = (thread) => `lane${thread % 5}`;
const sourceLine = (number) => byId("program").querySelector(`.line[data-line="${number}"]`);
const countOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function moveButton(move, isFirst) {
  const button = element("button", move === hinted ? "move hinted" : "move", move.label);
  button.type = "button";
  button.setAttribute("aria-label", `${graph.threads[move.thread]}: ${move.label}`);
  if (isFirst) button.prepend(element("kbd", "", move.thread), " ");
  button.addEventListener("click", () => take(move));
  return button;
}

function threadCard(thread, index) {
  const moves = current().moves.filter((move) => move.thread === index);
  const code = sourceLine(thread.line)?.textContent.trim() ?? "";
  const card = element(
    "section",
    `thread ${laneOf(index)} ${thread.status}`,
    element("div", "who", element("strong", "", graph.threads[index]), " ",
            element("span", "status", thread.waits || thread.status)),
    element("div", "next", code),
    element("div", "moves", ...moves.map((move, at) => moveButton(move, at === 0))),
  );
  card.dataset.thread = index;
  return card;
}

function drawProgram() {
  const lines = byId("program").querySelector(".lines");
  for (const line of all(".line", lines)) {
    line.className = "line";
    line.querySelector(".marks")?.remove();
  }
  current().threads.forEach((thread, index) => {
    const line = sourceLine(thread.line);
    if (!line) return;
    if (!line.querySelector(".marks")) line.prepend(element("span", "marks"));
    const mark = element("span", `mark ${laneOf(index)} ${thread.status}`);
    mark.dataset.number = index;
    line.querySelector(".marks").append(mark);
    line.classList.add("here", laneOf(index));
  });
  sourceLine(current().ending?.line)?.classList.add("fault");
}

function drawObjects() {
  const before = new Map(nodeAfter(Math.max(0, path.length - 1)).objects);
  byId("objects").replaceChildren(
    ...current().objects.map(([name, state]) =>
      element("div", before.get(name) === state ? "" : "changed",
              element("dt", "", name), element("dd", "", state))),
  );
}

function historyItem(move) {
  const steps = move.steps.map((index) => graph.steps[index]).map((step) =>
    element("div", "", element("strong", laneOf(step.thread), graph.threads[step.thread]),
            ` ${step.action} `, element("span", "note", step.state),
            step.pattern ? element("span", "pattern", step.pattern) : ""));
  const quiet = element("div", "", element("strong", laneOf(move.thread), graph.threads[move.thread]),
                        " runs on");
  return element("li", "", ...(steps.length > 0 ? steps : [quiet]));
}

function drawOutcome() {
  const { ending } = current();
  const outcome = byId("outcome");
  outcome.className = !ending ? "" : ending.won ? "won" : "lost";
  if (!ending) return outcome.replaceChildren();
  const paragraph = (text) => element("p", "", text);
  if (ending.won) {
    rememberWin();
    outcome.replaceChildren(
      element("strong", "", praise()),
      paragraph(`${ending.kind}: ${ending.message}`), byId("moral").content.cloneNode(true));
  } else if (ending.kind) {
    outcome.replaceChildren(element("strong", "", "It broke, but not as the goal asks."),
                            paragraph(`${ending.kind}: ${ending.message}`));
  } else {
    outcome.replaceChildren(element("strong", "", "The program ended well."),
                            paragraph("A test would have passed. Undo, and try another order."));
  }
}

function draw(advice = "") {
  const focused = document.activeElement.closest(".thread")?.dataset.thread;
  byId("threads").replaceChildren(...current().threads.map(threadCard));
  byId("history").replaceChildren(...path.map(historyItem));
  byId("history").scrollTop = byId("history").scrollHeight;
  drawProgram();
  drawObjects();
  drawOutcome();
  byId("undo").disabled = byId("restart").disabled = path.length === 0;
  byId("hint").disabled = Boolean(current().ending?.won);
  byId("advice").textContent = advice;
  if (focused !== undefined) {
    // The button that had the focus has just been replaced.
    (document.querySelector(`[data-thread="${focused}"] .move`) ??
      document.querySelector(".move") ?? byId("outcome")).focus({ preventScroll: true });
  }
}

function take(move) {
  path.push(move);
  hinted = null;
  draw();
}

function goBackTo(moves) {
  path.length = Math.max(0, moves);
  hinted = null;
  draw();
}

function hint() {
  if (current().ending?.won) return;
  const distanceAfter = (moves) => distances[indexAfter(moves)];
  let hopeful = path.length;
  while (distanceAfter(hopeful) === Infinity) --hopeful;
  if (hopeful < path.length) {
    return draw(`The goal is out of reach from here. Undo ${countOf(path.length - hopeful, "move")}.`);
  }
  const left = distanceAfter(path.length);
  hinted = current().moves.find((move) => distances[move.to] === left - 1);
  draw(`${countOf(left, "move")} to go. Try ${graph.threads[hinted.thread]}.`);
}

const commands = {
  undo: () => goBackTo(path.length - 1),
  restart: () => goBackTo(0),
  hint,
};

for (const [id, command] of Object.entries(commands)) byId(id).addEventListener("click", command);

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const move = current().moves.find((each) => String(each.thread) === event.key);
  if (move) take(move);
  commands[{ u: "undo", r: "restart", h: "hint" }[event.key.toLowerCase()]]?.();
});

recallWin();
draw();
