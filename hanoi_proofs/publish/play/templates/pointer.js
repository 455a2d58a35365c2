// Turns what a mouse or a finger does on the board into taps and drags.
// A press is a tap until it has left its peg and moved this many pixels, so a tap may slide.
const SLACK = 20;
let press = null;
let ignoresClick = false; // The press has been acted on, so the click that follows it is not.

function pegAt({ clientX, clientY }) {
  return pegs.findIndex((button) => {
    const box = button.getBoundingClientRect();
    return box.left <= clientX && clientX < box.right && box.top - 40 <= clientY && clientY < box.bottom + 40;
  });
}

function beginPress(event, peg) {
  if (!event.isPrimary || event.button) return;
  const top = pegs[peg].querySelector(".disk");
  const touched = event.target.closest(".disk");
  press = {
    peg,
    disk: touched ?? top, // A press beside the disks takes the top one.
    x: event.clientX,
    y: event.clientY,
    isDrag: false,
    mayScroll: !touched || touched !== top,
  };
  pegs[peg].setPointerCapture(event.pointerId);
}

function followPress(event) {
  if (!press || !event.isPrimary) return;
  const dx = event.clientX - press.x;
  const dy = event.clientY - press.y;
  const over = pegAt(event);
  press.isDrag ||= over !== press.peg && Math.hypot(dx, dy) > SLACK;
  press.mayScroll &&= Math.abs(dy) >= Math.abs(dx);
  if (!press.disk?.isConnected || press.disk.previousSibling) return;
  const mayTakeHeldDisk = held !== null && held !== press.peg && !press.isDrag;
  if (mayTakeHeldDisk) return;
  if (press.isDrag) hold(press.peg);
  press.disk.classList.add("dragged");
  press.disk.style.translate = `${dx}px ${dy}px`;
  pegs.forEach((button, peg) => button.classList.toggle("over", press.isDrag && peg === over));
}

function endPress(event) {
  if (!press || !event.isPrimary) return;
  const { peg, disk, isDrag } = press;
  const isCancelled = event.type === "pointercancel"; // As when the page begins to scroll.
  const target = isCancelled ? -1 : pegAt(event);
  press = null;
  ignoresClick = !isCancelled;
  disk?.classList.remove("dragged");
  disk?.style.removeProperty("translate");
  if (!isDrag) {
    if (!isCancelled) choose(peg);
    return;
  }
  if (!disk?.isConnected) return; // The peg was empty, or a key has changed the board since.
  if (!disk.previousSibling) return target < 0 ? putBack() : choose(target);
  if (target >= 0 && target !== peg) refuse(`only the top disk of ${game.pegs[peg]} can move`);
}

pegs.forEach((button, peg) => {
  button.addEventListener("pointerdown", (event) => beginPress(event, peg));
  button.addEventListener("keydown", () => { ignoresClick = false; });
  // A key or a screen reader clicks with no press.
  button.addEventListener("click", () => {
    if (!ignoresClick) choose(peg);
    ignoresClick = false;
  });
});
byId("board").addEventListener("pointermove", followPress);
byId("board").addEventListener("pointerup", endPress);
byId("board").addEventListener("pointercancel", endPress);
// Otherwise the browser takes a drag that ends in motion for a fling, and uses up the next tap to stop it.
byId("board").addEventListener("touchmove", (event) => {
  if (press && !press.mayScroll && event.cancelable) event.preventDefault();
}, { passive: false });
