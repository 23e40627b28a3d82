// What the course's website adds to JupyterLite.

import { forEachDocument, restoredApp } from "./lite/app.js";
import { followPublished } from "./lite/editions.js";
import { offerRestartOnInterrupt, onRun, remindToDownload, saveInTurn } from "./lite/saving.js";

const app = await restoredApp();
const lessons = JSON.parse(document.querySelector("#nx-lessons").textContent);
const isNarrow = matchMedia("(max-width: 760px)");

// On a phone the notebook gets the whole width. The View menu still opens the list of files.
for (const side of ["left", "right"]) {
  if (isNarrow.matches === app.shell.isSideTabBarVisible(side)) app.shell.toggleSideTabBarVisibility(side);
}
app.commands.commandExecuted.connect(async (_, { id, result }) => {
  if (id !== "filebrowser:go-to-path" || !isNarrow.matches) return;
  await result; // a link to a lesson shows it in the list of files too
  app.shell.collapseLeft();
});
offerRestartOnInterrupt(app);
forEachDocument(app, (context) => {
  if (isNarrow.matches) app.shell.collapseLeft();
  saveInTurn(context);
  let isFirstRun = true;
  onRun(context, () => {
    context.save();
    if (!isFirstRun) return;
    isFirstRun = false;
    navigator.storage?.persist?.(); // or else the browser may erase the site's files to make room
    if (!lessons.includes(context.path)) remindToDownload(app, context);
  });
  followPublished(app, context);
});
