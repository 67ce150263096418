import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build/", "build-*/", "clients/js/src/generated/"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    languageOptions: { ecmaVersion: 2023, globals: globals.nodeBuiltin },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  // A browser test also has functions that run in the page.
  { files: ["console/**", "tests/console/**", "examples/web-game/page/**", "tests/clients/**"], languageOptions: { globals: globals.browser } },
];
