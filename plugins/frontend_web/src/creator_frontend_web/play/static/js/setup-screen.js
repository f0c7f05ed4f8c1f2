/** The first page: learn, go on with a match, play the journey's next step, or choose another match. */

/** @import {Catalogue, YourJourney, Player, Tiles} from "api" */
import { fetchCatalogue, fetchJourney, fetchPlayer, fetchProfile, fetchPuzzles, fetchTiles, onNewDay } from "./api.js";
import { mountChoices } from "./choices.js";
import { byId, onClick, say } from "./dom.js";
import { showJourney, showLatest, showLessons, showName, showPuzzles } from "./doors.js";
import { Gallery } from "./gallery.js";
import { GalleryTools } from "./gallery-tools.js";
import { mountImport } from "./import-dialog.js";
import { MyMatches } from "./my-matches.js";
import { introduction, opponentNamed } from "./opponent-menu.js";
import { mountOutlook } from "./outlook.js";
import { room } from "./own-formations.js";
import { load, refusal, report } from "./request.js";
import { remember } from "./saved-choices.js";
import { thumbnail, trail } from "./shapes.js";
import { tr, trn } from "./words.js";

/** @param {[Catalogue, Player, Tiles, YourJourney]} replies */
function mount([catalogue, player, tiles, journey]) {
  const showOutlook = mountOutlook(catalogue.variants);
  const tools = new GalleryTools((news) => refresh(() => news && tell(news)));
  const linked = catalogue.formations.find(({ id }) => id === new URLSearchParams(location.search).get("formation"));
  let ownChoice = linked?.id ?? player.choices.formation;
  /** Whether the player has left the journey for a match of their own. Back and a reload keep that. */
  let isFree = Boolean(linked || location.hash === "#formations" || history.state?.isFree);
  const step = () => (isFree ? null : journey.next);
  const gallery = new Gallery(
    catalogue.formations,
    tiles,
    step()?.formation ?? ownChoice,
    picked,
    tools.forPack.bind(tools),
  );
  const formationFields = async () => (step() ? null : { formation: gallery.chosen.id });
  const choices = mountChoices(catalogue, player.choices, formationFields, refresh);
  let latestRequest = 0;
  /** @type {(() => void)[]} What waits for the gallery to be up to date. */
  const waiting = [];

  function picked() {
    ownChoice = gallery.chosen.id;
    remember({ formation: ownChoice });
    setFree(true);
  }

  /** @param {boolean} free */
  function setFree(free) {
    isFree = free;
    // With the link's address, a reload would go back to the link's formation.
    history.replaceState({ ...history.state, isFree }, "", location.pathname);
    describe();
  }

  /** @param {string} news */
  function tell(news) {
    say("gallery-news", news);
    // The button that was pressed may be gone, and the keyboard's place with it.
    byId("gallery-news").focus();
  }

  function describe() {
    const next = step();
    gallery.mark(next?.formation ?? ownChoice);
    const { chosen } = gallery;
    const rules = gallery.rulesOf(chosen);
    const { variant: variantId, length } = next ?? rules;
    const variant = catalogue.variants.find(({ id }) => id === variantId);
    const { title, maker } = chosen;
    byId("chosen-picture").replaceChildren(thumbnail(chosen));
    say("chosen-name", maker ? tr("{formation}, by {maker}", { formation: title, maker }) : title);
    say("chosen-opponent", next ? introduction(opponentNamed(catalogue, next.opponent)) : choices.lineUp());
    say("chosen-length", [variant?.name, length].filter(Boolean).join(" · "));
    byId("chosen-length").dataset.verdict = next ? "" : rules.outlook.verdict;
    say("play", next ? (next.match ? tr("Continue") : tr("Play")) : choices.playLabel());
    tools.show(chosen);
    showOutlook(rules);
    describeJourney();
  }

  function describeJourney() {
    const next = step();
    const chapter = journey.chapters.find(({ formations, done }) => done.length < formations.length);
    const formations = new Map(catalogue.formations.map((each) => [each.id, each]));
    say("chapter", next && journey.heading);
    byId("trail").replaceChildren(chapter ? trail(chapter, formations, journey.next?.formation) : "");
    byId("trail").hidden = !chapter;
    byId("new-match").classList.toggle("on-the-way", Boolean(next));
    byId("way").hidden = !next;
    byId("free-choice").hidden = Boolean(next);
    byId("to-journey").hidden = !journey.next;
    // A hidden field that is not valid would stop Play without a word.
    byId("setup").toggleAttribute("novalidate", Boolean(next));
    showJourney(journey, next?.match);
  }

  /** @param {() => void} [drawn] */
  function refresh(drawn) {
    const request = ++latestRequest;
    if (drawn) waiting.push(drawn);
    const readGallery = () =>
      Promise.all([fetchCatalogue(), fetchTiles(choices.players()), fetchPlayer(), fetchJourney()]);
    load(readGallery, ([fresh, freshTiles, { choices: remembered }, freshJourney]) => {
      if (request !== latestRequest) return;
      [catalogue, journey] = [fresh, freshJourney];
      if (!fresh.formations.some(({ id }) => id === ownChoice)) ownChoice = remembered.formation;
      gallery.update(fresh.formations, freshTiles, step()?.formation ?? ownChoice);
      say("import-room", room(fresh));
      describe();
      for (const next of waiting.splice(0)) next();
    });
  }

  mountImport(
    () => catalogue,
    (added) =>
      refresh(() => {
        const many = trn("Added {count} formation.", "Added {count} formations.", added.length);
        say("gallery-news", added.length > 1 ? many : tr("Added {formation}.", { formation: added[0].title }));
        gallery.reveal(added[0].id);
      }),
  );
  onClick("free", () => {
    setFree(true);
    byId("opponent").focus();
  });
  onClick("to-journey", () => {
    setFree(false);
    byId("play").focus();
  });
  // The step's own tile is checked already, so pressing it changes nothing that the gallery would report.
  byId("gallery").addEventListener("click", ({ target }) => {
    if (step() && target instanceof HTMLInputElement && target.value === gallery.chosen.id) picked();
  });
  // Another tab, or the command line, may have added formations or won a step meanwhile.
  addEventListener("focus", () => refresh());
  showLessons(player.lessons);
  fetchProfile().then(showName, refusal);
  const askOfPuzzles = () => document.getElementById("puzzles") && fetchPuzzles().then(showPuzzles, refusal);
  askOfPuzzles();
  onNewDay(askOfPuzzles);
  describe();
  byId("new-match").hidden = false;
  byId("formations").hidden = false;
  new MyMatches(showLatest);
}

/** @returns {Promise<[Catalogue, Player, Tiles, YourJourney]>} */
async function read() {
  const [catalogue, player, tiles, journey] = await Promise.all([
    fetchCatalogue(),
    fetchPlayer(),
    fetchTiles({}).catch(refusal),
    fetchJourney(),
  ]);
  if (!(tiles instanceof Error)) return [catalogue, player, tiles, journey];
  if (tiles.code === "unreachable") throw tiles;
  // Remembered rules that fail, as a plugin's may, must not take away the menu that changes them.
  const variant = catalogue.rules[0].id;
  report(tiles);
  return [catalogue, { ...player, choices: { ...player.choices, variant } }, await fetchTiles({ variant }), journey];
}

load(read, mount);
