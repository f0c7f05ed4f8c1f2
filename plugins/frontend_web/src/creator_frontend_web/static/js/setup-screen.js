/** The setup screen: choose a formation, rules and an opponent, then go to the new match. */

import { fetchCatalogue, fetchOutlooks } from "./api.js";
/** @import {Catalogue, Formation, Outlooks} from "./lobby-types.js" */
import { counted, menu, mountChoices } from "./choices.js";
import { byId, say } from "./dom.js";
import { Gallery } from "./gallery.js";
import { mountMemory } from "./memory.js";
import { mountMyMatches } from "./my-matches.js";
import { mountGalleryAdvice, mountOutlook } from "./outlook.js";
import { load, SITE } from "./request.js";
import { thumbnail } from "./shapes.js";

/** @param {Formation} formation */
function editorLink({ name, grid }) {
  const text = `custom:${encodeURIComponent(name)}:${grid.map((row) => row.join("")).join("-")}`;
  return `${SITE}/editor?f=${encodeURIComponent(text)}`;
}

/** @param {Catalogue} catalogue */
function mount(catalogue) {
  const showOutlook = mountOutlook(catalogue.variants);
  const showAdvice = mountGalleryAdvice(catalogue.variants);
  const gallery = new Gallery(catalogue.formations, catalogue.defaults.formation, describe);
  /** @type {Outlooks | null} */
  let known = null;
  let latestRequest = 0;

  /** @param {Formation} formation */
  const outlookOf = ({ id }) => known?.outlooks[known.formations[id]];

  function describe() {
    const { chosen } = gallery;
    byId("chosen-picture").replaceChildren(thumbnail(chosen));
    say("chosen-name", chosen.name);
    say("chosen-size", counted(chosen.grid.flat().filter(Boolean).length, "square"));
    byId("chosen-edit").setAttribute("href", editorLink(chosen));
    showOutlook(outlookOf(chosen));
  }

  function judge() {
    const request = ++latestRequest;
    const read = () => fetchOutlooks(menu("variant").value, menu("opponent").value);
    load(read, (reply) => {
      if (request !== latestRequest) return;
      known = reply;
      gallery.label((formation) => {
        const verdict = outlookOf(formation)?.verdict ?? "";
        return verdict === "unknown" ? "" : verdict;
      });
      showAdvice(catalogue.formations.map(outlookOf));
      describe();
    });
  }

  mountChoices(catalogue, async () => ({ formation: gallery.chosen.id }), judge);
  mountMemory(catalogue.agents);
  mountMyMatches();
  describe();
  judge();
  byId("setup").hidden = false;
}

load(fetchCatalogue, mount);
