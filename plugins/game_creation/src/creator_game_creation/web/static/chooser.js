/** The compass, the list of blocks and the board only type into the text field, so all send the same thing. */

import { byId, html, input, say } from "../../js/dom.js";
import { keyOf } from "../../js/keys.js";
import { tr, trc } from "../../js/words.js";
import { reveal } from "./frame.js";
import { mayHover } from "./pointer.js";

/** @import {Board} from "./board.js" */
/** @import {Preview} from "api" */

const TIERS = /** @type {const} */ ([
  [1, trc("direction", "Up")],
  [0, trc("neither up nor down", "Level")],
  [-1, trc("direction", "Down")],
]);
const ARROWS = ["↖↑↗", "← →", "↙↓↘"];

/** The same for every spelling of a choice, to preview it as it is typed. The engine has the last word. @param {string} text */
function gist(text) {
  const bare = text
    .toLowerCase()
    .replace(/\(?level\s+(\d+)\)?/, "/$1")
    .replace(/\b(will|push|steer|and|the|sphere|(an?\s+)?block|on|at|to)\b|[\s.,!`"-]/g, "")
    .replace(/^coast$/, "pass")
    .replace(/north|south|east|west|up|down/g, (word) => word[0]);
  return /^[nsewud]+$/.test(bare) ? [...bare].sort().join("") : bare;
}

/** Of a choice among too many to be told in full. @param {Preview} option */
function inBrief({ fatal, label }) {
  const said = { choice: label, result: "" };
  return (fatal ? tr("Fatal! {choice}. {result}", said) : tr("{choice}. {result}", said)).trim();
}

/** Choices are spelt in Latin letters, whatever the keyboard's layout. @param {HTMLInputElement} field @param {KeyboardEvent} event */
function typeInLatin(field, event) {
  const { key, ctrlKey, metaKey, altKey, isComposing } = event;
  const letter = keyOf(event);
  if (ctrlKey || metaKey || altKey || isComposing || letter === key.toLowerCase() || letter.length > 1) return;
  event.preventDefault();
  field.setRangeText(letter, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  field.dispatchEvent(new Event("input"));
}

/**
 * Offer one seat's choices, and leave nothing of any earlier one on the screen.
 * @param {Board} board @param {Preview[]} options @param {string | null} advised
 */
export const offerChoices = (board, options, advised) => new Chooser(board, options, advised);

class Chooser {
  /** @type {Map<string, Preview>} */
  #options;
  /** @type {Map<Preview, HTMLElement>} */
  #keys = new Map();
  #tier = 0;

  /** @param {Board} board @param {Preview[]} options @param {string | null} advised */
  constructor(board, options, advised) {
    this.board = board;
    this.#options = new Map(options.map((option) => [gist(option.text), option]));
    this.compass = options.filter(({ kind, change }) => change || kind === "pass");
    this.advised = options.find(({ text }) => text === advised);

    // A field remembers what was typed in it, and Ctrl+Z would show that to the next player.
    const field = /** @type {HTMLInputElement} */ (byId("choice").cloneNode());
    field.value = "";
    field.placeholder = tr("or type it");
    field.addEventListener("input", () => this.#typed());
    field.addEventListener("keydown", (event) => typeInLatin(field, event));
    byId("choice").replaceWith(field);

    this.#drawTiers();
    this.#drawPad();
    this.#listBlocks(options.filter(({ kind }) => kind === "create" || kind === "destroy"));
    board.offer(options, this.advised, (option) => this.#pick(option));
    this.#showPicked();
  }

  get #picked() {
    return this.#options.get(gist(input("choice").value));
  }

  /** @param {Preview} option */
  #pick(option) {
    input("choice").value = option.text;
    this.#typed();
  }

  #typed() {
    say("problem", null);
    const picked = this.#picked;
    if (picked && this.compass.includes(picked)) this.#setTier(picked.change?.[2] ?? 0);
    const end = picked?.square ?? picked?.path?.at(-1);
    if (end) reveal(end);
    this.#showPicked();
  }

  #showPicked() {
    const picked = this.#picked;
    for (const [option, key] of this.#keys) key.ariaPressed = `${option === picked}`;
    for (const [index, [up]] of TIERS.entries()) byId("tiers").children[index].ariaPressed = `${up === this.#tier}`;
    input("blocks").value = picked && !this.compass.includes(picked) ? picked.text : "";
    byId("confirm").classList.toggle("fatal", Boolean(picked?.fatal));
    say("confirm", picked?.fatal ? tr("Confirm: fatal") : tr("Confirm"));
    this.#preview(picked);
  }

  /** @param {Preview | undefined} option */
  #preview(option) {
    this.board.preview(option);
    say("preview", option ? (option.words ?? inBrief(option)) : null);
    byId("preview").className = option?.fatal ? "fatal" : option === this.advised ? "advised" : "";
  }

  /** @param {number} east @param {number} north @param {number} up */
  #towards(east, north, up) {
    return this.compass.find(({ change: [e, n, u = 0] = [0, 0] }) => e === east && n === north && u === up);
  }

  /** @param {number} up */
  #setTier(up) {
    if (up === this.#tier) return;
    this.#tier = up;
    this.#drawPad();
  }

  #drawTiers() {
    const buttons = TIERS.map(([up, name]) => {
      const button = html("button", { type: "button", class: "button" }, name);
      button.addEventListener("click", () => {
        const [east, north] = this.#picked?.change ?? [];
        const same = this.#towards(east, north, up);
        this.#setTier(up);
        if (same) this.#pick(same);
        else this.#showPicked();
      });
      return button;
    });
    byId("tiers").replaceChildren(...buttons);
    byId("tiers").hidden = !this.#towards(0, 0, 1);
  }

  #drawPad() {
    this.#keys.clear();
    const keys = [1, 0, -1].flatMap((north) =>
      [-1, 0, 1].map((east) => {
        const [option, arrow] = [this.#towards(east, north, this.#tier), ARROWS[1 - north][1 + east].trim()];
        return option ? this.#key(option, arrow) : html("span", {});
      }),
    );
    byId("pad").replaceChildren(...keys);
    byId("pad").ariaLabel = this.compass[0]?.kind === "steer" ? tr("Steer") : tr("Will the sphere, or pass");
  }

  /** @param {Preview} option @param {string} arrow */
  #key(option, arrow) {
    const { label, text, fatal, wins, damage, crashed } = option;
    const mark = fatal ? tr("fatal") : wins ? tr("wins") : damage ? `−${damage} ♥` : crashed ? tr("crash") : "";
    const climb = this.#tier > 0 ? trc("direction", "up") : trc("direction", "down");
    const face = arrow || (this.#tier ? climb : label.toLowerCase());
    const under = mark || (arrow && text.replace(/^will |[ud]$/g, ""));
    // Voice control needs the name to hold the text that is seen.
    const seen = arrow ? under : `${face} ${under}`.trim();
    const key = html(
      "button",
      { type: "button", class: "button", "aria-label": arrow || this.#tier || mark ? `${label}: ${seen}` : label },
      html("span", { class: arrow ? "way" : "" }, face),
      ` ${under}`,
    );
    for (const [style, on] of Object.entries({
      fatal,
      hurts: damage,
      crash: crashed,
      advised: option === this.advised,
    }))
      key.classList.toggle(style, Boolean(on));
    key.addEventListener("click", () => this.#pick(option));
    key.addEventListener("pointerenter", ({ pointerType }) => {
      if (pointerType === "mouse" && mayHover()) this.#preview(option);
    });
    key.addEventListener("pointerleave", () => this.#showPicked());
    this.#keys.set(option, key);
    return key;
  }

  /** For a keyboard, and for squares too small to touch. @param {Preview[]} blocks */
  #listBlocks(blocks) {
    const list = input("blocks");
    list.replaceChildren(html("option", { value: "" }, tr("A block…")));
    for (const { text, label, fatal } of blocks)
      list.append(html("option", { value: text }, fatal ? tr("{choice} (fatal)", { choice: label }) : label));
    list.hidden = blocks.length === 0;
    list.onchange = () => {
      input("choice").value = list.value;
      this.#typed();
    };
  }
}

// Enter confirms wherever the picking left the focus, unless it has a job of its own there.
document.addEventListener("keydown", (event) => {
  const { key, repeat, target } = event;
  if (key !== "Enter" || repeat || byId("choose").hidden || !input("choice").value) return;
  if (/** @type {Element} */ (target).closest('a, summary, dialog, input, button:not([aria-pressed="true"])')) return;
  event.preventDefault();
  byId("confirm").click();
});
