/** A drawing that has been offered to the club's gallery, as its maker and the owner both see it. */

/** @import {OfferedDrawing} from "api" */
import { html } from "./dom.js";
import { thumbnail } from "./shapes.js";

/** @param {OfferedDrawing} drawing @param {string} remark @param {Record<string, [string, () => unknown]>} actions  Each with its label. */
export function offerRow(drawing, remark, actions) {
  const about = `about-${drawing.id}`;
  const words = html("div", { id: about }, html("strong", {}, drawing.name), html("p", { class: "hint" }, remark));
  const buttons = Object.entries(actions).map(([action, [label, act]]) => {
    const button = html(
      "button",
      { id: `${action}-${drawing.id}`, class: "button", type: "button", "aria-describedby": about },
      label,
    );
    // A double click's second half would land on the next drawing's button.
    button.addEventListener("click", ({ detail: clicks }) => clicks < 2 && act());
    return button;
  });
  return html("li", {}, thumbnail(drawing), words, html("div", { class: "answers" }, ...buttons));
}
