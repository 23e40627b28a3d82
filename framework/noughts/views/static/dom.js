// Making elements. Text goes in as text nodes, so nothing that a user typed can become markup.

const SVG_TAGS = new Set(["svg", "g", "path", "circle", "line", "polygon", "polyline"]);

/**
 * @template {string} Tag
 * @param {Tag} tag
 * @returns {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : SVGElement}
 */
export function make(tag, attributes = {}, ...children) {
  const node = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else set(node, name, value);
  }
  // Without this, JupyterLab takes the keys for its own shortcuts.
  if (node.tabIndex >= 0 || "tabindex" in attributes) node.dataset.lmSuppressShortcuts = "true";
  node.append(...children.flat(2).filter((child) => child != null && child !== false));
  return /** @type {any} */ (node);
}

// Ctrl+S and its like are still JupyterLab's. This runs before it looks for that attribute.
function releaseShortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || !event.target.closest?.(".nx")) return;
  for (const node of event.composedPath().filter((one) => one.dataset?.lmSuppressShortcuts)) {
    delete node.dataset.lmSuppressShortcuts;
    setTimeout(() => (node.dataset.lmSuppressShortcuts = "true"));
  }
}

// Each widget loads this module anew.
if (!("nxKeys" in document.documentElement.dataset)) {
  document.documentElement.dataset.nxKeys = "";
  window.addEventListener("keydown", releaseShortcut, { capture: true });
}

export function set(node, name, value) {
  if (value == null || value === false) node.removeAttribute(name);
  else node.setAttribute(name, value);
}

// Rewriting the same text would make a screen reader say it again.
export function write(node, text) {
  if (node.textContent !== String(text)) node.textContent = text;
}

// A button that is switched off keeps the focus, which one that is `disabled` would drop.
export function button(label, act, attributes = {}) {
  const onclick = (event) => node.ariaDisabled !== "true" && act(event);
  const node = make("button", { type: "button", class: "nx-button", onclick, ...attributes }, label);
  return node;
}

export function enable(node, enabled) {
  set(node, "aria-disabled", !enabled && "true");
}

// Show a message where the reader will see it, if they have been using this part of the page.
export function announce(node, text) {
  const isNew = text && node.textContent !== text;
  write(node, text);
  if (isNew && node.closest(".nx")?.matches(":focus-within")) node.scrollIntoView({ block: "nearest" });
}
