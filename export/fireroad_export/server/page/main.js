// Keeps the page as new as the commander's map, and says so when it cannot.

import { ask, byId, element, words } from "./common.js";
import { drawMap } from "./drawing.js";
import { Imagery } from "./imagery.js";
import * as panels from "./panels.js";
import { View } from "./view.js";

const POLL_MS = 2000, PATIENCE_S = 6, STALE_MS = 10000, SETTLE_MS = 200;
const shown = { map: null, roads: null, route: null, tapped: null };
const link = { checkedAt: null, trouble: null };
const latest = { plan: 0, roads: 0 }; // an answer to an earlier question is dropped
const KEPT_FIELDS = ["from", "to", "vehicle"]; // a tablet reloads a page that was out of sight
let planned = { route: null, notes: [] }, savedName = null, isPlanOwed = false, frame = 0, settling = 0;

const imagery = new Imagery(redraw);
const view = new View(byId("map"), moved, tap);

function redraw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => drawMap(view, imagery, shown));
}

function moved() {
  redraw();
  clearTimeout(settling);
  settling = setTimeout(() => loadRoads().catch(() => {}), SETTLE_MS); // or else the next poll does
}

// A tap only asks, so that a brush of a glove cannot replace the route that is being driven.
function tap(lonlat) {
  shown.tapped = lonlat;
  byId("tapped").hidden = !lonlat;
  redraw();
}

function useTap(field) {
  byId(field).value = [...shown.tapped].reverse().map((x) => x.toFixed(5)).join(",");
  if (field === "from") byId("unit").value = "";
  tap(null);
  panels.openTab("route");
  plan(true);
}

async function loadRoads() {
  if (!shown.map) return;
  const vehicle = byId("vehicle").value, key = `${shown.map.version} ${vehicle}`;
  const had = shown.roads, wanted = view.bounds();
  const isCovered = had?.key === key && wanted.every((x, i) => (i < 2 ? x >= had.bounds[i] : x <= had.bounds[i]));
  if (isCovered && (!had.partial || view.zoom <= had.zoom)) return;
  const [west, south, east, north] = view.bounds(0.2), zoom = view.zoom, turn = ++latest.roads;
  const roads = await ask("page/roads", { west, south, east, north, vehicle });
  if (turn !== latest.roads) return;
  shown.roads = { ...roads, key, zoom };
  byId("partial").hidden = !roads.partial;
  redraw();
}

// The first cause stays up until the crew has pressed it away.
function raiseBanner(text) {
  if (byId("changed").hidden) Object.assign(byId("changed"), { textContent: `${text} ✕`, hidden: false });
}

function noticeChange(before, now) {
  const gist = (x) => JSON.stringify(x && [x.geometry, x.not_safe, x.cut_off, x.warnings, x.troubles]);
  if (before && gist(before) !== gist(now)) raiseBanner(words.new_route);
}

function showPlan(route, ...notes) {
  planned = { route, notes };
  if (!savedName) shown.route = route;
  byId("planned").replaceChildren(...notes);
  byId("directions").replaceChildren(route ? panels.directionsOf(route) : "");
  redraw();
}

// `isAsked` is false when the map has changed under a route, which is then planned again.
async function plan(isAsked) {
  const unit = shown.map?.places.find((x) => x.kind === "unit" && x.name === byId("unit").value);
  const from = unit ? [...unit.position].reverse().map((x) => x.toFixed(7)).join(",") : byId("from").value.trim();
  const to = byId("to").value.trim(), turn = ++latest.plan;
  if (isAsked) showSaved(null);
  for (const id of KEPT_FIELDS) sessionStorage[id] = byId(id).value;
  isPlanOwed = false;
  if (!from || !to) return showPlan(null, panels.note(from ? words.need_target : words.need_start));
  const sayFirst = (note) => byId("planned").replaceChildren(note, ...planned.notes);
  if (isAsked) sayFirst(panels.note(words.wait));
  try {
    const route = await ask("api/route", { from, to, vehicle: byId("vehicle").value });
    if (turn !== latest.plan) return;
    if (!isAsked && !savedName) noticeChange(planned.route, route);
    const className = route.not_safe || route.cut_off ? "danger" : "";
    showPlan(route, element("h2", { className }, route.summary), ...panels.warningsOf(route));
    if (isAsked) view.fit([route.start, route.target, ...route.geometry.coordinates]);
  } catch (error) {
    if (turn !== latest.plan) return;
    isPlanOwed = Boolean(error.isLost);
    if (!isAsked && !savedName) noticeChange(planned.route, null);
    // Out of range, a crew keeps the route that it has, unless the map has changed under it.
    if (isAsked && error.isLost) sayFirst(panels.note(error.message, "danger"));
    else showPlan(null, panels.note(error.message, "danger"));
  }
  if (isAsked) byId("route").scrollTop = 0;
}

