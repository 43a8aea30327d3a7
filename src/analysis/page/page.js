"use strict";

const { games, players } = JSON.parse(document.getElementById("data").textContent);
const COLUMNS = [..."abcdefgh"];
const DISCS = { X: "black", O: "white", "-": "" };
const MARGIN = { left: 30, right: 12, top: 18, bottom: 30 };

// The game on show, and how many of its moves are on the board.
let game;
let played;

const byId = id => document.getElementById(id);

function fill(node, attributes, text) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

const html = (tag, attributes = {}, text = "") => fill(document.createElement(tag), attributes, text);
const svg = (tag, attributes, text = "") =>
  fill(document.createElementNS(byId("graph").namespaceURI, tag), attributes, text);

function drawBoard() {
  const { cells, legal } = game.boards[played];
  const move = game.moves[played - 1];
  const label = text => html("div", { class: "label" }, text);
  const nodes = ["", ...COLUMNS].map(label);
  for (let row = 1; row <= 8; row++) {
    nodes.push(label(row));
    COLUMNS.forEach((column, index) => {
      const name = column + row;
      const square = html("div", { id: name, class: `square ${DISCS[cells[8 * (row - 1) + index]]}` });
      square.classList.toggle("legal", legal.includes(name));
      square.classList.toggle("last", name === move?.square);
      square.classList.toggle("better", name === move?.better);
      nodes.push(square);
    });
  }
  byId("board").replaceChildren(...nodes);
  byId("board").setAttribute("aria-label", `The board after move ${played}`);
  for (const side of ["black", "white"]) {
    const count = byId("board").querySelectorAll(`.${side}`).length;
    byId(side).textContent = `${count} ${game[side]}`;
    byId(side).classList.toggle("to-move", legal.length > 0 && DISCS[cells.at(-1)] === side);
  }
}

function drawComment() {
  const move = game.moves[played - 1];
  const lines = ["Step through the game with the arrow keys, or click the board, the graph or a move."];
  if (move) {
    lines[0] = `${played}. ${move.square}${move.mark} ${move.comment}`;
    if (move.line) lines.push(`Best line: ${move.line}`);
    if (game.moves[played]?.side === move.side) lines.push("The other side has to pass.");
  }
  byId("comment").textContent = lines.join("\n");
}

// The width of one move in the graph.
const stride = () => (byId("graph").clientWidth - MARGIN.left - MARGIN.right) / game.moves.length;

function drawGraph() {
  const height = byId("graph").clientHeight;
  const half = (height - MARGIN.top - MARGIN.bottom) / 2;
  const step = stride();
  const x = number => MARGIN.left + number * step;
  const y = discs => MARGIN.top + half * (1 - discs / game.scale);
  const end = x(game.moves.length);
  const nodes = [];

  const estimates = game.moves.findIndex(move => move.exact);
  if (estimates >= 0) {
    nodes.push(svg("rect", { class: "exact", x: x(estimates), width: end - x(estimates), height }));
    nodes.push(svg("text", { x: end - 3, y: 13, "text-anchor": "end" }, "exact"));
  }
  for (const discs of [-1, -0.5, 0, 0.5, 1].map(part => part * game.scale)) {
    nodes.push(svg("line", { class: "rule", x1: x(0), x2: end, y1: y(discs), y2: y(discs) }));
    nodes.push(svg("text", { x: x(0) - 5, y: y(discs) + 4, "text-anchor": "end" }, Math.abs(discs)));
  }
  nodes.push(svg("text", { x: x(0) + 4, y: 13 }, "Black leads"));
  nodes.push(svg("text", { x: x(0) + 4, y: y(-game.scale) + 12 }, "White leads"));
  for (let number = 10; number <= game.moves.length; number += 10) {
    nodes.push(svg("text", { x: x(number), y: height - 5, "text-anchor": "middle" }, number));
  }

  // One outline, filled in black above the axis and in white below it.
  const scores = [game.start, ...game.moves.map(move => move.after)];
  const outline = scores.map((discs, number) => `${x(number)},${y(discs)}`);
  const points = [`${x(0)},${y(0)}`, ...outline, `${end},${y(0)}`].join(" ");
  for (const [side, top] of [["black", y(0) - height], ["white", y(0)]]) {
    const clip = svg("clipPath", { id: `${side}-half` });
    clip.append(svg("rect", { y: top, width: "100%", height }));
    nodes.push(clip, svg("polygon", { class: side, points, "clip-path": `url(#${clip.id})` }));
  }
  nodes.push(svg("line", { class: "cursor", x1: x(played), x2: x(played), y1: y(game.scale), y2: y(-game.scale) }));
  game.moves.forEach(({ grade, after }, index) => {
    if (grade === "mistake" || grade === "blunder") {
      nodes.push(svg("circle", { class: grade, cx: x(index + 1), cy: y(after), r: 4 }));
    }
  });
  byId("graph").replaceChildren(...nodes);
}

function show(number) {
  played = Math.max(0, Math.min(game.moves.length, number));
  drawBoard();
  drawComment();
  drawGraph();
  [...byId("moves").children].forEach((button, index) => button.setAttribute("aria-current", index + 1 === played));
  byId("first").disabled = byId("previous").disabled = played === 0;
  byId("next").disabled = byId("last").disabled = played === game.moves.length;
}

function link(number, attributes, text) {
  const button = html("button", attributes, text);
  button.onclick = () => {
    show(number);
    // On a phone the lists are below the board.
    byId("board").scrollIntoView({ block: "nearest" });
  };
  return button;
}

function sentence([text, number]) {
  const item = html("li");
  item.append(number ? link(number, {}, text) : text);
  return item;
}

function moveButton(move, index) {
  const button = link(index + 1, { class: `${move.side} ${move.grade}` }, `${index + 1}. ${move.square}${move.mark}`);
  button.append(html("small", {}, move.loss ?? ""));
  return button;
}

const title = ({ heading }) => heading ?? "Othello review";

function openGame(index) {
  game = games[index];
  document.title = byId("heading").textContent = title(game);
  byId("result").textContent = `${game.result} ${game.opening ?? ""}`;
  byId("findings").replaceChildren(...game.findings.map(sentence));
  byId("worst").replaceChildren(...game.worst.map(sentence));
  byId("worst-heading").hidden = game.worst.length === 0;
  byId("moves").replaceChildren(...game.moves.map(moveButton));
  show(0);
}

if (games.length > 1) {
  byId("games").hidden = byId("players").hidden = false;
  for (const game of games) byId("games").append(html("option", {}, `Game ${game.number}: ${game.heading ?? game.result}`));
  players.forEach((cells, row) => {
    byId("players").querySelector("table").insertRow().append(...cells.map(cell => html(row ? "td" : "th", {}, cell)));
  });
}

const steps = {
  first: () => show(0),
  previous: () => show(played - 1),
  next: () => show(played + 1),
  last: () => show(Infinity),
};
const keys = { Home: steps.first, ArrowLeft: steps.previous, ArrowRight: steps.next, End: steps.last };
for (const [id, step] of Object.entries(steps)) byId(id).onclick = step;
byId("board").onclick = steps.next;
byId("games").onchange = event => {
  openGame(event.target.selectedIndex);
};
byId("graph").onclick = event => {
  const left = byId("graph").getBoundingClientRect().left + MARGIN.left;
  show(Math.round((event.clientX - left) / stride()));
};
document.onkeydown = event => {
  if (keys[event.key] && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    keys[event.key]();
  }
};
window.onresize = drawGraph;
openGame(0);
