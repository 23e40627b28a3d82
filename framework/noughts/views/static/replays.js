// A tournament's page: choose two entries and one of their games, and step through it or let it play.

import { button, make, write } from "./dom.js";
import { choicesOf, labelled, select } from "./fields.js";
import { PositionView } from "./position.js";

const PAUSE = 1000; // milliseconds between moves
const data = JSON.parse(document.querySelector("#games").textContent);
const games = data.games.map(([first, second, winner, reason, moves, marks, changes, line]) => {
  const listed = Array.isArray(moves) ? moves : moves.split("|").filter(Boolean);
  return { players: [first, second], winner, reason, moves: listed, marks: [...marks], changes, line };
});

function positionAfter(game, count) {
  const position = { ...data.opening, marks: { ...data.opening.marks } };
  game.moves.slice(0, count).forEach((move, index) => {
    const simply = game.marks[index] ? { [move.split("=")[0]]: game.marks[index] } : {};
    const { cells = simply, ...rest } = game.changes[index + 1] ?? {};
    const last = Object.keys(cells);
    const was = Object.fromEntries(last.map((cell) => [cell, position.marks[cell]]));
    Object.assign(position, { aimed: "", source: "" }, rest, { last, was });
    Object.assign(position.marks, cells);
  });
  return { ...position, line: count === game.moves.length ? game.line : [] };
}

function result({ players, winner }) {
  const [first, second] = players.map((player) => data.names[player]);
  return `${first} v ${second}: ${winner ? `${data.names[players[winner - 1]]} won` : "drawn"}`;
}

const everyone = data.names.map((name, index) => [index, name]);
const [one, other] = games[0].players.map((p) => select(null, everyone, p, { onchange: () => showPair() }));
const which = select(null, [], "", { onchange: () => showGame() });
const slider = make("input", { type: "range", min: 0, "aria-label": "Move", oninput: () => step(0) });
const status = make("p", { role: "status" });
const heading = make("h2", {});
const player = button("Play", () => (timer ? pause() : play()));
let timer = 0;
const view = new PositionView(() => {});
const replay = document.querySelector("#replay");

function showPair(wanted) {
  const pair = [one, other].map((chooser) => Number(chooser.value));
  const between = (game) => pair[0] !== pair[1] && pair.every((p) => game.players.includes(p));
  const found = games.flatMap((game, index) => (between(game) ? [[index, result(game)]] : []));
  which.replaceChildren(...choicesOf(found));
  if (wanted !== undefined) which.value = wanted;
  showGame();
}

function showGame() {
  pause();
  write(heading, games[which.value]?.players.map((number) => data.names[number]).join(" v ") ?? "");
  slider.max = games[which.value]?.moves.length ?? 0;
  slider.value = slider.max;
  showMove();
}

function showMove(by = 0) {
  slider.valueAsNumber += by;
  const [game, count] = [games[which.value], slider.valueAsNumber];
  view.show(game ? positionAfter(game, count) : data.opening, false);
  if (!game) return write(status, "These two did not meet.");
  const chosen = (until) => game.moves.filter((_, n) => n < until && !game.changes[n + 1]?.byChance).length;
  const how = game.changes[count]?.byChance ? ", then chance gave" : ":";
  const move = count ? `Move ${chosen(count)} of ${chosen(Infinity)}${how} ${game.moves[count - 1]}.` : "The start.";
  write(status, count < game.moves.length ? move : `${move} ${result(game)}.\n${game.reason}`);
}

function play() {
  pause();
  if (slider.value === slider.max) slider.valueAsNumber = 0;
  showMove();
  write(player, "Pause");
  timer = setInterval(() => {
    showMove(1);
    if (slider.value === slider.max) pause();
  }, PAUSE);
}

function pause() {
  clearInterval(timer);
  timer = 0;
  write(player, "Play");
}

function step(by) {
  pause();
  showMove(by);
}

async function playInFullScreen() {
  if (document.fullscreenElement) return document.exitFullscreen();
  await replay.requestFullscreen();
  slider.valueAsNumber = 0;
  play();
}

function watch(players, index) {
  [one.value, other.value] = players;
  showPair(index);
  replay.scrollIntoView();
  slider.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const target = /** @type {any} */ (event.target);
  if (target.dataset.game) watch(games[target.dataset.game].players, target.dataset.game);
  if (target.matches(".nx-cross td[class]")) watch([target.parentNode.sectionRowIndex, target.cellIndex - 1]);
});

replay.append(
  make("div", { class: "nx-form" }, labelled("Entry", one), labelled("Opponent", other)),
  labelled("Game", which),
  heading,
  view.node,
  slider,
  make(
    "div",
    { class: "nx-controls" },
    button("Back", () => step(-1)),
    player,
    button("Forward", () => step(1)),
    ...(document.fullscreenEnabled ? [button("Full screen", playInFullScreen)] : []),
  ),
  status,
);
showPair();
