// The shapes that the page's modules pass to each other. Every x, y and generation is exact.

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
}

/** Squares of 2^scale cells each way, from the cell (x, y). */
interface Area { x: bigint; y: bigint; width: number; height: number; scale: number }

interface Seed {
  bytes: Uint8Array;
  fileName: string;
  ruleFile: string;
  /** For the page's own seed: what not every format can say. */
  label?: { grid: string; generation: string; name: string; comments: string };
}

/** What stays the same while a pattern runs. An open side is 0. */
interface PatternInfo {
  generation: bigint;
  width: bigint;
  height: bigint;
  rule: string;
  name: string;
  comments: string;
  colours: number[];
  stateNames: string[];
  notes: string;
}

interface Measures { generation: bigint; population: bigint; bounds: Box | null }

type Framing = "fit" | "follow" | "keep";

interface Frame extends Measures {
  camera: Camera;
  area: Area;
  squares: Uint8Array;
  /** A count and then a fate for each square, or why there are none. */
  fates: Float64Array | string;
}

// Every current browser has this, but TypeScript 4.8 does not know it.
declare class DecompressionStream {
  constructor(format: "gzip" | "deflate");
  readable: ReadableStream<Uint8Array>;
  writable: WritableStream<Uint8Array>;
}
