// The buttons, the keys and the words round the canvas.

import { panned, showsShapes, zoomed } from "./camera.js";
import { asSentence, element, tell, write } from "./elements.js";
import { followPointers } from "./gestures.js";
import { Player, SPEEDS } from "./player.js";
import { askForRule } from "./rule.js";
import { save } from "./saving.js";
import { identify } from "./verdict.js";

/** @typedef {import("./remote.js").Remote} Remote */

const PAN_SHARE = 0.125; // of the view, for each press of an arrow
const EXPLAINED_SIDE = 24;
const DRAWN_SIDE = 12;

function showDetails() {
  element("details", HTMLDialogElement).showModal();
  element("heading", HTMLElement).focus(); // or long comments would open at their end, by the button
}

export class Controls {
  /** @param {Remote} remote @param {PatternInfo} info @param {Question} question */
  constructor(remote, info, question) {
    this.question = question;
    this.canvas = element("cells", HTMLCanvasElement);
    this.pen = element("pen", HTMLSelectElement);
    this.speed = element("speed", HTMLInputElement);
    this.target = element("target", HTMLInputElement);
    this.isDrawing = false;
    this.described = 0; // the serial of a PatternInfo
    this.player = new Player(remote, this.canvas, info, {
      changed: () => this.show(),
      failed: (error) => tell(error.message),
    });
    this.listen();
  }

  /** Each is a button's id, or has only keys. The keys are those of the terminal's explorer. */
  actions() {
    const { player } = this;
    /** @param {number} right @param {number} down */
    const pan = (right, down) => () => {
      const step = PAN_SHARE * Math.min(player.camera.width, player.camera.height);
      player.change({ camera: panned(player.camera, right * step, down * step), framing: "keep" });
    };
    /** @param {number} factor */
    const zoom = (factor) => () => player.change({ camera: zoomed(player.camera, factor) });
    /** @param {Direction} direction */
    const travel = (direction) => () => player.edit("travel", direction).catch(player.listener.failed);
    /** @type {Record<string, [string[], () => unknown]>} */
    const actions = {
      play: [[" "], () => player.change({ isPlaying: !player.isPlaying, target: null })],
      step: [["n"], () => player.goTo(player.heading() + 1n)],
      back: [["b"], () => player.goTo(player.heading() - 1n)],
      restart: [["r"], () => player.goTo(player.info.generation)],
      stop: [["Escape"], () => player.pause()],
      faster: [["+", "=", "a"], () => this.setSpeed(SPEEDS.indexOf(player.speed) + 1)],
      slower: [["-", "z"], () => this.setSpeed(SPEEDS.indexOf(player.speed) - 1)],
      goTo: [["g"], () => this.target.focus()],
      left: [["ArrowLeft"], pan(-1, 0)],
      right: [["ArrowRight"], pan(1, 0)],
      up: [["ArrowUp"], pan(0, -1)],
      down: [["ArrowDown"], pan(0, 1)],
      nearer: [["i", "]"], zoom(2)],
      farther: [["o", "["], zoom(0.5)],
      fit: [["f"], () => player.change({ framing: "fit" })],
      follow: [["F"], () => player.change({ framing: player.framing === "follow" ? "keep" : "follow" })],
      draw: [["e"], () => this.toggleDrawing()],
      undo: [["u", "Control+z"], travel("undo")],
      redo: [["U", "Control+Z", "Control+y"], travel("redo")],
      rule: [["R"], () => askForRule(player)],
      identify: [["I"], () => identify(player, this.question)],
      explain: [["y"], () => this.toggleExplaining()],
      save: [["w"], () => save(player, "present")],
      about: [["d", "?"], showDetails],
    };
    return actions;
  }

  listen() {
    const { player, canvas } = this;
    const actions = Object.entries(this.actions());
    /** @param {() => unknown} action */
    const perform = (action) => {
      tell("");
      action();
    };
    for (const [id, [, action]] of actions) {
      const button = document.getElementById(id);
      if (button) button.onclick = () => perform(action);
    }
    // A button that kept the focus after a click would take the next Space for itself.
    document.addEventListener("click", ({ target, detail: clicks }) => {
      if (clicks && target instanceof HTMLButtonElement) target.blur();
    });
    document.addEventListener("keydown", (event) => {
      const found = actions.find(([, [keys]]) => keys.includes(keyOf(event)));
      if (found && isForThePlayer(event)) {
        event.preventDefault();
        perform(found[1][1]);
      }
    });
    this.speed.max = String(SPEEDS.length - 1);
    this.speed.oninput = () => this.setSpeed(this.speed.valueAsNumber);
    element("jump", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      perform(() => this.goTo(this.target.value).then((isGood) => isGood && this.target.blur()));
    };
    followPointers(canvas, player, () => (this.isDrawing ? Number(this.pen.value) : null));
    const size = () => ({ width: canvas.clientWidth, height: canvas.clientHeight });
    new ResizeObserver(() => player.change({ camera: { ...player.camera, ...size() } })).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => player.change({});
  }

