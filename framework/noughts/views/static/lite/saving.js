// Keeps a learner's work, which exists only in their browser.

import { notify } from "./app.js";

// JupyterLab takes two overlapping saves for a change by somebody else, so each save waits its turn.
export function saveInTurn(context) {
  const save = context.save.bind(context);
  let last = Promise.resolve();
  context.save = () => (last = last.catch(() => {}).then(save));
}

// Call `action` whenever the document's kernel is asked to run something.
export function onRun({ sessionContext }, action) {
  const listen = () =>
    sessionContext.session?.kernel?.anyMessage.connect((_, { direction, msg }) => {
      if (direction === "send" && msg.header.msg_type === "execute_request") action();
    });
  sessionContext.kernelChanged.connect(listen);
  listen();
}

export function remindToDownload(app, context) {
  const message = "Your work is stored only in this browser, which may erase it. Download a copy when you stop.";
  const download = async () => {
    await context.save();
    await context.download();
  };
  notify(app, message, { Download: download });
}

// A browser's Python cannot be interrupted, but it can be restarted.
export function offerRestartOnInterrupt(app) {
  app.commands.commandExecuted.connect((_, { id }) => {
    const session = app.shell.currentWidget?.sessionContext;
    if (!id.includes("interrupt") || id.startsWith("kernelmenu") || session?.kernelDisplayStatus !== "busy") return;
    const message = "A browser cannot interrupt Python. A restart stops the cell, and keeps what you have typed.";
    notify(app, message, { Restart: () => session.restartKernel() });
  });
}
