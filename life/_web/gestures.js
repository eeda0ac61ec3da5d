// The mouse and fingers on the canvas: one pointer pans or draws, two pinch, and the wheel zooms.

import { cellAt, panned, zoomed } from "./camera.js";
import { mayReplaceDrawing } from "./saving.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {{left: number, top: number}} Point */

export const SMALLEST_DRAWN_SIDE = 3;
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

/** Paints with the chosen state, or erases if the stroke starts on a cell that has it. */
class Stroke {
  /** @param {Player} player @param {Point} start @param {number} state */
  constructor(player, start, state) {
    const { x, y } = cellAt(player.camera, start.left, start.top);
    player.pause();
    player.change({ framing: "keep" });
    this.player = player;
    this.state = player.remote.call("stateAt", x, y).then((found) => (found === state ? 0 : state));
  }

  /** @param {Point} from @param {Point} to */
  async extend(from, to) {
    const { player } = this;
    const [across, down] = [to.left - from.left, to.top - from.top];
    const steps = Math.ceil(Math.max(Math.abs(across), Math.abs(down), 1) / player.camera.side);
    const cells = [...Array(steps + 1).keys()].map((n) =>
      cellAt(player.camera, from.left + (across * n) / steps, from.top + (down * n) / steps),
    );
    const drawnAt = await player.remote.call("draw", cells, await this.state).catch(player.listener.failed);
    player.change(typeof drawnAt === "bigint" ? { unsavedAt: drawnAt } : {});
  }
}

/**
 * A stroke in the past ends the future that followed it. So over an unsaved drawing, this asks instead.
 * @param {Player} player @param {Point} start @param {number} state
 */
function beginStroke(player, start, state) {
  const { unsavedAt, generation } = player;
  if (unsavedAt === null || unsavedAt <= generation) return new Stroke(player, start, state);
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
    const draws = pointers.size === 1 && event.button === 0 && player.camera.side >= SMALLEST_DRAWN_SIDE;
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
