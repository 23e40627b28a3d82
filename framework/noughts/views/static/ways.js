// The front page's form: a game, and three ways to play it. Its game follows the board's Set up.

import { make } from "./dom.js";

export class WaysToPlay {
  constructor(form, board, send) {
    this.menu = form.variant;
    this.custom = make("option"); // for a variant with options
    for (const way of form.querySelectorAll("[data-against]")) {
      way.addEventListener("click", () => {
        const [variant, options] = this.menu.value.split(":");
        send({ action: "new", choices: { variant, options, clock: form.clock?.value, b: way.dataset.against } });
      });
    }
    for (const type of ["input", "change"]) {
      board.addEventListener(type, ({ target }) => target.form && this.choose(specOf(target.form)));
    }
  }

  follow(spec) {
    if (spec !== this.onBoard) this.choose(spec);
    this.onBoard = spec;
  }

  choose(spec) {
    this.custom.remove();
    this.menu.value = this.custom.textContent = spec;
    if (this.menu.value !== spec) this.menu.append(this.custom);
    this.menu.value = spec;
  }
}

function specOf({ variant, size, options }) {
  const chosen = [size.value && `size=${size.value}`, options.value.trim()].filter(Boolean);
  return chosen.length ? `${variant.value}:${chosen}` : variant.value;
}
