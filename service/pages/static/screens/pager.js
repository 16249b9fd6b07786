/**
 * A list that fills its box: the largest type at which it fits, then columns, then pages.
 * Only the rows of the present page exist as elements. Each keeps its element as it moves, and so glides.
 */

import { fill, h, write } from "../dom.js";
import { line, refit, writeLine } from "./fit.js";

// Measures in em, which wall.css shares.
const ROW = 1.72;
const HEADING = 1.15;
const GUTTER = 1.1;
const CELL_GAP = 0.5;
const NOTE = 3;
const DIGIT = 0.62;
const HEADING_LETTER = 0.36;
/** Type sizes to try, in hundredths of the screen's shorter side. */
const SIZES = [5.4, 5, 4.6, 4.2, 3.9, 3.6, 3.3, 3, 2.8, 2.6];
/** Two lists side by side are kept to this, so that they look alike. */
const LARGEST_BESIDE = 3.9;

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(item: any) => string} text
 * @property {"name" | "lead" | "score" | "figure" | "side" | "middle"} kind A name takes the room that is left.
 * @property {(item: any, airy: boolean) => string} [note] Small print after a name. It may say more where there is room.
 * @property {boolean} [stretches] Shares the room that is left with the names.
 * @property {(item: any) => boolean} [strong] Whether a name stands out, as a winner's does.
 * @property {boolean} [minor] A name in smaller, fainter type.
 * @property {boolean} [spare] Left out when there is no room.
 *
 * @typedef {object} Listing
 * @property {Column[]} columns
 * @property {any[]} items
 * @property {(item: any) => string} key
 * @property {(item: any) => string} [mark] A class for the row.
 *
 * @typedef {{size: number, across: number, down: number, width: number, columns: Column[], template: string, airy: boolean}} Layout
 */

export class Pager {
  element = h("div", { class: "pager", role: "table" });
  page = 0;
  pages = 1;

  #headings = h("div", { role: "rowgroup" });
  #body = h("div", { role: "rowgroup" });
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #shape = "";
  #drawnPage = 0;

