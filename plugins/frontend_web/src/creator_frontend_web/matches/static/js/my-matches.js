/** The visitor's matches, a page at a time, and the button that opens a match record. */

import { fetchMyMatches, importRecord, setListed } from "./api.js";
/** @import {Listed, Listing} from "api" */
import { byId, enable, html, input, onClick, say } from "./dom.js";
import { ask } from "./question.js";
import { load, report, request, SITE } from "./request.js";
import { saved } from "./saved-choices.js";
import { thumbnail } from "./shapes.js";
import { dated, tr, trn } from "./words.js";

/** Another game's match has no formation, and the game's own words. @param {Listed} match */
function headline({ formation, title, opponent, game_name }) {
  return [formation ? title : game_name, opponent];
}

/** @param {Listed} match */
function link(match) {
  const { url, formation, variant_name, game_name, title, state, status, ply, updated } = match;
  const [name, players] = headline(match);
  const progress = formation
    ? [variant_name, trn("{count} turn", "{count} turns", ply)]
    : [title, status === state ? "" : status];
  const picture = formation
    ? thumbnail(formation)
    : html("span", { class: "monogram", "aria-hidden": "true" }, game_name.slice(0, 2));
  const when = dated(updated, { dateStyle: "medium", timeStyle: "short" });
  const date = html("time", { datetime: new Date(updated * 1000).toISOString() }, when);
  const facts = [
    html("p", {}, html("strong", {}, name), players ? ` · ${players}` : ""),
    html("p", { class: "state" }, state),
    html("p", { class: "hint" }, ...progress.filter(Boolean).map((fact) => `${fact} · `), date),
  ];
  return html("a", { href: url }, picture, html("div", {}, ...facts));
}

export class MyMatches {
  #page = 1;
  #more = false;
  #latestRequest = 0;
  #drawn = "";
  /** @type {{id: string, told: string}[]} Undo takes the last, and then offers the one before. */
  #removed = [];
  #showLatest;

