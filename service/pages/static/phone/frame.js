/** The frame of the pages that players see. */

import { fill, h, write } from "../dom.js";
import { announcements, connection } from "../kit/live.js";
import { haltWhenRefused } from "../kit/page.js";
import { pageOf, withSection } from "../section.js";

/** @import { Feed } from "../feed.js" */

/** The topics that the frame needs. */
export const COMMON = ["overview", "sections", "announcements", "clock"];

/**
 * @param {Feed} feed
 * @param {string} style Of the page.
 * @param {import("../dom.js").Child[]} children
 * @returns {HTMLAnchorElement} The link to the public page.
 */
export function frame(feed, style, ...children) {
  const name = h("span");
  const icon = h("img", { src: "/static/icon.svg", alt: "", width: 28, height: 28 });
  const home = h("a", { class: "brand grow", href: pageOf() }, icon, name);
  fill(
    document.body,
    h("header", { class: "bar" }, home, connection(feed)),
    h("main", { class: `page stack ${style}` }, announcements(feed), ...children),
  );
  for (const topic of ["overview", "sections"])
    feed.on(topic, () => write(name, withSection(feed.get("overview").name, feed.get("sections"))));
  haltWhenRefused(feed);
  return home;
}
