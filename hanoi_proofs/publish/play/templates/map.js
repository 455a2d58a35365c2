// Draws the state graph and the player's trail, for a game whose states make a triangle.
const byId = (id) => document.getElementById(id);
const successors = (state) => game.results[state].filter((next) => next >= 0);

function drawGraph() {
  if (!game.places.length) return;
  const edges = [];
  const heads = [];
  game.places.forEach((place, state) => {
    for (const next of successors(state)) {
      const isOneWay = !successors(next).includes(state);
      if (isOneWay || state < next) edges.push(`M${place}L${game.places[next]}`);
      if (isOneWay && byId("directions")) heads.push(headOnEdge(place, game.places[next]));
    }
  });
  byId("edges").setAttribute("d", edges.join(""));
  byId("directions")?.setAttribute("d", heads.join(""));
  putMark("origin", game.start);
  putMark("target", game.remaining.indexOf(0));
}

function drawTrail(trail) {
  if (!game.places.length) return;
  const here = trail.at(-1);
  byId("trail").setAttribute("points", trail.map((state) => game.places[state]).join(" "));
  putMark("here", here);
  const exits = successors(here).map((next) => arrowTowards(game.places[here], game.places[next]));
  byId("exits")?.setAttribute("d", exits.join(""));
}

function putMark(id, state) {
  const [x, y] = game.places[state];
  byId(id).setAttribute("cx", x);
  byId(id).setAttribute("cy", y);
}

const angleBetween = ([x, y], [toX, toY]) => Math.atan2(toY - y, toX - x);
const lengthBetween = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
const pointAt = ([x, y], angle, length) => [x + length * Math.cos(angle), y + length * Math.sin(angle)].map(Math.round);

function arrowhead(tip, angle, size) {
  return `M${pointAt(tip, angle + 0.5, -size)}L${tip}L${pointAt(tip, angle - 0.5, -size)}`;
}

function headOnEdge(from, to) {
  const angle = angleBetween(from, to);
  const length = lengthBetween(from, to);
  const size = Math.min(0.35 * length, 300);
  return arrowhead(pointAt(from, angle, (length + size) / 2), angle, size);
}

// The arrow has a fixed length, however short the edge is.
function arrowTowards(from, to) {
  const angle = angleBetween(from, to);
  const tip = pointAt(from, angle, 800);
  return `M${from}L${tip}${arrowhead(tip, angle, 250)}`;
}
