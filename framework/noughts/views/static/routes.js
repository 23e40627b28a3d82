// A move of several steps, such as picking up a piece and putting it down: by clicks, keys or a drag.

const DRAG = 6; // pixels that a pointer must travel before a press counts as a drag

export class RoutePicker {
  /** @param {HTMLElement} field @param {(move: string) => void} onMove @param {() => void} onChange */
  constructor(field, onMove, onChange) {
    this.onMove = onMove;
    this.onChange = onChange;
    this.routes = [];
    this.path = []; // the cells picked so far
    field.addEventListener("pointerdown", (event) => this.press(event));
    field.addEventListener("pointermove", (event) => this.drag(event));
    field.addEventListener("pointerup", (event) => this.release(event));
    field.addEventListener("pointercancel", () => this.letGo());
  }

  /** @param {PositionScene["routes"]} routes */
  offer(routes) {
    const entries = Object.entries(routes);
    if (JSON.stringify(entries) !== JSON.stringify(this.routes)) this.path = [];
    this.routes = entries;
  }

  // The moves that begin with these cells, each with its route.
  following(path = this.path) {
    return this.routes.filter(([, cells]) => path.every((name, step) => cells[step] === name));
  }

  get nextCells() {
    return new Set(this.following().map(([, cells]) => cells[this.path.length]).filter(Boolean));
  }

  // The moves that end at the last cell picked. They are listed only if there is a choice to make.
  get finished() {
    return this.following().filter(([, cells]) => cells.length === this.path.length).map(([move]) => move);
  }

  // Take a click on a cell. Return false if it has nothing to do with a route.
  pick(name) {
    const [wasPicking, isAgain] = [this.path.length > 0, name === this.path.at(-1)];
    if (this.nextCells.has(name)) this.path = [...this.path, name];
    else if (isAgain && this.finished.length === 1) return this.finish();
    else this.path = !isAgain && this.following([name]).length ? [name] : [];
    if (this.following().length === 1 && this.finished.length) return this.finish();
    this.onChange();
    return wasPicking || this.path.length > 0;
  }

  finish(move = this.finished[0]) {
    this.cancel();
    this.onMove(move);
    return true;
  }

  cancel() {
    this.path = [];
    this.onChange();
  }

  press(event) {
    const name = event.target.dataset.cell;
    this.justDragged = false;
    const isFirst = this.path.length < 2 && this.following([name]).length > 0;
    if (event.button === 0 && (isFirst || name === this.path.at(-1))) {
      this.held = { name, cell: event.target, x: event.clientX, y: event.clientY };
    }
  }

  drag(event) {
    if (!event.buttons) this.letGo(); // it was released outside the board
    if (!this.held) return;
    const { name, cell, x, y } = this.held;
    const [dx, dy] = [event.clientX - x, event.clientY - y];
    if (!this.justDragged && Math.hypot(dx, dy) < DRAG) return;
    if (!this.justDragged && name !== this.path.at(-1)) {
      this.path = [name];
      this.onChange();
    }
    this.justDragged = true;
    cell.style.setProperty("--dragged", `${dx}px ${dy}px`);
  }

  release(event) {
    const start = this.held?.name;
    this.letGo();
    if (!start || !this.justDragged) return;
    const below = event.target.getRootNode().elementFromPoint(event.clientX, event.clientY);
    const name = below?.dataset.cell;
    if (this.nextCells.has(name)) this.pick(name);
    else if (name !== start) this.cancel();
  }

  letGo() {
    this.held?.cell.style.removeProperty("--dragged");
    this.held = null;
  }
}
