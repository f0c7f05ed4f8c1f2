/** The formation editor. The server judges each drawing and stores none. */

import { fetchCatalogue, fetchPlayer, fetchPreview } from "./api.js";
/** @import {Catalogue, Choices, Preview} from "./lobby-types.js" */
import { counted, fillMenu, menu, mountChoices } from "./choices.js";
import { diagram } from "./diagram.js";
import { byId, say } from "./dom.js";
import { DrawingGrid } from "./drawing-grid.js";
import { download, linkTo, share } from "./formation-sharing.js";
import { mountOutlook } from "./outlook.js";
import { ApiError, load, report, serverIsBack } from "./request.js";

const BLANK = { name: "", grid: Array.from({ length: 7 }, () => Array(7).fill(0)) };
const [WIDEST, TALLEST] = [16, 12];
const PREVIEW_INTERVAL_MS = 150;

/** @param {string} id @param {number} most @param {number} chosen */
function fillSizes(id, most, chosen) {
  const sizes = Array.from({ length: Math.max(most, chosen) }, (_, index) => String(index + 1));
  const items = sizes.map((size) => ({ id: size, name: size }));
  fillMenu(id, items, String(chosen));
}

/** @param {Preview | null} preview @param {string} summary */
function showBoard(preview, summary) {
  const targets = { BLUE: preview?.blue, RED: preview?.red };
  const label = preview ? `Both targets. Shared squares: ${preview.shared.join(", ") || "none"}.` : "No targets.";
  byId("preview").replaceChildren(diagram({ targets }, label));
  say("summary", summary);
}

async function linkedDrawing() {
  const text = new URLSearchParams(location.search).get("f");
  try {
    return text ? await fetchPreview({ text }) : BLANK;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    say("problem", `The link's formation was not opened. ${error.message}`);
    return BLANK;
  }
}

/** @param {Catalogue} catalogue @param {Choices} chosen @param {{name: string, grid: number[][]}} first */
function mount(catalogue, chosen, first) {
  const name = /** @type {HTMLInputElement} */ (byId("name"));
  const showOutlook = mountOutlook(catalogue.variants, { always: true });
  const choices = mountChoices(catalogue, chosen, async () => ({ custom: (await preview()).text }), edited);
  const drawing = new DrawingGrid(byId("canvas"), first.grid, edited);
  let [timer, latestRequest] = [0, 0];

  /** @returns {Promise<Preview>} */
  async function preview() {
    const { grid } = drawing;
    if (!grid.flat().includes(1)) throw new ApiError("Draw at least one square.", "invalid");
    return fetchPreview({ grid, name: name.value, ...choices.players() });
  }

  async function refresh() {
    timer = 0;
    const request = ++latestRequest;
    byId("undo").setAttribute("aria-disabled", String(!drawing.canUndo));
    try {
      const reply = await preview();
      if (request !== latestRequest) return;
      showBoard(reply, `${counted(reply.cells, "square")}, ${reply.shared.length || "none"} shared.`);
      showOutlook(reply.rules);
      // So that a reload keeps the drawing.
      if (drawing.canUndo || location.search) history.replaceState(null, "", linkTo(reply));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (request !== latestRequest) return;
      showBoard(null, error.message.charAt(0).toUpperCase() + error.message.slice(1));
      showOutlook(null);
      if (error.code === "unreachable") serverIsBack().then(edited);
    }
  }

  function edited() {
    say("problem", null);
    byId("sharing").hidden = true;
    if (!timer) timer = setTimeout(refresh, PREVIEW_INTERVAL_MS);
  }

  name.value = first.name;
  name.addEventListener("input", edited);
  fillSizes("width", WIDEST, first.grid[0].length);
  fillSizes("height", TALLEST, first.grid.length);
  for (const id of ["width", "height"]) {
    menu(id).addEventListener("change", () => {
      drawing.resize(Number(menu("width").value), Number(menu("height").value));
      edited();
    });
  }
  byId("undo").addEventListener("click", () => drawing.undo());
  byId("clear").addEventListener("click", () => drawing.clear());
  // Each asks afresh, since the picture may be a stroke behind.
  byId("download").addEventListener("click", () => preview().then(download, report));
  byId("share").addEventListener("click", () => preview().then(share, report));
  showBoard(null, "");
  refresh();
  byId("editor").hidden = false;
}

load(
  () => Promise.all([fetchCatalogue(), fetchPlayer(), linkedDrawing()]),
  ([catalogue, player, first]) => mount(catalogue, player.choices, first),
);
