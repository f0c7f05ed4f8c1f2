/** The editor's name field, and the buttons that save and delete. */

/** @import {Catalogue, GalleryEntry} from "api" */
/** @import {Drawing} from "./types.js" */
import { fetchCatalogue, isNameTaken } from "./api.js";
import { byId, input, onClick, say } from "./dom.js";
import { openOffers } from "./offer-dialog.js";
import { deleteIfSure, flag, folded, room, saveUntilAnswered, sentence } from "./own-formations.js";
import { refusal, report, serverIsBack } from "./request.js";
import { remember, saved } from "./saved-choices.js";
import { tr } from "./words.js";

/** @param {Drawing} a @param {Drawing} b */
const isSameGrid = (a, b) => a.grid.join(";") === b.grid.join(";");

/** @param {Drawing} a @param {Drawing} b */
const isSame = (a, b) => a.name.trim() === b.name.trim() && isSameGrid(a, b);

export class Saving {
  /** @type {GalleryEntry | undefined} The visitor's own formation that is open, as it was last seen. */
  kept;
  /** @type {string | null} What became of the one that was open. */
  #farewell = null;
  #busy = false;
  #latestRequest = 0;
  #catalogue;
  #drawing;
  #changed;

  /** @param {Catalogue} catalogue @param {GalleryEntry | undefined} kept @param {() => Drawing} drawing @param {() => void} changed */
  constructor(catalogue, kept, drawing, changed) {
    this.#catalogue = catalogue;
    this.#drawing = drawing;
    this.#changed = changed;
    this.kept = kept;
    this.#findKept();
    byId("saving").addEventListener("submit", (event) => {
      event.preventDefault();
      // Under another name it is a new one, so that drawing the next cannot overwrite the last.
      this.#save(this.#keepsName ? this.kept : undefined);
    });
    onClick("replace", () => this.#save(this.kept));
    onClick("offer-to-club", () => this.kept && openOffers(this.kept, () => this.#catchUpSoon()).catch(report));
    onClick("delete", () => this.#delete());
    // A tablet does not always tell a tab that it has the focus again.
    for (const event of ["focus", "visibilitychange"])
      addEventListener(event, () => document.hidden || this.#catchUpSoon());
    input("name").addEventListener("input", () => this.#checkName());
    this.#checkName();
  }

  /** The id of the saved formation, while the drawing is just that. */
  get savedId() {
    return this.kept && isSame(this.kept, this.#drawing()) ? this.kept.id : undefined;
  }

  get #keepsName() {
    return this.kept !== undefined && folded(this.kept.name) === folded(this.#drawing().name);
  }

  show() {
    const { kept } = this;
    say("save", kept ? (this.#keepsName ? tr("Save changes") : tr("Save as new")) : tr("Save"));
    const replace =
      kept &&
      (isSameGrid(kept, this.#drawing())
        ? tr("Rename {formation}", { formation: kept.title })
        : tr("Replace {formation}", { formation: kept.title }));
    say("replace", replace && !this.#keepsName ? replace : null);
    const state =
      kept &&
      (this.savedId ? tr("{formation} is saved.", { formation: kept.title }) : tr("Your changes are not saved yet."));
    say("save-state", state ?? this.#farewell);
    say("room", room(this.#catalogue));
    byId("to-gallery").hidden = byId("offer-to-club").hidden = !this.savedId;
    byId("delete").hidden = !kept;
  }

  /** Takes in what was done to the gallery elsewhere. */
  async catchUp() {
    const before = this.kept;
    const { formations } = await fetchCatalogue();
    // A save or a deletion here is the later news.
    if (this.#busy || this.kept !== before) return;
    this.#catalogue.formations = formations;
    this.#findKept();
    this.#checkName();
    if (this.kept === before) this.show();
    else this.#changed();
  }

  #catchUpSoon() {
    this.catchUp().catch((error) => {
      if (refusal(error).code === "unreachable") serverIsBack().then(() => this.#catchUpSoon());
    });
  }

  /** What was changed elsewhere stays so, and the drawing here becomes a new one. */
  #findKept() {
    const { kept } = this;
    const own = this.#catalogue.formations.filter((each) => each.own);
    const now = own.find(({ id }) => id === kept?.id);
    if (kept && now && isSame(kept, now)) return;
    if (kept) {
      const news = now
        ? tr("{formation} was changed elsewhere.", { formation: kept.title })
        : tr("{formation} was deleted elsewhere.", { formation: kept.title });
      this.#farewell = `${news} ${tr("This drawing is not saved.")}`;
    }
    this.kept = own.find((each) => isSame(each, this.#drawing()));
  }

  async #checkName() {
    const [{ name }, request] = [this.#drawing(), ++this.#latestRequest];
    // Saving checks again, so a failure here can pass.
    const taken = name.trim() && !this.#keepsName && (await isNameTaken(name).catch((error) => void refusal(error)));
    if (request !== this.#latestRequest) return;
    flag(
      "name",
      taken
        ? tr("Your gallery has a formation named {formation}. Choose another name to save this one.", {
            formation: name.trim(),
          })
        : null,
    );
  }

  /** @param {GalleryEntry | undefined} old */
  async #save(old) {
    if (this.#busy) return;
    this.#busy = true;
    this.#latestRequest++;
    try {
      // After the choices, so that a newcomer gets one cookie.
      await saved();
      const sent = this.#drawing();
      const formation = await saveUntilAnswered(sent, old, (text) => say("problem", text));
      // The server may have cleaned the name.
      if (input("name").value === sent.name) input("name").value = formation.name;
      remember({ formation: formation.id });
      this.#keep(formation.id, formation);
    } catch (error) {
      say("problem", null);
      if (refusal(error).code === "stale") this.#catchUpSoon();
      else if (refusal(error).code === "name_taken" || !this.#drawing().name.trim()) {
        flag("name", sentence(error));
        input("name").focus();
      } else say("problem", `${tr("Not saved.")} ${sentence(error)}`);
    } finally {
      this.#busy = false;
      byId("saving").scrollIntoView({ block: "nearest" });
    }
  }

  async #delete() {
    const { kept } = this;
    try {
      if (!kept || !(await deleteIfSure(tr("Delete {formation}?", { formation: kept.title }), kept))) return;
      this.#farewell = tr("Deleted {formation}. The drawing stays here until you leave.", { formation: kept.title });
      this.#keep(kept.id, undefined);
    } catch (error) {
      if (refusal(error).code !== "stale") report(error);
      this.#catchUpSoon();
    }
  }

  /** @param {string} id @param {GalleryEntry | undefined} formation  What the gallery now has under that id. */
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
