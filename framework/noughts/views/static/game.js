// The game itself: the players and their score, the status, the position and any message.

import { Clocks } from "./clocks.js";
import { make, write } from "./dom.js";
import { markShape } from "./marks.js";
import { PositionView } from "./position.js";
import { playSound } from "./sound.js";

/** @param {Player} player @param {Scene} scene */
function playerCard({ name, mark, score, moving, away }, { thinking, position }) {
  const card = make(
    "div",
    { class: "nx-player" },
    mark && markShape(mark, "", position.sides[mark]?.colour),
    make("span", { class: "nx-name", title: name }, name, away && make("small", {}, away)),
    make("b", {}, score),
  );
  card.classList.toggle("nx-moving", moving);
  card.classList.toggle("nx-thinking", Boolean(moving && thinking));
  return card;
}

export class GameView {
  constructor(send) {
    this.position = new PositionView((move) => send("move", { move }));
    this.scores = make("div", { class: "nx-scores", role: "group", "aria-label": "Score" });
    this.clocks = new Clocks(() => send("flag"));
    this.status = make("p", { class: "nx-status", role: "status" });
    this.error = make("p", { class: "nx-error", role: "alert" });
    this.notice = make("p", { class: "nx-error nx-notice", "aria-live": "polite" });
    this.output = make("samp", { tabindex: 0 });
    this.printed = make("div", { class: "nx-printed" }, make("small", {}, "The bot printed"), this.output);
    this.nodes = [this.scores, this.clocks.node, this.status, this.position.node, this.error, this.notice];
  }

  /** @param {Scene} scene */
  show(scene) {
    const [one, other] = scene.players.map((player) => playerCard(player, scene));
    const draws = make("div", { class: "nx-draws" }, "Draws ", make("b", {}, scene.draws));
    this.scores.replaceChildren(one, draws, other);
    this.clocks.show(scene);
    write(this.status, scene.thinking ? `${scene.status} Thinking…` : scene.status);
    this.printed.hidden = !scene.printed;
    write(this.output, scene.printed ?? "");
    write(this.notice, scene.notice ?? "");
    this.position.show(scene.position, scene.mayMove, scene.coach?.moves);

    const { moves, winner } = scene.game;
    if (scene.preferences?.sound && moves.length === this.moves + 1) {
      playSound(scene.over ? (winner ? "win" : "draw") : moves.length % 2 ? "first" : "second");
    }
    this.moves = moves.length;
  }
}
