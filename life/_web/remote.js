// The page's end of the worker. A long step there never holds up a button here.

/** @typedef {import("./worker.js").Service} Service */

export class Remote {
  /** @param {string} script @param {Uint8Array} module */
  constructor(script, module) {
    /** @type {{resolve: Function, reject: Function}[]} the calls that are not yet answered, oldest first */
    this.waiting = [];
    this.worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    this.worker.onmessage = ({ data }) => {
      const [call] = this.waiting.splice(0, 1);
      if ("error" in data) call.reject(new Error(data.error));
      else call.resolve(data.value);
    };
    this.worker.postMessage(module);
  }

  /**
   * @template {"storeRule" | "count" | "load" | "approach" | "look" | "stateAt" | "draw" | "rle"} Name
   * @param {Name} name
   * @param {Parameters<Service[Name]>} values
   * @returns {Promise<Awaited<ReturnType<Service[Name]>>>}
   */
  call(name, ...values) {
    this.worker.postMessage([name, ...values]);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }
}
