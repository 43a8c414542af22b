import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "site", ".venv"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Names from a game or a file must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["bindings/web/{tests,benches}/**"], languageOptions: { globals: globals.node } },
];
