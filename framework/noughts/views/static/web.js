// The board in a plain page: a model like a widget's, over a websocket.

import { drawBoard } from "./board.js";
import { Connection } from "./connection.js";
import { write } from "./dom.js";
import { WaysToPlay } from "./ways.js";

const listeners = [];
/** @type {Scene} */
let current;
let unconfirmed; // the last move sent and the game that it was made in, until a scene shows it
let wasLost = false;

const positionOf = (scene) => JSON.stringify([scene.variant, scene.game.moves]);

const model = {
  get: () => current,
  on: (_, listener) => listeners.push(listener),
  send(message) {
    if (message.action === "move") unconfirmed = { message, position: positionOf(current) };
    connection.send(message);
  },
};

function receive({ scene, error }) {
  if (!scene && !(error && current)) return;
  const isFirst = !current;
  current = scene ?? { ...current, error };
  if (current.error || unconfirmed?.position !== positionOf(current)) unconfirmed = null;
  if (unconfirmed && wasLost) connection.send({ ...unconfirmed.message, version: current.version });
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
