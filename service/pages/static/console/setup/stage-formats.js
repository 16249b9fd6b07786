/** The stages of a knockout that have a format of their own, as a table with a column for each of its settings. */

import { setting } from "./settings.js";

/** @import { Control, Schema } from "./settings.js" */

/**
 * @param {{properties: Record<string, Schema & {"x-format"?: boolean}>, $defs: Record<string, Schema>}} schema
 * @param {{flight: string, last: number | null, format: Record<string, any>}[]} stages
 * @returns {Control}
 */
export function stageFormats({ properties, $defs }, stages) {
  const { flight, last } = $defs.StageFormat.properties ?? {};
  /** @type {Record<string, Schema>} */
  const columns = { flight: { ...flight, enum: [...new Set(["main", ...(flight.enum ?? [])])] }, last };
  for (const [key, about] of Object.entries(properties)) {
    // An empty cell leaves the setting as it is in the rest of the event.
    if (about["x-format"] && about.type !== "array")
      columns[key] = { title: about.title, anyOf: [...(about.anyOf ?? [about]), { type: "null" }] };
  }
  const about = { ...properties.stage_formats, items: { properties: columns } };
  const flat = stages.map(({ format, ...where }) => ({ ...where, ...format }));
  const table = setting("stage_formats", about, $defs, flat);
  const untouched = JSON.stringify(table.value());
  const nested = (/** @type {Record<string, any>} */ { flight, last, ...format }) => ({ format, flight, last });
  const value = () => (JSON.stringify(table.value()) === untouched ? stages : table.value().map(nested));
  return { element: table.element, value };
}
