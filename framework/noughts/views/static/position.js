// One position to click on: its cells, and buttons for the moves that have no cell.

import { BLOCKED, factsOf } from "./cell_label.js";
import { Cube } from "./cube.js";
import { button, enable, make, set, write } from "./dom.js";
import { refill } from "./fields.js";
import { centre, neighbour } from "./keys.js";
import { markShape, verdictLabel } from "./marks.js";
import { RoutePicker } from "./routes.js";

export class PositionView {
  constructor(onMove) {
    this.onMove = onMove;
    this.cells = new Map();
    this.chosenMark = null;
    this.field = make("div", {
      class: "nx-field",
      role: "group",
      "aria-label": "Board",
      onpointerover: (event) => this.point(event.target.dataset.cell),
      onpointerleave: () => this.point(null),
      onkeydown: (event) => this.onKey(event),
    });
    this.route = new RoutePicker(this.field, onMove, () => this.showChoices());
    this.prompt = make("p", { class: "nx-prompt", "aria-live": "polite", hidden: "" });
    this.strike = make("svg", { class: "nx-strike", "aria-hidden": "true" });
    this.text = make("pre", { class: "nx-text" });
    this.picker = make("div", { class: "nx-picker", role: "group", "aria-label": "Mark to place" });
    this.buttons = make("div", { class: "nx-moves", role: "group", "aria-label": "Moves" });
    this.cube = new Cube((name) => this.choose(name), (name) => this.point(name));
    const views = make("div", { class: "nx-views" }, this.field, this.cube.node);
    this.points = make("p", { class: "nx-points" });
    const parts = [this.points, this.picker, views, this.text, this.prompt, this.buttons];
    this.node = make("div", { class: "nx-position" }, parts);
    new ResizeObserver(() => this.placeStrike()).observe(this.field);
  }

  /** @param {PositionScene} position @param {boolean} mayMove @param {Advice["moves"]} advice */
  show(position, mayMove, advice = {}) {
    const shape = JSON.stringify(position.panels);
    if (shape !== this.shape) this.build(position);
    this.position = position;
    this.mayMove = mayMove;
    this.advice = advice;
    this.shape = shape;
    this.cube.node.hidden = position.kind !== "layers";
    if (position.kind === "layers") this.cube.show(position);
    this.field.hidden = !position.kind;
    this.text.hidden = !position.text;
    write(this.text, position.text);
    this.points.hidden = !position.points;
    write(this.points, `Points: ${position.points}`);
    this.route.offer(mayMove ? position.routes : {});
    this.showPicker();
    this.showChoices();
    this.placeStrike();
  }

  showChoices() {
    this.showCells();
    this.showPrompt();
    this.showButtons();
  }

  /** @param {PositionScene} position */
  build({ kind, panels }) {
    this.cells.clear();
    this.prompt.hidden = true;
    this.panels = panels.flatMap((band, down) =>
      band.map(({ rows, headings: [letters, numbers], thin }, across) => {
        const cells = rows.flatMap((names, row) =>
          names.map((name, column) =>
            this.buildCell(name, {
              "data-letter": row === 0 && down === 0 && letters[column],
              "data-number": column === 0 && (across === 0 || kind === "layers") && numbers[row],
              style: `grid-area: ${row + 1} / ${column + 1}`,
            }),
          ),
        );
        const title = kind === "layers" && `Layer ${across + 1}`;
        const node = make("div", { class: "nx-panel", "data-title": title }, cells);
        if (thin.flat().includes(true)) {
          const [columns, rowSizes] = thin.map((tracks) => tracks.map((is) => (is ? "7fr" : "15fr")).join(" "));
          node.classList.add("nx-dotted");
          node.style.gridTemplate = `${rowSizes} / ${columns}`;
        }
        return { node, names: rows.flat() };
      }),
    );
    const rows = panels[0]?.[0].rows ?? [[]];
    this.field.dataset.kind = kind;
    this.field.style.setProperty("--across", String(panels[0]?.length ?? 1));
    this.field.style.setProperty("--columns", String(Math.max(...rows.map((row) => row.length))));
    this.field.style.setProperty("--rows", String(rows.length));
    this.field.replaceChildren(...this.panels.map((panel) => panel.node), this.strike);
    this.tabStop = null;
  }

