/** The owner's section on the club's gallery: approving, declining and taking down. */

/** @import {OfferedDrawing, OfferedDrawings} from "api" */
import { byId, say } from "./dom.js";
import { offerRow } from "./offer-list.js";
import { ask } from "./question.js";
import { refusal, request } from "./request.js";
import { tr } from "./words.js";

let shown = "";
/** It tells a reading that a change has overtaken. */
let showings = 0;

export async function refreshGallery() {
  const before = showings;
  const latest = await request("club/gallery");
  if (before === showings) show(latest);
}

/** @param {unknown} error */
const tellRefusal = (error) => say("club-gallery-news", refusal(error).message);

/** @param {Promise<OfferedDrawings>} asked @param {string} news */
async function change(asked, news) {
  try {
    show(await asked);
    say("club-gallery-news", news);
  } catch (error) {
    tellRefusal(error);
    refreshGallery().catch(refusal);
  }
  // The button that was pressed is gone, and the keyboard's place with it.
  byId("club-gallery-news").focus({ preventScroll: true });
}

/** @param {OfferedDrawing} drawing */
function row(drawing) {
  const { id, name, maker, approved, replaces } = drawing;
  const remove = (/** @type {string} */ news) => change(request("club/gallery/remove", { id, approved }), news);
  const by = maker ? tr("By {maker}.", { maker }) : "";
  if (approved) {
    const text = tr("Matches on it go on, and its maker keeps their own.");
    const question = () =>
      ask(tr("Take {formation} out of the club's gallery?", { formation: name }), text, tr("Take it down"));
    return offerRow(drawing, by, {
      "take-down": [
        tr("Take down"),
        async () => (await question()) && remove(tr("Took down {formation}.", { formation: name })),
      ],
    });
  }
  return offerRow(
    drawing,
    replaces ? [by, tr("It would replace {formation}.", { formation: replaces })].join(" ") : by,
    {
      approve: [
        tr("Approve"),
        () => change(request("club/gallery/approve", { id }), tr("Everyone has {formation} now.", { formation: name })),
      ],
      decline: [
        tr("Decline"),
        () => remove(tr("Declined {formation}. Its maker keeps their own.", { formation: name })),
      ],
    },
  );
}

/** @param {OfferedDrawings} reply */
function show({ drawings }) {
  showings++;
  // Drawing the same again would take a button from under a press.
  if (shown === JSON.stringify(drawings)) return;
  shown = JSON.stringify(drawings);
  const focused = document.activeElement?.id ?? "";
  const [waiting, shared] = [drawings.filter((each) => !each.approved), drawings.filter((each) => each.approved)];
  byId("club-gallery-waiting").replaceChildren(...waiting.map(row));
  byId("club-gallery-shared").replaceChildren(...shared.map(row));
  byId("club-gallery-none").hidden = waiting.length > 0;
  byId("club-gallery-approved").hidden = !shared.length;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
