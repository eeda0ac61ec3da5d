// Patterns in and out: files that are chosen or dropped, pasted text, and RLE for the clipboard.

import { element, tell } from "./elements.js";
import { mayReplaceDrawing } from "./saving.js";

/** @typedef {import("./player.js").Player} Player */

const MOST_MIB = 256;

/** @param {Player} player */
export function offerExchange(player) {
  /** @param {Uint8Array} bytes @param {string} fileName */
  async function open(bytes, fileName) {
    if (!(await mayReplaceDrawing(player, "Opening a pattern"))) return;
    tell(await player.edit("load", { bytes, fileName, ruleFile: "" }));
  }

  /** @param {File} file */
  async function openFile(file) {
    if (file.size > MOST_MIB * 2 ** 20) throw new Error(`it is over the limit of ${MOST_MIB} MiB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (!isRuleFile(file)) return open(bytes, file.name);
    await player.remote.call("storeRule", file.name, bytes, true);
    tell(`the rule of ${file.name} can now be chosen, and its patterns opened`);
  }

  /**
   * Rule files go first, since a pattern may need one.
   * @param {File[]} files @param {string} text
   */
  async function receive(files, text) {
    const patterns = files.filter((file) => !isRuleFile(file));
    let source = "the text";
    try {
      if (patterns.length > 1) return tell("open one pattern at a time");
      for (const file of [...files.filter(isRuleFile), ...patterns]) {
        source = file.name;
        await openFile(file);
      }
      if (!files.length && text.trim()) await open(new TextEncoder().encode(text), "");
    } catch (error) {
      tell(`Could not open ${source}: ${/** @type {Error} */ (error).message}`);
    }
  }

  /** @param {Event} event @param {DataTransfer | null} parcel */
  function unpack(event, parcel) {
    event.preventDefault();
    if (parcel) receive([...parcel.files], parcel.getData("text/plain"));
  }

  const [chooser, box] = [element("file", HTMLInputElement), element("text", HTMLTextAreaElement)];
  const dialog = element("exchange", HTMLDialogElement);
  /** @param {string} text */
  const showDialog = (text) => {
    box.value = text;
    dialog.showModal();
    box.select();
  };

  /** Where a page may not use the clipboard, as in some notebooks, the text is shown to be copied. */
  async function copy() {
    const { text, notes } = await player.remote.call("rle", "present", false);
    try {
      await navigator.clipboard.writeText(text);
      tell(`copied as RLE\n${notes}`);
    } catch (error) {
      tell(notes);
      showDialog(text);
    }
  }

  element("copy", HTMLElement).onclick = () => copy().catch(player.listener.failed);
  element("open", HTMLElement).onclick = () => showDialog("");
  element("choose", HTMLElement).onclick = () => chooser.click();
  element("take", HTMLElement).onclick = () => receive([], box.value);
  chooser.onchange = () => {
    receive([...(chooser.files || [])], "");
    chooser.value = "";
    dialog.close();
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    unpack(event, event.dataTransfer);
    dialog.close();
  };
  document.onpaste = (event) => (isInText(event) ? undefined : unpack(event, event.clipboardData));
  document.oncopy = (event) => {
    if (!isInText(event) && !String(getSelection())) copy().catch(player.listener.failed);
  };
}

/** @param {File} file */
const isRuleFile = (file) => /\.rule$/i.test(file.name);

/** @param {Event} event */
const isInText = ({ target }) => target instanceof Element && target.matches("textarea, #target, #spelling");
