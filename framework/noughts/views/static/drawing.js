// A frame for SVG that Python drew. It keeps the drawing's focus in view, and reports
// clicks on its targets.

import { make, set } from "./dom.js";

const MARGIN = 16; // pixels

export class Drawing {
  constructor(onPress) {
    // A reader who opens and closes subtrees is left where they are.
    this.isBrowsing = this.awaitsReply = false;
    const press = (event) => {
      const { key } = event.target.dataset;
      if (key === undefined || (event.key && !["Enter", " "].includes(event.key))) return;
      event.preventDefault();
      this.isBrowsing = this.awaitsReply = true;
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
    [this.isBrowsing, this.awaitsReply] = [this.awaitsReply, false];
    if (pressed) this.refocus(pressed);
    this.showFocus();
    this.scrollPageToFocus();
  }

  refocus(pressed) {
    const path = (target) => target.textContent.replace(/^(Open|Close) /, "");
    const targets = /** @type {NodeListOf<SVGElement>} */ (this.node.querySelectorAll("[data-key]"));
    [...targets].find((target) => path(target) === path(pressed))?.focus({ preventScroll: !this.isBrowsing });
  }

  showFocus() {
    const frame = this.node;
    const scrolls = frame.scrollWidth > frame.clientWidth || frame.scrollHeight > frame.clientHeight;
    set(frame, "tabindex", scrolls && 0); // so that keys can scroll it
    const area = frame.querySelector("[data-focus]") ?? frame.querySelector("[data-start]");
    if (!area || this.isBrowsing) return;
    const [box, view] = [area.getBoundingClientRect(), frame.getBoundingClientRect()];
    frame.scrollLeft += shift(box.left - view.left, box.width, frame.clientWidth);
    const covered = frame.querySelector(".nx-caption")?.clientHeight ?? 0; // it stays at the top
    frame.scrollTop += shift(box.top - view.top - covered, box.height, frame.clientHeight - covered);
  }

  // The frame itself may run off the window. Only a reader who is at the controls is taken along.
  scrollPageToFocus() {
    const widget = this.node.closest(".nx-stepper");
    if (this.isBrowsing || !widget?.matches(":focus-within, :hover")) return;
    const { top } = widget.getBoundingClientRect();
    if (top < 0 || top > innerHeight) return;
    this.node.querySelector("[data-focus]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

// How far to scroll along one axis: not at all if the thing is well in view, or else to centre it.
function shift(start, size, room) {
  const isInView = start >= MARGIN && start + size <= room - MARGIN;
  return isInView ? 0 : start + size / 2 - room / 2;
}
