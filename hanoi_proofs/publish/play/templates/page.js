// What is legal, why the rest is not, and how far the goal is are all looked up in `game`.
const pegs = [...document.querySelectorAll(".peg")];
const RESTART = "restart";
// All that the player has done and not undone. A step is a move, such as "ac", or RESTART.
const steps = [];
// The state at first, and after each step.
const states = [game.start];
let held = null; // The peg whose top disk has been picked up.

const now = () => states.at(-1);
const disksOn = (peg, state = now()) => game.stacks[state][peg].split(" ").filter(Boolean);
const resultOf = (source, target) => game.results[now()][source * pegs.length + target];
const inWords = (source, target) => `disk ${disksOn(source)[0]} from ${game.pegs[source]} to ${game.pegs[target]}`;
const moves = (count) => `${count} move${count === 1 ? "" : "s"}`;
const pegsOf = (step) => [...step].map((name) => game.pegs.indexOf(name));
const firstMove = () => steps.lastIndexOf(RESTART) + 1;
const movesMade = () => steps.length - firstMove();

// Takes a step, and says whether it was possible. A saved step may be any text.
function take(step) {
  const ends = pegsOf(step);
  const isMove = ends.length === 2 && !ends.includes(-1) && resultOf(...ends) >= 0;
  if (!isMove && step !== RESTART) return false;
  states.push(isMove ? resultOf(...ends) : game.start);
  steps.push(step);
  return true;
}

function say(text, kind = "") {
  Object.assign(byId("message"), { textContent: text, className: kind });
}

function hold(peg) {
  held = peg;
  pegs.forEach((button, number) => button.setAttribute("aria-pressed", number === peg));
}

function drawBoard() {
  hold(null);
  byId("arrow").hidden = true;
  pegs.forEach((button, peg) => {
    button.classList.remove("hinted", "over");
    button.ariaLabel = `Peg ${game.pegs[peg]}: ${disksOn(peg).join(", ") || "empty"}`;
    button.firstChild.replaceChildren(...disksOn(peg).map((name) => {
      const disk = Object.assign(document.createElement("span"), { className: "disk", textContent: name });
      disk.style.setProperty("--size", parseInt(name));
      return disk;
    }));
  });
}

// Lists the moves as `solve` prints them, and scrolls to the latest.
function listMoves() {
  const lines = [];
  for (let number = firstMove(); number < steps.length; number++) {
    const [source, target] = pegsOf(steps[number]);
    const size = parseInt(disksOn(source, states[number])[0]);
    lines.push(`${size} ${game.pegs[source]}->${game.pegs[target]}\n`);
  }
  byId("moves").textContent = lines.join("");
  byId("moves").scrollTop = byId("moves").scrollHeight;
}

function show(news) {
  const made = movesMade();
  const remaining = game.remaining[now()];
  const extra = made + remaining - game.remaining[game.start];
  drawBoard();
  listMoves();
  drawTrail(states.slice(firstMove()));
  byId("made").textContent = made;
  byId("remaining").textContent = remaining;
  byId("undo").ariaDisabled = !steps.length;
  byId("restart").ariaDisabled = !made;
  byId("hint").ariaDisabled = !remaining;
  if (remaining) {
    say(news + (extra ? ` At best you will end ${moves(extra)} over the optimum.` : ""));
  } else if (made) {
    say(`Solved in ${moves(made)}: ${extra ? `${extra} more than the optimum` : "no fewer would do"}.`, "solved");
  } else {
    say("The start is already the goal, so no move is needed.");
  }
}

function refuse(reason) {
  drawBoard();
  say(`Not allowed: ${reason}.`, "refused");
}

function play(step, news) {
  take(step);
  saveSteps(steps);
  show(news);
  // A button that kept the focus would be pressed by the next Space or Enter.
  if (document.activeElement.closest(".actions")) byId("board").focus({ preventScroll: true });
}

function move(source, target) {
  const result = resultOf(source, target);
  if (result < 0) return refuse(game.refusals[~result]);
  play(game.pegs[source] + game.pegs[target], `Moved ${inWords(source, target)}.`);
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

function restart() {
  if (movesMade()) play(RESTART, "Back at the start. Undo brings your game back.");
}

// A key that is held down stops at the start, and does not go on to undo the game before.
function undo(event) {
  if (!steps.length || (event.repeat && !movesMade())) return;
  const step = steps.pop();
  states.pop();
  saveSteps(steps);
  show(step === RESTART ? "Your earlier game is back." : "Took back the last move.");
}

function hint() {
  const nearer = game.results[now()].findIndex((state) => state >= 0 && game.remaining[state] < game.remaining[now()]);
  if (nearer < 0) return;
  const source = Math.floor(nearer / pegs.length);
  const target = nearer % pegs.length;
  drawBoard();
  pegs[target].classList.add("hinted");
  byId("arrow").style.setProperty("--source", source);
  byId("arrow").style.setProperty("--target", target);
  byId("arrow").hidden = false;
  say(`Hint: move ${inWords(source, target)}.`);
}

function focusOnNextPeg(direction) {
  const focused = pegs.indexOf(document.activeElement);
  pegs.at(focused < 0 ? 0 : (focused + direction) % pegs.length).focus();
}

const KEYS = new Map([
  ["escape", putBack],
  ["u", undo],
  ["?", hint],
  ["arrowleft", () => focusOnNextPeg(-1)],
  ["arrowright", () => focusOnNextPeg(1)],
]);

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey) return undo(event);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const peg = game.pegs.findIndex((name, number) => key === name || key === String(number + 1));
  if (peg < 0 && !KEYS.has(key)) return;
  event.preventDefault();
  if (KEYS.has(key)) KEYS.get(key)(event);
  else if (!event.repeat) choose(peg);
});

for (const [id, action] of Object.entries({ undo, hint, restart })) {
  byId(id).addEventListener("click", action);
  // A click gives the button no focus, so Space still scrolls the page.
  byId(id).addEventListener("mousedown", (event) => event.preventDefault());
}

drawGraph();
for (const step of savedSteps()) {
  if (!take(step)) break;
}
show(movesMade() ? `Your game was kept, with ${moves(movesMade())} made.` : "Drag a disk, or tap two pegs.");
