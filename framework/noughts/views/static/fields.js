// Form fields and tables.

import { make } from "./dom.js";

export function labelled(text, control) {
  control.setAttribute("aria-label", text);
  return make("label", { class: "nx-labelled" }, make("span", {}, text), control);
}

// Each choice is a value, or a value and its text.
export function choicesOf(choices) {
  return choices.map((choice) => {
    const [value, text = value] = [choice].flat();
    return make("option", { value }, text);
  });
}

export function select(name, choices, value, attributes = {}) {
  const node = make("select", { name, ...attributes }, choicesOf(choices));
  node.value = value;
  return node;
}

export function tableOf(caption, headings, rows) {
  const cell = (tag) => (item) => make(tag, { class: typeof item === "number" && "nx-number" }, item);
  const heads = headings.map((text, column) =>
    make("th", { class: typeof rows[0]?.[column] === "number" && "nx-number" }, text),
  );
  const table = make(
    "table",
    {},
    make("caption", {}, caption),
    make("thead", {}, make("tr", {}, heads)),
    make("tbody", {}, rows.map((row) => make("tr", {}, row.map(cell("td"))))),
  );
  return make("div", { class: "nx-table", tabindex: 0, role: "group", "aria-label": caption }, table);
}

// Replace a part of the page, and keep the focus on the control of the same name.
export function refill(node, ...children) {
  const name = node.contains(document.activeElement) && document.activeElement.getAttribute("name");
  node.replaceChildren(...children.filter(Boolean));
  if (name) (node.querySelector(`[name="${CSS.escape(name)}"]`) ?? node.querySelector("[name]"))?.focus();
}
