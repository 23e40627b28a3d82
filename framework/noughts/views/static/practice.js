// A tree to work by hand: fields for each node's value, α and β, and branches to strike out.

import { button, make, set, write } from "./dom.js";
import { markWhenKernelGoes } from "./kernel.js";

const FIELDS = { value: ["v", "value", "?"], alpha: ["α", "alpha", "−∞"], beta: ["β", "beta", "∞"] };

function leavesOf(node) {
  return node.children.reduce((sum, child) => sum + leavesOf(child), 0) || 1;
}

function edges(node) {
  let passed = 0;
  const paths = node.children.map((child) => {
    const middle = passed + leavesOf(child) / 2;
    passed += leavesOf(child);
    return make("path", { d: `M${leavesOf(node) / 2} 0L${middle} 1`, "data-to": child.name });
  });
  const shape = { viewBox: `0 0 ${passed} 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return make("svg", { class: "nx-edges", ...shape }, paths);
}

class Sheet {
  constructor(model) {
    this.model = model;
    this.task = make("p", {});
    this.tree = make("div", { class: "nx-practice-tree" });
    this.remark = make("p", { class: "nx-remark", role: "status" });
    this.next = button("New tree", () => model.send({ action: "next" }));
    const controls = make("div", { class: "nx-practice-controls" }, button("Check", () => this.check()), this.next);
    const own = { class: "nx nx-practice", "data-lm-suppress-shortcuts": "true" };
    this.node = make("div", own, this.task, this.tree, controls, this.remark);
  }

  showQuestion() {
    const { task, root, hasMore } = this.model.get("question");
    const { entries, struck } = structuredClone(this.model.get("working"));
    this.entries = entries;
    this.struck = struck;
    write(this.task, task);
    this.next.hidden = !hasMore;
    this.tree.replaceChildren(this.subtree(root, true));
    this.tree.scrollLeft = 0;
    this.showStruck();
    this.showRemark();
  }

  // A node's fields come after its children, so that Tab goes in the order of the search.
  subtree(node, isRoot = false) {
    const toggle = () => this.toggle(node.name);
    const naming = { class: "nx-branch", "aria-label": `Strike out ${node.name}`, "data-field": "branch" };
    /** @type {Element[]} */
    const parts = isRoot ? [] : [make("button", { type: "button", onclick: toggle, ...naming }, node.name)];
    if (node.children.length) {
      const below = make("div", { class: "nx-below" }, node.children.map((child) => this.subtree(child)));
      parts.push(edges(node), below, this.card(node));
    } else {
      parts.push(make("div", { class: "nx-leaf" }, node.label));
    }
    const style = `--leaves: ${leavesOf(node)}`;
    return make("div", { class: "nx-subtree", "data-node": node.name, style }, parts);
  }

  card({ name, label }) {
    const fields = Object.entries(FIELDS).map(([field, [sign, word, placeholder]]) => {
      const input = make("input", {
        "aria-label": `${word} of ${name}`,
        "data-field": field,
        placeholder,
        autocapitalize: "off",
        autocomplete: "off",
        oninput: () => {
          this.entries[name] = { ...this.entries[name], [field]: input.value };
          this.edited();
        },
        onkeydown: (event) => event.key === "Enter" && this.check(),
      });
      input.value = this.entries[name]?.[field] ?? "";
      return make("label", {}, sign, input);
    });
    return make("div", { class: "nx-card" }, make("b", {}, label === "MAX" ? "▲ " : "▼ ", label), fields);
  }

  /** @returns {any[]} */
  all(selector) {
    return [...this.tree.querySelectorAll(selector)];
  }

  toggle(name) {
    this.struck = this.struck.includes(name) ? this.struck.filter((one) => one !== name) : [...this.struck, name];
    this.showStruck();
    this.edited();
  }

  get working() {
    return structuredClone({ entries: this.entries, struck: this.struck });
  }

  // The kernel draws the working into the picture that a reopened notebook shows.
  edited() {
    this.model.set("working", this.working);
    this.model.save_changes();
    this.showRemark();
  }

  showStruck() {
    for (const subtree of this.all(".nx-subtree")) {
      const isStruck = this.struck.includes(subtree.dataset.node);
      subtree.classList.toggle("nx-struck", isStruck);
      subtree.querySelector(":scope > .nx-branch")?.setAttribute("aria-pressed", String(isStruck));
    }
    for (const edge of this.all("path")) {
      edge.classList.toggle("nx-struck", this.struck.includes(edge.dataset.to));
    }
    for (const control of this.all("input, button")) {
      const owner = control.matches("button") ? control.parentNode.parentNode : control;
      control.disabled = Boolean(owner.closest(".nx-struck"));
    }
  }

  check() {
    this.model.send({ action: "check", working: this.working });
  }

  // A remark is about the working that was checked, so it goes when that is edited.
  showRemark() {
    const isCurrent = JSON.stringify(this.model.get("remark").working) === JSON.stringify(this.working);
    const { text = "", node, field, is_wrong: isWrong } = isCurrent ? this.model.get("remark") : {};
    write(this.remark, text);
    set(this.remark, "data-tone", text && (isWrong ? "wrong" : "right"));
    for (const control of this.all("[data-field]")) {
      const isMeant = control.dataset.field === field && control.closest(".nx-subtree").dataset.node === node;
      control.classList.toggle("nx-meant", isMeant);
    }
  }

  showVerdict() {
    this.showRemark();
    if (this.node.contains(document.activeElement)) this.all(".nx-meant")[0]?.focus();
  }
}

export default {
  render({ model, el }) {
    const sheet = new Sheet(model);
    el.append(sheet.node);
    markWhenKernelGoes(model, el);
    model.on("change:question", () => sheet.showQuestion());
    model.on("change:remark", () => sheet.showVerdict());
    sheet.showQuestion();
  },
};
