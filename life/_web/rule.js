// The dialog that changes the rule. A text that is refused stays there, beside the reason.

import { asSentence, element, tell, write } from "./elements.js";
import { endangersDrawing, mayReplaceDrawing } from "./saving.js";

/** @typedef {import("./player.js").Player} Player */

/** @param {Player} player */
export async function askForRule(player) {
  const [dialog, box] = [element("rules", HTMLDialogElement), element("spelling", HTMLInputElement)];
  const wasPlaying = player.isPlaying;
  player.pause();
  const cause = "Changing the rule at an earlier generation";
  if (endangersDrawing(player) && !(await mayReplaceDrawing(player, cause))) return;
  box.value = player.info.rule;
  write("refusal", "");
  dialog.showModal();
  box.select();
  dialog.onclose = () => wasPlaying && player.change({ isPlaying: true });
  element("apply", HTMLElement).onclick = (event) => {
    event.preventDefault();
    player.edit("setRule", box.value).then(
      (notes) => {
        dialog.close();
        tell(notes);
      },
      (error) => write("refusal", asSentence(error.message)),
    );
  };
  const names = await player.remote.call("ruleNames");
  element("names", HTMLDataListElement).replaceChildren(...names.map((name) => new Option(name)));
}
