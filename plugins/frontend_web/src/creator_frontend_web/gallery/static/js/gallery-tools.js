/** What can be done with the chosen formation, and with a pack. */

/** @import {GalleryEntry} from "api" */
import { byId, dialog, html, input, onClick } from "./dom.js";
import { editorLink, exportLink } from "./formation-sharing.js";
import { openOffers } from "./offer-dialog.js";
import { deleteIfSure, flag, saveUntilAnswered, sentence } from "./own-formations.js";
import { refusal, report, SITE } from "./request.js";
import { tr, trn } from "./words.js";

export class GalleryTools {
  /** @type {GalleryEntry | undefined} */
  #chosen;
  #changed;

  /** @param {(news?: string) => void} changed  Is told what was renamed or deleted. */
  constructor(changed) {
    this.#changed = changed;
    onClick("chosen-delete", () => {
      if (!this.#chosen) return;
      const { title } = this.#chosen;
      this.#delete(
        this.#chosen,
        tr("Delete {formation}?", { formation: title }),
        tr("Deleted {formation}.", { formation: title }),
      );
    });
    onClick("chosen-rename", () => this.#chosen && this.#askForName(this.#chosen));
    onClick("chosen-offer", () => this.#chosen && openOffers(this.#chosen, changed).catch(report));
    onClick("rename-cancel", () => dialog("rename-dialog").close());
    input("new-name").addEventListener("input", () => flag("new-name", null));
  }

  /** @param {GalleryEntry} chosen */
  show(chosen) {
    const { id, title, grid, own } = chosen;
    this.#chosen = chosen;
    const editor = own ? `${SITE}/editor?${new URLSearchParams({ id })}` : editorLink({ name: title, grid });
    byId("chosen-edit").setAttribute("href", editor);
    byId("chosen-edit").ariaLabel = tr("Change {formation} in the editor", { formation: title });
    byId("chosen-export").setAttribute("href", exportLink({ id }));
    byId("chosen-print").setAttribute("href", `${SITE}/print?${new URLSearchParams({ formation: id })}`);
    byId("chosen-tools-name").textContent = title;
    byId("chosen-offer").hidden = !own;
    byId("chosen-rename").hidden = !own;
    byId("chosen-delete").hidden = !own;
  }

  /** The buttons under a group's heading; none unless it is a pack. @param {string} pack @param {GalleryEntry[]} formations */
  forPack(pack, formations) {
    const members = formations.filter((each) => each.pack === pack);
    if (!members.length) return "";
    const own = members.filter((each) => each.own).length;
    const link = {
      class: "button",
      href: exportLink({ pack }),
      download: "",
      "aria-label": tr("Export pack {pack}", { pack }),
    };
    const remover = html(
      "button",
      { class: "button", type: "button", "aria-label": tr("Delete pack {pack}", { pack }) },
      tr("Delete pack"),
    );
    const question = trn(
      "Delete the pack {pack}, with {count} formation?",
      "Delete the pack {pack}, with {count} formations?",
      own,
      { pack },
    );
    const news = trn(
      "Deleted the pack {pack}, with {count} formation.",
      "Deleted the pack {pack}, with {count} formations.",
      own,
      { pack },
    );
    remover.addEventListener("click", () => this.#delete(pack, question, news));
    return html("div", { class: "pack-tools" }, html("a", link, tr("Export pack")), own ? remover : "");
  }

  /** @param {GalleryEntry | string} what @param {string} question @param {string} news */
  #delete(what, question, news) {
    deleteIfSure(question, what).then(
      (gone) => gone && this.#changed(news),
      (error) => (refusal(error).code === "stale" ? this.#changed(sentence(error)) : report(error)),
    );
  }

  /** @param {GalleryEntry} formation */
  #askForName(formation) {
    const { title } = formation;
    const warn = (/** @type {string} */ text) => flag("new-name", text);
    input("new-name").value = title;
    flag("new-name", null);
    dialog("rename-dialog").showModal();
    input("new-name").select();
    byId("renaming").onsubmit = async (event) => {
      event.preventDefault();
      try {
        const renamed = await saveUntilAnswered({ name: input("new-name").value }, formation, warn);
        dialog("rename-dialog").close();
        this.#changed(tr("Renamed {formation} to {new_name}.", { formation: title, new_name: renamed.title }));
      } catch (error) {
        warn(sentence(error));
        input("new-name").focus();
        if (refusal(error).code !== "stale") return;
        dialog("rename-dialog").close();
        this.#changed(`${tr("Not renamed.")} ${sentence(error)}`);
      }
    };
  }
}
