/** Holds the pages' scripts to the oldest browsers in package.json. Biome does all other linting. */

import { createRequire } from "node:module";
import webApis from "eslint-plugin-compat";
import language from "eslint-plugin-es-x";

const require = createRequire(import.meta.url);
const { api, javascript } = require("@mdn/browser-compat-data");
const FLOOR = { chrome: 85, safari: 15 };

/** What static/polyfills.js supplies. */
const SUPPLIED = ["at", "findLast", "toReversed", "hasOwn", "replaceChildren", "requestSubmit", "showModal"];
/** The members that a script may use, since it works on without them. */
const OPTIONAL = ["wakeLock", "inert", "requestFullscreen", "exitFullscreen", "fullscreenElement", "vibrate"];
/** The rules for what is newer than ES2021, and yet is in both browsers or is supplied. */
const ALLOWED = [
  "class-fields",
  "class-instance-fields",
  "class-static-fields",
  "class-private-fields",
  "class-private-methods",
  "object-hasown",
  "array-prototype-at",
  "string-prototype-at",
  "array-prototype-findlast-findlastindex",
  "array-prototype-toreversed",
];

function supported({ __compat }) {
  return Object.entries(FLOOR).every(([browser, floor]) =>
    [__compat.support[browser]]
      .flat()
      .some(
        (each) => !each.flags && !each.prefix && Number.parseFloat(`${each.version_added}`.replace("≤", "")) <= floor,
      ),
  );
}

/**
 * The plugins do not know what a method is called on, so they miss `element.checkVisibility()`. This refuses, by name,
 * each member of the common objects that is too new on all of them.
 */
function newerMembers() {
  const common =
    /^(Node|Element|Document|ShadowRoot|Event|URL|URLSearchParams|Headers|Response|Blob|Crypto|Navigator|AbortSignal|AbortController|HTML(Form|Input|Select|Dialog|TextArea|Button)?Element)$/;
  const owners = [
    ...Object.keys(api).flatMap((name) => (common.test(name) ? api[name] : [])),
    ...["Array", "String", "Object", "Map", "Set", "Promise", "Date", "JSON"].map((name) => javascript.builtins[name]),
  ];
  const members = owners.flatMap(Object.entries).filter(([, member]) => member.__compat?.status.standard_track);
  const old = new Set(members.filter(([, member]) => supported(member)).map(([name]) => name));
  const names = new Set(members.map(([name]) => name).filter((name) => !old.has(name)));
  // A single word, such as `size` or `role`, is as likely to be a field of our own data, so only its calls are refused.
  return [...names]
    .map((name) => name.replace(/_static$/, ""))
    .filter((name) => /^\w+$/.test(name) && !old.has(name) && ![...SUPPLIED, ...OPTIONAL].includes(name))
    .map((name) => ({
      selector: `${/[A-Z]/.test(name) ? "" : "CallExpression > "}MemberExpression${/[A-Z]/.test(name) ? "" : ".callee"}[computed=false][property.type="Identifier"][property.name="${name}"]`,
      message: `${name} is missing from Chromium 85 or Safari 15.`,
    }));
}

export default [
  {
    files: ["service/pages/static/**/*.js"],
    plugins: { compat: webApis, "es-x": language },
    languageOptions: { ecmaVersion: 2022 },
    settings: {
      lintAllEsApis: true,
      polyfills: [
        "Object.hasOwn",
        "Array.at",
        "navigator.wakeLock",
        "navigator.vibrate",
        "document.fullscreenElement",
        "document.exitFullscreen",
      ],
    },
    rules: {
      "compat/compat": "error",
      // Both browsers have ES2021 and classes' fields, except that Safari cannot look behind in a regular expression.
      ...language.configs["flat/restrict-to-es2021"].rules,
      "es-x/no-regexp-lookbehind-assertions": "error",
      ...Object.fromEntries(ALLOWED.map((rule) => [`es-x/no-${rule}`, "off"])),
      "no-restricted-syntax": ["error", ...newerMembers()],
    },
  },
  { files: ["service/pages/static/too-old.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
