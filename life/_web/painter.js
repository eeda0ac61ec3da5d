// Draws a frame on the canvas. The camera may have moved since the frame was taken.

import { placeOf } from "./camera.js";

const GRID_FROM_SIDE = 6;
const FAINTEST_SHARE = 0.5; // of the ink, so that a lone glider shows at any scale
const GRID_COLOUR = "rgba(128, 136, 152, 0.24)"; // faint on any paper
/** By the numbers of a life_fate. Each is a colour in page.css too. */
const FATES = ["empty", "survives", "born", "lonely", "crowded"];

/** @param {number} colour as 0xRRGGBB */
const channels = (colour) => [colour >> 16, (colour >> 8) & 255, colour & 255];
/** @param {number} colour */
const cssColour = (colour) => `rgb(${channels(colour).join()})`;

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

  /** @param {Frame} frame @param {Camera} camera @param {PatternInfo} info */
  paint(frame, camera, info) {
    const { canvas, pen } = this;
    const { area } = frame;
    const colours = this.coloursOf(info);
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.fillStyle = this.themed("outside");
    pen.fillRect(0, 0, camera.width, camera.height);
    pen.save();
    pen.clip(gridOutline(camera, info));
    pen.fillStyle = cssColour(colours[0]);
    pen.fillRect(0, 0, camera.width, camera.height);
    if (area.width && area.height) {
      const { left, top } = placeOf(camera, area.x, area.y);
      const side = camera.side * 2 ** area.scale;
      if (frame !== this.prepared) this.prepare(frame, colours);
      pen.imageSmoothingEnabled = false;
      pen.translate(left, top);
      pen.drawImage(this.squares, 0, 0, area.width * side, area.height * side);
      if (typeof frame.fates !== "string") this.drawFates(frame.fates, area, side);
      if (area.scale === 0 && side >= GRID_FROM_SIDE) this.drawGrid(area, side);
    }
    pen.restore();
  }

  /** @param {Frame} frame @param {number[]} colours */
  prepare(frame, colours) {
    const { width, height, scale } = frame.area;
    const inks = (scale ? shadesOf(colours) : colours.map(channels)).flatMap((ink) => [...ink, 255]);
    const palette = new Uint32Array(new Uint8ClampedArray(inks).buffer);
    const pixels = new Uint32Array(width * height);
    for (let n = 0; n < pixels.length; n++) pixels[n] = palette[frame.squares[n]];
    Object.assign(this.squares, { width, height });
    contextOf(this.squares).putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width), 0, 0);
    this.prepared = frame;
  }

  /** @param {Area} area @param {number} side */
  drawGrid({ width, height }, side) {
    const line = 1 / devicePixelRatio;
    this.pen.fillStyle = GRID_COLOUR;
    for (let x = 0; x <= width; x++) this.pen.fillRect(x * side, 0, line, height * side);
    for (let y = 0; y <= height; y++) this.pen.fillRect(0, y * side, width * side, line);
  }

  /**
   * A cell with a fate has its colour, its initial and its count. Any other has only a count that is not 0.
   * @param {Float64Array} fates @param {Area} area @param {number} side
   */
  drawFates(fates, { width, height }, side) {
    const { pen } = this;
    const fills = FATES.map((fate) => this.themed(fate));
    const letterings = FATES.map((fate) => this.themed(`on-${fate}`));
    pen.font = `${side / 2}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (let n = 0; n < width * height; n++) {
      const [count, fate] = fates.subarray(2 * n, 2 * n + 2);
      const [left, top] = [(n % width) * side, Math.floor(n / width) * side];
      if (fate) {
        pen.fillStyle = fills[fate];
        pen.fillRect(left, top, side, side);
      }
      if (fate || count) {
        pen.fillStyle = letterings[fate];
        const initial = fate ? FATES[fate][0].toUpperCase() : "";
        pen.fillText(initial + count, left + side / 2, top + side * 0.54, side * 0.9);
      }
    }
  }
}

/**
 * The part of the view that is on the grid.
 * @param {Camera} camera @param {PatternInfo} info
 */
function gridOutline(camera, { width, height }) {
  const [first, end] = [placeOf(camera, 0n, 0n), placeOf(camera, width, height)];
  /** @param {number} place @param {number} most */
  const within = (place, most) => Math.min(Math.max(place, 0), most);
  const [left, right] = (width ? [first.left, end.left] : [0, Infinity]).map((x) => within(x, camera.width));
  const [top, bottom] = (height ? [first.top, end.top] : [0, Infinity]).map((y) => within(y, camera.height));
  const outline = new Path2D();
  outline.rect(left, top, right - left, bottom - top);
  return outline;
}

/**
 * For each density: the paper, and then shades of the colour that differs from it most.
 * @param {number[]} colours
 */
function shadesOf(colours) {
  const [paper, ...inks] = colours.map(channels);
  /** @param {number[]} ink */
  const contrast = (ink) => ink.reduce((sum, value, n) => sum + Math.abs(value - paper[n]), 0);
  const [boldest] = inks.sort((a, b) => contrast(b) - contrast(a));
  return [...Array(256).keys()].map((density) => {
    const share = density && FAINTEST_SHARE + (1 - FAINTEST_SHARE) * Math.sqrt(density / 255);
    return paper.map((value, n) => value + share * (boldest[n] - value));
  });
}
