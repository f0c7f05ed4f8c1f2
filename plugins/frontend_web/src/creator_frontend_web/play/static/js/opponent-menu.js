/** The ladder of computers, the two kinds of friend, and the options that the chosen agent declares. */

/** @import {AgentOption, Catalogue, OpponentJson} from "api" */
import { byId, html, say } from "./dom.js";
import { tr } from "./words.js";

/** @type {OpponentJson[]} */
const FRIENDS = [
  { id: "human", name: tr("A friend at this screen"), description: tr("Take turns on this device.") },
  { id: "link", name: tr("A friend by link"), description: tr("You get a link to send to your friend.") },
].map((friend) => ({ ...friend, agent: "", rating: null }));

/** Its id, ready for more options to follow. @param {OpponentJson} opponent */
const stem = ({ id, agent }) => (id === agent ? `${id}:` : `${id},`);

/** The entry of the menu for an id, which may go on to set options. @param {Catalogue} catalogue @param {string} id */
export function opponentNamed({ ladder }, id) {
  const all = [...ladder, ...FRIENDS];
  const fitting = all.filter((each) => id === each.id || id.startsWith(stem(each)));
  return fitting.sort((a, b) => b.id.length - a.id.length)[0] ?? all[0];
}

/** @param {OpponentJson} opponent */
export const introduction = ({ agent, name }) => (agent ? tr("Computer: {name}", { name }) : name);

/** @param {string} label @param {OpponentJson[]} opponents */
function group(label, opponents) {
  const entries = opponents.map(({ id, agent, name, rating }) => {
    const computer =
      rating === null ? tr("{name} · computer", { name }) : tr("{name} · computer, rated {rating}", { name, rating });
    return html("option", { value: id }, agent ? computer : name);
  });
  return entries.length ? [html("optgroup", { label }, ...entries)] : [];
}

/** The levels together, and then the rest. @param {Catalogue} catalogue */
export const computers = ({ ladder, levels }) => [
  ...group(
    tr("Levels"),
    ladder.filter(({ id }) => levels.includes(id)),
  ),
  ...group(
    tr("Other computers"),
    ladder.filter(({ id }) => !levels.includes(id)),
  ),
];

/** @param {AgentOption} option @param {string} value */
function field({ name, choices, minimum, maximum, whole }, value) {
  const range = { type: "number", min: minimum ?? "", max: maximum ?? "", step: whole ? 1 : "any", required: "" };
  const control = /** @type {HTMLInputElement} */ (
    choices.length
      ? html("select", {}, ...choices.map((choice) => html("option", { value: choice }, choice)))
      : html("input", range)
  );
  control.id = `option-${name}`;
  control.value = value;
  return control;
}

export class OpponentMenu {
  #menu = /** @type {HTMLSelectElement} */ (byId("opponent"));
  /** @type {Map<AgentOption, HTMLInputElement>} */
  #fields = new Map();
  #agents;

  /** @param {Catalogue} catalogue @param {string} chosenId @param {() => void} changed */
  constructor(catalogue, chosenId, changed) {
    this.#agents = catalogue.agents;
    this.chosen = opponentNamed(catalogue, chosenId);
    this.#menu.replaceChildren(...computers(catalogue), ...group(tr("People"), FRIENDS));
    this.#menu.value = this.chosen.id;
    this.#describe(chosenId.slice(stem(this.chosen).length));
    this.#menu.addEventListener("change", () => {
      this.chosen = opponentNamed(catalogue, this.#menu.value);
      this.#describe("");
      changed();
    });
    byId("agent-options").addEventListener("change", () => {
      if ([...this.#fields.values()].every((each) => each.reportValidity())) changed();
    });
  }

  /** The opponent as a request names it, with any options that were set. */
  get id() {
    const set = [...this.#fields].filter(([option, each]) => each.validity.valid && each.value !== `${option.default}`);
    const settings = set.map(([{ name, whole }, { value }]) => `${name}=${whole ? Number(value) : value}`);
    return settings.length ? stem(this.chosen) + settings.join(",") : this.chosen.id;
  }

  /** @param {string} settings  As `NAME=VALUE,NAME=VALUE`. */
  #describe(settings) {
    const values = new Map(settings.split(",").map((each) => [each.split("=")[0], each.slice(each.indexOf("=") + 1)]));
    const options = this.#agents.find(({ id }) => id === this.chosen.agent)?.options ?? [];
    this.#fields = new Map(options.map((each) => [each, field(each, values.get(each.name) ?? `${each.default}`)]));
    const rows = [...this.#fields].map(([{ name, description }, control]) => {
      const words = [name.replaceAll("_", " "), " ", html("span", { class: "hint" }, description)];
      return html("div", {}, html("label", { for: control.id }, ...words), control);
    });
    byId("agent-options").replaceChildren(...rows);
    say("opponent-hint", this.chosen.description);
  }
}
