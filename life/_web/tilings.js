// The shapes of cells. Lengths are in sides of a cell, which is the step from one column to the next.
//
// Whatever its shape, a cell has a place: a parallelogram on a lattice that is sheared and stretched. Cameras
// count in places, and from afar a place is all that is drawn.

/**
 * @typedef {object} Shape
 * @property {[number, number][]} corners right of and below the middle of its place, clockwise
 * @property {number} sag how far its centre is below that middle
 * @property {number} ruledEdges so many, from the first corner, are its share of the grid's lines
 *
 * @typedef {object} Tiling
 * @property {number} shear how far each row lies to the left of the one above
 * @property {number} pitch from one row to the next
 * @property {number} leastSide in pixels, at which cells have their shapes and can be drawn on. Smaller ones
 *   would be too many to trace in a frame.
 * @property {Shape[]} shapes for a cell whose x + y is even, and for one where it is odd; none for squares
 */

const RISE = Math.sqrt(3) / 2;
const TIP = RISE / 3; // a quarter of a hexagon's height

/** @type {Shape} */
const HEXAGON = {
  corners: [[-0.5, TIP], [-0.5, -TIP], [0, -2 * TIP], [0.5, -TIP], [0.5, TIP], [0, 2 * TIP]],
  sag: 0,
  ruledEdges: 3,
};
/** @type {Shape} */
const POINTING_DOWN = { corners: [[-1, -RISE], [1, -RISE], [0, RISE]], sag: -TIP, ruledEdges: 3 };
/** @type {Shape} */
const POINTING_UP = { corners: [[0, -RISE], [1, RISE], [-1, RISE]], sag: TIP, ruledEdges: 0 };

/** @type {Tiling[]} by the numbers of a life_tiling */
export const TILINGS = [
  { shear: 0, pitch: 1, leastSide: 3, shapes: [] },
  { shear: 0.5, pitch: RISE, leastSide: 6, shapes: [HEXAGON, HEXAGON] },
  { shear: 0, pitch: 2 * RISE, leastSide: 4, shapes: [POINTING_DOWN, POINTING_UP] },
];

/**
 * The step from a place to the cell that covers a point of it. That is the cell with the nearest centre.
 * @param {Tiling} tiling @param {number} parity of the place's x + y
 * @param {number} across from 0 to 1 within the place, as `down` is @param {number} down
 */
export function stepToCell({ shear, pitch, shapes }, parity, across, down) {
  /** @param {number[]} step */
  const distance = ([dx, dy]) => {
    const [right, below] = [dx + 0.5 - across, dy + 0.5 - down];
    return Math.hypot(right - shear * below, pitch * below + shapes[(parity + dx + dy) & 1].sag);
  };
  const steps = [0, -1, 1].flatMap((dx) => [0, -1, 1].map((dy) => [dx, dy]));
  return shapes.length ? steps.sort((a, b) => distance(a) - distance(b))[0] : [0, 0];
}
