/** The first page: learn, go on with a match, or choose a new one and play it. */

import { fetchCatalogue, fetchPlayer, fetchTiles } from "./api.js";
/** @import {Catalogue, Formation, Player, Tiles} from "./lobby-types.js" */
import { mountChoices } from "./choices.js";
import { byId, say } from "./dom.js";
import { showLatest, showLessons } from "./doors.js";
import { Gallery } from "./gallery.js";
import { MyMatches } from "./my-matches.js";
import { introduction } from "./opponent-menu.js";
import { mountOutlook } from "./outlook.js";
import { load, refusal, report, SITE } from "./request.js";
import { remember } from "./saved-choices.js";
import { thumbnail } from "./shapes.js";

/** @param {Formation} formation */
function editorLink({ title, grid }) {
  const text = `custom:${encodeURIComponent(title)}:${grid.map((row) => row.join("")).join("-")}`;
  return `${SITE}/editor?f=${encodeURIComponent(text)}`;
}

/** @param {[Catalogue, Player, Tiles]} replies */
function mount([catalogue, player, tiles]) {
  const showOutlook = mountOutlook(catalogue.variants, { always: false });
  const gallery = new Gallery(catalogue.formations, tiles, player.choices.formation, () => {
    remember({ formation: gallery.chosen.id });
    describe();
  });
  const choices = mountChoices(catalogue, player.choices, async () => ({ formation: gallery.chosen.id }), judge);
  let latestRequest = 0;

  function describe() {
    const { chosen } = gallery;
    const rules = gallery.rulesOf(chosen);
    const variant = catalogue.variants.find(({ id }) => id === rules.variant);
    byId("chosen-picture").replaceChildren(thumbnail(chosen));
    say("chosen-name", chosen.title);
    say("chosen-opponent", introduction(choices.opponent()));
    say("chosen-length", [variant?.name, rules.length].filter(Boolean).join(" · "));
    byId("chosen-length").dataset.verdict = rules.outlook.verdict;
    say("chosen-edit", `Change ${chosen.title} in the editor`);
    byId("chosen-edit").setAttribute("href", editorLink(chosen));
    showOutlook(rules);
  }

  function judge() {
    const request = ++latestRequest;
    const readTiles = () => fetchTiles(choices.players());
    load(readTiles, (reply) => {
      if (request !== latestRequest) return;
      gallery.label(reply);
      describe();
    });
  }

  showLessons(player.lessons);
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

// The Back button may restore the page as it was before a match, a win or a lesson.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
load(read, mount);
