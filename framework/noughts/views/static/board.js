// The board. It draws the scene that it is given and sends back what the player did; the rules are
// elsewhere. The model needs only `get`, `on` and `send`, so a plain page can host it too.

import { announce, button, enable, make, set, write } from "./dom.js";
import { Drawing } from "./drawing.js";
import { loadButton, saveButton } from "./files.js";
import { GameView } from "./game.js";
import { gameInWords, HistoryView } from "./history.js";
import { markWhenKernelGoes } from "./kernel.js";
import { RoomBar } from "./room.js";
import { setupForm } from "./setup.js";

const PACE = 500; // milliseconds between the moves of two bots
const SLOW = 2000; // milliseconds of thinking before Stop is offered
const POLL = 2000; // milliseconds between looks at the archive, while History is open

class Board {
  constructor(model) {
    const send = (action, details) => model.send({ action, version: this.scene.version, ...details });
    this.send = send;
    this.game = new GameView(send);
    const panel = (name) => () => send("panel", { name: this.scene[name] ? "" : name });
    this.buttons = {
      rules: button("Rules", () => this.showRules(this.rules.hidden)),
      setup: button("Set up", panel("setup")),
      history: button("History", panel("history")),
      resume: button("Resume", () => send("resume", { id: this.scene.resume.id })),
      restart: button("Restart", () => send("restart")),
      undo: button("Undo", () => this.pauseAnd("undo")),
      redo: button("Redo", () => this.pauseAnd("redo")),
      pause: button("Pause", () => this.setPaused(!this.paused)),
      step: button("Step", () => this.pauseAnd("step")),
      retry: button("Ask again", () => send("step")),
      release: button("Let it move", () => send("step")),
      stop: button("Stop", () => send("stop"), { hidden: "" }),
      coach: button("Coach", () => send("prefer", { coach: !this.scene.preferences.coach })),
      back: button("Go back to it", () => send("back", { moves: this.scene.coach.before })),
      tree: button("Search tree", () => send("tree", { shown: !this.scene.tree })),
    };
    const b = this.buttons;
    this.title = make("b", { class: "nx-variant" });
    this.rules = make("p", { class: "nx-sheet" });
    this.setup = make("div", { class: "nx-sheet" });
    this.unfinished = make("span");
    this.resume = make("div", { class: "nx-sheet nx-controls" }, this.unfinished, b.resume);
    this.advice = make("span", { "aria-live": "polite" });
    this.coach = make("div", { class: "nx-coach nx-controls" }, this.advice, b.back);
    this.treeTitle = make("p");
    this.drawing = new Drawing((key) => send("tree", { key }));
    this.tree = make("div", { class: "nx-stack" }, this.treeTitle, this.drawing.node);
    this.past = make("div", { class: "nx-sheet nx-past" });
    const play = [b.restart, b.undo, b.redo, b.pause, b.step, b.retry, b.release, b.stop];
    const files = [saveButton(() => this.scene.game), ...loadButton(send)];
    this.room = new RoomBar(send);
    this.notInARoom = [b.setup, b.history, b.redo, b.coach, b.tree, files[1]];
    const refreshOffer = () => this.scene.resume && send("poll"); // another board may have played on
    this.node = make(
      "div",
      { class: "nx nx-board", tabindex: -1, onpointerenter: refreshOffer, onfocusin: refreshOffer },
      make("div", { class: "nx-controls nx-header" }, this.title, b.rules, b.setup, b.history),
      [this.rules, this.room.node, this.setup, this.past, this.resume, ...this.game.nodes, this.coach],
      make("div", { class: "nx-controls" }, play, b.coach, b.tree, files),
      [this.game.printed, this.tree, this.room.request],
    );
    /** @type {any} */
    this.slow = this.poll = undefined;
    this.showRules(false);
  }

  showRules(shown) {
    this.rules.hidden = !shown;
    set(this.buttons.rules, "aria-expanded", String(shown));
  }

  pauseAnd(action) {
    this.setPaused(this.scene.botsOnly);
    this.send(action);
  }

  // Two bots move only when the page asks, so a closed page leaves nothing running.
  setPaused(paused) {
    this.paused = paused;
    write(this.buttons.pause, paused ? "Play" : "Pause");
    clearTimeout(this.timer);
    const { botsOnly, over, thinking, stuck, held } = this.scene;
    if (botsOnly && !(paused || over || thinking || stuck || held)) {
      this.timer = setTimeout(() => this.node.isConnected && this.send("step"), PACE);
    }
  }

