/** Importing files and share links, picked or dropped: a preview first, and then the gallery. */

/** @import {Catalogue, GalleryEntry, Imported} from "api" */
import { importFormations } from "./api.js";
import { byId, dialog, html, input, onClick, say } from "./dom.js";
import { folded, room } from "./own-formations.js";
import { refusal } from "./request.js";
import { saved } from "./saved-choices.js";
import { thumbnail } from "./shapes.js";
import { figure, tr, trn } from "./words.js";

const MOST_SHOWN = 200;

/** @param {string} id @param {string[]} sentences */
function showList(id, sentences) {
  byId(id).replaceChildren(...sentences.map((sentence) => html("li", {}, sentence)));
  byId(id).hidden = !sentences.length;
}

/** @param {Imported["formations"][number]} found @param {GalleryEntry[]} gallery */
function remark({ name, new: isNew }, gallery) {
  if (!isNew) return tr("Already yours");
  return gallery.some(({ title }) => folded(title) === folded(name)) ? tr("Name in use") : "";
}

/** @param {string} file @param {string} reason */
const about = (file, reason) => tr("{file}: {reason}", { file, reason });

/** @param {File | string} source @param {number} count @param {number} left */
function overLimit(source, count, left) {
  const reason = left
    ? trn(
        "it has {count} new formation, and you have room for {room} more. Export and delete some.",
        "it has {count} new formations, and you have room for {room} more. Export and delete some.",
        count,
        { room: figure(left) },
      )
    : trn(
        "it has {count} new formation, and you have room for no more. Export and delete some.",
        "it has {count} new formations, and you have room for no more. Export and delete some.",
        count,
      );
  return about(typeof source === "string" ? tr("The link") : source.name, reason);
}

/** @param {number} left */
function fewerMatches(left) {
  const limit = left
    ? trn(
        "You have room for only {count} more match, so the rest will be left out.",
        "You have room for only {count} more matches, so the rest will be left out.",
        left,
      )
    : tr("You have no room for more matches.");
  return `${limit} ${tr("Under My matches, remove some, and then delete them for good.")}`;
}

/** @param {Imported["formations"][number]} found @param {string} note */
const tile = ({ name, grid }, note) =>
  html("li", {}, thumbnail({ grid }), html("span", {}, name), note && html("span", { class: "caution" }, note));

/**
 * @param {Imported["formations"]} found @param {Imported["matches"]} played @param {string[]} problems
 * @param {boolean} isOneFile  Of several, a later pack may get a number once an earlier one has taken its name.
 */
function summary(found, played, problems, isOneFile) {
  if (!(found.length || played.new || played.known)) return tr("Nothing here can be added.");
  const packs = [...new Set(found.map(({ pack }) => pack))];
  const pack = isOneFile && packs.length === 1 && packs[0];
  const formations = pack
    ? trn("{count} formation found in the pack {pack}.", "{count} formations found in the pack {pack}.", found.length, {
        pack,
      })
    : trn("{count} formation found.", "{count} formations found.", found.length);
  const sentences = [
    found.length && formations,
    played.new && trn("{count} match found, for My matches.", "{count} matches found, for My matches.", played.new),
    played.known &&
      trn("You have {count} match of these already.", "You have {count} matches of these already.", played.known),
    played.room !== null && played.new > played.room && fewerMatches(played.room),
    problems.length && trn("{count} file cannot be added:", "{count} files cannot be added:", problems.length),
  ];
  return sentences.filter(Boolean).join(" ");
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
      folders.map((name) => about(name, tr("this is a folder; compress it to a ZIP, and drop that"))),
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
    const request = open(tr("Reading…"));
    /** @type {Imported["formations"]} */
    const found = [];
    /** @type {string[]} */
    const notes = [];
    /** @type {Imported["matches"]} */
    const played = { new: 0, known: 0, room: null };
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
        matches: { new: 0, known: 0, room: null },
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
      played.room ??= reply.matches.room;
      if (fresh.length || (reply.matches.new && played.room !== 0)) usable.push(source);
    }
    say("import-summary", summary(found, played, problems, sources.length === 1));
    showList("import-problems", problems);
    showList("import-notes", notes);
    const tiles = found.slice(0, MOST_SHOWN).map((each) => tile(each, remark(each, catalogue().formations)));
    byId("import-preview").replaceChildren(...tiles);
    byId("import-preview").hidden = !found.length;
    byId("import-add").hidden = !usable.length;
    byId("import-room").hidden = !hasFormations;
    byId("import-add").textContent = played.new ? tr("Add") : addLabel;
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
    say("import-summary", tr("Adding…"));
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
        (added.length || (refused.length && !hasMatches)) &&
          trn("{count} formation added.", "{count} formations added.", added.length),
        hasMatches && trn("{count} match added to My matches.", "{count} matches added to My matches.", newMatches),
      ];
      say("import-summary", sentences.filter(Boolean).join(" ") || tr("You have all of these already."));
      byId("import-add").hidden = !refused.length;
      if (added.length && !refused.length && !hasMatches) frame.close();
      else byId("import-summary").focus();
    }
    if (added.length) kept(added);
    // The first page's list of matches is as it was loaded.
    if (newMatches && document.getElementById("mine")) {
      const showMatches = () => {
        history.replaceState(null, "", "#mine");
        location.reload();
      };
      frame.addEventListener("close", showMatches, { once: true });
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
