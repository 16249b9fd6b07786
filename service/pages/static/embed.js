/**
 * Live tables, a bracket and a clock for any website:
 *
 *     <script type="module" src="https://scores.example.org/static/embed.js"></script>
 *     <roundbook-standings tournament="club-night" top="10"></roundbook-standings>
 *
 * They take the page's own font and colour. `::part(table)`, `::part(heading)` and `::part(cell)` style the rest.
 * They are in the language of the page's `<html lang>`, or of `embed.js?lang=sv`, or else of the browser.
 */

const wanted = [
  new URL(import.meta.url).searchParams.get("lang"),
  document.documentElement.lang,
  ...navigator.languages,
];

// The phrases must be there before the elements' scripts run. Without them, the elements are in English.
import(`./phrases.js?lang=${encodeURIComponent(wanted.filter(Boolean).join())}`)
  .catch(() => {})
  .then(() => import("./embed-elements.js"));

export {};
