// The Play page shows a board that cannot yet be played, until Python has drawn the real one.
// The page that checks a program shows only the board's message.

import { drawBoard } from "./board.js";

const cover = document.querySelector("#nx-starting");
const scene = JSON.parse(cover.querySelector("script").textContent);
if (location.search.includes("program_form")) cover.textContent = scene.status;
else drawBoard({ model: { get: () => scene, on() {}, send() {} }, el: cover });
for (const button of cover.querySelectorAll("button")) button.disabled = true;

const watcher = new MutationObserver(() => {
  if (!document.querySelector(".jp-OutputArea :is(.nx-board, .nx-program, [data-mime-type$=stderr])")) return;
  cover.remove();
  watcher.disconnect();
});
watcher.observe(document.body, { childList: true, subtree: true });
