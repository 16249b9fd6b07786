/** Where a weekly poster or table card leads: on to the tournament that is on now. */

import { api } from "../api.js";
import { begin } from "../kit/page.js";

const root = `/weekly/${encodeURIComponent(document.body.dataset.name ?? "")}`;
const code = new URLSearchParams(location.hash.slice(1)).get("card");

// A card's code works every week, so it is not left in the address bar or kept in the phone.
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());

begin(async () => {
  if (!code) return location.replace(`/t/${(await api("GET", root)).tournament}`);
  const { tournament, table, section, token } = await api("POST", `${root}/scans`, { body: { code }, token: null });
  const query = section && section !== "main" ? `?section=${encodeURIComponent(section)}` : "";
  location.replace(`/t/${tournament}/table/${table}${query}#token=${token}`);
});
