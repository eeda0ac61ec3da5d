// One pattern through time. To go back, it runs again from a copy of an earlier generation.
//
// The seed and each drawing are kept for good, so a generation has the same cells however it is reached.
// Other copies only save time, and the oldest of them makes way.

/** @typedef {import("./core.js").Core} Core */
/** @typedef {{generation: bigint, universe: number, isDrawn: boolean}} Copy */

const SLICE_SECONDS = 0.012;
const MILLISECONDS_BETWEEN_COPIES = 150;
const MOST_SPARE_COPIES = 6;

export class Timeline {
  /** @param {Core} core @param {number} universe @param {bigint} generation */
  constructor(core, universe, generation) {
    this.core = core;
    this.universe = universe;
    this.generation = generation;
    this.start = generation;
    /** @type {Copy[]} in order of generation */
    this.copies = [];
    this.isDrawn = true; // and not yet copied
    this.millisecondsSinceCopy = 0;
    this.next = 0; // the universe one generation on, once it is asked for
  }

  free() {
    this.drop(() => true);
    this.replace(0, 0n);
  }

  /**
   * Gets nearer to a generation, for no longer than a frame lasts.
   * @param {bigint} target
   */
  approach(target) {
    if (target < this.start) throw new Error(`this pattern starts at generation ${this.start}`);
    if (this.isDrawn) this.keepCopy();
    const nearest = this.copies.filter((copy) => copy.generation <= target).pop();
    if (nearest && (target < this.generation || nearest.generation > this.generation)) {
      this.replace(this.core.make("web_copy", nearest.universe), nearest.generation);
    }
    this.forgetNext();
    const began = performance.now();
    try {
      this.core.ask("web_advance", this.universe, target - this.generation, SLICE_SECONDS);
    } finally {
      this.generation = BigInt(this.core.ask("web_describe", this.universe).lines()[0]);
    }
    this.millisecondsSinceCopy += performance.now() - began;
    if (this.generation === target && this.millisecondsSinceCopy > MILLISECONDS_BETWEEN_COPIES) {
      this.keepCopy();
    }
    return this.generation;
  }

  /** @param {bigint} x @param {bigint} y @param {number} state */
  draw(x, y, state) {
    this.core.ask("web_set_cell", this.universe, x, y, state);
    this.drop((copy) => copy.generation >= this.generation);
    this.forgetNext();
    this.isDrawn = true;
  }

  /** The universe as it was last drawn, or else the seed. */
  drawing() {
    const latest = this.copies.filter((copy) => copy.isDrawn).pop();
    return this.isDrawn || !latest ? this.universe : latest.universe;
  }

  nextUniverse() {
    if (!this.next) {
      this.next = this.core.make("web_copy", this.universe);
      this.core.ask("web_advance", this.next, 1n, Infinity);
    }
    return this.next;
  }

  keepCopy() {
    const spares = this.copies.filter((copy) => !copy.isDrawn);
    this.drop((copy) => spares.length >= MOST_SPARE_COPIES && copy === spares[0]);
    const { generation, isDrawn } = this;
    this.copies.push({ generation, isDrawn, universe: this.core.make("web_copy", this.universe) });
    this.copies.sort((a, b) => Number(a.generation - b.generation));
    this.isDrawn = false;
    this.millisecondsSinceCopy = 0;
  }

  /** @param {(copy: Copy) => boolean} isUnwanted */
  drop(isUnwanted) {
    this.copies.filter(isUnwanted).forEach((copy) => this.core.raw("life_free", copy.universe));
    this.copies = this.copies.filter((copy) => !isUnwanted(copy));
  }

  /** @param {number} universe @param {bigint} generation */
  replace(universe, generation) {
    this.forgetNext();
    this.core.raw("life_free", this.universe);
    this.universe = universe;
    this.generation = generation;
    this.millisecondsSinceCopy = 0;
  }

  forgetNext() {
    this.core.raw("life_free", this.next);
    this.next = 0;
  }
}
