/** Importing files and share links, picked or dropped: a preview first, and then the gallery. */

/** @import {Catalogue, GalleryEntry, Imported} from "api" */
import { importFormations } from "./api.js";
import { byId, counted, dialog, html, input, onClick, say } from "./dom.js";
import { folded, room } from "./own-formations.js";
import { refusal } from "./request.js";
import { saved } from "./saved-choices.js";
import { thumbnail } from "./shapes.js";

const MOST_SHOWN = 200;

/** @param {string} id @param {string[]} sentences */
function showList(id, sentences) {
  byId(id).replaceChildren(...sentences.map((sentence) => html("li", {}, sentence)));
  byId(id).hidden = !sentences.length;
}

/** @param {Imported["formations"][number]} found @param {GalleryEntry[]} gallery */
function remark({ name, new: isNew }, gallery) {
  if (!isNew) return "Already yours";
  return gallery.some(({ title }) => folded(title) === folded(name)) ? "Name in use" : "";
}

/** @param {File | string} source @param {number} count @param {number} left */
const overLimit = (source, count, left) =>
  `${typeof source === "string" ? "The link" : source.name}: it has ${counted(count, "new formation")}, ` +
  `and you have room for ${left || "no"} more. Export and delete some.`;

/** @param {Imported["formations"][number]} found @param {string} note */
const tile = ({ name, grid }, note) =>
  html("li", {}, thumbnail({ grid }), html("span", {}, name), note && html("span", { class: "caution" }, note));

/** @param {number} count */
const matches = (count) => counted(count, "match", "matches");

/**
 * @param {Imported["formations"]} found @param {Imported["matches"]} played @param {string[]} problems
 * @param {boolean} isOneFile  Of several, a later pack may get a number once an earlier one has taken its name.
 */
function summary(found, played, problems, isOneFile) {
  if (!(found.length || played.new || played.known)) return "Nothing here can be added.";
  const packs = [...new Set(found.map(({ pack }) => pack))];
  const where = isOneFile && packs.length === 1 && packs[0] ? ` in the pack ${packs[0]}` : "";
  const bad = problems.length ? ` ${counted(problems.length, "file")} cannot be added:` : "";
  const sentences = [
    found.length && `${counted(found.length, "formation")} found${where}.`,
    played.new && `${matches(played.new)} found, for My matches.`,
    played.known && `You have ${matches(played.known)} of these already.`,
  ];
  return `${sentences.filter(Boolean).join(" ")}${bad}`;
}

