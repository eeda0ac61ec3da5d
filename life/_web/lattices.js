// Where the cells of an area are in the view, and how to fill them and rule the lines between them.

import { placeOf } from "./camera.js";
import { TILINGS } from "./tilings.js";

/** Squares, or from afar the places of any shape. */
export class Lattice {
  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Area} area */
  constructor(pen, camera, area) {
    this.pen = pen;
    this.camera = camera;
    this.area = area;
    this.tiling = TILINGS[camera.tiling];
    this.corner = placeOf(camera, area.x, area.y);
    this.side = camera.side * 2 ** area.scale;
  }

  /**
   * So many places from the area's corner.
   * @param {number} across @param {number} down @returns {[number, number]}
   */
  point(across, down) {
    const { corner, side, tiling } = this;
    return [corner.left + side * (across - tiling.shear * down), corner.top + side * tiling.pitch * down];
  }

  /** @param {number} column @param {number} row */
  centre(column, row) {
    return this.point(column + 0.5, row + 0.5);
  }

  /**
   * The area's places, less a margin.
   * @param {number} margin
   */
  outline(margin) {
    const [right, bottom, path] = [this.area.width - margin, this.area.height - margin, new Path2D()];
    for (const [across, down] of [[margin, margin], [right, margin], [right, bottom], [margin, bottom]]) {
      path.lineTo(...this.point(across, down));
    }
    return path;
  }

  /** @param {HTMLCanvasElement} picture with a pixel for each place */
  drawPicture(picture) {
    const { pen, corner, side, tiling } = this;
    pen.save();
    pen.imageSmoothingEnabled = false;
    pen.transform(side, 0, -tiling.shear * side, tiling.pitch * side, corner.left, corner.top);
    pen.drawImage(picture, 0, 0);
    pen.restore();
  }

  /** @param {(n: number) => string | undefined} colourOf for each cell in reading order, if it is filled */
  fillCells(colourOf) {
    const { pen, area, side } = this;
    for (let n = 0; n < area.width * area.height; n++) {
      const colour = colourOf(n);
      if (colour) {
        pen.fillStyle = colour;
        pen.fillRect(...this.point(n % area.width, Math.floor(n / area.width)), side, side);
      }
    }
  }

  /** @param {string} colour */
  ruleLines(colour) {
    const { pen, area, side } = this;
    const line = 1 / devicePixelRatio;
    pen.fillStyle = colour;
    for (let x = 0; x <= area.width; x++) pen.fillRect(...this.point(x, 0), line, area.height * side);
    for (let y = 0; y <= area.height; y++) pen.fillRect(...this.point(0, y), area.width * side, line);
  }
}

/** Hexagons or triangles, from near enough to see their shapes. */
export class ShapeLattice extends Lattice {
  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Area} area */
  constructor(pen, camera, area) {
    super(pen, camera, area);
    this.parity = Number((area.x + area.y) & 1n);
  }

  /** @param {number} column @param {number} row */
  shape(column, row) {
    return this.tiling.shapes[(this.parity + column + row) & 1];
  }

  /** @param {number} column @param {number} row @returns {[number, number]} */
  centre(column, row) {
    const [left, top] = super.centre(column, row);
    return [left, top + this.side * this.shape(column, row).sag];
  }

  /**
   * The first column in view, and the one after the last. A sheared area is wider than the view.
   * @param {number} row
   */
  columnsOf(row) {
    const first = -this.point(0, row + 0.5)[0] / this.side;
    const end = first + this.camera.width / this.side;
    return [Math.max(0, Math.floor(first) - 1), Math.min(this.area.width, Math.ceil(end) + 1)];
  }

  /**
   * Adds the first edges of a cell to the pen's path.
   * @param {number} column @param {number} row @param {number} edges
   */
  trace(column, row, edges) {
    const { pen, side } = this;
    const { corners } = this.shape(column, row);
    const [left, top] = super.centre(column, row);
    pen.moveTo(left + side * corners[0][0], top + side * corners[0][1]);
    for (let n = 1; n <= edges; n++) {
      const corner = corners[n % corners.length];
      pen.lineTo(left + side * corner[0], top + side * corner[1]);
    }
  }

  /**
   * A canvas takes far longer over one large path than over its parts, so none is longer than a row.
   * @param {(n: number) => string | undefined} colourOf
   */
  fillCells(colourOf) {
    const { pen, area } = this;
    for (let row = 0; row < area.height; row++) {
      /** @type {Map<string, number[]>} */
      const byColour = new Map();
      const [first, end] = this.columnsOf(row);
      for (let column = first; column < end; column++) {
        const colour = colourOf(row * area.width + column);
        if (colour) {
          const columns = byColour.get(colour) || [];
          columns.push(column);
          byColour.set(colour, columns);
        }
      }
      for (const [colour, columns] of byColour) {
        pen.fillStyle = colour;
        pen.beginPath();
        for (const column of columns) this.trace(column, row, this.shape(column, row).corners.length - 1);
        pen.fill();
      }
    }
  }

  /** @param {string} colour */
  ruleLines(colour) {
    const { pen } = this;
    pen.strokeStyle = colour;
    pen.lineWidth = 1 / devicePixelRatio;
    for (let row = 0; row < this.area.height; row++) {
      pen.beginPath();
      const [first, end] = this.columnsOf(row);
      for (let column = first; column < end; column++) {
        this.trace(column, row, this.shape(column, row).ruledEdges);
      }
      pen.stroke();
    }
  }
}
