// The two game clocks. They count down here between scenes, but only Python can end a game.

import { make, write } from "./dom.js";

const TICK = 100; // milliseconds
const RETRY = 1000; // between reports of an empty clock

function written(seconds) {
  if (seconds < 10) return seconds.toFixed(1);
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export class Clocks {
  constructor(onEmpty) {
    this.onEmpty = onEmpty;
    this.faces = [0, 1].map(() => make("span", { role: "timer" }));
    this.node = make("div", { class: "nx-clocks" }, this.faces);
  }

  /** @param {Scene} scene */
  show({ players, botsOnly, thinking, stuck, held }) {
    clearInterval(this.timer);
    this.node.hidden = players[0].clock === undefined;
    if (this.node.hidden) return;
    const isPaused = stuck || held || (botsOnly && !thinking);
    const began = performance.now();
    let reported = 0;
    const draw = () => {
      players.forEach(({ name, clock, ticking }, index) => {
        const left = Math.max(0, clock - (ticking && !isPaused ? (performance.now() - began) / 1000 : 0));
        const face = this.faces[index];
        write(face, written(left));
        face.ariaLabel = `${name}'s clock`;
        face.classList.toggle("nx-ticking", ticking);
        face.classList.toggle("nx-short", left < 10);
        if (ticking && !left && performance.now() > Math.max(reported, began) + (reported ? RETRY : 0)) {
          reported = performance.now();
          this.onEmpty();
        }
      });
    };
    draw();
    if (players.some((player) => player.ticking)) {
      this.timer = setInterval(() => (this.node.isConnected ? draw() : clearInterval(this.timer)), TICK);
    }
  }
}