  constructor() {
    this.element.append(this.#headings, this.#body);
  }

  /** @param {Listing} listing */
  draw(listing) {
    const { items, key, mark } = listing;
    const layout = arrange(listing, this.element.clientWidth, this.element.clientHeight);
    const perPage = layout.across * layout.down;
    this.pages = Math.max(1, Math.ceil(items.length / perPage));
    this.page = Math.min(this.page, this.pages - 1);
    this.#reshape(layout);
    const turned = this.page !== this.#drawnPage;
    this.#drawnPage = this.page;

    const shown = items.slice(this.page * perPage, (this.page + 1) * perPage);
    const keys = new Set(shown.map(key));
    for (const [name, row] of this.#rows) {
      if (keys.has(name)) continue;
      row.remove();
      this.#rows.delete(name);
    }
    const moves = shown.map((item, index) => {
      const row = this.#rows.get(key(item)) ?? this.#newRow(key(item), layout.columns);
      const [across, down] = [Math.floor(index / layout.down), index % layout.down];
      row.className = `line ${down % 2 ? "" : "odd"} ${mark?.(item) ?? ""}`;
      for (const [at, column] of layout.columns.entries())
        drawCell(/** @type {HTMLElement} */ (row.children[at]), column, item, layout.airy);
      // Rows stand in reading order for screen readers. Moving one would cut a CSS transition short, hence `glide`.
      if (this.#body.children[index] !== row) this.#body.insertBefore(row, this.#body.children[index] ?? null);
      return { row, to: place(layout, across, HEADING + down * ROW) };
    });
    for (const { row, to } of moves) glide(row, to, !turned);
  }

  /** @param {Layout} layout */
  #reshape(layout) {
    const { size, across, width, template, columns } = layout;
    const shape = [columns.map((column) => column.title + column.kind), size, across, width, template].join("|");
    if (shape === this.#shape) return;
    for (const row of this.#rows.values()) fill(row, columns.map(newCell));
    this.#shape = shape;
    this.element.style.cssText = `font-size:${size}px;--width:${width}em;--cells:${template}`;
    const heading = (/** @type {number} */ at) =>
      h(
        "div",
        { class: "line heading", role: "row", style: `transform:${place(layout, at, 0)}` },
        columns.map((column) => h("div", { class: column.kind, role: "columnheader" }, h("span", null, column.title))),
      );
    fill(this.#headings, [...Array(across).keys()].map(heading));
  }

  /**
   * @param {string} key
   * @param {Column[]} columns
   */
  #newRow(key, columns) {
    const row = h("div", { role: "row", "data-key": key }, columns.map(newCell));
    this.#rows.set(key, row);
    return row;
  }
}

/** @param {Column} column */
function newCell({ kind, minor }) {
  const cell = kind === "name" ? line(kind) : h("div", { class: kind }, kind === "side" && h("i", { class: "piece" }));
  cell.classList.toggle("minor", !!minor);
  cell.setAttribute("role", "cell");
  return cell;
}

/** @type {(cell: HTMLElement, column: Column, item: any, airy: boolean) => void} */
function drawCell(cell, column, item, airy) {
  if (column.kind === "side") /** @type {HTMLElement} */ (cell.firstChild).dataset.side = column.text(item);
  else if (column.kind !== "name") write(cell, column.text(item));
  else {
    const strong = column.strong?.(item) ?? false;
    if (strong !== cell.classList.contains("strong")) refit(cell);
    cell.classList.toggle("strong", strong);
    writeLine(cell, column.text(item), column.note?.(item, airy));
  }
}

/** @type {(layout: Layout, across: number, top: number) => string} */
function place({ width }, across, top) {
  return `translate(${(across * (width + GUTTER)).toFixed(2)}em, ${top.toFixed(2)}em)`;
}

/** @type {(row: HTMLElement, to: string, visibly: boolean) => void} */
export function glide(row, to, visibly) {
  const from = row.dataset.place;
  if (from === to) return;
  row.dataset.place = row.style.transform = to;
  if (!from || !visibly || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const earlier of row.getAnimations()) earlier.cancel();
  row.animate({ transform: [from, to] }, { duration: 700, easing: "cubic-bezier(0.4, 0, 0.2, 1)" });
}

/**
 * The least width of a column, in em. For names, that is enough for most of them, and the longest shrink.
 * @type {(column: Column, items: any[]) => number}
 */
function widthOf(column, items) {
  if (column.kind === "side") return 0.7;
  const lengths = items.map((item) => column.text(item).length).sort((a, b) => a - b);
  if (column.kind === "name") return Math.min(12, Math.max(6, 0.56 * (lengths[Math.floor(items.length * 0.9)] ?? 0)));
  const longest = Math.max(column.kind === "lead" ? 2 : 3, lengths.at(-1) ?? 0);
  const digit = column.kind === "figure" || longest > 4 ? DIGIT * 0.86 : DIGIT;
  return Math.max(
    longest * digit + (column.kind === "middle" ? 0.9 : 0.2),
    Math.min(column.title.length, 10) * HEADING_LETTER,
  );
}

/** @type {(listing: Listing, boxWidth: number, boxHeight: number) => Layout} */
function arrange({ columns, items }, boxWidth, boxHeight) {
  const widths = new Map(columns.map((column) => [column, widthOf(column, items)]));
  const span = (/** @type {Column[]} */ some) =>
    some.reduce((sum, column) => sum + (widths.get(column) ?? 0) + CELL_GAP, CELL_GAP);
  const needed = span(columns.filter((column) => !column.spare));
  const firstSpare = columns.find((column) => column.spare);
  const wanted = span(columns.filter((column) => !column.spare || column === firstSpare));
  const unit = Math.min(innerWidth, innerHeight) / 100;
  const count = Math.max(1, items.length);
  const sizes = SIZES.filter((share) => share <= LARGEST_BESIDE || boxWidth > innerWidth * 0.75);
  const options = sizes.map((share) => {
    const size = Math.max(1, Math.min(share * unit, boxWidth / needed));
    const across = Math.max(1, Math.floor((boxWidth / size + GUTTER) / (needed + GUTTER)));
    const down = Math.max(1, Math.floor((boxHeight / size - HEADING) / ROW));
    const pages = Math.ceil(count / (across * down));
    const used = Math.ceil(count / pages / down);
    return { size, down, pages, roomy: (boxWidth / size + GUTTER) / used - GUTTER >= wanted };
  });
  const fewest = options.filter((option) => option.pages === Math.min(...options.map((each) => each.pages)));
  const best = fewest.find((option) => option.roomy) ?? fewest[0];
  const perPage = Math.ceil(count / best.pages);
  const across = Math.ceil(perPage / best.down);
  const width = Math.floor(((boxWidth / best.size + GUTTER) / across - GUTTER) * 100) / 100;

  let kept = columns;
  for (const spare of columns.filter((column) => column.spare).reverse())
    if (span(kept) > width) kept = kept.filter((column) => column !== spare);
  const track = (/** @type {Column} */ column) => {
    const least = widths.get(column)?.toFixed(2);
    if (column.kind === "name") return "minmax(0,14fr)";
    return column.stretches ? `minmax(${least}em,${least}fr)` : `${least}em`;
  };
  const [down, template] = [Math.ceil(perPage / across), kept.map(track).join(" ")];
  return { size: best.size, across, down, width, columns: kept, template, airy: width - span(kept) >= NOTE };
}
