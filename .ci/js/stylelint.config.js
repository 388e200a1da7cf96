// Our CSS uses only what the oldest supported browsers have, with every prefix that they need.

import autoprefixer from "autoprefixer";
import postcss from "postcss";
import stylelint from "stylelint";
import { BROWSERS } from "./browsers.js";

/** A browser that lacks one of these shows the same content, a little more plainly. */
const COSMETIC = [
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.accent-color",
  "properties.forced-color-adjust",
  "properties.scrollbar-width",
  "properties.text-wrap",
  "selectors.-moz-progress-bar",
];

// browser-compat accepts a property that needs a prefix, whether or not the prefixed one is there.
const ruleName = "frontline/prefixes";
const prefixes = stylelint.createPlugin(ruleName, () => async (root, result) => {
  const prefixer = postcss([autoprefixer({ overrideBrowserslist: BROWSERS, remove: false })]);
  const written = new Set();
  const copy = root.clone();
  copy.walkDecls((declaration) => void written.add(declaration));
  await prefixer.process(copy, { from: undefined });
  copy.walkDecls((node) => {
    if (!written.has(node)) stylelint.utils.report({ ruleName, result, node, message: `Add ${node.prop}: ${node.value}` });
  });
});

export default {
  plugins: ["stylelint-browser-compat", prefixes],
  rules: {
    "plugin/browser-compat": [true, { browserslist: BROWSERS, allow: { features: COSMETIC } }],
    [ruleName]: true,
  },
};
