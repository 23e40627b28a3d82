// The board in a plain page: a model like a widget's, over a websocket that reconnects.

import { drawBoard } from "./board.js";
import { write } from "./dom.js";

const GONE = 4404;
const connection = document.querySelector("#connection");
const listeners = [];
let socket;
/** @type {Scene} */
let current;

const model = {
  get: () => current,
  on: (_, listener) => listeners.push(listener),
  send: (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)),
};

function receive({ data }) {
  const { scene, error } = JSON.parse(data);
  const isFirst = !current;
  current = scene ?? (current && { ...current, error });
  write(connection, "");
  if (isFirst && current) drawBoard({ model, el: document.querySelector("#board") });
  else for (const listener of listeners) listener();
}

function connect(wait) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  socket = new WebSocket(`${scheme}://${location.host}${location.pathname.replace(/\/$/, "")}/socket`);
  socket.onopen = () => (wait = 200);
  socket.onmessage = receive;
  socket.onclose = ({ code, reason }) => {
    write(connection, code === GONE ? reason : "The connection is lost. Trying again…");
    if (code !== GONE) setTimeout(() => connect(Math.min(3000, 2 * wait)), wait * (1 + Math.random()));
  };
}

for (const way of document.querySelectorAll("button")) {
  if (!way.dataset.against) continue;
  way.addEventListener("click", () => {
    model.send({ action: "new", choices: { variant: way.form.variant.value, b: way.dataset.against } });
  });
}
connect(200);
