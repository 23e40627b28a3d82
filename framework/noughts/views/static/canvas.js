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

  function showFocus() {
    const focus = frame.querySelector("[data-focus]")?.getBoundingClientRect();
    if (!focus) return;
    const view = frame.getBoundingClientRect();
    const [x, y] = [focus.left - view.left, focus.top - view.top];
    if (x < 40 || x > view.width - 40) frame.scrollLeft += x - view.width / 2;
    if (y < 70 || y > view.height - 70) frame.scrollTop += y - view.height / 2;
  }
  new ResizeObserver(showFocus).observe(frame);

  function update() {
    const pressed = frame.contains(document.activeElement) && document.activeElement.textContent;
    frame.innerHTML = model.get("markup"); // the kernel has escaped all its text
    if (pressed) {
      const path = (name) => name.replace(/^(Open|Close) /, "");
      const targets = [...frame.querySelectorAll("[data-key]")];
      targets.find((target) => path(target.textContent) === path(pressed))?.focus();
      return;
    }
    showFocus();
  }
  model.on("change:markup", update);
  update();
}

export default { render: drawCanvas };
