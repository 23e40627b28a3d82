// Stored games: a filter, statistics, a page of games, and a replay of one.

import { button, enable, make, write } from "./dom.js";
import { labelled, refill, select, tableOf } from "./fields.js";
import { PositionView } from "./position.js";

/** @param {StoredGame} game */
export function gameInWords({ variant, players, moves }) {
  return `${variant}, ${players.join(" v ")}, ${moves} move${moves === 1 ? "" : "s"}`;
}

export class HistoryView {
  constructor(send) {
    this.send = send;
    this.list = make("div", { class: "nx-stack" });
    this.position = new PositionView(() => {});
    this.title = make("p");
    this.caption = make("p", { "aria-live": "polite" });
    this.slider = make("input", {
      type: "range",
      "aria-label": "Move",
      oninput: () => send("replay", { id: this.replay.id, moves: this.slider.valueAsNumber }),
    });
    this.playOn = button("Play on from here", () =>
      send("resume", { id: this.replay.id, moves: this.replay.at }),
    );
    this.remove = button("Delete", (event) => event.detail < 2 && this.confirmRemoval(), {
      // Neither the second half of a double click nor a key that is held down is an answer.
      onkeydown: (event) => event.repeat && event.preventDefault(),
      onblur: () => write(this.remove, "Delete"),
    });
    const tree = button("Its search tree", () => send("tree", { shown: true }));
    const controls = make("div", { class: "nx-controls" }, this.playOn, tree, this.remove);
    const parts = [this.title, this.position.node, this.slider, this.caption, controls];
    this.viewer = make("div", { class: "nx-stack nx-replay", role: "group", "aria-label": "Replay" }, parts);
    this.node = make("div", { class: "nx-stack" }, this.viewer, this.list);
  }

  confirmRemoval() {
    if (this.remove.textContent === "Delete") write(this.remove, "Delete for good?");
    else this.send("delete", { id: this.replay.id });
  }

  /** @param {HistoryScene} history */
  show({ replay, ...listing }) {
    if (JSON.stringify(listing) !== this.listed) this.showList(listing);
    this.listed = JSON.stringify(listing);
    this.viewer.hidden = !replay;
    const isNew = replay && (replay.id !== this.replay?.id || replay.last !== this.replay.last);
    this.replay = replay;
    if (!replay) return;
    write(this.title, replay.title);
    write(this.caption, replay.caption);
    this.position.show(replay.position, false);
    enable(this.playOn, !replay.over);
    if (isNew) {
      write(this.remove, "Delete");
      Object.assign(this.slider, { min: 0, max: replay.last, value: replay.at });
      this.slider.focus();
    }
  }

  /** @param {Omit<HistoryScene, "replay">} listing */
  showList({ variants, opponents, filter, statistics, rows, total, page, pages }) {
    if (!variants.length) return refill(this.list, make("p", {}, "No games yet. Each is saved as you play."));
    const find = (changes) => this.send("find", { ...filter, ...changes });
    const chooser = (label, name, values) => {
      const onchange = (event) => find({ [name]: event.target.value });
      return labelled(label, select(name, [["", "All"], ...values], filter[name], { onchange }));
    };
    const turn = (label, to) => {
      const node = button(label, () => find({ page: to }), { name: label });
      enable(node, to >= 0 && to < pages);
      return node;
    };
    const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
    const games = rows.map((row) => [
      make("div", {}, gameInWords(row), make("br"), make("small", {}, when.format(row.played * 1000))),
      row.result,
      button("Replay", () => this.send("replay", { id: row.id }), { "aria-label": `Replay game ${row.id}` }),
    ]);
    const counts = statistics.map(([variant, opponent, ...rest]) => [`${variant} v ${opponent}`, ...rest]);
    refill(
      this.list,
      make(
        "div",
        { class: "nx-filters" },
        chooser("Variant", "variant", variants),
        chooser("Opponent", "opponent", opponents),
        chooser("Result", "result", ["win", "draw", "loss", "unfinished"]),
      ),
      tableOf(`${total.toLocaleString()} game${total === 1 ? "" : "s"}`, ["Game", "Result", "Watch"], games),
      pages > 1 && make("div", { class: "nx-controls" }, turn("Newer", page - 1), `${page + 1} of ${pages}`, turn("Older", page + 1)),
      tableOf("Statistics", ["Variant and opponent", "Won", "Drawn", "Lost", "Open"], counts),
    );
  }
}
