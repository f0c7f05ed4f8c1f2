/** Who gives hints, chances and reviews. Where only one is installed, there is no menu. */

/** @import {Analysts} from "api" */
import { saveAnalyst } from "./api.js";
import { byId, dialog, html, input, say } from "./dom.js";
import { refusal } from "./request.js";
import { tr } from "./words.js";

/**
 * @param {Analysts} analysts
 * @param {(id: string) => void} onChange  Called once the server has the choice.
 * @param {(text: string) => void} complain
 */
export function mountAnalystMenu({ chosen, menu }, onChange, complain) {
  const select = input("analyst");
  let kept = chosen ?? "";
  /** One request at a time, so that the last choice wins. */
  let saving = Promise.resolve();
  const describe = () => say("analyst-hint", menu.find(({ id }) => id === select.value)?.description ?? null);

  async function save() {
    const id = select.value;
    if (id === kept) return;
    try {
      await saveAnalyst(id);
      kept = id;
      onChange(id);
    } catch (error) {
      select.value = kept;
      describe();
      complain(`${tr("The analyst was not changed.")} ${refusal(error).message}`);
    }
  }

  select.replaceChildren(...menu.map(({ id, name }) => html("option", { value: id }, name)));
  select.value = kept;
  select.addEventListener("change", () => {
    describe();
    saving = saving.then(save);
  });
  describe();
  byId("analyst-menu").hidden = !menu.length;
}

/** Says that the player's analyst has gone. Once that has been read, the stand-in is theirs. @param {Analysts} analysts */
export function tellOfStandIn({ chosen, notice }) {
  if (!(chosen && notice)) return;
  say("stand-in-text", notice);
  // If this fails, they are told again.
  dialog("stand-in").addEventListener("close", () => saveAnalyst(chosen).catch(refusal));
  dialog("stand-in").showModal();
}
