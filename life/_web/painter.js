// Draws a frame on the canvas. The camera may have moved since the frame was taken.

import { cellsInView, showsShapes } from "./camera.js";
import { Lattice, ShapeLattice } from "./lattices.js";
import { TILINGS } from "./tilings.js";

const FAINTEST_SHARE = 0.5; // of the ink, so that a lone glider shows at any scale
/** Of the ink, for each density. */
const SHARES = [...Array(256).keys()].map(
  (density) => density && FAINTEST_SHARE + (1 - FAINTEST_SHARE) * Math.sqrt(density / 255),
);
const GRID_COLOUR = "rgba(128, 136, 152, 0.24)"; // faint on any paper
/** By the numbers of a life_fate. Each is a colour in page.css too. */
const FATES = ["empty", "survives", "born", "lonely", "crowded"];

/** @param {number} colour as 0xRRGGBB */
const channels = (colour) => [colour >> 16, (colour >> 8) & 255, colour & 255];
/** @param {number} colour */
const cssColour = (colour) => `rgb(${channels(colour).join()})`;
/**
 * As the bytes of ImageData, with the lowest first.
 * @param {number} colour
 */
const asPixel = (colour) => (255 << 24) | ((colour & 255) << 16) | (colour & 0xff00) | (colour >> 16);

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

export class Painter {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = contextOf(canvas);
    this.squares = document.createElement("canvas"); // a pixel for each
    /** @type {Frame | null} the one that `squares` shows */
    this.prepared = null;
    this.style = getComputedStyle(canvas);
  }

  /** @param {string} name */
  themed(name) {
    return this.style.getPropertyValue(`--${name}`).trim();
  }

  /**
   * Two states are in the page's colours, and more in the rule's own.
   * @param {PatternInfo} info
   */
  coloursOf({ colours }) {
    const ours = ["paper", "ink"].map((name) => parseInt(this.themed(name).slice(1), 16));
    return colours.length > 2 ? colours : ours;
  }

  /** @param {Frame} frame @param {Camera} camera */
  paint(frame, camera) {
    const { canvas, pen } = this;
    const { area, info } = frame;
    const colours = this.coloursOf(info);
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.fillStyle = this.themed("outside");
    pen.fillRect(0, 0, camera.width, camera.height);
    pen.save();
    this.layPaper(this.latticeOf(camera, asArea(cellsInView(camera, info))), cssColour(colours[0]));
    if (area.width && area.height) {
      const lattice = this.latticeOf(camera, area);
      if (lattice instanceof ShapeLattice) {
        const inks = colours.map((colour, state) => (state ? cssColour(colour) : undefined));
        lattice.fillCells((n) => inks[frame.squares[n]]);
      } else {
        if (frame !== this.prepared) this.prepare(frame, colours);
        lattice.drawPicture(this.squares);
      }
      if (area.scale === 0 && camera.side >= 2 * lattice.tiling.leastSide) {
        if (typeof frame.fates !== "string") this.drawFates(frame.fates, lattice);
        lattice.ruleLines(GRID_COLOUR);
      }
    }
    pen.restore();
  }

  /** @param {Camera} camera @param {Area} area */
  latticeOf(camera, area) {
    const isNear = area.scale === 0 && showsShapes(camera);
    const Kind = isNear && TILINGS[camera.tiling].shapes.length ? ShapeLattice : Lattice;
    return new Kind(this.pen, camera, area);
  }

  /**
   * Under the part of the view that is on the grid. Squares of several cells are then clipped to that.
   * @param {Lattice} lattice @param {string} colour
   */
  layPaper(lattice, colour) {
    const { width, height } = lattice.area;
    if (!width || !height) return;
    this.pen.fillStyle = colour;
    if (lattice instanceof ShapeLattice) {
      this.pen.fill(lattice.outline(0.5));
      /** @param {number} n */
      const isOnRim = (n) => n < width || n >= width * (height - 1) || (n + 1) % width < 2;
      lattice.fillCells((n) => (isOnRim(n) ? colour : undefined));
    } else {
      this.pen.clip(lattice.outline(0));
      this.pen.fillRect(0, 0, lattice.camera.width, lattice.camera.height);
    }
  }

  /** @param {Frame} frame @param {number[]} colours */
  prepare(frame, colours) {
    const { area: { width, height, scale }, squares, tints } = frame;
    const inks = scale ? SHARES.map((share) => blended(colours[0], colours[1], share)) : colours;
    const palette = Uint32Array.from(inks, asPixel);
    const pixels = new Uint32Array(width * height);
    for (let n = 0; n < pixels.length; n++) pixels[n] = palette[squares[n]];
    for (let n = 0; n < tints.length; n++) {
      if (squares[n]) pixels[n] = asPixel(blended(colours[0], tints[n], SHARES[squares[n]]));
    }
    Object.assign(this.squares, { width, height });
    contextOf(this.squares).putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width), 0, 0);
    this.prepared = frame;
  }

  /**
   * A cell with a fate has its colour, its initial and its count. Any other has only a count that is not 0.
   * @param {Float64Array} fates @param {Lattice} lattice
   */
  drawFates(fates, lattice) {
    const { pen } = this;
    const { side, area: { width, height } } = lattice;
    const fills = FATES.map((fate, number) => (number ? this.themed(fate) : undefined));
    const letterings = FATES.map((fate) => this.themed(`on-${fate}`));
    lattice.fillCells((n) => fills[fates[2 * n + 1]]);
    pen.font = `${side / 2}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (let n = 0; n < width * height; n++) {
      const [count, fate] = fates.subarray(2 * n, 2 * n + 2);
      if (fate || count) {
        const [left, top] = lattice.centre(n % width, Math.floor(n / width));
        pen.fillStyle = letterings[fate];
        const initial = fate ? FATES[fate][0].toUpperCase() : "";
        pen.fillText(initial + count, left, top + side * 0.04, side * 0.9);
      }
    }
  }
}

/** @param {Box} box @returns {Area} */
function asArea({ left, top, right, bottom }) {
  const [width, height] = [right - left, bottom - top].map((span) => Math.max(0, Number(span + 1n)));
  return { x: left, y: top, width, height, scale: 0 };
}

/**
 * The paper, with a share of the ink.
 * @param {number} paper @param {number} ink @param {number} share
 */
function blended(paper, ink, share) {
  let colour = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    const under = (paper >> shift) & 255;
    colour |= (under + share * (((ink >> shift) & 255) - under) + 0.5) << shift;
  }
  return colour;
}
