// Brings a teacher's corrections to a learner who already has a copy of the file.

import { notify } from "./app.js";

const isNotebook = (path) => path.endsWith(".ipynb");

// What a person wrote in a file. Running a notebook changes only its outputs, which do not count.
function writing(path, text) {
  if (!isNotebook(path)) return text.replaceAll("\r\n", "\n");
  return JSON.stringify(JSON.parse(text).cells.map(({ source }) => [source].flat().join("")));
}

// `base` is what the published file held when the learner's copy last agreed with it.
export async function followPublished(app, context) {
  const { path, model } = context;
  if (!isNotebook(path) && !path.endsWith(".py")) return;
  const own = () => writing(path, model.toString());
  const opened = own();
  const url = new URL(`../files/${path.split("/").map(encodeURIComponent).join("/")}`, location.href);
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) return; // the learner made this file
  const text = await response.text();
  const [published, key] = [writing(path, text), `noughts ${url.pathname}`];
  const base = localStorage.getItem(key);
  const acknowledge = () => localStorage.setItem(key, published);
  if (published === opened || published === base) return acknowledge();
  if (own() === base) {
    model.fromString(text);
    await context.save();
    return acknowledge();
  }
  const news = base ? "has been updated since you began your copy" : "differs from your copy";
  notify(app, `The published file ${news}. Your work stays as it is.`, {
    "Open it beside mine": () => openBeside(app, path, text).then(acknowledge),
    Ignore: acknowledge,
  });
}

async function openBeside(app, path, text) {
  const { contents } = app.serviceManager;
  const exists = (name) => contents.get(name, { content: false }).then(Boolean, () => false);
  let name;
  for (let number = 1; !name || (await exists(name)); number++) {
    name = path.replace(/\.\w+$/, (suffix) => `-published${number > 1 ? `-${number}` : ""}${suffix}`);
  }
  const notebook = isNotebook(path) && { type: "notebook", format: "json", content: JSON.parse(text) };
  await contents.save(name, notebook || { type: "file", format: "text", content: text });
  await app.commands.execute("docmanager:open", { path: name });
}