  /**
   * Gives whether the text is a generation. With + or - it counts from the present.
   * @param {string} text @param {() => void} [arrived]
   */
  async goTo(text, arrived) {
    const [, sign, spelling] = text.match(/^\s*([+-]?)(.*)$/s) || [];
    try {
      const [count, present] = [await this.player.remote.call("count", spelling), this.player.heading()];
      this.player.goTo(sign === "+" ? present + count : sign === "-" ? present - count : count).then(arrived);
      return true;
    } catch (error) {
      tell(/** @type {Error} */ (error).message);
      return false;
    }
  }

  /** @param {number} index */
  setSpeed(index) {
    this.player.change({ speed: SPEEDS[index] || this.player.speed, nextStepAt: 0 });
  }

  toggleDrawing() {
    this.isDrawing = !this.isDrawing;
    if (this.isDrawing) this.player.pause();
    this.comeAsNearAs(this.isDrawing && !showsShapes(this.player.camera) ? DRAWN_SIDE : 0);
  }

  toggleExplaining() {
    const explains = !this.player.explains;
    if (explains) this.player.pause();
    this.player.change({ explains });
    this.comeAsNearAs(explains ? EXPLAINED_SIDE : 0);
  }

  /** @param {number} side */
  comeAsNearAs(side) {
    const { camera } = this.player;
    this.player.change(camera.side < side ? { camera: { ...camera, side }, framing: "keep" } : {});
  }

  show() {
    if (!this.player) return;
    const { frame, info, target, isLate, isPlaying, explains, framing, speed, camera } = this.player;
    if (info.serial !== this.described) this.describe(info);
    if (frame) write("status", `Generation ${frame.generation}, population ${frame.population}`);
    const isTooFarToDraw = this.isDrawing && !showsShapes(camera);
    const unexplained = explains && frame && typeof frame.fates === "string" ? frame.fates : "";
    write("hint", asSentence(isTooFarToDraw ? "zoom in to draw" : unexplained));
    write("play", isPlaying ? "Pause" : "Play");
    write("rate", `${speed < 10000 ? speed : `2^${Math.log2(speed)}`} a second`);
    write("aim", `Going to generation ${target}`);
    this.speed.valueAsNumber = SPEEDS.indexOf(speed);
    element("busy", HTMLElement).hidden = !isLate || target === null || isPlaying;
    element("legend", HTMLElement).hidden = !explains || Boolean(unexplained);
    this.pen.hidden = !this.isDrawing || info.colours.length === 2;
    const switches = { follow: framing === "follow", draw: this.isDrawing, explain: explains };
    for (const [id, isOn] of Object.entries(switches)) {
      element(id, HTMLElement).setAttribute("aria-pressed", String(isOn));
    }
    element("undo", HTMLButtonElement).disabled = !this.player.can.undo;
    element("redo", HTMLButtonElement).disabled = !this.player.can.redo;
    this.canvas.classList.toggle("drawing", this.isDrawing);
  }

  /** @param {PatternInfo} info */
  describe(info) {
    this.described = info.serial;
    document.title = info.name || "The Game of Life";
    for (const id of ["name", "heading"]) write(id, document.title);
    write("rule", info.rule + info.grid);
    write("comments", info.comments);
    write("whole-rule", `Rule ${info.rule}${info.grid}`);
    const states = info.stateNames.map((name, state) => new Option(`${state} ${name}`, String(state)));
    this.pen.replaceChildren(...states.slice(1));
  }
}

/**
 * A Mac's Command counts as Control. With that, a letter's case goes by Shift alone.
 * @param {KeyboardEvent} event
 */
function keyOf({ ctrlKey, metaKey, shiftKey, key }) {
  return ctrlKey || metaKey ? `Control+${shiftKey ? key.toUpperCase() : key.toLowerCase()}` : key;
}

/**
 * Not while the key means something to the browser, or to whatever has the focus.
 * @param {KeyboardEvent} event
 */
function isForThePlayer({ altKey, key, target }) {
  const also = key === " " ? ", button" : key.startsWith("Arrow") ? ", input" : "";
  const isTaken = target instanceof Element && target.closest(`dialog[open], #target, select${also}`);
  return !(altKey || isTaken);
}
