/** The formation editor. The server judges each drawing. */

import { fetchCatalogue, fetchPlayer, fetchPreview } from "./api.js";
/** @import {Sheets} from "./drawing-grid.js" */
/** @import {Catalogue, Choices, FormationPreview, GalleryEntry} from "api" */
/** @import {Drawing} from "./types.js" */
import { fillMenu, menu, mountChoices } from "./choices.js";
import { diagram } from "./diagram.js";
import { byId, dialog, enable, input, onClick, say } from "./dom.js";
import { DrawingGrid, sheetsOf } from "./drawing-grid.js";
import { Saving } from "./editor-saving.js";
import { download, drawingIn, editorLink, share } from "./formation-sharing.js";
import { mountImport } from "./import-dialog.js";
import { mountOutlook } from "./outlook.js";
import { sentence } from "./own-formations.js";
import { ApiError, load, pagesPlayer, refusal, report, SITE, serverIsBack } from "./request.js";
import { remember, saved } from "./saved-choices.js";
import { tr, trn } from "./words.js";

/** @typedef {{name: string, sheets: Sheets, kept?: GalleryEntry}} Draft  What a reload brings back. */

const BLANK = { name: "", grid: Array.from({ length: 7 }, () => Array(7).fill(0)) };
const [WIDEST, TALLEST] = [16, 12];
const PREVIEW_INTERVAL_MS = 150;

/** @param {string} id @param {number} most @param {number} chosen */
function fillSizes(id, most, chosen) {
  const sizes = Array.from({ length: Math.max(most, chosen) }, (_, index) => String(index + 1));
  const items = sizes.map((size) => ({ id: size, name: size }));
  if (menu(id).value !== String(chosen)) fillMenu(id, items, String(chosen));
}

/** @param {FormationPreview | null} preview @param {string} summary */
function showBoard(preview, summary) {
  const targets = { BLUE: preview?.blue, RED: preview?.red };
  let label = preview ? tr("Both targets. Shared squares: none.") : tr("No targets.");
  if (preview?.shared.length)
    label = tr("Both targets. Shared squares: {squares}.", { squares: preview.shared.join(", ") });
  byId("preview").replaceChildren(diagram({ targets }, label));
  say("summary", summary);
  byId("summary").classList.toggle("caution", !preview);
}

/** @param {FormationPreview} preview */
const sizeOf = ({ cells, shared }) =>
  shared.length
    ? trn("{count} square, {shared} shared.", "{count} squares, {shared} shared.", cells, { shared: shared.length })
    : trn("{count} square, none shared.", "{count} squares, none shared.", cells);

/** @param {Catalogue} catalogue @returns {Promise<Drawing & {id?: string}>} */
async function linkedDrawing({ formations }) {
  const { f: text, id } = Object.fromEntries(new URLSearchParams(location.search));
  try {
    if (text) return drawingIn(text) ?? (await fetchPreview({ text }));
    const found = id ? formations.find((each) => each.id === id) : BLANK;
    if (!found) throw new ApiError(tr("It is not in your gallery."), "invalid");
    return found;
  } catch (error) {
    say("problem", `${tr("The link's formation was not opened.")} ${sentence(error)}`);
    return BLANK;
  }
}

/** @returns {Promise<[Catalogue, Choices, Draft]>} */
async function read() {
  const [catalogue, { choices }] = await Promise.all([fetchCatalogue(), fetchPlayer()]);
  const draft = history.state?.sheets && history.state;
  // After a sign-out, Back must not show a formation to whoever sits here now.
  const isAnothers = draft?.kept && draft.player && draft.player !== pagesPlayer();
  if (draft && !isAnothers) return [catalogue, choices, draft];
  const { name, grid, id } = isAnothers ? { ...BLANK, id: undefined } : await linkedDrawing(catalogue);
  return [
    catalogue,
    choices,
    { name, sheets: sheetsOf(grid), kept: catalogue.formations.find((each) => each.own && each.id === id) },
  ];
}

/** @param {[Catalogue, Choices, Draft]} replies */
function mount([catalogue, chosen, first]) {
  const name = input("name");
  name.value = first.name;
  const showOutlook = mountOutlook(catalogue.variants);
  const choices = mountChoices(catalogue, chosen, formationFields, judge);
  const drawing = new DrawingGrid(byId("canvas"), first.sheets, edited);
  const current = () => ({ name: name.value, grid: drawing.grid });
  const saving = new Saving(catalogue, first.kept, current, edited);
  let [timer, latestRequest] = [0, 0];

  /** @returns {Promise<FormationPreview>} */
  async function preview() {
    const { grid } = drawing;
    if (!grid.flat().includes(1)) throw new ApiError(tr("Draw at least one square."), "invalid");
    return fetchPreview({ grid, name: name.value, ...choices.players() });
  }

  /** A win counts on the gallery's tile only if the match names it. */
  async function formationFields() {
    if (saving.savedId) await saving.catchUp();
    return saving.savedId ? { formation: saving.savedId } : { custom: (await preview()).text };
  }

  async function refresh() {
    timer = 0;
    const request = ++latestRequest;
    try {
      const reply = await preview();
      if (request !== latestRequest) return;
      showBoard(reply, sizeOf(reply));
      showOutlook(reply.rules);
    } catch (error) {
      if (request !== latestRequest) return;
      showBoard(null, sentence(error));
      showOutlook(null);
      if (refusal(error).code === "unreachable") serverIsBack().then(judge);
    }
  }

  function judge() {
    say("problem", null);
    if (!timer) timer = setTimeout(refresh, PREVIEW_INTERVAL_MS);
  }

  function showControls() {
    const { grid } = drawing;
    fillSizes("width", WIDEST, grid[0].length);
    fillSizes("height", TALLEST, grid.length);
    enable("undo", drawing.canUndo);
    saving.show();
  }

  function edited() {
    byId("sharing").hidden = true;
    judge();
    // Browsers limit how often the history may be written.
    if (drawing.inStroke) return;
    showControls();
    /** @type {Draft} */
    const draft = { name: name.value, sheets: drawing.sheets, kept: saving.kept };
    history.replaceState({ ...draft, player: pagesPlayer() }, "", editorLink(current()));
  }

  name.addEventListener("input", edited);
  for (const id of ["width", "height"]) {
    menu(id).addEventListener("change", () =>
      drawing.resize(Number(menu("width").value), Number(menu("height").value)),
    );
  }
  onClick("undo", () => drawing.undo());
  onClick("clear", () => drawing.clear());
  // It asks afresh, since the picture may be a stroke behind.
  onClick("download", () => preview().then(download, report));
  // Safari copies only during the click itself.
  onClick("share", () => share(current()));
  mountImport(
    () => catalogue,
    async (added) => {
      const [{ id }] = added;
      remember({ formation: id });
      await saved();
      // Leaving would hide which files were refused.
      if (dialog("import-dialog").open) return;
      location.assign(added.length > 1 ? `${SITE}/#formations` : `${SITE}/editor?${new URLSearchParams({ id })}`);
    },
  );
  showBoard(null, "");
  showControls();
  refresh();
  byId("editor").hidden = false;
}

load(read, mount);
