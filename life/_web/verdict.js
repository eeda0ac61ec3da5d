// "What is it?" A proof cannot be sliced as a step can, so it has a worker of its own, which closing ends.

import { asSentence, element, write } from "./elements.js";

/** @typedef {import("./player.js").Player} Player */

/** @type {import("./remote.js").Remote | null} */
let latestTwin = null;

/** @param {string} id @param {string[][]} rows */
function fillTable(id, rows) {
  const table = element(id, HTMLTableElement);
  const [body] = table.tBodies;
  body.replaceChildren();
  for (const columns of rows) {
    const row = body.appendChild(document.createElement("tr"));
    for (const text of columns) row.insertCell().textContent = text;
  }
  table.hidden = !rows.length;
}

/**
 * With a row for each apgcode, and the commonest first.
 * @param {string[][]} rows a count, a name and an apgcode
 */
function tallied(rows) {
  /** @type {Map<string, {count: number, name: string}>} */
  const tally = new Map();
  for (const [count, name, code] of rows) {
    const known = tally.get(code);
    tally.set(code, { count: Number(count) + (known ? known.count : 0), name });
  }
  return [...tally]
    .sort(([a, first], [b, second]) => second.count - first.count || (a < b ? -1 : 1))
    .map(([code, { count, name }]) => [String(count), name, code]);
}

/** @param {string} progress @param {string[][]} rows those of csrc/web/verdict.h */
function showVerdict(progress, rows) {
  write("progress", progress);
  fillTable("facts", rows.filter((row) => row.length === 2));
  fillTable("objects", tallied(rows.filter((row) => row.length === 3)));
}

/** @param {Player} player @param {Question} question */
export async function identify(player, question) {
  const dialog = element("verdict", HTMLDialogElement);
  if (latestTwin) latestTwin.end();
  const twin = (latestTwin = player.remote.twin());
  player.pause();
  showVerdict("Running a copy to find out…", []);
  dialog.showModal();
  element("question", HTMLElement).focus();
  dialog.onclose = () => dialog.open || twin.end(); // the event comes late, so it may be open again
  try {
    await twin.call("load", await player.remote.call("seed"));
    showVerdict("", await twin.call("identify", question));
  } catch (error) {
    showVerdict(asSentence(/** @type {Error} */ (error).message), []);
  }
  twin.end();
}
