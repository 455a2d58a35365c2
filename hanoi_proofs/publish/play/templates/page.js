// What is legal, why the rest is not, and how far the goal is are all looked up in `game`.
const byId = (id) => document.getElementById(id);
const pegs = [...document.querySelectorAll(".peg")];
const trail = [game.start];
const written = []; // The moves, as `solve` prints them.
let held = null; // The peg whose top disk has been picked up.
let drag = null;

const now = () => trail.at(-1);
const disksOn = (peg) => game.stacks[now()][peg].split(" ").filter(Boolean);
const resultOf = (source, target) => game.results[now()][source * pegs.length + target];
const inWords = (source, target) => `disk ${disksOn(source)[0]} from ${game.pegs[source]} to ${game.pegs[target]}`;
const moves = (count) => `${count} move${count === 1 ? "" : "s"}`;

function say(text, kind = "") {
  Object.assign(byId("message"), { textContent: text, className: kind });
}

function hold(peg) {
  held = peg;
  pegs.forEach((button, number) => button.setAttribute("aria-pressed", number === peg));
}

function show(news) {
  drag = null;
  hold(null);
  pegs.forEach((button, peg) => {
    button.classList.remove("hinted", "over");
    button.ariaLabel = `Peg ${game.pegs[peg]}: ${disksOn(peg).join(", ") || "empty"}`;
    button.firstChild.replaceChildren(...disksOn(peg).map((name) => {
      const disk = Object.assign(document.createElement("span"), { className: "disk", textContent: name });
      disk.style.setProperty("--size", parseInt(name));
      return disk;
    }));
  });
  const remaining = game.remaining[now()];
  const extra = written.length + remaining - game.remaining[game.start];
  byId("made").textContent = written.length;
  byId("remaining").textContent = remaining;
  byId("moves").textContent = written.map((move) => `${move}\n`).join("");
  for (const id of ["undo", "restart"]) byId(id).ariaDisabled = !written.length;
  byId("hint").ariaDisabled = !remaining;
  if (game.places.length) {
    byId("trail").setAttribute("points", trail.map((state) => game.places[state]).join(" "));
    place("here", now());
  }
  if (!remaining) {
    say(`Solved in ${moves(written.length)}: ${extra ? `${extra} more than the optimum` : "no fewer would do"}.`, "solved");
  } else {
    say(news + (extra ? ` At best you will end ${moves(extra)} over the optimum.` : ""));
  }
}

function place(id, state) {
  byId(id).setAttribute("cx", game.places[state][0]);
  byId(id).setAttribute("cy", game.places[state][1]);
}

function refuse(reason) {
  show("");
  say(`Not allowed: ${reason}.`, "refused");
}

function move(source, target) {
  const result = resultOf(source, target);
  if (result < 0) return refuse(game.refusals[~result]);
  const news = `Moved ${inWords(source, target)}.`;
  written.push(`${parseInt(disksOn(source)[0])} ${game.pegs[source]}->${game.pegs[target]}`);
  trail.push(result);
  show(news);
}

// The first choice picks a disk up, and the second puts it down.
function choose(peg) {
  if (held === peg) return putBack();
  if (held !== null) return move(held, peg);
  if (!disksOn(peg).length) return refuse(game.refusals[~resultOf(peg, peg)]);
  hold(peg);
  say(`Disk ${disksOn(peg)[0]} is picked up. Choose a peg for it.`);
}

function putBack() {
  if (held !== null) show("Put back.");
}

function takeBack(count, news) {
  if (!written.length) return;
  written.length -= count;
  trail.length -= count;
  show(news);
}

const undo = () => takeBack(1, "Took back the last move.");

function hint() {
  const nearer = game.results[now()].findIndex((state) => state >= 0 && game.remaining[state] < game.remaining[now()]);
  if (nearer < 0) return;
  const ends = [Math.floor(nearer / pegs.length), nearer % pegs.length];
  show("");
  for (const peg of ends) pegs[peg].classList.add("hinted");
  say(`Hint: move ${inWords(...ends)}.`);
}

// A pointer that goes down on a peg is a tap until it has moved this many pixels.
const SLACK = 8;
let hasDragged = false; // It lasts until the next press, so that the click which ends a drag is no tap.

function pegAt({ clientX, clientY }) {
  return pegs.findIndex((button) => {
    const box = button.getBoundingClientRect();
    return box.left <= clientX && clientX < box.right && box.top - 40 <= clientY && clientY < box.bottom + 40;
  });
}

pegs.forEach((button, peg) => {
  button.addEventListener("click", (event) => {
    if (!hasDragged || !event.detail) choose(peg); // A click by key has no detail.
  });
  button.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    hasDragged = false;
    const disk = event.target.closest(".disk") ?? button.querySelector(".disk");
    drag = disk && { peg, disk, x: event.clientX, y: event.clientY };
    button.setPointerCapture(event.pointerId);
  });
});

byId("board").addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!hasDragged && Math.hypot(dx, dy) < SLACK) return;
  hasDragged = true;
  if (drag.disk.previousSibling) return refuse(`only the top disk of ${game.pegs[drag.peg]} can move`);
  hold(drag.peg);
  drag.disk.classList.add("dragged");
  drag.disk.style.translate = `${dx}px ${dy}px`;
  const over = pegAt(event);
  pegs.forEach((button, peg) => button.classList.toggle("over", peg === over));
});

for (const ending of ["pointerup", "pointercancel"]) {
  byId("board").addEventListener(ending, (event) => {
    if (!event.isPrimary) return;
    if (drag && hasDragged) {
      const target = ending === "pointerup" ? pegAt(event) : -1;
      target < 0 ? putBack() : choose(target);
    }
    drag = null;
  });
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey) return undo();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const peg = game.pegs.findIndex((name, number) => key === name || key === String(number + 1));
  const focusOn = (step) => () => {
    const focused = pegs.indexOf(document.activeElement);
    pegs.at(focused < 0 ? 0 : (focused + step) % pegs.length).focus();
  };
  const actions = { escape: putBack, u: undo, "?": hint, arrowleft: focusOn(-1), arrowright: focusOn(1) };
  if (peg < 0 && !actions[key]) return;
  event.preventDefault();
  peg < 0 ? actions[key]() : event.repeat || choose(peg);
});

byId("undo").addEventListener("click", undo);
byId("hint").addEventListener("click", hint);
byId("restart").addEventListener("click", () => takeBack(written.length, "Back at the start."));

if (game.places.length) {
  const edges = game.results.flatMap((row, state) =>
    row.filter((next) => next > state || (next >= 0 && !game.results[next].includes(state)))
      .map((next) => `M${game.places[state]}L${game.places[next]}`));
  byId("edges").setAttribute("d", edges.join(""));
  place("origin", game.start);
  place("target", game.remaining.indexOf(0));
}
show("Drag a disk, or tap two pegs.");