function showSaved(name) {
  const routes = shown.map?.routes ?? [], route = routes.find((x) => x.name === name);
  shown.route = route ?? planned.route;
  savedName = route?.name;
  panels.listSaved(routes, route, (chosen) => {
    showSaved(chosen.name);
    view.fit(chosen.geometry.coordinates);
  });
  redraw();
}

function showWhole() {
  const bounds = shown.map?.bounds;
  if (bounds) view.fit([bounds.slice(0, 2), bounds.slice(2)]);
}

function takeMap(map) {
  const before = shown.map;
  shown.map = map;
  if (!before) showWhole();
  else if (JSON.stringify(before.hazards) !== JSON.stringify(map.hazards)) raiseBanner(words.new_hazards);
  if (savedName) noticeChange(shown.route, map.routes.find((x) => x.name === savedName));
  panels.listHazards(map.hazards, (points) => view.fit(points));
  panels.listUnits(map.places);
  panels.listLegend(map.imagery?.dates);
  showSaved(savedName);
  isPlanOwed = true;
}

async function poll() {
  try {
    const askedAt = new Date(), { version } = await ask("api/version", {}, PATIENCE_S);
    if (version !== shown.map?.version) takeMap(await ask("api/map"));
    await Promise.all([isPlanOwed && plan(false), loadRoads()]);
    if (link.trouble) redraw(); // for the tiles that failed
    Object.assign(link, { checkedAt: askedAt, trouble: null });
  } catch (error) {
    link.trouble = error.message;
  }
  showLink();
  setTimeout(poll, POLL_MS);
}

// By the clock as well as by errors: a tablet that slept has had none.
function showLink() {
  if (!link.checkedAt && !link.trouble) return;
  const isLost = Boolean(link.trouble) || Date.now() - link.checkedAt > STALE_MS;
  const time = link.checkedAt?.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  const state = time ? (isLost ? words.lost : words.live).replace("{time}", time) : "";
  const text = isLost ? `${state} ${link.trouble ?? ""}` : `${shown.map.title} · ${state}`;
  if (byId("status").textContent !== text) byId("status").textContent = text;
  document.body.classList.toggle("lost", isLost);
}

for (const tab of document.querySelectorAll("[data-tab]")) {
  tab.onclick = () => {
    if (tab.dataset.tab === "route") showSaved(null); // directions and line must be one route's
    panels.openTab(tab.dataset.tab);
  };
}
for (const id of KEPT_FIELDS) byId(id).value = sessionStorage[id] ?? byId(id).value;
byId("zoom-in").onclick = () => view.zoomBy(1);
byId("zoom-out").onclick = () => view.zoomBy(-1);
byId("whole").onclick = showWhole;
byId("start-here").onclick = () => useTap("from");
byId("go-here").onclick = () => useTap("to");
byId("cancel").onclick = () => tap(null);
byId("changed").onclick = () => (byId("changed").hidden = true);
byId("form").onchange = ({ target }) => {
  if (target.id === "unit") byId("from").value = target.value;
  if (target.id === "from") byId("unit").value = "";
  target.blur(); // puts the keyboard away
  plan(true);
  moved();
};
panels.openTab("route");
setInterval(showLink, 1000);
poll();
