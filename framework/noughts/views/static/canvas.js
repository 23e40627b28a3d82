// A drawing as a widget of its own.

import { make } from "./dom.js";
import { Drawing } from "./drawing.js";
import { markWhenKernelGoes } from "./kernel.js";

function drawCanvas({ model, el }) {
  const drawing = new Drawing((key) => model.send({ key }));
  el.classList.add("nx-shrinks");
  el.append(make("div", { class: "nx" }, drawing.node));
  markWhenKernelGoes(model, el);
  const update = () => drawing.show(model.get("markup"));
  model.on("change:markup", update);
  update();
}

export default { render: drawCanvas };