  buildCell(name, attributes) {
    // The second half of a double click must not become a second move.
    const onclick = (event) => {
      const isNew = event.detail < 2 || this.route.path.length;
      if (isNew && !(event.detail && this.route.justDragged)) this.choose(name, this.markFor(event.shiftKey));
    };
    const oncontextmenu = (event) => {
      if (this.offered.length < 2) return;
      event.preventDefault();
      event.stopPropagation();
      this.choose(name, this.markFor(true));
    };
    const onfocus = () => {
      this.moveTabStop(cell);
      this.point(name);
    };
    const events = { onclick, oncontextmenu, onfocus };
    const cell = make("button", { type: "button", class: "nx-cell", ...attributes, ...events });
    cell.tabIndex = -1;
    cell.dataset.cell = name;
    this.cells.set(name, cell);
    return cell;
  }

  // Light up the same cell in the layers and in the cube.
  point(name) {
    if (this.cube.node.hidden) return;
    this.cube.point(name);
    for (const [other, cell] of this.cells) cell.classList.toggle("nx-pointed", other === name);
  }

  markFor(other) {
    return other ? this.offered.find((mark) => mark !== this.chosenMark) : this.chosenMark;
  }

  choose(name, mark = this.chosenMark) {
    if (this.route.routes.length && this.route.pick(name)) return;
    const moves = this.position.choices[this.position.aliases[name] ?? name];
    if (this.mayMove && moves) this.onMove(moves[mark] ?? Object.values(moves)[0]);
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const cells = [...this.cells.values()];
    const next = neighbour(event.key, event.target, cells, this.panels[0].names.length);
    const mark = this.offered.find((offered) => offered.toLowerCase() === event.key.toLowerCase());
    if (next) next.focus();
    else if (event.key === "Escape" && this.route.path.length) this.route.cancel();
    else if (mark) this.choose(event.target.dataset.cell, mark);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  // The whole board is one stop for the Tab key.
  moveTabStop(cell) {
    if (this.tabStop) this.tabStop.tabIndex = -1;
    this.tabStop = cell;
    cell.tabIndex = 0;
  }

  showPicker() {
    const several = Object.values(this.position.choices).find((m) => Object.keys(m).length > 1);
    const offered = Object.keys(several ?? {});
    if (String(offered) !== String(this.offered)) {
      const choices = offered.map((mark) => {
        const pick = () => {
          this.chosenMark = mark;
          this.show(this.position, this.mayMove, this.advice);
        };
        return button(markShape(mark), pick, { "aria-label": `Place ${mark}`, value: mark });
      });
      const hint = make("small", { class: "nx-mouse-hint" }, "or right-click a cell for the other mark");
      this.picker.replaceChildren("Place", ...choices, hint);
    }
    this.offered = offered;
    if (offered.length && !offered.includes(this.chosenMark)) this.chosenMark = offered[0];
    this.picker.hidden = !offered.length;
    for (const choice of this.picker.querySelectorAll("button")) {
      set(choice, "aria-pressed", String(choice.value === this.chosenMark));
    }
  }

  showCells() {
    const { kind, choices, owners } = this.position;
    const { nextCells } = this.route;
    this.panels.forEach(({ node, names }, index) => {
      const owner = owners[index] ?? null;
      const open = kind === "boards" && names.some((name) => choices[name]);
      node.classList.toggle("nx-open", open);
      if (node.getAttribute("data-owner") !== owner) {
        set(node, "data-owner", owner);
        node.querySelector(".nx-owner")?.remove();
        if (owner) node.append(markShape(owner, "nx-owner"));
      }
      for (const name of names) this.showCell(name, owner, nextCells);
    });
    if (this.cells.size && !this.field.contains(document.activeElement)) {
      const [first] = [...nextCells, ...Object.keys(choices)];
      this.moveTabStop(this.cells.get(first) ?? this.cells.values().next().value);
    }
  }

  showCell(name, owner, nextCells) {
    const { kind, marks, choices, aliases, legal, shapes, sides, aimed, last, was, source, line } = this.position;
    const [cell, { path }] = [this.cells.get(name), this.route];
    const moves = path.length ? {} : (choices[name] ?? {});
    const next = this.chosenMark in moves ? this.chosenMark : Object.keys(moves)[0];
    const [isTarget, onward] = [path.length > 0 && nextCells.has(name), this.route.following([...path, name])];
    const verdict = this.advice[isTarget && onward.length === 1 ? onward[0][0] : moves[next]];
    const ghost = this.mayMove && !verdict && next;
    const mark = marks[name] === BLOCKED ? null : marks[name];
    const gone = sides[was[name]] && !verdict && was[name];
    const drawn = JSON.stringify([mark, ghost, gone, verdict]);
    if (cell.drawn !== drawn) {
      const draw = (what, role) => (what ? markShape(what, role, sides[what]?.colour) : "");
      const label = verdict ? verdictLabel(verdict, this.cells.size > 16) : "";
      cell.replaceChildren(mark ? draw(mark) : draw(ghost, "nx-ghost"), draw(gone, "nx-was"), label);
      cell.drawn = drawn;
    }
    const isLegal = this.mayMove && !path.length && legal.includes(name);
    const isMovable = this.route.following([name]).length > 0 || name === path.at(-1);
    const facts = [
      ...factsOf(this.position, name),
      (isLegal || isTarget) && "legal move",
      isMovable && !path.length && "can move",
      owner !== null && (owner ? `board won by ${owner}` : "board drawn"),
      verdict?.long.replace(/(.*)\?/, "estimate $1"),
    ];
    set(cell, "aria-label", facts.filter(Boolean).join(", "));
    set(cell, "aria-pressed", path.includes(name) && "true");
    set(cell, "data-shape", shapes[name] ?? null);
    enable(cell, this.mayMove && (choices[name] || aliases[name] || isMovable || isTarget));
    const roles = {
      last: last.includes(name),
      won: kind !== "boards" && line.includes(name),
      aimed: aimed === name,
      source: source === name,
      blocked: marks[name] === BLOCKED,
      legal: (isLegal || isTarget) && !verdict,
      target: isTarget,
      movable: isMovable,
    };
    for (const [role, has] of Object.entries(roles)) cell.classList.toggle(`nx-${role}`, has);
  }

  showPrompt() {
    const { path, nextCells, finished } = this.route;
    const options = nextCells.size > 12 ? "one of the marked cells" : [...nextCells].join(", ");
    const ways = [nextCells.size && `choose ${options}`, finished.length && "use a button to finish"];
    const text = path.length ? `Picked ${path.join("-")}. Now ${ways.filter(Boolean).join(", or ")}.` : "";
    // The line keeps its room between turns, so that the page does not jump.
    this.prompt.hidden &&= !this.route.routes.length;
    write(this.prompt, text);
  }

  showButtons() {
    const buttons = this.route.path.length ? this.route.finished : this.position.buttons;
    const listed = JSON.stringify([buttons, buttons.map((move) => this.advice[move])]);
    if (listed !== this.listed) {
      this.listed = listed;
      const moveButton = (move) => {
        const label = [move, this.advice[move] && verdictLabel(this.advice[move], false)];
        return button(label, (event) => event.detail < 2 && this.route.finish(move), { name: move });
      };
      refill(this.buttons, ...buttons.map(moveButton));
    }
    this.buttons.hidden = !buttons.length;
    for (const node of this.buttons.children) enable(node, this.mayMove);
  }

  placeStrike() {
    const { line = [], kind } = this.position ?? {};
    // Flattened into layers, a line through the cube is not straight; its cells light up instead.
    if (!line.length || kind === "layers") return this.strike.replaceChildren();
    if (!this.strike.firstChild) this.strike.append(make("path", { pathLength: 1 }));
    const box = this.field.getBoundingClientRect();
    const [[x1, y1], [x2, y2]] = [line[0], line.at(-1)].map((name) => centre(this.cells.get(name)));
    const overshoot = 0.3 / Math.max(1, line.length - 1);
    const [dx, dy] = [(x2 - x1) * overshoot, (y2 - y1) * overshoot];
    const ends = [x1 - dx - box.left, y1 - dy - box.top, x2 + dx - box.left, y2 + dy - box.top];
    set(this.strike.firstChild, "d", `M${ends.join(" ")}`);
  }
}
