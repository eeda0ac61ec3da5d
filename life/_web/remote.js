// The page's end of the worker. A long step there never holds up a button here.

/** @typedef {import("./worker.js").Service} Service */
/** @typedef {"core" | "timeline" | "history" | "descriptions" | "stroke" | "storedRules"} Field */

export class Remote {
  /** @param {string} address of the worker's script @param {Uint8Array} module */
  constructor(address, module) {
    /** @type {{resolve: Function, reject: Function}[]} the calls that are not yet answered, oldest first */
    this.waiting = [];
    this.address = address;
    this.module = module;
    this.worker = new Worker(address);
    this.worker.onmessage = ({ data }) => {
      const [call] = this.waiting.splice(0, 1);
      if ("error" in data) call.reject(new Error(data.error));
      else call.resolve(data.value);
    };
    this.worker.postMessage(module);
  }

  /**
   * @template {Exclude<keyof Service, Field>} Name
   * @param {Name} name
   * @param {Parameters<Service[Name]>} values
   * @returns {Promise<Awaited<ReturnType<Service[Name]>>>}
   */
  call(name, ...values) {
    this.worker.postMessage([name, ...values]);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** Another worker, with no pattern yet. */
  twin() {
    return new Remote(this.address, this.module);
  }

  /** A call that it was busy with is never answered. */
  end() {
    this.worker.terminate();
  }
}
