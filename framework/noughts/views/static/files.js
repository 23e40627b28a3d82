// Saving a game to a file, and loading one.

import { button, make } from "./dom.js";

const LARGEST = 1_000_000; // bytes; a larger file is refused by its size alone

export function saveButton(currentGame) {
  return button("Save", () => {
    const game = currentGame();
    const href = URL.createObjectURL(new Blob([JSON.stringify(game) + "\n"], { type: "application/json" }));
    make("a", { href, download: `${game.variant.replace(/[^\w-]+/g, "-")}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10_000);
  });
}

export function loadButton(send) {
  const input = make("input", { type: "file", accept: ".json,application/json", hidden: "" });
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    const bytes = file.size > LARGEST ? [] : new Uint8Array(await file.arrayBuffer());
    const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    send("load", { name: file.name, size: file.size, data });
    input.value = "";
  });
  return [button("Load", () => input.click()), input];
}
