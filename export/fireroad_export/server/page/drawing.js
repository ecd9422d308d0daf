// Painting the map and its legend, in the looks that the server gives.

import { element, lookOf, looksOf, settings, withLocalTimes, words } from "./common.js";
import { toWorld } from "./view.js";

const BARE_GROUND = "#66755a", MOST_LABELS = 40;
const FULL_WIDTH_PIXEL_M = 2; // farther out, lines are thinner, or they would hide each other

// Every list of points in a GeoJSON geometry. A point is a list of one.
export function partsOf({ geometries, coordinates }) {
  const parts = (x) => (!x.length ? [] : !x[0].length ? [[x]] : !x[0][0].length ? [x] : x.flatMap(parts));
  return geometries ? geometries.flatMap(partsOf) : parts(coordinates);
}

const worlds = new WeakMap();

function pathOf(view, lines) {
  const path = new Path2D(), scale = view.scale, [left, top] = view.pixel([0, 0]);
  for (const line of lines) {
    if (!worlds.has(line)) worlds.set(line, line.map(toWorld));
    worlds.get(line).forEach(([x, y], i) => path[i ? "lineTo" : "moveTo"](x * scale + left, y * scale + top));
  }
  return path;
}

function stroke(context, path, { colour, width_px, dashes_px = [] }, weight = 1) {
  const lineCap = dashes_px.length ? "butt" : "round";
  Object.assign(context, { strokeStyle: colour, lineWidth: width_px * weight, lineCap, lineJoin: "round" });
  context.setLineDash(dashes_px);
  context.stroke(path);
}

function fill(context, path, colour, rule = "evenodd") {
  context.fillStyle = colour;
  context.fill(path, rule);
}

function casing(context, path, look, weight) {
  stroke(context, path, { ...settings.casing, width_px: look.width_px + settings.casing.width_px }, weight);
}

