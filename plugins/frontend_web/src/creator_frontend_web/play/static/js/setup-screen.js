/** The first page: learn, go on with a match, or choose a new one and play it. */

import { fetchCatalogue, fetchPlayer, fetchProfile, fetchPuzzles, fetchTiles } from "./api.js";
/** @import {Catalogue, Player, Tiles} from "api" */
import { mountChoices } from "./choices.js";
import { byId, counted, say } from "./dom.js";
import { showLatest, showLessons, showName, showPuzzles } from "./doors.js";
import { Gallery } from "./gallery.js";
import { GalleryTools } from "./gallery-tools.js";
import { mountImport } from "./import-dialog.js";
import { MyMatches } from "./my-matches.js";
import { mountOutlook } from "./outlook.js";
import { room } from "./own-formations.js";
import { load, refusal, report } from "./request.js";
import { remember } from "./saved-choices.js";
import { thumbnail } from "./shapes.js";

/** @param {[Catalogue, Player, Tiles]} replies */
function mount([catalogue, player, tiles]) {
  const showOutlook = mountOutlook(catalogue.variants, { always: false });
  const tools = new GalleryTools((news) => refresh(() => news && tell(news)));
  const linked = catalogue.formations.find(({ id }) => id === new URLSearchParams(location.search).get("formation"));
  const first = linked?.id ?? player.choices.formation;
  const gallery = new Gallery(catalogue.formations, tiles, first, picked, tools.forPack.bind(tools));
  const choices = mountChoices(catalogue, player.choices, async () => ({ formation: gallery.chosen.id }), refresh);
  let latestRequest = 0;
  /** @type {(() => void)[]} What waits for the gallery to be up to date. */
  const waiting = [];

  function picked() {
    remember({ formation: gallery.chosen.id });
    // Or a reload would go back to the link's.
    if (linked) history.replaceState(history.state, "", location.pathname);
    describe();
  }

  /** @param {string} news */
  function tell(news) {
    say("gallery-news", news);
    // The button that was pressed may be gone, and the keyboard's place with it.
    byId("gallery-news").focus();
  }

  function describe() {
    const { chosen } = gallery;
    const rules = gallery.rulesOf(chosen);
    const variant = catalogue.variants.find(({ id }) => id === rules.variant);
    byId("chosen-picture").replaceChildren(thumbnail(chosen));
    say("chosen-name", chosen.maker ? `${chosen.title}, by ${chosen.maker}` : chosen.title);
    say("chosen-opponent", choices.lineUp());
    say("chosen-length", [variant?.name, rules.length].filter(Boolean).join(" · "));
    byId("chosen-length").dataset.verdict = rules.outlook.verdict;
    tools.show(chosen);
    showOutlook(rules);
  }

  /** @param {() => void} [drawn] */
  function refresh(drawn) {
    const request = ++latestRequest;
    if (drawn) waiting.push(drawn);
    const readGallery = () => Promise.all([fetchCatalogue(), fetchTiles(choices.players()), fetchPlayer()]);
    load(readGallery, ([fresh, freshTiles, { choices: remembered }]) => {
      if (request !== latestRequest) return;
      catalogue = fresh;
      const stays = fresh.formations.some(({ id }) => id === gallery.chosen.id);
      gallery.update(fresh.formations, freshTiles, stays ? gallery.chosen.id : remembered.formation);
      say("import-room", room(fresh));
      describe();
      for (const next of waiting.splice(0)) next();
    });
  }

  mountImport(
    () => catalogue,
    (added) =>
      refresh(() => {
        say("gallery-news", `Added ${added.length > 1 ? counted(added.length, "formation") : added[0].title}.`);
        gallery.reveal(added[0].id);
      }),
  );
  // Another tab, or the command line, may have added formations meanwhile.
  addEventListener("focus", () => refresh());
  showLessons(player.lessons);
  fetchProfile().then(showName, refusal);
  if (document.getElementById("puzzles")) fetchPuzzles().then(showPuzzles, refusal);
  describe();
  byId("new-match").hidden = false;
  byId("formations").hidden = false;
  new MyMatches(showLatest);
}

/** @returns {Promise<[Catalogue, Player, Tiles]>} */
async function read() {
  const [catalogue, player, tiles] = await Promise.all([
    fetchCatalogue(),
    fetchPlayer(),
    fetchTiles({}).catch(refusal),
  ]);
  if (!(tiles instanceof Error)) return [catalogue, player, tiles];
  if (tiles.code === "unreachable") throw tiles;
  // Remembered rules that fail, as a plugin's may, must not take away the menu that changes them.
  const variant = catalogue.rules[0].id;
  report(tiles);
  return [catalogue, { ...player, choices: { ...player.choices, variant } }, await fetchTiles({ variant })];
}

load(read, mount);
