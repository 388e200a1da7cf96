// ESLint's rules for what the oldest supported browsers lack. They hold for all JavaScript that we ship.

import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";
import { BROWSERS } from "./browsers.js";

// Without types, a method is known only by its name, and iterators share most of theirs with arrays.
const iteratorRules = Object.keys(es.configs["flat/no-iterator-helpers"].rules).filter((rule) => rule.includes("prototype"));
/** Newer members of the DOM, which eslint-plugin-compat does not notice. */
const NEWER_MEMBERS = [
  { object: "AbortSignal", property: "any" },
  { object: "URL", property: "canParse" },
  { object: "URL", property: "parse" },
  ...["checkVisibility", "setHTMLUnsafe", "showPopover", "togglePopover", "startViewTransition"].map((property) => ({ property })),
];

export default [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2023"],
  {
    languageOptions: { globals: globals.browser },
    settings: { browsers: BROWSERS, "es-x": { aggressive: true } },
    rules: {
      ...Object.fromEntries(iteratorRules.map((rule) => [rule, ["error", { aggressive: false }]])),
      "no-restricted-properties": ["error", ...NEWER_MEMBERS],
    },
  },
];
