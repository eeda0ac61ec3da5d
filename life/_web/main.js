// Starts the page, from what life/_web/page.py put in it.

import { Controls } from "./controls.js";
import { element, tell } from "./elements.js";
import { offerExchange } from "./exchange.js";
import { Remote } from "./remote.js";
import { askBeforeLeaving } from "./saving.js";
import { decompressed, fromBase64 } from "./unpack.js";

/**
 * @typedef {object} Payload
 * @property {string} worker its script
 * @property {string} module gzipped, in base 64
 * @property {string} seed deflated, in base 64
 * @property {string} ruleFile
 * @property {[string, string, boolean][]} ruleFiles a name, a text, and whether it is the user's own
 * @property {Seed["label"]} label
 * @property {Question} question whose names are deflated, in base 64
 */

/** @param {Controls} controls */
function followAddress(controls) {
  const wanted = new URLSearchParams(location.hash.slice(1).replace(/\+/g, "%2B")).get("generation");
  if (wanted !== null) controls.goTo(wanted, () => controls.player.change({ framing: "fit" }));
  return wanted !== null;
}

async function start() {
  /** @type {Payload} */
  const payload = JSON.parse(element("payload", HTMLScriptElement).text);
  const script = new Blob([payload.worker], { type: "text/javascript" });
  const remote = new Remote(URL.createObjectURL(script), fromBase64(payload.module));
  const { ruleFile, label } = payload;
  const bytes = await decompressed(fromBase64(payload.seed), "deflate");
  for (const [name, text, isUsers] of payload.ruleFiles) {
    await remote.call("storeRule", name, new TextEncoder().encode(text), isUsers);
  }
  const { info } = await remote.call("load", { bytes, fileName: "", ruleFile, label });
  const names = new TextDecoder().decode(await decompressed(fromBase64(payload.question.names), "deflate"));
  const controls = new Controls(remote, info, { ...payload.question, names });
  offerExchange(controls.player);
  askBeforeLeaving(controls.player);
  addEventListener("hashchange", () => followAddress(controls));
  const staysStill = followAddress(controls) || matchMedia("(prefers-reduced-motion: reduce)").matches;
  controls.player.change({ isPlaying: !staysStill });
}

start().catch((error) => tell(`The page could not start: ${error.message}`));
