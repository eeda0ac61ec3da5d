// Saving as a file, and making sure that no drawing is lost. The clipboard does not count: the next copy
// replaces it.

import { element, tell, write } from "./elements.js";

/** @typedef {import("./player.js").Player} Player */

const FILE_NAME = "life.rle";
const MILLISECONDS_TO_DOWNLOAD = 60000;

/**
 * Gives whether the file was made.
 * @param {Player} player @param {"present" | "drawing"} which
 */
export async function save(player, which) {
  try {
    const { text, generation, notes } = await player.remote.call("rle", which, true);
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: FILE_NAME }).click();
    setTimeout(() => URL.revokeObjectURL(href), MILLISECONDS_TO_DOWNLOAD);
    if (generation === player.unsavedAt) player.change({ unsavedAt: null });
    tell(`generation ${generation} is in your downloads, as ${FILE_NAME}\n${notes}`);
    return true;
  } catch (error) {
    tell(`Could not save: ${/** @type {Error} */ (error).message}`);
    return false;
  }
}

/**
 * Gives whether the drawing may go: there is none, or it is saved now, or the user gives it up.
 * A notebook may forbid the browser's own `confirm`, so the question is part of the page.
 * @param {Player} player @param {string} cause what would replace it
 * @returns {Promise<boolean>}
 */
export async function mayReplaceDrawing(player, cause) {
  const dialog = element("unsaved", HTMLDialogElement);
  if (player.unsavedAt === null || dialog.open) return !dialog.open;
  write("loss", `${cause} replaces your drawing at generation ${player.unsavedAt}, which is not saved.`);
  dialog.returnValue = "";
  dialog.showModal();
  element("stay", HTMLElement).focus();
  await new Promise((resolve) => (dialog.onclose = resolve));
  return dialog.returnValue === "save" ? save(player, "drawing") : dialog.returnValue === "discard";
}

/**
 * Whether an edit of the present would replace an unsaved drawing, which is in its future.
 * @param {Player} player
 */
export const endangersDrawing = ({ unsavedAt, generation }) => unsavedAt !== null && unsavedAt > generation;

/**
 * The browser then asks before it reloads, closes or leaves the page.
 * @param {Player} player
 */
export function askBeforeLeaving(player) {
  addEventListener("beforeunload", (event) => {
    if (player.unsavedAt !== null) event.preventDefault();
  });
}
