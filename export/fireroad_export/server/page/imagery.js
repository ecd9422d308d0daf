// Imagery tiles. A coarser one stands in until the right one has come.

const AT_ONCE = 3; // of a browser's six connections, so that hazards never wait for pictures
const KEPT = 400, RETRY_MS = 5000;

export class Imagery {
  #tiles = new Map();
  #loading = 0;

  constructor(onLoad) { this.onLoad = onLoad; }

  draw(context, view, { min_zoom, max_zoom, version }) {
    const zoom = Math.min(Math.round(view.zoom + 0.3), max_zoom);
    if (zoom < min_zoom - 1) return;
    const finest = Math.max(zoom, min_zoom);
    for (let level = Math.max(finest - 3, min_zoom); level <= finest; level++) {
      const count = 2 ** level, side = view.scale / count;
      const [left, top] = view.world([0, 0]).map((x) => Math.max(Math.floor(x * count), 0));
      const [right, bottom] = view.world(view.size).map((x) => x * count);
      for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++) {
          const address = `tiles/${level}/${column}/${row}?v=${version}`;
          const tile = this.#tiles.get(address);
          const [x, y] = view.pixel([column / count, row / count]);
          if (tile?.picture) context.drawImage(tile.picture, x, y, side + 0.5, side + 0.5);
          if (level === finest && (!tile || tile.retryAt < Date.now())) this.#load(address);
        }
      }
    }
  }

  async #load(address) {
    if (this.#loading >= AT_ONCE) return;
    const tile = {};
    this.#tiles.set(address, tile);
    if (this.#tiles.size > KEPT) this.#tiles.delete(this.#tiles.keys().next().value);
    this.#loading++;
    try {
      const response = await fetch(address);
      if (response.status !== 204) tile.picture = await createImageBitmap(await response.blob());
    } catch {
      tile.retryAt = Date.now() + RETRY_MS;
    }
    this.#loading--;
    this.onLoad();
  }
}
