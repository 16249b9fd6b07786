/** A menu that opens the same page for another section. */

import { h } from "../dom.js";
import { say } from "../language.js";
import { pageOf, section } from "../section.js";

/**
 * There is none while the tournament has one section.
 * @param {import("../section.js").Listed[]} sections
 * @param {string} path The page, as `pageOf` takes it.
 */
export function sectionMenu(sections, path) {
  const options = sections.map((each) =>
    h("option", { value: each.section, selected: each.section === section }, each.name),
  );
  const onchange = () => location.assign(pageOf(path, {}, menu.value));
  const menu = h("select", { "aria-label": say("Section"), style: "width:auto", onchange }, options);
  return sections.length > 1 && menu;
}
