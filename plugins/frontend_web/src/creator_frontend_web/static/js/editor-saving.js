/** The editor's name field, and the buttons that save and delete. */

/** @import {Catalogue, Drawing, Formation} from "./setup-types.js" */
import { isNameTaken, saveFormation } from "./api.js";
import { byId, input, onClick, say } from "./dom.js";
import { deleteIfSure, flag, folded, room, sentence } from "./own-formations.js";
import { refusal, report } from "./request.js";
import { remember, saved } from "./saved-choices.js";

export class Saving {
  /** @type {Formation | undefined} The visitor's own formation that is open. */
  kept;
  #busy = false;
  #latestRequest = 0;
  #catalogue;
  #drawing;
  #changed;

  /** @param {Catalogue} catalogue @param {string | undefined} keptId @param {() => Drawing} drawing @param {() => void} changed */
  constructor(catalogue, keptId, drawing, changed) {
    this.#catalogue = catalogue;
    this.#drawing = drawing;
    this.#changed = changed;
    this.kept = catalogue.formations.find(({ id, own }) => own && id === keptId);
    byId("saving").addEventListener("submit", (event) => {
      event.preventDefault();
      // Under another name it is a new one, so that drawing the next cannot overwrite the last.
      this.#save(this.#keepsName ? this.kept?.id : undefined);
    });
    onClick("replace", () => this.#save(this.kept?.id));
    onClick("delete", () => this.#delete().catch(report));
    input("name").addEventListener("input", () => this.#checkName());
    this.#checkName();
  }

  /** The id of the saved formation, while the drawing is just that. */
  get savedId() {
    return this.#keepsGrid && this.kept?.name === this.#drawing().name.trim() ? this.kept.id : undefined;
  }

  get #keepsName() {
    return this.kept !== undefined && folded(this.kept.name) === folded(this.#drawing().name);
  }

  get #keepsGrid() {
    return this.kept?.grid.join(";") === this.#drawing().grid.join(";");
  }

  show() {
    const { kept } = this;
    say("save", kept ? (this.#keepsName ? "Save changes" : "Save as new") : "Save");
    say("replace", kept && !this.#keepsName ? `${this.#keepsGrid ? "Rename" : "Replace"} ${kept.title}` : null);
    say("save-state", kept ? (this.savedId ? `${kept.title} is saved.` : "Your changes are not saved yet.") : null);
    say("room", room(this.#catalogue));
    byId("to-gallery").hidden = !this.savedId;
    byId("delete").hidden = !kept;
  }

  async #checkName() {
    const [{ name }, request] = [this.#drawing(), ++this.#latestRequest];
    // Saving checks again, so a failure here can pass.
    const taken = name.trim() && !this.#keepsName && (await isNameTaken(name).catch((error) => void refusal(error)));
    if (request !== this.#latestRequest) return;
    flag(
      "name",
      taken ? `Your gallery has a formation named ${name.trim()}. Choose another name to save this one.` : null,
    );
  }

  /** @param {string | undefined} replacing */
  async #save(replacing) {
    if (this.#busy) return;
    this.#busy = true;
    this.#latestRequest++;
    try {
      // After the choices, so that a newcomer gets one cookie.
      await saved();
      const formation = await saveFormation({ ...this.#drawing(), replacing });
      remember({ formation: formation.id });
      this.#keep(formation.id, formation);
    } catch (error) {
      if (refusal(error).code === "name_taken" || !this.#drawing().name.trim()) {
        flag("name", sentence(error));
        input("name").focus();
      } else say("problem", `Not saved. ${sentence(error)}`);
    } finally {
      this.#busy = false;
      byId("saving").scrollIntoView({ block: "nearest" });
    }
  }

  async #delete() {
    const { kept } = this;
    if (!kept || !(await deleteIfSure(kept.title, { id: kept.id }))) return;
    this.#keep(kept.id, undefined);
    say("save-state", `Deleted ${kept.title}. The drawing stays here until you leave.`);
  }

  /** @param {string} id @param {Formation | undefined} formation  What the gallery now has under that id. */
  #keep(id, formation) {
    const others = this.#catalogue.formations.filter((each) => each.id !== id);
    this.#catalogue.formations = formation ? [...others, formation] : others;
    this.kept = formation;
    this.#checkName();
    this.#changed();
    // The button that was pressed may be gone, and the keyboard's place with it.
    if (!document.activeElement?.matches("#name")) byId("save").focus();
  }
}
