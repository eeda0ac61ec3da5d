// Undo and redo. An edit is a stroke, a new rule or another pattern, and each leaves a version behind.

import { Timeline } from "./timeline.js";

/** @typedef {import("./timeline.js").Version} Version */

const MOST_VERSIONS = 1000;
const MOST_VERSION_BYTES = 256 * 2 ** 20;

/** @param {Version[]} versions */
const release = (versions) => versions.forEach(({ copies }) => copies.forEach((copy) => copy.release()));

export class EditHistory {
  constructor() {
    /** @type {Record<Direction, Version[]>} the nearest is last */
    this.versions = { undo: [], redo: [] };
  }

  /**
   * For a timeline that is about to be edited. With no memory for a copy, the edit can still be made.
   * @param {Timeline} timeline
   */
  remember(timeline) {
    const { undo, redo } = this.versions;
    release(redo.splice(0));
    try {
      undo.push(timeline.version());
    } catch (error) {
      release(undo.splice(0));
    }
    while (undo.length > MOST_VERSIONS || (undo.length > 1 && this.bytes() > MOST_VERSION_BYTES)) {
      release(undo.splice(0, 1));
    }
  }

  bytes() {
    const copies = new Set(this.versions.undo.flatMap((version) => version.copies));
    return [...copies].reduce((sum, copy) => sum + copy.bytes, 0);
  }

  /**
   * Gives the timeline that replaces this one, which is freed.
   * @param {Timeline} timeline @param {Direction} direction
   */
  travel(timeline, direction) {
    const [ahead, behind] = [this.versions[direction], this.versions[direction === "undo" ? "redo" : "undo"]];
    if (!ahead.length) throw new Error(`there is nothing to ${direction}`);
    const restored = Timeline.of(timeline.core, ahead[ahead.length - 1]);
    try {
      behind.push(timeline.version());
    } catch (error) {
      restored.free();
      throw error;
    }
    release(ahead.splice(-1));
    timeline.free();
    return restored;
  }
}
