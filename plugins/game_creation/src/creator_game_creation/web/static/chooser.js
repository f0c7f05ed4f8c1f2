import { byId, input as field, html } from "../../../static/js/dom.js";

/** @import {Board} from "./board.js" */
/** @import {Option} from "./types.js" */

/**
 * Offer a seat's choices, forgetting any that was picked before. The buttons and the board
 * only type into the text field, so every way of choosing sends the same thing.
 * @param {Board} board @param {Option[]} options
 */
export function offerChoices(board, options) {
  const input = field("choice");
  /** @type {Map<Option, HTMLElement>} */
  const buttons = new Map();
  const typed = () => options.find(({ text }) => text === input.value.trim().toLowerCase().replace(/\s+/g, " "));

  /** @param {Option | undefined} option */
  function preview(option) {
    board.preview(option);
    byId("preview").textContent = option?.note ?? "";
  }

  function showTyped() {
    const picked = typed();
    for (const [option, button] of buttons) button.setAttribute("aria-pressed", `${option === picked}`);
    preview(picked);
  }

  /** @param {Option} option */
  function pick(option) {
    input.value = option.text;
    showTyped();
  }

  /** @param {Option} option @param {string} label */
  function button(option, label) {
    const style = `${option.crashed ? "crash" : ""} ${option.damage ? "hurts" : ""}`;
    const node = html("button", { type: "button", class: style, title: option.note ?? "" }, label);
    node.addEventListener("click", () => pick(option));
    node.addEventListener("pointerenter", () => preview(option));
    node.addEventListener("pointerleave", showTyped);
    buttons.set(option, node);
    return node;
  }

  /** A compass for each of down, level and up. @param {number} up */
  function pad(up) {
    const here = options.filter(({ change }) => change && (change[2] ?? 0) === up);
    if (here.length === 0) return [];
    const keys = [1, 0, -1].flatMap((north) =>
      [-1, 0, 1].map((east) => {
        const option = here.find(({ change }) => change?.[0] === east && change[1] === north);
        return option ? button(option, option.text.replace(/^will /, "")) : html("span", {});
      }),
    );
    const verb = here[0].kind === "will" ? "Will the sphere" : "Steer";
    return html("div", { class: "pad", role: "group", "aria-label": verb + [" down", "", " up"][up + 1] }, ...keys);
  }

  const pass = options.filter(({ kind }) => kind === "pass").map((option) => button(option, "Pass"));
  byId("pads").replaceChildren(...[-1, 0, 1].flatMap(pad), ...pass);
  board.offer(options, pick);
  input.value = options.length === 1 ? options[0].text : "";
  input.placeholder = pass.length ? "pass, create b4, will s" : "n, se, coast";
  input.oninput = showTyped;
  showTyped();
}

/** What the seat can do, in a sentence. @param {Option[]} options */
export function advice(options) {
  const kinds = new Set(options.map(({ kind }) => kind));
  if (kinds.has("steer")) return "Change your velocity, or coast. Dashed choices crash; red ones cost life.";
  const ways = [
    kinds.has("will") && "will the sphere with the compass",
    kinds.has("create") && "pick a tinted square to create a block",
    kinds.has("destroy") && "pick an outlined block to destroy it",
  ].filter(Boolean);
  return ways.length ? `You can ${ways.join(", ")}, or pass.` : "Nothing is in your reach, so you can only pass.";
}
