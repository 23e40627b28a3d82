// JupyterLite's application, as the website's own scripts use it.

/** @returns {Promise<any>} */
export async function restoredApp() {
  while (!("jupyterapp" in window)) await new Promise((resolve) => setTimeout(resolve, 50));
  const app = /** @type {any} */ (window.jupyterapp);
  await app.restored;
  return app;
}

// Call `action` once for each document, when it has first been opened and loaded.
export function forEachDocument(app, action) {
  const seen = new WeakSet();
  const look = () => {
    for (const { context } of app.shell.widgets("main")) {
      if (!context || seen.has(context)) continue;
      seen.add(context);
      context.ready.then(() => action(context));
    }
  };
  app.shell.currentChanged.connect(look);
  look();
}

let actionCount = 0;

// Show a message in the corner until it is closed. `actions` maps each button's label to a function.
export function notify(app, message, actions) {
  const buttons = Object.entries(actions).map(([label, execute]) => {
    const commandId = `noughts:action-${actionCount++}`;
    app.commands.addCommand(commandId, { execute });
    return { label, commandId };
  });
  const options = { autoClose: false, actions: buttons };
  return app.commands.execute("apputils:notify", { message, type: "info", options });
}
