// A bare position to click on, for widgets that let the reader choose one.

import { make } from "./dom.js";
import { PositionView } from "./position.js";

function drawPicker({ model, el }) {
  const view = new PositionView((move) => model.send({ move }));
  el.append(make("div", { class: "nx nx-chooser", tabindex: -1 }, view.node));
  const update = () => view.show(model.get("position"), true);
  model.on("change:position", update);
  update();
}

export default { render: drawPicker };
