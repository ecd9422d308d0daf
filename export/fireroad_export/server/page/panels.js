// The lists beside the map.

import { ask, byId, element, settings, withLocalTimes, words } from "./common.js";
import { partsOf, swatch } from "./drawing.js";

export const note = (text, className = "") => element("p", { className }, withLocalTimes(text));
const button = (title, detail, onclick) => element("button", { onclick }, title, element("small", {}, detail));
const list = (id, items) => byId(id).replaceChildren(...(items.length ? items : [note(words.nothing)]));
const badge = (id, count) => (document.querySelector(`[data-tab=${id}] b`).textContent = count || "");

export function openTab(id) {
  for (const tab of document.querySelectorAll("[data-tab]")) {
    tab.classList.toggle("chosen", tab.dataset.tab === id);
    byId(tab.dataset.tab).hidden = tab.dataset.tab !== id;
  }
  if (id === "downloads") listDownloads();
}

export const warningsOf = (route) => route.warnings.map((text) => note(text, "warning"));
export const directionsOf = (route) => element("ol", {}, ...route.directions.map((x) => element("li", {}, x)));

// A file of hotspots gives hundreds of one name. The latest comes first.
export function listHazards(hazards, show) {
  const groups = new Map();
  for (const hazard of [...hazards].sort((a, b) => (b.observed_at ?? "").localeCompare(a.observed_at ?? ""))) {
    if (!groups.has(hazard.name)) groups.set(hazard.name, []);
    groups.get(hazard.name).push(hazard);
  }
  badge("hazards", groups.size);
  list("hazards", [...groups].map(([name, all]) => button(
    all.length > 1 ? `${name} (${all.length})` : name,
    withLocalTimes([...new Set([all[0].seen, all.at(-1).seen])].join("; ")),
    () => show(all.flatMap((x) => partsOf(x.margin).flat())),
  )));
}

export function listSaved(routes, chosen, choose) {
  badge("saved", routes.filter((route) => route.not_safe).length);
  list("saved", routes.flatMap((route) => {
    const made = button(route.name, route.summary, () => choose(route));
    const troubles = route.troubles.map((text) => note(text, "danger"));
    if (route !== chosen) return [made, ...troubles];
    made.className = "chosen";
    const planned = route.planned_at ? words.planned.replace("{time}", route.planned_at) : "";
    return [made, ...troubles, note(planned), ...warningsOf(route), directionsOf(route)];
  }));
}

export function listUnits(places) {
  const names = places.filter((place) => place.kind === "unit").map((place) => place.name).sort();
  const chosen = byId("unit").value;
  byId("unit").replaceChildren(new Option("", ""), ...names.map((x) => new Option(x, x, false, x === chosen)));
  byId("unit").disabled = !names.length;
}

export function listLegend(dates = []) {
  const rows = settings.looks.map((look) => element("p", {}, swatch(look), look.label));
  const span = [...new Set([dates[0], dates.at(-1)])].join(" – ");
  list("legend", dates.length ? [...rows, note(words.imagery.replace("{date}", span))] : rows);
}

async function listDownloads() {
  if (!byId("downloads").querySelector("button")) list("downloads", [note(words.wait)]);
  try {
    list("downloads", [note(words.frozen, "warning"), ...(await ask("api/downloads")).map(offer)]);
  } catch (error) {
    list("downloads", [note(error.message, "danger")]);
  }
}

// The file is made first, so that a wait or a refusal shows here and not on a blank page.
function offer({ label, apps, url, bytes }) {
  const size = `${(bytes / 1e6).toLocaleString([], { maximumSignificantDigits: 2 })} MB`;
  const state = element("div", {});
  const made = button(apps.join(", ") || label, apps.length ? `${label} · ${size}` : size, async () => {
    made.disabled = true;
    state.replaceChildren(note(words.wait));
    try {
      await ask(url, { prepare: 1 }, 900);
      element("a", { href: url, download: "" }).click();
      state.replaceChildren();
    } catch (error) {
      state.replaceChildren(note(error.message, "danger"));
    }
    made.disabled = false;
  });
  made.dataset.url = url;
  return element("div", {}, made, state);
}
