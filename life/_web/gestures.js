// The mouse and fingers on the canvas: one pointer pans or draws, two pinch, and the wheel zooms.

import { cellAt, panned, showsShapes, zoomed } from "./camera.js";
import { endangersDrawing, mayReplaceDrawing } from "./saving.js";
import { TILINGS } from "./tilings.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {{left: number, top: number}} Point */

const SAMPLES_PER_SHAPE = 4; // along a stroke, which may cross only the tip of one
const WHEEL_PIXELS_PER_DOUBLING = 240;
const WHEEL_PIXELS_PER_LINE = 30;

/** @param {MouseEvent} event @returns {Point} */
const pointOf = (event) => ({ left: event.offsetX, top: event.offsetY });

/**
 * The middle of the pointers, and how far apart they are.
 * @param {Point[]} points
 */
function gripOf([first, second = first]) {
  const spread = Math.hypot(second.left - first.left, second.top - first.top);
  return { left: (first.left + second.left) / 2, top: (first.top + second.top) / 2, spread };
}

/** One drag of the pen, which is one edit. */
class Stroke {
  /** @param {Player} player @param {Point} start @param {number} state */
  constructor(player, start, state) {
    const cell = cellAt(player.camera, start.left, start.top);
    player.pause();
    player.change({ framing: "keep" });
    this.player = player;
    player.remote.call("beginStroke", cell, state).catch(player.listener.failed);
  }

  /** @param {Point} from @param {Point} to */
  extend(from, to) {
    const { player } = this;
    const { camera } = player;
    const [across, down] = [to.left - from.left, to.top - from.top];
    const stride = camera.side / (TILINGS[camera.tiling].shapes.length ? SAMPLES_PER_SHAPE : 1);
    const steps = Math.ceil(Math.max(Math.abs(across), Math.abs(down), 1) / stride);
    const cells = [...Array(steps + 1).keys()].map((n) =>
      cellAt(camera, from.left + (across * n) / steps, from.top + (down * n) / steps),
    );
    player.edit("draw", cells).catch(player.listener.failed);
  }
}

/**
 * A stroke in the past ends the future that followed it. So over an unsaved drawing, this asks instead.
 * @param {Player} player @param {Point} start @param {number} state
 */
function beginStroke(player, start, state) {
  if (!endangersDrawing(player)) return new Stroke(player, start, state);
  player.pause();
  mayReplaceDrawing(player, "Drawing on an earlier generation").then((may) => {
    if (may) player.change({ unsavedAt: null });
  });
  return null;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Player} player
 * @param {() => number | null} penState null while the pointer pans
 */
export function followPointers(canvas, player, penState) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {Stroke | null} */
  let stroke = null;

  canvas.addEventListener("pointerdown", (event) => {
    const [state, point] = [penState(), pointOf(event)];
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, point);
    const draws = pointers.size === 1 && event.button === 0 && showsShapes(player.camera);
    stroke = draws && state !== null ? beginStroke(player, point, state) : null;
    // A finger may be the first of a pinch, so it draws only once it moves or lifts.
    if (stroke && event.pointerType !== "touch") stroke.extend(point, point);
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = gripOf([...pointers.values()]);
    const after = gripOf([...pointers.set(event.pointerId, pointOf(event)).values()]);
    if (stroke) {
      stroke.extend(before, after);
    } else {
      const moved = panned(player.camera, before.left - after.left, before.top - after.top);
      const factor = before.spread && after.spread ? after.spread / before.spread : 1;
      player.change({ camera: zoomed(moved, factor, after.left, after.top), framing: "keep" });
    }
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (stroke && event.type === "pointerup") stroke.extend(pointOf(event), pointOf(event));
    pointers.delete(event.pointerId);
    stroke = null;
  };
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_PIXELS_PER_LINE;
    const factor = 2 ** ((-event.deltaY * unit) / WHEEL_PIXELS_PER_DOUBLING);
    player.change({ camera: zoomed(player.camera, factor, event.offsetX, event.offsetY) });
  });
}
