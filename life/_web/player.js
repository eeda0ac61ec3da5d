// What is being played, and how. Two loops run side by side: one moves time on, and one fetches frames.

import { Painter } from "./painter.js";

/** @typedef {import("./remote.js").Remote} Remote */

/** Generations a second, as powers of two, which are the steps that HashLife likes. */
export const SPEEDS = [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40].map((power) => 2 ** power);
const MOST_STEPS_A_SECOND = 64;
const MILLISECONDS_BETWEEN_GLIMPSES = 250; // of a long step

export class Player {
  /**
   * @param {Remote} remote
   * @param {HTMLCanvasElement} canvas
   * @param {PatternInfo} info
   * @param {{changed: () => void, failed: (error: Error) => void}} listener
   */
  constructor(remote, canvas, info, listener) {
    const { clientWidth: width, clientHeight: height } = canvas;
    this.remote = remote;
    this.painter = new Painter(canvas);
    this.listener = listener;
    this.info = info;
    this.generation = info.generation;
    /** @type {bigint | null} the generation that it is on its way to */
    this.target = null;
    /** @type {bigint | null} the generation of the latest drawing, unless that is saved */
    this.unsavedAt = null;
    this.can = { undo: false, redo: false };
    this.isPursuing = false;
    this.isLate = false; // on the way for long enough to say so
    this.isPlaying = false;
    this.speed = 16;
    this.nextStepAt = 0;
    /** @type {Camera} */
    this.camera = { x: 0n, y: 0n, side: 16, width, height, tiling: info.tiling };
    /** @type {Framing} */
    this.framing = "fit";
    this.explains = false;
    /** @type {Frame | null} */
    this.frame = null;
    this.needsFrame = true;
    this.needsPaint = false;
    this.isLooking = false;
    this.tick(performance.now());
  }

  /** @param {Partial<Player>} settings */
  change(settings) {
    Object.assign(this, settings, { needsFrame: true, needsPaint: true });
    this.listener.changed();
    this.look();
  }

  /**
   * Gives the library's notes. The worker hears of edits in the order that they are made.
   * @template {"load" | "draw" | "setRule" | "travel"} Name
   * @param {Name} name @param {Parameters<import("./worker.js").Service[Name]>} values
   */
  async edit(name, ...values) {
    if (this.isPlaying || this.target !== null) this.pause();
    const { notes, ...state } = /** @type {Outcome} */ (await this.remote.call(name, ...values));
    this.change(state.info.pattern === this.info.pattern ? state : { ...state, frame: null, framing: "fit" });
    return notes;
  }

  pause() {
    this.change({ isPlaying: false, target: null });
  }

  /** @param {bigint} target */
  goTo(target) {
    this.change({ isPlaying: false });
    return this.pursue(target);
  }

  /** The generation from which a further step counts. */
  heading() {
    return this.target === null || this.isPlaying ? this.generation : this.target;
  }

  /**
   * Each call of the worker is short, so a pause or a new target is heard between two.
   * @param {bigint} target
   */
  async pursue(target) {
    this.target = target;
    if (this.isPursuing) return;
    this.isPursuing = true;
    try {
      for (let glimpsed = performance.now(); this.target !== null; ) {
        this.generation = await this.remote.call("approach", this.target);
        if (this.generation === this.target) this.target = null;
        if (performance.now() - glimpsed > MILLISECONDS_BETWEEN_GLIMPSES) {
          this.change({ isLate: true });
          glimpsed = performance.now();
        }
      }
    } catch (error) {
      this.pause();
      this.listener.failed(/** @type {Error} */ (error));
    }
    this.change({ isPursuing: false, isLate: false });
  }

  /** @param {number} now */
  tick(now) {
    requestAnimationFrame((later) => this.tick(later));
    if (this.needsPaint && this.frame) this.painter.paint(this.frame, this.camera);
    this.needsPaint = false;
    if (this.isPlaying && this.frame && !this.isPursuing && now >= this.nextStepAt) {
      const steps = Math.min(this.speed, MOST_STEPS_A_SECOND);
      this.nextStepAt = Math.max(this.nextStepAt, now - 1000 / MOST_STEPS_A_SECOND) + 1000 / steps;
      this.pursue(this.generation + BigInt(this.speed / steps));
    }
    this.look();
  }

  async look() {
    if (this.isLooking || !this.needsFrame) return;
    const { camera, framing } = this;
    Object.assign(this, { isLooking: true, needsFrame: false });
    try {
      const frame = await this.remote.call("look", camera, framing, this.explains);
      Object.assign(this, { frame, info: frame.info, needsPaint: true });
      // Whatever the user has done to the view since the question comes before the answer.
      if (camera === this.camera && framing === this.framing) {
        Object.assign(this, { camera: frame.camera, framing: framing === "fit" ? "keep" : framing });
      } else {
        this.camera = { ...this.camera, tiling: frame.info.tiling };
      }
      this.listener.changed();
    } catch (error) {
      Object.assign(this, { isPlaying: false, target: null });
      this.listener.failed(/** @type {Error} */ (error));
    }
    this.isLooking = false;
    this.look();
  }
}
