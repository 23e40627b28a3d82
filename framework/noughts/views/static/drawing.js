// A frame for SVG that Python drew. It keeps the drawing's focus point in view, and reports
// clicks on its targets.

import { make, set } from "./dom.js";

export class Drawing {
  constructor(onPress) {
    const press = (event) => {
      const { key } = event.target.dataset;
      if (key === undefined || (event.key && !["Enter", " "].includes(event.key))) return;
      event.preventDefault();
      onPress(Number(key));
    };
    this.node = make("div", { class: "nx-canvas", onclick: press, onkeydown: press });
    new ResizeObserver(() => this.showFocus()).observe(this.node);
  }

  show(markup) {
    if (markup === this.markup) return;
    this.markup = markup;
    const { activeElement } = document;
    const pressed = activeElement?.hasAttribute("data-key") && this.node.contains(activeElement) && activeElement;
    this.node.innerHTML = markup; // the kernel has escaped all its text
    if (!pressed) return this.showFocus();
    const path = (target) => target.textContent.replace(/^(Open|Close) /, "");
    const targets = /** @type {NodeListOf<SVGElement>} */ (this.node.querySelectorAll("[data-key]"));
    [...targets].find((target) => path(target) === path(pressed))?.focus();
  }

  showFocus() {
    const frame = this.node;
    set(frame, "tabindex", frame.scrollWidth > frame.clientWidth && 0); // so that keys can scroll it
    const focus = frame.querySelector("[data-focus]")?.getBoundingClientRect();
    if (!focus) return;
    const view = frame.getBoundingClientRect();
    const [x, y] = [focus.left - view.left, focus.top - view.top];
    if (x < 40 || x > view.width - 40) frame.scrollLeft += x - view.width / 2;
    if (y < 70 || y > view.height - 70) frame.scrollTop += y - view.height / 2;
  }
}
