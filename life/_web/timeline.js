// One pattern through time. To go back, it runs again from a copy of an earlier generation.
//
// The seed and each edit are kept for good, so a generation has the same cells and the same rule however it
// is reached. Other copies only save time, and the oldest of them makes way.

/** @typedef {import("./core.js").Core} Core */
/** @typedef {{copies: Copy[], present: Copy, unsavedAt: bigint | null}} Version it holds its copies */

const SLICE_SECONDS = 0.012;
const MILLISECONDS_BETWEEN_COPIES = 150;
const MOST_SPARE_COPIES = 6;

/** It never changes, so a timeline and its earlier versions share it. */
class Copy {
  /** @param {Timeline} timeline */
  constructor({ core, universe, generation, info, isEdited }) {
    this.core = core;
    this.universe = core.make("web_copy", universe);
    this.bytes = core.raw("web_memory_used", this.universe) >>> 0;
    this.generation = generation;
    this.info = info;
    this.isEdited = isEdited;
    this.holders = 1;
  }

  hold() {
    this.holders++;
    return this;
  }

  release() {
    if (--this.holders === 0) this.core.raw("life_free", this.universe);
  }
}

/** @param {Copy} copy */
const held = (copy) => copy.hold();

export class Timeline {
  /** @param {Core} core @param {number} universe @param {PatternInfo} info */
  constructor(core, universe, info) {
    this.core = core;
    this.universe = universe;
    this.info = info;
    this.generation = info.generation;
    /** @type {Copy[]} in order of generation */
    this.copies = [];
    this.isEdited = true; // and not yet copied
    /** @type {bigint | null} the generation of the latest drawing, unless that is saved */
    this.unsavedAt = null;
    this.millisecondsSinceCopy = 0;
    this.next = 0; // the universe one generation on, once it is asked for
  }

  /** @param {Core} core @param {Version} version */
  static of(core, { copies, present, unsavedAt }) {
    const timeline = new Timeline(core, core.make("web_copy", present.universe), present.info);
    const { generation } = present;
    return Object.assign(timeline, { generation, unsavedAt, isEdited: false, copies: copies.map(held) });
  }

  /** @returns {Version} */
  version() {
    const present = this.copies.find((copy) => copy.generation === this.generation) || this.keepCopy();
    const copies = this.copies.filter((copy) => copy.isEdited || copy === present).map(held);
    return { copies, present, unsavedAt: this.unsavedAt };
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
    const start = this.info.generation;
    if (target < start) throw new Error(`this pattern starts at generation ${start}`);
    if (this.isEdited) this.keepCopy();
    const nearest = this.copies.filter((copy) => copy.generation <= target).pop();
    if (nearest && (target < this.generation || nearest.generation > this.generation)) {
      this.replace(this.core.make("web_copy", nearest.universe), nearest.generation);
      this.info = nearest.info;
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
    this.endFuture();
    this.unsavedAt = this.generation;
  }

  /** @param {number} universe the present cells under another rule @param {PatternInfo} info */
  setRule(universe, info) {
    this.replace(universe, this.generation);
    this.info = info;
    this.endFuture();
    if (this.unsavedAt !== null && this.unsavedAt > this.generation) this.unsavedAt = null;
  }

  /** What followed the present does not follow from an edit of it. */
  endFuture() {
    this.drop((copy) => copy.generation >= this.generation);
    this.forgetNext();
    this.isEdited = true;
  }

  /** The universe with the drawing that is not saved. */
  drawing() {
    return (this.copies.find((copy) => copy.generation === this.unsavedAt) || this).universe;
  }

  nextUniverse() {
    if (!this.next) {
      this.next = this.core.make("web_copy", this.universe);
      try {
        this.core.ask("web_advance", this.next, 1n, Infinity);
      } catch (error) {
        this.forgetNext();
        throw error;
      }
    }
    return this.next;
  }

  keepCopy() {
    const spares = this.copies.filter((copy) => !copy.isEdited);
    this.drop((copy) => spares.length >= MOST_SPARE_COPIES && copy === spares[0]);
    const kept = new Copy(this);
    this.copies.push(kept);
    this.copies.sort((a, b) => Number(a.generation - b.generation));
    this.isEdited = false;
    this.millisecondsSinceCopy = 0;
    return kept;
  }

  /** @param {(copy: Copy) => boolean} isUnwanted */
  drop(isUnwanted) {
    this.copies.filter(isUnwanted).forEach((copy) => copy.release());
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
