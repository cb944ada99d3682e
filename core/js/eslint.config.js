// For the whole repository. scripts/lint runs it from the top.
import javascript from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  javascript.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // The table of queries gives Mask its methods, and an interface gives it their types.
      "@typescript-eslint/no-unsafe-declaration-merging": "off",
      "@typescript-eslint/no-empty-object-type": "off",
    },
  },
  {
    files: ["bench/**"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
  { files: ["core/**"], languageOptions: { globals: globals.nodeBuiltin } },
];
