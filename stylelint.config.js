/** Holds the style sheets to the oldest browsers in package.json. Biome does all other linting. */

/** A browser that lacks one of these drops it, and the page is none the worse. */
const OPTIONAL = [
  "properties.accent-color",
  "selectors.focus-visible",
  "selectors.backdrop",
  "selectors.backdrop.dialog",
  "properties.text-underline-offset",
  "at-rules.media.prefers-contrast",
  "at-rules.page",
  "at-rules.page.size",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: OPTIONAL, partialImplementation: true } }],
  },
};