function circle([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

function label(context, text, [x, y], textAlign = "center") {
  Object.assign(context, { font: "bold 17px system-ui, sans-serif", textAlign, lineJoin: "round" });
  Object.assign(context, { strokeStyle: "#000", lineWidth: 5, fillStyle: "#fff" });
  context.setLineDash([]);
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

function marker(context, at, colour, letter = "", radius = 13) {
  fill(context, circle(at, radius), colour);
  stroke(context, circle(at, radius), { colour: "#fff", width_px: 3 });
  label(context, letter, [at[0], at[1] + 6]);
}

export function drawMap(view, imagery, { map, roads, route, tapped }) {
  const { canvas, size } = view, context = canvas.getContext("2d");
  const pixel = (lonlat) => view.pixel(toWorld(lonlat));
  const shape = (geometry) => pathOf(view, partsOf(geometry));
  const isInView = (lonlat) => pixel(lonlat).every((x, i) => x > -20 && x < size[i] + 20);
  const weight = Math.min(1, Math.max(0.4, Math.sqrt(FULL_WIDTH_PIXEL_M / view.pixelM)));
  [canvas.width, canvas.height] = size.map((x) => x * devicePixelRatio);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.fillStyle = lookOf("unmapped").colour;
  context.fillRect(0, 0, ...size);
  if (!map) return;
  fill(context, shape(map.mapped), BARE_GROUND);
  if (map.imagery) imagery.draw(context, view, map.imagery);

  for (const hazard of map.hazards) drawHazard(context, hazard, shape, pixel);
  if (route) {
    const { colour } = lookOf(route.not_safe ? "hazard" : "route");
    stroke(context, shape(route.geometry), { ...lookOf("route"), colour }, 1.2);
  }
  if (roads) drawRoads(context, view, roads, weight);

  drawPlaces(context, map.places.filter((x) => isInView(x.position)), pixel);
  const hazards = map.hazards.filter((x) => isInView(middleOf(x.geometry)));
  for (const hazard of hazards.length <= MOST_LABELS / 4 ? hazards : []) {
    // Above the margin, where it cannot hide the roads that the hazard shuts.
    const top = partsOf(hazard.margin).flat().reduce((north, [, lat]) => Math.max(north, lat), -90);
    const [x, y] = pixel([middleOf(hazard.geometry)[0], top]);
    label(context, hazard.name, [x, y - 28]);
    label(context, withLocalTimes(hazard.seen), [x, y - 8]);
  }
  if (route) drawEnds(context, view, route, pixel);
  if (tapped) marker(context, pixel(tapped), "#000", "+", 16);
  drawScale(context, view);
}

// In the legend's order, units first. A name that would cover another is left out.
function drawPlaces(context, places, pixel) {
  const named = [];
  for (const look of looksOf("places")) {
    if (places.length > MOST_LABELS && look.key === "turning") continue;
    for (const { name, position } of places.filter((x) => x.kind === look.key)) {
      const [x, y] = pixel(position);
      marker(context, [x, y], look.colour, look.label[0]);
      const half = context.measureText(name).width / 2 + 4;
      if (named.some((n) => Math.abs(n.x - x) < n.half + half && Math.abs(n.y - y) < 20)) continue;
      named.push({ x, y, half });
      label(context, name, [x, y + 32]);
    }
  }
}

function middleOf(geometry) {
  const points = partsOf(geometry).flat();
  return [0, 1].map((i) => points.reduce((sum, point) => sum + point[i], 0) / points.length);
}

function drawHazard(context, { geometry, margin }, shape, pixel) {
  const look = lookOf("hazard");
  fill(context, shape(margin), lookOf("margin").shade);
  stroke(context, shape(margin), lookOf("margin"), 1.5);
  if (geometry.type.endsWith("Polygon")) fill(context, shape(geometry), look.shade);
  stroke(context, shape(geometry), look);
  for (const part of partsOf(geometry)) if (part.length === 1) fill(context, circle(pixel(part[0]), 6), look.colour);
}

function drawRoads(context, view, { lines, looks, gaps }, weight) {
  const paths = (group) => looksOf(group).map((x) => [pathOf(view, looks[x.key].map((i) => lines[i])), x]);
  for (const [path, look] of paths("halos")) stroke(context, path, look, weight);
  const roads = paths("roads");
  for (const [path, look] of roads) casing(context, path, look, weight);
  for (const [path, look] of roads) stroke(context, path, look, weight);
  stroke(context, pathOf(view, gaps), lookOf("gap"), weight);
  for (const gap of weight < 1 ? [] : gaps) {
    stroke(context, circle(view.pixel(toWorld(middleOf({ coordinates: gap }))), 11), lookOf("gap"));
  }
}

// The way on foot is thin and dotted, since nobody knows whether it can be walked.
function drawEnds(context, view, { geometry, start, target }, pixel) {
  const points = geometry.coordinates;
  for (const [onRoad, asked, text] of [[points[0], start, words.start], [points.at(-1), target, words.target]]) {
    const [x, y] = pixel(asked ?? onRoad);
    stroke(context, pathOf(view, [[onRoad, asked ?? onRoad]]), { colour: "#fff", width_px: 2, dashes_px: [2, 6] });
    marker(context, [x, y], text === words.start ? lookOf("route").colour : "#000", "", 10);
    label(context, text, [x, y - 19]);
  }
}

function drawScale(context, view) {
  const [lengthM, text] = settings.scale_bars.find(([x]) => x / view.pixelM > 70) ?? settings.scale_bars.at(-1);
  const y = view.size[1] - 18, bar = new Path2D(`M16 ${y - 6}v6h${lengthM / view.pixelM}v-6`);
  stroke(context, bar, { colour: "#000", width_px: 7 });
  stroke(context, bar, { colour: "#fff", width_px: 3 });
  label(context, text, [24, y - 9], "left");
}

export function swatch(look) {
  const canvas = element("canvas", { width: 160, height: 72 }), context = canvas.getContext("2d");
  const line = new Path2D("M10 18h60"), box = new Path2D("M6 5h68v26h-68z");
  context.scale(2, 2);
  if (look.group === "places") marker(context, [40, 18], look.colour, look.label[0]);
  else if (look.key === "unmapped") fill(context, box, look.colour);
  else {
    if (look.group === "roads") casing(context, line, look);
    if (look.key === "hazard") fill(context, box, look.shade);
    stroke(context, { hazard: box, margin: box, gap: circle([40, 18], 11) }[look.key] ?? line, look);
  }
  return canvas;
}