  /** @param {(matches: Listed[]) => void} showLatest  Is given the first page whenever that may have changed. */
  constructor(showLatest) {
    this.#showLatest = showLatest;
    onClick("open-record", () => input("record").click());
    input("record").addEventListener("change", () => this.#open().catch(report));
    onClick("previous", () => this.#page > 1 && this.#turnTo(this.#page - 1));
    onClick("next", () => this.#more && this.#turnTo(this.#page + 1));
    onClick("restore", () => this.#restore());
    onClick("restore-all", () => this.#changeRemoved("restore").catch(report));
    onClick("empty-bin", () => this.#deleteRemoved().catch(report));
    // A friend may have moved while the tab was hidden.
    document.addEventListener("visibilitychange", () => document.hidden || this.#fetch(this.#page));
    byId("mine").hidden = false;
    // A page that the browser kept for Back has not lost its place.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#keepPlace());
    const { page = 1, opened } = history.state?.myMatches ?? {};
    this.#fetch(page, () => this.#returnTo(opened));
  }

  /** For Back and for a reload. @param {string} [opened]  The address of the match that the list is left for. */
  #keepPlace(opened) {
    history.replaceState({ ...history.state, myMatches: { page: this.#page, opened } }, "");
  }

  /** The browser looked for its place, or the address's section, before any was shown. @param {string} [opened] */
  #returnTo(opened) {
    const line = [...byId("mine").querySelectorAll("a")].find((each) => each.getAttribute("href") === opened);
    // A match that was played on may have moved to another page.
    if (line) line.focus();
    else document.getElementById(opened ? "mine" : location.hash.slice(1))?.scrollIntoView();
    this.#keepPlace();
  }

  async #open() {
    const file = input("record").files?.[0];
    // Otherwise the same file, once mended, could not be picked again.
    input("record").value = "";
    if (!file) return;
    await saved();
    location.assign(`${SITE}/match/${(await importRecord(file)).id}`);
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#fetch(page, () => {
      this.#keepPlace();
      byId("mine-title").focus();
      byId("mine").scrollIntoView();
    });
  }

  /** @param {number} page @param {() => void} [drawn] */
  #fetch(page, drawn) {
    const asked = ++this.#latestRequest;
    const pages = () => Promise.all([...new Set([page, 1])].map(fetchMyMatches));
    const read = () => Promise.all([pages(), request("matches/removed")]);
    load(read, ([[listing, first = listing], { removed }]) => {
      if (asked !== this.#latestRequest) return;
      say("bin-text", trn("{count} removed match is still kept.", "{count} removed matches are still kept.", removed));
      byId("bin").hidden = !removed;
      if (page > 1 && !listing.matches.length && !listing.damaged) return this.#fetch(page - 1, drawn);
      [this.#page, this.#more] = [page, listing.more];
      this.#showLatest(first.matches);
      this.#draw(listing);
      drawn?.();
    });
  }

  /** @param {Listing} listing */
  #draw({ matches, damaged = [], more }) {
    // Drawing again would take the keyboard's place away.
    const drawn = JSON.stringify([this.#page, matches, damaged, more]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const groups = {
      unfinished: matches.filter(({ finished }) => !finished).map((match) => this.#entry(match)),
      finished: matches.filter(({ finished }) => finished).map((match) => this.#entry(match)),
      damaged: damaged.map(({ id, error }) =>
        html("li", { class: "card" }, html("p", {}, error), this.#remover(id, tr("Damaged match {id}", { id }))),
      ),
    };
    for (const [id, entries] of Object.entries(groups)) {
      byId(id).hidden = !entries.length;
      byId(id).lastElementChild?.replaceChildren(...entries);
    }
    byId("no-matches").hidden = matches.length + damaged.length > 0;
    byId("pages").hidden = this.#page === 1 && !more;
    enable("previous", this.#page > 1);
    enable("next", more);
    say("page-number", tr("Page {number}", { number: this.#page }));
  }

  /** @param {Listed} match */
  #entry(match) {
    const { id, record, your_turn } = match;
    const name = headline(match).filter(Boolean).join(" · ");
    const download = {
      class: "button",
      href: record ?? "",
      download: "",
      "aria-label": tr("Download {name}", { name }),
    };
    const tools = [...(record ? [html("a", download, tr("Download"))] : []), this.#remover(id, name)];
    const line = link(match);
    line.addEventListener("click", () => this.#keepPlace(match.url));
    return html("li", { class: your_turn ? "card yours" : "card" }, line, ...tools);
  }

  /** @param {string} id @param {string} name */
  #remover(id, name) {
    const button = html(
      "button",
      { class: "button", type: "button", "aria-label": tr("Remove {name}", { name }) },
      tr("Remove"),
    );
    button.addEventListener("click", async ({ detail: clicks }) => {
      // By a double click's second half, another match may have moved under the pointer.
      if (/** @type {number} */ (clicks) > 1) return;
      const reply = await setListed(id, false).catch(report);
      if (!reply) return;
      const gone = tr("Removed from your list: {name}.", { name });
      const told = reply.withdrawn ? `${gone} ${tr("The challenge is withdrawn for good.")}` : gone;
      this.#removed = [...this.#removed.filter((each) => each.id !== id), { id, told }];
      this.#offerUndo();
    });
    return button;
  }

  async #restore() {
    const last = this.#removed.at(-1);
    if (!last) return;
    try {
      await setListed(last.id, true);
    } catch (error) {
      return report(error);
    }
    this.#removed = this.#removed.filter((each) => each !== last);
    this.#offerUndo();
  }

  async #deleteRemoved() {
    // Counted afresh, since another tab may have removed more.
    const { removed, deletable } = await request("matches/removed");
    const staying = tr("One that is under way with somebody else stays, until it has ended.");
    const text = `${tr("An opponent keeps one that you shared.")} ${removed > deletable ? staying : ""}`;
    if (!deletable) return removed ? say("bin-text", staying) : this.#fetch(this.#page);
    const question = trn(
      "Delete {count} removed match for good?",
      "Delete {count} removed matches for good?",
      deletable,
    );
    if (await ask(question, text, tr("Delete"))) await this.#changeRemoved("delete");
  }

  /** @param {"delete" | "restore"} change */
  async #changeRemoved(change) {
    await request(`matches/removed/${change}`, {});
    this.#removed = [];
    this.#offerUndo();
  }

  #offerUndo() {
    const last = this.#removed.at(-1);
    say("problem", null);
    say("removed-text", last?.told ?? null);
    byId("removed").hidden = !last;
    byId(last ? "restore" : "mine-title").focus({ preventScroll: true });
    this.#fetch(this.#page);
  }
}
