// The layers stacked as a cube that can be turned and clicked. The flat layers beside it are the
// same cells for the keyboard and for screen readers.

import { make, set } from "./dom.js";
import { markShape } from "./marks.js";

const TURNS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [WIDTH, HEIGHT] = [300, 330];

export class Cube {
  constructor(onChoose, onPoint) {
    this.onChoose = onChoose;
    this.onPoint = onPoint;
    this.yaw = -0.45;
    this.pitch = 0.3;
    this.svg = make("svg", {
      viewBox: `${-WIDTH / 2} ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "The layers as a cube. Drag it, or use the arrow keys, to turn it.",
      tabindex: 0,
      onkeydown: (event) => this.onKey(event),
      onpointerdown: (event) => this.grab(event),
      onpointermove: (event) => this.drag(event),
      onpointerleave: () => this.onPoint(null),
      onclick: (event) => this.onClick(event),
    });
    const hint = make("small", {}, "Drag to turn the cube");
    this.node = make("div", { class: "nx-cube" }, this.svg, hint);
  }

  onKey(event) {
    if (!Object.hasOwn(TURNS, event.key)) return;
    event.preventDefault();
    this.turn(...TURNS[event.key].map((step) => step * 0.12));
  }

  grab(event) {
    this.held = { x: event.clientX, y: event.clientY, cell: event.target.dataset.spot, moved: false };
  }

  drag(event) {
    if (!event.buttons || !this.held) return this.onPoint(event.target.dataset.spot);
    const [dx, dy] = [event.clientX - this.held.x, event.clientY - this.held.y];
    if (!this.held.moved && Math.hypot(dx, dy) < 5) return;
    this.svg.setPointerCapture(event.pointerId);
    this.held = { x: event.clientX, y: event.clientY, moved: true };
    this.turn(dx / 120, dy / 160);
  }

  onClick(event) {
    if (this.held?.cell && event.detail < 2) this.onChoose(this.held.cell);
    this.held = null;
  }

  turn(across, down) {
    this.yaw -= across;
    this.pitch = Math.max(0.12, Math.min(1, this.pitch + down));
    this.show(this.position);
  }

  // From a layer, row and column to the screen, with the point's nearness as the third number.
  project(layer, row, column) {
    const size = this.position.panels[0].length;
    const [x, z] = [column, row].map((n) => ((n + 0.5) / size - 0.5) * 196);
    const y = (layer / Math.max(1, size - 1) - 0.5) * 236;
    const [cos, sin] = [Math.cos(this.yaw), Math.sin(this.yaw)];
    const near = x * sin + z * cos;
    return [x * cos - z * sin, y * Math.cos(this.pitch) + near * Math.sin(this.pitch), near];
  }

  /** @param {PositionScene} position */
  show(position) {
    this.position = position;
    const { panels, marks, last, line } = position;
    const reach = 56 / panels[0].length;
    const centres = {};
    // The top layer hides part of those under it, so it is drawn last.
    const layers = panels[0].map(({ rows }, layer) => {
      const tiles = rows.flatMap((names, row) =>
        names.map((name, column) => {
          centres[name] = this.project(layer, row, column);
          const corners = [[-1, -1], [-1, 1], [1, 1], [1, -1]].map(([down, across]) =>
            this.project(layer, row + down * 0.47, column + across * 0.47).slice(0, 2),
          );
          const state = last.includes(name) ? "nx-last" : "";
          return make("polygon", { points: corners.join(" "), "data-spot": name, class: state });
        }),
      );
      const taken = rows.flat().filter((name) => marks[name]);
      const pieces = taken.sort((a, b) => centres[a][2] - centres[b][2]).map((name) => {
        const [x, y] = centres[name];
        const shape = markShape(marks[name], "", position.sides[marks[name]]?.colour);
        const box = { x: x - reach, y: y - 1.2 * reach, width: 2 * reach, height: 2 * reach };
        for (const [attribute, value] of Object.entries(box)) set(shape, attribute, value);
        return shape;
      });
      return make("g", {}, tiles, pieces);
    });
    const ends = line.length && [line[0], line.at(-1)].map((name) => centres[name].slice(0, 2));
    const strike = ends && make("path", { class: "nx-through", d: `M${ends.join(" ")}` });
    this.svg.replaceChildren(...layers.reverse(), strike || "");
  }

  point(name) {
    for (const tile of this.svg.querySelectorAll("[data-spot]")) {
      tile.classList.toggle("nx-pointed", tile.getAttribute("data-spot") === name);
    }
  }
}