  /** @param {Scene} scene */
  show(scene) {
    const focused = this.node.contains(document.activeElement);
    this.scene = scene;
    this.node.dataset.theme = scene.preferences.theme;
    write(this.title, scene.variant);
    write(this.rules, scene.rules || "This game does not describe its rules.");
    this.game.show(scene);
    this.showControls(scene);
    this.showPanels(scene);
    this.showRoom(scene);
    this.showError(scene);
    this.setTimers(scene);
    this.setPaused(scene.botsOnly && this.paused);
    // What had the focus may have just been closed.
    const { activeElement } = document;
    if (focused && !(this.node.contains(activeElement) && activeElement.checkVisibility())) {
      const next = scene.history ? this.buttons.history : this.game.position.tabStop;
      (next ?? this.buttons.restart).focus({ preventScroll: true });
    }
  }

  /** @param {Scene} scene */
  showControls(scene) {
    const b = this.buttons;
    write(b.restart, scene.over ? "Play again" : "Restart");
    b.restart.classList.toggle("nx-primary", scene.over);
    enable(b.undo, scene.mayUndo);
    enable(b.redo, scene.mayRedo);
    enable(b.step, !scene.over && !scene.thinking);
    b.pause.hidden = b.step.hidden = !scene.botsOnly;
    b.retry.hidden = !scene.stuck;
    b.release.hidden = !scene.held || scene.botsOnly;
    set(b.coach, "aria-pressed", String(scene.preferences.coach));
    for (const name of ["setup", "history", "tree"]) {
      set(b[name], "aria-expanded", String(Boolean(scene[name])));
    }
  }

  // It goes under whatever it is about: the form, if that is open, or else the position.
  /** @param {Scene} scene */
  showError({ error, setup }) {
    const above = setup ? this.setup : this.game.position.node;
    if (above.nextSibling !== this.game.error) above.after(this.game.error);
    announce(this.game.error, error ?? "");
  }

  /** @param {Scene} scene */
  setTimers({ thinking, history }) {
    const { stop } = this.buttons;
    if (thinking) this.slow ??= setTimeout(() => (stop.hidden = false), SLOW);
    else [stop.hidden, this.slow] = [true, clearTimeout(this.slow)];
    if (history) this.poll ??= setInterval(() => this.node.checkVisibility() && this.send("poll"), POLL);
    else this.poll = clearInterval(this.poll);
  }

  // Between two people, undo and a new game are things to ask for, and there is no coach.
  /** @param {Scene} scene */
  showRoom({ room, over }) {
    this.room.show(room);
    if (!room) return;
    const { undo, restart } = this.buttons;
    for (const node of this.notInARoom) node.hidden = true;
    write(undo, "Ask to undo");
    write(restart, "Rematch");
    enable(restart, over);
    undo.hidden = restart.hidden = !room.seated;
  }

  /** @param {Scene} scene */
  showPanels({ setup, history, tree, coach, resume, preferences, error, thinking }) {
    if (!setup) this.setup.replaceChildren();
    else if (!this.setup.firstChild) this.setup.append(setupForm(setup, preferences, this.send));
    this.setup.hidden = !setup;
    this.past.hidden = !history;
    this.history = history && (this.history ?? new HistoryView(this.send));
    if (this.past.firstChild !== this.history?.node) this.past.replaceChildren(this.history?.node ?? "");
    this.history?.show(history);
    this.resume.hidden = !resume;
    if (resume) write(this.unfinished, `Unfinished: ${gameInWords(resume)}.`);
    this.coach.hidden = !preferences.coach;
    write(this.advice, coach?.text ?? (error ? "" : thinking ? "The coach waits for the move." : "The coach is thinking…"));
    this.buttons.back.hidden = coach?.before == null;
    this.node.classList.toggle("nx-in-the-past", Boolean(history));
    const place = history ? this.history.viewer : this.node; // under the position that it is for
    if (this.tree.parentNode !== place) place.append(this.tree);
    this.tree.hidden = !tree;
    write(this.treeTitle, tree?.title ?? "");
    this.drawing.show(tree?.markup ?? "");
  }
}

export function drawBoard({ model, el }) {
  const board = new Board(model);
  el.classList.add("nx-holds-board");
  el.append(board.node);
  markWhenKernelGoes(model, el);
  const update = () => board.show(model.get("scene"));
  model.on("change:scene", update);
  update();
  return () => {
    model.off?.("change:scene", update);
    clearInterval(board.poll);
  };
}

export default { render: drawBoard };
