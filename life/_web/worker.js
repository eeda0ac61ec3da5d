// The thread that holds the cells. The page calls a Service's methods by message: see remote.js.

import { areaInView, framed } from "./camera.js";
import { Core } from "./core.js";
import { Timeline } from "./timeline.js";
import { decompressed } from "./unpack.js";

const SMALLEST_EXPLAINED_SIDE = 14;

export class Service {
  /** @param {Core} core */
  constructor(core) {
    this.core = core;
    this.timeline = new Timeline(core, 0, 0n);
    this.grid = { width: 0n, height: 0n };
  }

  /** @param {string} fileName @param {Uint8Array} bytes @param {boolean} isUsers */
  async storeRule(fileName, bytes, isUsers) {
    this.core.ask("web_store_rule", fileName, await this.unwrapped(bytes), isUsers);
  }

  /**
   * If the seed is refused, the pattern that was there stays.
   * @param {Seed} seed @returns {Promise<PatternInfo>}
   */
  async load({ bytes, fileName, ruleFile, label }) {
    const { core } = this;
    const plain = await this.unwrapped(bytes);
    const [unzippedName, grid] = [fileName.replace(/\.gz$/i, ""), label ? label.grid : 0];
    const universe = core.make("web_load", plain, plain.length, unzippedName, ruleFile, grid);
    const notes = core.notes();
    if (label) core.ask("web_label", universe, label.generation, label.name, label.comments);
    const [generation, width, height, name, ...comments] = core.ask("web_describe", universe).lines();
    const states = core.ask("web_describe_states", universe).lines().slice(0, -1);
    this.timeline.free();
    this.timeline = new Timeline(core, universe, BigInt(generation));
    this.grid = { width: BigInt(width), height: BigInt(height) };
    return {
      ...this.grid,
      generation: BigInt(generation),
      rule: core.text("life_get_rule", universe) + core.text("life_get_grid", universe),
      name,
      comments: comments.join("\n").trimEnd(),
      colours: states.filter((_, line) => line % 2 === 0).map(Number),
      stateNames: states.filter((_, line) => line % 2 === 1),
      notes,
    };
  }

  /**
   * Less any gzip, and as UTF-8.
   * @param {Uint8Array} bytes
   */
  async unwrapped(bytes) {
    /** @param {Uint8Array} whole */
    const wrapping = (whole) => this.core.text("life_seed_wrapping", whole, whole.length);
    const plain = wrapping(bytes) === "gzip" ? await decompressed(bytes, "gzip").catch(refuseGzip) : bytes;
    if (wrapping(plain) !== "UTF-16") return plain;
    const order = plain[0] === 0xfe ? "be" : "le"; // a TextDecoder does not go by the mark itself
    return new TextEncoder().encode(new TextDecoder(`utf-16${order}`).decode(plain));
  }

  /** @param {string} text such as 1000, 1e9 or 2^64 */
  count(text) {
    return BigInt(this.core.ask("web_read_count", text).lines()[0]);
  }

  /** @param {bigint} target */
  approach(target) {
    return this.timeline.approach(target);
  }

  /**
   * @param {Camera} asked @param {Framing} framing @param {boolean} explains @returns {Frame}
   */
  look(asked, framing, explains) {
    const measures = this.measure();
    const box = framing === "fit" ? this.extent(measures.bounds) : measures.bounds;
    const camera = box && framing !== "keep" ? framed(asked, box, framing) : asked;
    const area = areaInView(camera, this.grid);
    const { x, y, width, height, scale } = area;
    const squares = this.core.ask("web_look", this.timeline.universe, x, y, width, height, scale).answer();
    const isNear = camera.side >= SMALLEST_EXPLAINED_SIDE;
    const fates = !explains ? "" : isNear ? this.explain(area) : "zoom in to see why cells live or die";
    return { ...measures, camera, area, squares, fates };
  }

  /** @returns {Measures} */
  measure() {
    const lines = this.core.ask("web_measure", this.timeline.universe).lines();
    const [generation, population, left, top, right, bottom] = lines.map(BigInt);
    return { generation, population, bounds: left !== undefined ? { left, top, right, bottom } : null };
  }

  /**
   * The whole of a finite side, and the bounds along an open one.
   * @param {Box | null} bounds @returns {Box}
   */
  extent(bounds) {
    const { width, height } = this.grid;
    return {
      ...(bounds || { left: 0n, top: 0n, right: 0n, bottom: 0n }),
      ...(width ? { left: 0n, right: width - 1n } : {}),
      ...(height ? { top: 0n, bottom: height - 1n } : {}),
    };
  }

  /** @param {Area} area */
  explain({ x, y, width, height }) {
    try {
      const next = this.timeline.nextUniverse();
      this.core.ask("web_explain", this.timeline.universe, next, x, y, width, height);
      return new Float64Array(this.core.answer().buffer);
    } catch (error) {
      return /** @type {Error} */ (error).message;
    }
  }

  /** @param {bigint} x @param {bigint} y */
  stateAt(x, y) {
    return this.core.ask("web_look", this.timeline.universe, x, y, 1, 1, 0).answer()[0];
  }

  /**
   * Gives the generation that was drawn on, or null if every cell was off the grid.
   * @param {{x: bigint, y: bigint}[]} cells @param {number} state
   */
  draw(cells, state) {
    /** @param {bigint} place @param {bigint} side */
    const isOn = (place, side) => !side || (place >= 0n && place < side);
    const drawn = cells.filter(({ x, y }) => isOn(x, this.grid.width) && isOn(y, this.grid.height));
    for (const { x, y } of drawn) this.timeline.draw(x, y, state);
    return drawn.length ? this.timeline.generation : null;
  }

  /** @param {"present" | "drawing"} which */
  rle(which) {
    const { core, timeline } = this;
    const universe = which === "drawing" ? timeline.drawing() : timeline.universe;
    const generation = BigInt(core.ask("web_describe", universe).lines()[0]);
    const text = new TextDecoder().decode(core.ask("web_write_rle", universe).answer());
    return { text, generation, notes: core.notes() };
  }
}

/** @returns {never} */
function refuseGzip() {
  throw new Error("the gzip data is damaged or cut short: fetch the file again");
}

// The first message is the module. Each later one is a call, and they are answered in turn.
self.onmessage = ({ data: module }) => {
  const started = decompressed(module, "gzip").then(Core.start).then((core) => new Service(core));
  let queue = Promise.resolve();
  self.onmessage = ({ data: [name, ...values] }) => {
    queue = queue
      .then(() => started)
      .then((service) => Reflect.get(service, name).apply(service, values))
      .then((value) => self.postMessage({ value }))
      .catch((error) => self.postMessage({ error: error.message }));
  };
};
