// The board in a plain page: a model like a widget's, over a websocket.

import { drawBoard } from "./board.js";
import { Connection } from "./connection.js";
import { write } from "./dom.js";
import { WaysToPlay } from "./ways.js";

const listeners = [];
/** @type {Scene} */
let current;
let unconfirmed = []; // messages that no scene has answered, each with the position that it was for
let wasLost = false;

const positionOf = (scene) => JSON.stringify([scene.variant, scene.game.moves]);
const isPendingMove = ({ message, position }) =>
  message.action === "move" && !current.error && position === positionOf(current);

const model = {
  get: () => current,
  on: (_, listener) => listeners.push(listener),
  send(message) {
    if (message.action !== "poll") unconfirmed.push({ message, position: positionOf(current) });
    connection.send(message);
  },
};

// Send again what may have been lost with the connection, unless the position has changed since.
function resend() {
  const [applies, outdated] = [[], []];
  for (const { message, position } of unconfirmed.splice(0)) {
    (position === positionOf(current) || message.action === "name" ? applies : outdated).push(message);
  }
  const actions = new Map(applies.map((message) => [message.action, message])); // the last of each
  for (const message of actions.values()) model.send({ ...message, version: current.version });
  if (outdated.some(({ action }) => action !== "move")) {
    current = { ...current, error: "The game moved on while the connection was lost." };
  }
}

function receive({ scene, error }) {
  if (!scene && !(error && current)) return;
  const isFirst = !current;
  current = scene ?? { ...current, error };
  if (wasLost) resend();
  else unconfirmed = unconfirmed.filter(isPendingMove);
  wasLost = false;
  if (isFirst) drawBoard({ model, el: document.querySelector("#board") });
  else for (const listener of listeners) listener();
  ways?.follow(current.variant);
}

function showStatus(sentence) {
  wasLost ||= Boolean(sentence);
  write(document.querySelector("#connection"), sentence);
}

const form = document.querySelector(".nx-ways");
const ways = form && new WaysToPlay(form, document.querySelector("#board"), model.send);
const scheme = location.protocol === "https:" ? "wss" : "ws";
const url = `${scheme}://${location.host}${location.pathname.replace(/\/$/, "")}/socket`;
const connection = new Connection(url, receive, showStatus);
