// The shapes that the page's modules pass to each other. Every x, y and generation is exact.

interface Cell { x: bigint; y: bigint }

/** Inclusive. */
interface Box { left: bigint; top: bigint; right: bigint; bottom: bigint }

interface Camera {
  /** The middle of the view, in units of 1 / FINE of a cell. */
  x: bigint;
  y: bigint;
  /** The side of a cell in CSS pixels, as the view's own size is. */
  side: number;
  width: number;
  height: number;
  /** An index of TILINGS. */
  tiling: number;
}

/** Squares of 2^scale cells each way, from the cell (x, y). */
interface Area { x: bigint; y: bigint; width: number; height: number; scale: number }

interface Seed {
  bytes: Uint8Array;
  fileName: string;
  ruleFile: string;
  /** For a seed of the page's own: what not every format can say. */
  label?: { grid: string; generation: string; name: string; comments: string };
}

/** What stays the same while a pattern runs under one rule. An open side is 0. */
interface PatternInfo {
  /** Each rule that a pattern is given has another serial, but the same `pattern`. */
  serial: number;
  pattern: number;
  /** The seed's. */
  generation: bigint;
  width: bigint;
  height: bigint;
  tiling: number;
  rule: string;
  /** Its suffix. */
  grid: string;
  name: string;
  comments: string;
  colours: number[];
  stateNames: string[];
}

type Direction = "undo" | "redo";

/** How things stand after an edit. */
interface Outcome {
  info: PatternInfo;
  generation: bigint;
  unsavedAt: bigint | null;
  can: Record<Direction, boolean>;
  notes: string;
}

/** A verdict_request: see csrc/web/verdict.h. */
interface Question { names: string; generations: number; work: number; costOfStates: number }

interface Measures { generation: bigint; population: bigint; bounds: Box | null }

type Framing = "fit" | "follow" | "keep";

interface Frame extends Measures {
  info: PatternInfo;
  camera: Camera;
  area: Area;
  squares: Uint8Array;
  /** Where squares of several cells have many states, the colour of each. Otherwise it is empty. */
  tints: Uint32Array;
  /** A count and then a fate for each square, or why there are none. */
  fates: Float64Array | string;
}

// Every current browser has this, but TypeScript 4.8 does not know it.
declare class DecompressionStream {
  constructor(format: "gzip" | "deflate");
  readable: ReadableStream<Uint8Array>;
  writable: WritableStream<Uint8Array>;
}
