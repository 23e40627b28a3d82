// Shows SVG that the kernel drew, keeps its focus point in view, and reports clicks on its targets.

import { make } from "./dom.js";

function drawCanvas({ model, el }) {
  const frame = make("div", { class: "nx nx-canvas" });
  el.classList.add("nx-shrinks");
  el.append(frame);

  function press(event) {
    const { key } = event.target.dataset;
    if (key === undefined || (event.key && !["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    model.send({ key: Number(key) });
  }
  frame.addEventListener("click", press);
  frame.addEventListener("keydown", press);

  function update() {
    const pressed = frame.contains(document.activeElement) && document.activeElement.textContent;
    frame.innerHTML = model.get("markup"); // the kernel has escaped all its text
    if (pressed) {
      const path = (name) => name.replace(/^(Open|Close) /, "");
      const targets = [...frame.querySelectorAll("[data-key]")];
      targets.find((target) => path(target.textContent) === path(pressed))?.focus();
      return;
    }
    const focus = frame.querySelector("[data-focus]")?.getBoundingClientRect();
    const view = frame.getBoundingClientRect();
    if (focus && (focus.left < view.left + 40 || focus.left > view.right - 40)) {
      frame.scrollLeft += focus.left - view.left - view.width / 2;
    }
  }
  model.on("change:markup", update);
  update();
}

export default { render: drawCanvas };
