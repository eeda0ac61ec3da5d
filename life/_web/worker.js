// The thread that holds the cells. The page calls a Service's methods by message: see remote.js.

import { areaInView, framed } from "./camera.js";
import { Core } from "./core.js";
import { EditHistory } from "./history.js";
import { Timeline } from "./timeline.js";
import { decompressed } from "./unpack.js";

const SMALLEST_EXPLAINED_SIDE = 14;

export class Service {
  /** @param {Core} core */
  constructor(core) {
    this.core = core;
    this.timeline = new Timeline(core, 0, /** @type {PatternInfo} */ ({}));
    this.history = new EditHistory();
    this.descriptions = 0;
    this.stroke = { state: 0, isRemembered: false };
    /** @type {string[]} */
    this.storedRules = [];
  }

  /** @param {string} fileName @param {Uint8Array} bytes @param {boolean} isUsers */
  async storeRule(fileName, bytes, isUsers) {
    this.core.ask("web_store_rule", fileName, await this.unwrapped(bytes), isUsers);
    this.storedRules.push(fileName.replace(/\.[^.]*$/, ""));
  }

  ruleNames() {
    const builtIn = this.core.ask("web_list_rules").lines().slice(0, -1);
    return [...new Set([...builtIn, ...this.storedRules])];
  }

  /**
   * If the seed is refused, the pattern that was there stays.
   * @param {Seed} seed
   */
  async load({ bytes, fileName, ruleFile, label }) {
    const { core } = this;
    const plain = await this.unwrapped(bytes);
    const [unzippedName, grid] = [fileName.replace(/\.gz$/i, ""), label ? label.grid : 0];
    const universe = core.make("web_load", plain, plain.length, unzippedName, ruleFile, grid);
    const notes = core.notes();
    if (label) core.ask("web_label", universe, label.generation, label.name, label.comments);
    if (this.timeline.universe) this.history.remember(this.timeline);
    this.timeline.free();
    this.timeline = new Timeline(core, universe, this.describe(universe));
    return this.outcome(notes);
  }

  /** @param {number} universe @returns {PatternInfo} */
  describe(universe) {
    const { core } = this;
    const [generation, width, height, tiling, name, ...comments] = core.ask("web_describe", universe).lines();
    const states = core.ask("web_describe_states", universe).lines().slice(0, -1);
    return {
      serial: ++this.descriptions,
      pattern: this.descriptions,
      generation: BigInt(generation),
      width: BigInt(width),
      height: BigInt(height),
      tiling: Number(tiling),
      rule: core.text("life_get_rule", universe),
      grid: core.text("life_get_grid", universe),
      name,
      comments: comments.join("\n").trimEnd(),
      colours: states.filter((_, line) => line % 2 === 0).map(Number),
      stateNames: states.filter((_, line) => line % 2 === 1),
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
    const { universe, info } = this.timeline;
    const measures = this.measure();
    const box = framing === "fit" ? this.extent(measures.bounds) : measures.bounds;
    const tiled = { ...asked, tiling: info.tiling };
    const camera = box && framing !== "keep" ? framed(tiled, box, framing) : tiled;
    const area = areaInView(camera, info);
    const { x, y, width, height, scale } = area;
    const isColoured = scale > 0 && info.colours.length > 2;
    const { buffer } = this.core.ask("web_look", universe, x, y, width, height, scale, isColoured).answer();
    const tints = new Uint32Array(buffer, 0, isColoured ? width * height : 0);
    const squares = new Uint8Array(buffer, tints.byteLength);
    const isNear = camera.side >= SMALLEST_EXPLAINED_SIDE;
    const fates = !explains ? "" : isNear ? this.explain(area) : "zoom in to see why cells live or die";
    return { ...measures, info, camera, area, squares, tints, fates };
  }

  /** @returns {Measures} */
  measure() {
    const lines = this.core.ask("web_measure", this.timeline.universe).lines().slice(0, -1);
    const [generation, population, left, top, right, bottom] = lines.map(BigInt);
    return { generation, population, bounds: left !== undefined ? { left, top, right, bottom } : null };
  }

  /**
   * The whole of a finite side, and the bounds along an open one.
   * @param {Box | null} bounds @returns {Box}
   */
  extent(bounds) {
    const { width, height } = this.timeline.info;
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

  // ---- Edits ----

  /**
   * A stroke paints with the state, or erases if it starts on a cell that has it.
   * @param {Cell} start @param {number} state
   */
  beginStroke({ x, y }, state) {
    const [found] = this.core.ask("web_look", this.timeline.universe, x, y, 1, 1, 0, false).answer();
    this.stroke = { state: found === state ? 0 : state, isRemembered: false };
  }

  /** @param {Cell[]} cells the next of the stroke, of which some may be off the grid */
  draw(cells) {
    const { timeline, stroke } = this;
    /** @param {bigint} place @param {bigint} side */
    const isOn = (place, side) => !side || (place >= 0n && place < side);
    const drawn = cells.filter(({ x, y }) => isOn(x, timeline.info.width) && isOn(y, timeline.info.height));
    if (drawn.length && !stroke.isRemembered) {
      this.history.remember(timeline);
      stroke.isRemembered = true;
    }
    for (const { x, y } of drawn) timeline.draw(x, y, stroke.state);
    return this.outcome("");
  }

  /** @param {string} text */
  setRule(text) {
    const { core, timeline } = this;
    const universe = core.make("web_copy", timeline.universe);
    try {
      core.ask("web_set_rule", universe, text);
    } catch (error) {
      core.raw("life_free", universe);
      throw error;
    }
    const [notes, { pattern, generation }] = [core.notes(), timeline.info];
    this.history.remember(timeline);
    timeline.setRule(universe, { ...this.describe(universe), pattern, generation });
    return this.outcome(notes);
  }

  /** @param {Direction} direction */
  travel(direction) {
    this.timeline = this.history.travel(this.timeline, direction);
    this.stroke.isRemembered = false;
    return this.outcome("");
  }

  /** @param {string} notes @returns {Outcome} */
  outcome(notes) {
    const [{ info, generation, unsavedAt }, { undo, redo }] = [this.timeline, this.history.versions];
    return { info, generation, unsavedAt, can: { undo: undo.length > 0, redo: redo.length > 0 }, notes };
  }

  // ---- The pattern as text ----

  /** @param {"present" | "drawing"} which @param {boolean} isSaving or else it is only copied */
  rle(which, isSaving) {
    const { core, timeline } = this;
    const universe = which === "drawing" ? timeline.drawing() : timeline.universe;
    const generation = BigInt(core.ask("web_describe", universe).lines()[0]);
    const text = new TextDecoder().decode(core.ask("web_write_rle", universe).answer());
    if (isSaving && generation === timeline.unsavedAt) timeline.unsavedAt = null;
    return { text, generation, notes: core.notes() };
  }

  /** @returns {Seed} the present, for another worker */
  seed() {
    const { universe, generation, info } = this.timeline;
    const bytes = this.core.ask("web_write_seed", universe).answer();
    const label = { grid: info.grid, generation: String(generation), name: "", comments: "" };
    return { bytes, fileName: "", ruleFile: this.core.text("web_rule_file", universe), label };
  }

  /** @param {Question} question @returns {string[][]} the rows of csrc/web/verdict.h */
  identify({ names, generations, work, costOfStates }) {
    this.core.ask("web_identify", this.timeline.universe, names, generations, work, costOfStates);
    return this.core.lines().map((line) => line.split("\t"));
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
