// Where the view is. A camera is a plain value, so that it can be sent to the worker and back.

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
 * The cell under a point of the view.
 * @param {Camera} camera @param {number} left @param {number} top
 */
export function cellAt(camera, left, top) {
  const { x, y } = panned(camera, left - camera.width / 2, top - camera.height / 2);
  return { x: x >> FINE_BITS, y: y >> FINE_BITS };
}

/**
 * Where a cell's top-left corner is in the view.
 * @param {Camera} camera @param {bigint} x @param {bigint} y
 */
export function placeOf(camera, x, y) {
  const pixels = camera.side / Number(FINE);
  return {
    left: Number(x * FINE - camera.x) * pixels + camera.width / 2,
    top: Number(y * FINE - camera.y) * pixels + camera.height / 2,
  };
}

/** @param {Camera} camera @param {number} right @param {number} down @returns {Camera} */
export function panned(camera, right, down) {
  return { ...camera, x: camera.x + finePartsIn(camera, right), y: camera.y + finePartsIn(camera, down) };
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
  const across = camera.width / Number(box.right - box.left + 1n);
  const down = camera.height / Number(box.bottom - box.top + 1n);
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
 * The squares that the view shows of a grid.
 * @param {Camera} camera @param {{width: bigint, height: bigint}} grid @returns {Area}
 */
export function areaInView(camera, grid) {
  const scale = Math.max(0, Math.ceil(Math.log2(SMALLEST_SQUARE / camera.side)));
  const [first, last] = [cellAt(camera, 0, 0), cellAt(camera, camera.width, camera.height)];
  /** @param {bigint} start @param {bigint} end @param {bigint} side @returns {[bigint, number]} */
  const span = (start, end, side) => {
    const shift = BigInt(scale);
    const low = (side ? greatest(start, 0n) : start) >> shift;
    const high = (side ? least(end, side - 1n) : end) >> shift;
    return [low << shift, Math.max(0, Number(high - low + 1n))];
  };
  const [x, width] = span(first.x, last.x, grid.width);
  const [y, height] = span(first.y, last.y, grid.height);
  return { x, y, width, height, scale };
}
