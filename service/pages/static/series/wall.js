/** A wall that shows one series. A tournament's wall can show it too, in turn with its own views. */

import { fill } from "../dom.js";
import { THEMES, wear } from "../screens/look.js";
import { listPane } from "../screens/panes.js";
import { TICK_MS } from "../screens/timer.js";
import { seriesList, seriesPane } from "./list.js";

const query = new URLSearchParams(location.search);
const [theme, seconds] = [query.get("theme") ?? "", Number(query.get("page_seconds"))];
const pane = seriesPane(listPane(seriesList), {
  series: document.body.dataset.series,
  category: query.get("category"),
});
const main = document.createElement("main");

wear(null, THEMES.includes(theme) ? theme : null);
main.append(pane.element);
fill(document.body, main);
new ResizeObserver(() => pane.draw()).observe(main);
setInterval(() => pane.tick?.(0), TICK_MS);
setInterval(
  () => {
    if (pane.pager) pane.pager.page = (pane.pager.page + 1) % pane.pager.pages;
    pane.draw();
  },
  1000 * (seconds >= 1 && seconds <= 3600 ? seconds : 10),
);
