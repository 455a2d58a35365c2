// Keeps the player's steps in the browser, under the name of this game's task.
// A tab's own copy comes first, so that a second tab with the same task cannot replace its game.
const STORES = ["sessionStorage", "localStorage"];
const STORAGE_KEY = `hanoi-proofs play ${task}`;

function saveSteps(steps) {
  for (const store of STORES) {
    try {
      window[store].setItem(STORAGE_KEY, steps.join(" "));
    } catch {
      // The browser allows no storage, or it is full. The game goes on without it.
    }
  }
}

function savedSteps() {
  for (const store of STORES) {
    try {
      const text = window[store].getItem(STORAGE_KEY);
      if (text !== null) return text.split(" ");
    } catch {
      // The browser allows no storage, so nothing was saved there.
    }
  }
  return [];
}
