// The board. It draws the scene that it is given and sends back what the player did; the rules are
// elsewhere. The model needs only `get`, `on` and `send`, so a plain page can host it too.

import { button, enable, make, write } from "./dom.js";
import { markShape } from "./marks.js";
import { PositionView } from "./position.js";

function playerCard({ name, mark, score, moving }, thinking) {
  return make(
    "div",
    { class: `nx-player ${moving ? "nx-moving" : ""} ${moving && thinking ? "nx-thinking" : ""}` },
    mark && markShape(mark),
    make("span", { class: "nx-name", title: name }, name),
    make("b", {}, score),
  );
}

function drawBoard({ model, el }) {
  const send = (action, details) =>
    model.send({ action, version: model.get("scene").version, ...details });
  const position = new PositionView((move) => send("move", { move }));
  const scores = make("div", { class: "nx-scores", role: "group", "aria-label": "Score" });
  const status = make("p", { class: "nx-status", role: "status" });
  const error = make("p", { class: "nx-error", role: "alert" });
  const undo = button("Undo", () => send("undo"));
  const redo = button("Redo", () => send("redo"));
  const restart = button("Restart", () => send("restart"));
  const controls = make("div", { class: "nx-controls" }, restart, undo, redo);
  el.append(make("div", { class: "nx nx-board" }, scores, status, position.node, error, controls));

  function update() {
    const scene = model.get("scene");
    const [one, other] = scene.players.map((player) => playerCard(player, scene.thinking));
    const draws = make("div", { class: "nx-draws" }, "Draws ", make("b", {}, scene.draws));
    scores.replaceChildren(one, draws, other);
    write(status, scene.status);
    write(error, scene.error);
    position.show(scene.position, scene.mayMove);
    enable(undo, scene.mayUndo);
    enable(redo, scene.mayRedo);
  }
  model.on("change:scene", update);
  update();
}

export default { render: drawBoard };
