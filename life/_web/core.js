// The C library, behind the calls of csrc/web/web.h. A universe here is its address.

const [EBADF, ENOSYS] = [8, 52]; // as WASI numbers them

/** @typedef {number | boolean | bigint | string | Uint8Array} Argument */

/**
 * The library's advice may name an option of the command, and a page has none. So that last clause goes.
 * @param {string} message
 */
const withoutFlags = (message) =>
  message.replace(/(: |; |, or | \()(?:(?!: |; |, or | \()[^'\n])*?(--[a-z]|`life ).*/g, "");

export class Core {
  /** @param {Uint8Array} module */
  static async start(module) {
    // All that the library asks of a system is the time. It has no files, and no environment.
    /** @type {Record<string, Function>} */
    const known = {
      /** @param {number} clock @param {bigint} precision @param {number} out */
      clock_time_get(clock, precision, out) {
        new DataView(core.memory()).setBigUint64(out, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      /** @param {number[]} outs where the count of variables goes, and where their size does */
      environ_sizes_get(...outs) {
        outs.forEach((out) => new DataView(core.memory()).setUint32(out, 0));
        return 0;
      },
      fd_prestat_get: () => EBADF,
    };
    const system = new Proxy(known, { get: (calls, name) => calls[String(name)] || (() => ENOSYS) });
    const { instance } = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: system });
    const core = new Core(instance.exports);
    core.raw("_initialize");
    core.session = core.raw("web_open_session");
    return core;
  }

  /** @param {WebAssembly.Exports} exports */
  constructor(exports) {
    this.exports = exports;
    this.session = 0;
  }

  memory() {
    return /** @type {WebAssembly.Memory} */ (this.exports.memory).buffer;
  }

  /**
   * Texts, bytes and exact numbers are lent to C for the length of the call, each with a terminator.
   * @param {string} name @param {Argument[]} values @returns {number}
   */
  raw(name, ...values) {
    /** @type {number[]} */
    const lent = [];
    /** @param {Argument} value */
    const pass = (value) => {
      if (typeof value === "number" || typeof value === "boolean") return Number(value);
      const bytes = value instanceof Uint8Array ? value : new TextEncoder().encode(String(value));
      const address = this.raw("malloc", bytes.length + 1) >>> 0;
      if (!address) throw new Error("out of memory");
      lent.push(address);
      const room = new Uint8Array(this.memory(), address, bytes.length + 1);
      room.set(bytes);
      room[bytes.length] = 0;
      return address;
    };
    try {
      return /** @type {Function} */ (this.exports[name])(...values.map(pass));
    } finally {
      lent.forEach((address) => this.raw("free", address));
    }
  }

  answer() {
    const [start, size] = ["web_answer", "web_answer_size"].map((name) => this.raw(name, this.session) >>> 0);
    return new Uint8Array(this.memory(), start, size).slice();
  }

  notes() {
    return withoutFlags(this.text("web_notes", this.session));
  }

  lines() {
    return new TextDecoder().decode(this.answer()).split("\n");
  }

  /**
   * For a call that gives a status. `answer` then has what it wrote.
   * @param {string} name @param {Argument[]} values
   */
  ask(name, ...values) {
    if (this.raw(name, this.session, ...values) !== 0) throw new Error(withoutFlags(this.lines()[0]));
    return this;
  }

  /**
   * For a call that gives a new universe.
   * @param {string} name @param {Argument[]} values
   */
  make(name, ...values) {
    const universe = this.raw(name, this.session, ...values);
    if (!universe) throw new Error(withoutFlags(this.lines()[0]));
    return universe;
  }

  /**
   * For a call that gives a C string, or none.
   * @param {string} name @param {Argument[]} values
   */
  text(name, ...values) {
    const address = this.raw(name, ...values) >>> 0;
    const bytes = new Uint8Array(this.memory(), address);
    return address ? new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))) : "";
  }
}
