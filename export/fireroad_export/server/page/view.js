// Which part of the world the canvas shows, and the fingers that move it.
// The world is Web Mercator's unit square, with y running south.

const TILE_PX = 256, EQUATOR_M = 40075016.7, ZOOMS = [3, 21];
const TAP_SLIP_PX = 18; // a gloved finger wanders
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export function toWorld([lon, lat]) {
  return [0.5 + lon / 360, 0.5 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / (2 * Math.PI)];
}

export function toLonLat([x, y]) {
  return [360 * x - 180, (Math.atan(Math.sinh(Math.PI * (1 - 2 * y))) * 180) / Math.PI];
}

export class View {
  centre = [0.5, 0.5];
  zoom = ZOOMS[0];
  #fingers = new Map();
  #slipPx = 0;

  constructor(canvas, onMove, onTap) {
    Object.assign(this, { canvas, onMove });
    const measure = () => (this.size = [canvas.clientWidth, canvas.clientHeight]);
    const at = (event) => [event.offsetX, event.offsetY];
    measure();
    new ResizeObserver(() => onMove(measure())).observe(canvas);
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#slipPx = this.#fingers.size ? Infinity : 0;
      this.#fingers.set(event.pointerId, at(event));
    };
    canvas.onpointermove = (event) => this.#drag(event.pointerId, at(event));
    canvas.onpointercancel = (event) => this.#fingers.delete(event.pointerId);
    canvas.onpointerup = (event) => {
      const wasTap = this.#fingers.delete(event.pointerId) && this.#slipPx < TAP_SLIP_PX;
      if (wasTap) onTap(toLonLat(this.world(at(event))));
    };
    // Or the tap would go on to press a button that it has just brought up.
    canvas.addEventListener("touchend", (event) => event.preventDefault());
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoomBy(-Math.sign(event.deltaY) / 2, at(event));
    };
  }

  get scale() { return TILE_PX * 2 ** this.zoom; }
  get pixelM() { return (EQUATOR_M * Math.cos((toLonLat(this.centre)[1] * Math.PI) / 180)) / this.scale; }
  world(pixel) { return pixel.map((x, i) => this.centre[i] + (x - this.size[i] / 2) / this.scale); }
  pixel(world) { return world.map((x, i) => (x - this.centre[i]) * this.scale + this.size[i] / 2); }

  // West, south, east and north, with a share of the screen more on each side.
  bounds(spare = 0) {
    const [width, height] = this.size;
    const corners = [[-spare * width, (1 + spare) * height], [(1 + spare) * width, -spare * height]];
    return corners.flatMap((x) => toLonLat(this.world(x))).map((x) => clamp(x, -180, 180));
  }

  zoomBy(steps, from = this.size.map((x) => x / 2), to = from) {
    const held = this.world(from);
    this.zoom = clamp(this.zoom + steps, ...ZOOMS);
    this.centre = held.map((x, i) => clamp(x - (to[i] - this.size[i] / 2) / this.scale, 0, 1));
    this.onMove();
  }

  fit(points) {
    const worlds = points.map(toWorld);
    const edge = (pick) => worlds.reduce((a, b) => a.map((x, i) => pick(x, b[i])));
    const [low, high] = [edge(Math.min), edge(Math.max)];
    const room = Math.min(...this.size.map((x, i) => (0.8 * x) / (high[i] - low[i])));
    this.centre = low.map((x, i) => (x + high[i]) / 2);
    this.zoom = clamp(Math.log2(room / TILE_PX), ZOOMS[0], 18);
    this.onMove();
  }

  #drag(finger, now) {
    const before = this.#fingers.get(finger);
    if (!before) return;
    const other = [...this.#fingers].find(([id]) => id !== finger)?.[1];
    const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    this.#fingers.set(finger, now);
    this.#slipPx += apart(before, now);
    if (!other) return this.zoomBy(0, before, now);
    const middle = (a) => a.map((x, i) => (x + other[i]) / 2);
    const steps = Math.log2((apart(now, other) + 1) / (apart(before, other) + 1));
    this.zoomBy(steps, middle(before), middle(now));
  }
}