/** Files or a link, dropped anywhere on the page. @param {(sources: (File | string)[], problems: string[]) => void} dropped */
function onDrop(dropped) {
  let fromThisPage = false;
  const mark = (/** @type {boolean} */ over) => document.body.classList.toggle("dragging", over);
  const isWanted = (/** @type {DragEvent} */ { dataTransfer }) =>
    !fromThisPage && dataTransfer?.types.some((type) => type === "Files" || type === "text/uri-list");
  for (const type of ["dragstart", "dragend"]) {
    addEventListener(type, () => {
      fromThisPage = type === "dragstart";
    });
  }
  addEventListener("dragleave", () => mark(false));
  addEventListener("dragover", (event) => {
    if (!isWanted(event)) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("drop", (event) => {
    mark(false);
    if (!event.dataTransfer || !isWanted(event)) return;
    event.preventDefault();
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
    const folders = entries.flatMap((entry) => (entry?.isDirectory ? entry.name : []));
    const files = [...event.dataTransfer.files];
    const sources = files.length
      ? files.filter(({ name }) => !folders.includes(name))
      : [event.dataTransfer.getData("URL")];
    dropped(
      sources,
      folders.map((name) => `${name}: this is a folder; compress it to a ZIP, and drop that`),
    );
  });
}

/** @param {() => Catalogue} catalogue @param {(added: GalleryEntry[]) => void} kept */
export function mountImport(catalogue, kept) {
  const frame = dialog("import-dialog");
  /** @type {(File | string)[]} Those in which the preview found something. */
  let usable = [];
  let latestRequest = 0;
  let hasMatches = false;
  /** @type {string[]} The problems that the preview showed. */
  let previewed = [];
  const addLabel = byId("import-add").textContent;

  /** @param {string | null} status */
  function open(status) {
    usable = [];
    say("import-summary", status);
    say("import-room", room(catalogue()));
    for (const id of ["import-problems", "import-notes", "import-preview", "import-add"]) byId(id).hidden = true;
    if (!frame.open) frame.showModal();
    return ++latestRequest;
  }

  /** @param {(File | string)[]} sources @param {string[]} problems */
  async function preview(sources, problems = []) {
    const request = open("Reading…");
    /** @type {Imported["formations"]} */
    const found = [];
    /** @type {string[]} */
    const notes = [];
    const played = { new: 0, known: 0 };
    /** The new formations of the sources so far, which may repeat each other. */
    const coming = new Set();
    let hasFormations = false;
    // One at a time, and after the choices, so that a newcomer gets one cookie.
    await saved();
    for (const source of sources) {
      const reply = await importFormations(source, false).catch((error) => ({
        formations: [],
        problems: [refusal(error).message],
        passed_over: [],
        notes: [],
        matches: { new: 0, known: 0 },
        room: null,
      }));
      if (request !== latestRequest) return;
      const fresh = reply.formations.flatMap((each) => (each.new ? JSON.stringify(each) : []));
      const count = fresh.filter((each) => !coming.has(each)).length;
      const left = Math.max(0, (reply.room ?? Infinity) - coming.size);
      hasFormations ||= reply.formations.length > 0;
      if (count > left) {
        problems.push(overLimit(source, count, left));
        continue;
      }
      for (const each of fresh) coming.add(each);
      found.push(...reply.formations);
      problems.push(...reply.problems, ...reply.passed_over);
      notes.push(...reply.notes);
      played.new += reply.matches.new;
      played.known += reply.matches.known;
      if (fresh.length || reply.matches.new) usable.push(source);
    }
    say("import-summary", summary(found, played, problems, sources.length === 1));
    showList("import-problems", problems);
    showList("import-notes", notes);
    const tiles = found.slice(0, MOST_SHOWN).map((each) => tile(each, remark(each, catalogue().formations)));
    byId("import-preview").replaceChildren(...tiles);
    byId("import-preview").hidden = !found.length;
    byId("import-add").hidden = !usable.length;
    byId("import-room").hidden = !hasFormations;
    byId("import-add").textContent = played.new ? "Add" : addLabel;
    [hasMatches, previewed] = [played.new > 0, problems];
    byId("import-summary").focus();
  }

  async function add() {
    const [sources, request] = [usable, latestRequest];
    if (!sources.length) return;
    // A double click adds once.
    usable = [];
    const [added, refused, problems] = /** @type {[GalleryEntry[], (File | string)[], string[]]} */ ([[], [], []]);
    let newMatches = 0;
    say("import-summary", "Adding…");
    for (const source of sources) {
      try {
        const reply = await importFormations(source, true);
        added.push(...reply.added);
        newMatches += reply.matches.new;
        problems.push(...reply.problems.filter((each) => !previewed.includes(each)));
      } catch (error) {
        refused.push(source);
        problems.push(refusal(error).message);
      }
    }
    if (request === latestRequest) {
      usable = refused;
      showList("import-problems", problems);
      const sentences = [
        (added.length || (refused.length && !hasMatches)) && `${counted(added.length, "formation")} added.`,
        hasMatches && `${matches(newMatches)} added to My matches.`,
      ];
      say("import-summary", sentences.filter(Boolean).join(" ") || "You have all of these already.");
      byId("import-add").hidden = !refused.length;
      if (added.length && !refused.length && !hasMatches) frame.close();
      else byId("import-summary").focus();
    }
    if (added.length) kept(added);
    // The first page's list of matches is as it was loaded.
    if (newMatches && document.getElementById("mine")) {
      frame.addEventListener("close", () => location.reload(), { once: true });
    }
  }

  onClick("import", () => open(null));
  onClick("import-pick", () => input("import-files").click());
  onClick("import-add", add);
  input("import-files").addEventListener("change", () => {
    const files = [...(input("import-files").files ?? [])];
    // Otherwise the same file, once mended, could not be picked again.
    input("import-files").value = "";
    if (files.length) preview(files);
  });
  byId("import-by-link").addEventListener("submit", (event) => {
    event.preventDefault();
    preview([input("import-link").value]);
  });
  onDrop(preview);
}
