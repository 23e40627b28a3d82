// The form that sets up a game, and the player's preferences.

import { make } from "./dom.js";
import { choicesOf, labelled, select } from "./fields.js";

const THEMES = [["plain", "Plain"], ["chalk", "Chalkboard"], ["paper", "Paper"], ["contrast", "High contrast"]];

/** @param {string} side @param {string} title @param {SetupScene} offer */
function sideFields(side, title, { levels, bots, choices }) {
  const group = (label, names) => make("optgroup", { label }, choicesOf(names));
  const who = select(side, [["person", "A person"]], "person");
  who.append(group("Levels", levels), group("Bots", bots));
  who.value = choices[side];
  const detail = make("input", { name: `${side}_detail`, value: choices[`${side}_detail`] });
  const field = make("div");
  const adapt = () => {
    const isPerson = who.value === "person";
    detail.placeholder = isPerson ? "" : "such as slip=0.1";
    field.replaceChildren(labelled(`${title}'s ${isPerson ? "name" : "options"}`, detail));
  };
  who.addEventListener("change", () => {
    detail.value = "";
    adapt();
  });
  adapt();
  return [labelled(title, who), field];
}

/** @param {SetupScene} offer @param {Preferences} preferences @param {Function} send */
export function setupForm(offer, preferences, send) {
  const { choices } = offer;
  const variants = new Map(offer.variants);
  const variant = select("variant", [...variants.keys()], choices.variant);
  const size = make("input", { name: "size", type: "number", min: 1, value: choices.size });
  const options = make("input", { name: "options", value: choices.options });
  const sides = [["a", "Side A"], ["b", "Side B"]];
  const x = select("x", [["opener", "Whoever opens"], ...sides], choices.x);
  const adapt = () => {
    const { size: usual, first, ...others } = variants.get(variant.value);
    Object.assign(size, { disabled: !usual, placeholder: usual ?? "" });
    x.disabled = !first;
    options.disabled = !Object.keys(others).length;
    options.placeholder = Object.keys(others).map((name) => `${name}=`).join(", ");
  };
  variant.addEventListener("change", () => {
    size.value = options.value = "";
    adapt();
  });
  adapt();

  const onsubmit = (event) => {
    event.preventDefault();
    send("new", { choices: Object.fromEntries(new FormData(event.target)) });
  };
  const theme = select(null, THEMES, preferences.theme, {
    onchange: () => send("prefer", { theme: theme.value }),
  });
  const sound = select(null, ["off", "on"], preferences.sound ? "on" : "off", {
    onchange: () => send("prefer", { sound: sound.value === "on" }),
  });
  return make(
    "form",
    { class: "nx-form", "aria-label": "Set up a game", onsubmit },
    labelled("Variant", variant),
    make("div", { class: "nx-pair" }, labelled("Size", size), labelled("Other options", options)),
    sides.flatMap(([side, title]) => sideFields(side, title, offer)),
    labelled("Who opens", select("opens", [...sides, ["turns", "Take turns"]], choices.opens)),
    labelled("Who has X", x),
    labelled("Clock, in seconds", make("input", { name: "clock", value: choices.clock, placeholder: "such as 60+1" })),
    labelled("Theme", theme),
    labelled("Sound", sound),
    make("button", { class: "nx-button nx-primary" }, "Start"),
  );
}
