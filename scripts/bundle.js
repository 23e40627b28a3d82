// Bundles each entry module with its imports, since a widget's script cannot import files.
// The bundles are committed, so that users need no Node. With --check, it only compares them.

import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";

const folder = "framework/noughts/views/static";
const checking = process.argv.includes("--check");
const { outputFiles = [] } = buildSync({
  entryPoints: ["board", "canvas", "lab", "picker", "practice", "replays", "starting", "web"].map(
    (name) => `${folder}/${name}.js`,
  ),
  outdir: `${folder}/bundles`,
  bundle: true,
  format: "esm",
  minify: true,
  write: !checking,
});
for (const { path, text } of outputFiles) {
  if (readFileSync(path, "utf8") !== text) throw new Error(`${path} is out of date: npm run build`);
}
