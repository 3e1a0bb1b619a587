import js from "@eslint/js";
import { globalIgnores } from "eslint/config";
import globals from "globals";

export default [
  globalIgnores([".venv*/", "build/", "dist/", "data/"]),
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A user's text must stay text: make elements with shell/dom.js.",
        })),
      ],
    },
  },
];
