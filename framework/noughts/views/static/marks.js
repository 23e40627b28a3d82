// A side with a colour has discs. Otherwise X and O are drawn, and any other mark is written.

import { make } from "./dom.js";

export function markShape(mark, extraClass = "", colour = "") {
  const attributes = { class: `nx-mark ${extraClass}`, "data-mark": mark, "aria-hidden": "true" };
  if (colour) {
    const piece = { class: `${attributes.class} nx-piece`, style: `--piece: var(--nx-${colour})` };
    return make("svg", { ...attributes, ...piece, viewBox: "0 0 100 100" }, make("circle", { cx: 50, cy: 50, r: 39 }));
  }
  const strokes = {
    X: ["M26 26 74 74", "M74 26 26 74"],
    O: ["M50 22a28 28 0 0 0 0 56a28 28 0 0 0 0-56"],
  };
  if (!Object.hasOwn(strokes, mark)) return make("span", attributes, mark);
  const paths = strokes[mark].map((d) => make("path", { d, pathLength: 1 }));
  return make("svg", { ...attributes, viewBox: "0 0 100 100" }, paths);
}

/** @param {MoveLabel} label @param {boolean} small */
export function verdictLabel({ long, short, tone, best }, small) {
  const attributes = { class: best ? "nx-verdict nx-best" : "nx-verdict", "data-tone": tone };
  return make("span", attributes, small ? short : long);
}
