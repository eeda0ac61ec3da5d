// Where the view is. A camera is a plain value, so that it can be sent to the worker and back.

import { TILINGS, stepToCell } from "./tilings.js";

/** The parts of a cell in which a camera's position counts. */
const FINE_BITS = 16n;
const FINE = 2n ** FINE_BITS;
const LARGEST_SIDE = 96;
const SMALLEST_SIDE = 2 ** -376;
const LARGEST_FITTED_SIDE = 24;
const FITTED_SHARE = 0.9;
/** A cell is never drawn smaller than this: squares of several stand in for them. */
const SMALLEST_SQUARE = 1;

/** @param {bigint} a @param {bigint} b */
const least = (a, b) => (a < b ? a : b);
/** @param {bigint} a @param {bigint} b */
const greatest = (a, b) => (a > b ? a : b);

/** @param {Camera} camera @param {number} pixels */
const finePartsIn = (camera, pixels) => BigInt(Math.round((pixels / camera.side) * Number(FINE)));

/**
 * A point of the view, in the units of a camera's position.
 * @param {Camera} camera @param {number} left @param {number} top
 */
const pointAt = (camera, left, top) => panned(camera, left - camera.width / 2, top - camera.height / 2);

/** @param {Camera} camera */
export const showsShapes = ({ side, tiling }) => side >= TILINGS[tiling].leastSide;

/**
 * The cell under a point of the view.
 * @param {Camera} camera @param {number} left @param {number} top @returns {Cell}
 */
export function cellAt(camera, left, top) {
  const point = pointAt(camera, left, top);
  const [x, y] = [point.x >> FINE_BITS, point.y >> FINE_BITS];
  const [across, down] = [point.x, point.y].map((fine) => Number(fine & (FINE - 1n)) / Number(FINE));
  const [dx, dy] = stepToCell(TILINGS[camera.tiling], Number((x + y) & 1n), across, down);
  return { x: x + BigInt(dx), y: y + BigInt(dy) };
}

/**
 * Where the top-left corner of a cell's place is in the view.
 * @param {Camera} camera @param {bigint} x @param {bigint} y
 */
export function placeOf(camera, x, y) {
  const { shear, pitch } = TILINGS[camera.tiling];
  const pixels = camera.side / Number(FINE);
  const [across, down] = [Number(x * FINE - camera.x) * pixels, Number(y * FINE - camera.y) * pixels];
  return { left: across - shear * down + camera.width / 2, top: pitch * down + camera.height / 2 };
}

/** @param {Camera} camera @param {number} right @param {number} down @returns {Camera} */
export function panned(camera, right, down) {
  const { shear, pitch } = TILINGS[camera.tiling];
  const [dx, dy] = [right + (shear * down) / pitch, down / pitch].map((way) => finePartsIn(camera, way));
  return { ...camera, x: camera.x + dx, y: camera.y + dy };
}

/**
 * The cell under the given point stays there.
 * @param {Camera} camera @param {number} factor @returns {Camera}
 */
export function zoomed(camera, factor, left = camera.width / 2, top = camera.height / 2) {
  const side = Math.min(LARGEST_SIDE, Math.max(SMALLEST_SIDE, camera.side * factor));
  const [right, down] = [left - camera.width / 2, top - camera.height / 2];
  return panned({ ...panned(camera, right, down), side }, -right, -down);
}

/**
 * With the box in the middle, and all of it in view. Following never zooms in.
 * @param {Camera} camera @param {Box} box @param {"fit" | "follow"} framing @returns {Camera}
 */
export function framed(camera, box, framing) {
  const { shear, pitch } = TILINGS[camera.tiling];
  const [columns, rows] = [Number(box.right - box.left + 1n), Number(box.bottom - box.top + 1n)];
  const [across, down] = [camera.width / (columns + shear * rows), camera.height / (pitch * rows)];
  const most = Math.min(across, down, LARGEST_FITTED_SIDE / FITTED_SHARE) * FITTED_SHARE;
  const fitting = most >= 1 ? Math.floor(most) : most;
  const stillFits = framing === "follow" && camera.side <= Math.min(across, down);
  return {
    ...camera,
    x: ((box.left + box.right + 1n) * FINE) / 2n,
    y: ((box.top + box.bottom + 1n) * FINE) / 2n,
    side: stillFits ? camera.side : fitting,
  };
}

/**
 * The cells of a grid that the view may show. There are none if the box ends before it begins.
 * @param {Camera} camera @param {{width: bigint, height: bigint}} grid @returns {Box}
 */
export function cellsInView(camera, grid) {
  const overhang = TILINGS[camera.tiling].shapes.length ? 1n : 0n; // of a shape, from its place
  const [first, last] = [pointAt(camera, 0, 0), pointAt(camera, camera.width, camera.height)];
  /** @param {bigint} start @param {bigint} end @param {bigint} side */
  const span = (start, end, side) => {
    const [low, high] = [(start >> FINE_BITS) - overhang, (end >> FINE_BITS) + overhang];
    return side ? [greatest(low, 0n), least(high, side - 1n)] : [low, high];
  };
  const [left, right] = span(first.x, last.x, grid.width);
  const [top, bottom] = span(first.y, last.y, grid.height);
  return { left, top, right, bottom };
}

/**
 * The squares that cover them.
 * @param {Camera} camera @param {{width: bigint, height: bigint}} grid @returns {Area}
 */
export function areaInView(camera, grid) {
  const shorterSide = camera.side * Math.min(TILINGS[camera.tiling].pitch, 1);
  const scale = Math.max(0, Math.ceil(Math.log2(SMALLEST_SQUARE / shorterSide)));
  const [shift, { left, top, right, bottom }] = [BigInt(scale), cellsInView(camera, grid)];
  /** @param {bigint} low @param {bigint} high */
  const count = (low, high) => (high < low ? 0 : Number((high >> shift) - (low >> shift) + 1n));
  const [x, y] = [(left >> shift) << shift, (top >> shift) << shift];
  return { x, y, width: count(left, right), height: count(top, bottom), scale };
}
