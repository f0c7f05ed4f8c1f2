/** Offering a drawing to the club's gallery, and taking offers back. */

/** @import {GalleryEntry, OfferedDrawing, OfferedDrawings} from "api" */
import { byId, dialog, say } from "./dom.js";
import { offerRow } from "./offer-list.js";
import { sentence } from "./own-formations.js";
import { ask } from "./question.js";
import { refusal, request } from "./request.js";
import { tr, trc } from "./words.js";

/** @param {GalleryEntry} chosen  One of the player's own. @param {() => void} changed */
export async function openOffers({ id, name, grid }, changed) {
  /** @param {OfferedDrawings} reply */
  function show({ drawings, owner, can_offer }) {
    const looks = JSON.stringify([id, name, grid]);
    const same = drawings.find((each) => JSON.stringify([each.original, each.name, each.grid]) === looks);
    let state = tr("Once the owner approves {formation}, everyone here has it, with your name.", { formation: name });
    if (owner) state = tr("Everyone here will have {formation} at once.", { formation: name });
    if (same)
      state = same.approved
        ? tr("{formation} is in the club's gallery.", { formation: name })
        : tr("{formation} waits for the owner's approval.", { formation: name });
    say("offer-state", can_offer ? state : tr("A drawing is shared under its maker's name, and you have none yet."));
    byId("offer-now").hidden = Boolean(same) || !can_offer;
    byId("offer-name").hidden = can_offer;
    byId("offer-list").replaceChildren(...drawings.map(row));
  }

  /** @param {OfferedDrawing} drawing */
  function row(drawing) {
    const { id, approved } = drawing;
    const remove = () => change(request("offers/remove", { id, approved }));
    const question = () =>
      ask(
        tr("Take {formation} out of the club's gallery?", { formation: drawing.name }),
        tr("Matches on it go on."),
        tr("Take it out"),
      );
    if (approved)
      return offerRow(drawing, tr("Everyone has it."), {
        "take-out": [tr("Take out"), async () => (await question()) && remove()],
      });
    return offerRow(drawing, tr("It waits for the owner."), {
      "take-back": [trc("an offered drawing", "Take back"), remove],
    });
  }

  /** @param {Promise<OfferedDrawings>} asked */
  async function change(asked) {
    try {
      show(await asked);
      say("offer-problem", null);
    } catch (error) {
      say("offer-problem", sentence(error));
      await request("offers").then(show, refusal);
    }
    byId("offer-state").focus();
    changed();
  }

  show(await request("offers"));
  say("offer-problem", null);
  byId("offer-now").onclick = ({ detail: clicks }) =>
    clicks < 2 && change(request("offers", { id, was: { name, grid } }));
  if (!dialog("offer-dialog").open) dialog("offer-dialog").showModal();
}
