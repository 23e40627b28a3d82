import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "build", "**/bundles"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-shadow": "error", "prefer-const": "error" } },
  { files: ["framework/**"], languageOptions: { globals: globals.browser } },
  { files: ["scripts/**"], languageOptions: { globals: globals.node } },
];
