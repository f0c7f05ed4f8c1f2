/** A refusal or a failure, and the ways to go on from it. */

/** @import {Controller} from "./controller.js" */
/** @import {Help} from "./help.js" */
import { fetchCatalogue } from "./api.js";
import { byId, html, input, onClick, say } from "./dom.js";
import { refusal } from "./request.js";

/** @param {string} failed  The agent to leave out. */
async function offerAgents(failed) {
  const agents = await fetchCatalogue().then(
    (catalogue) => catalogue.ladder.filter(({ agent }) => agent !== failed),
    (error) => void refusal(error),
  );
  byId("other-agent").replaceChildren(...(agents ?? []).map(({ id, name }) => html("option", { value: id }, name)));
  byId("replacement").hidden = !agents?.length;
}

/** @param {Controller} controller @param {Help} help @returns {() => void} What draws it. */
export function mountProblem(controller, help) {
  /** @type {Controller["problem"]} */
  let drawn = null;
  onClick("retry", () => controller.retry());
  onClick("replace", () => help.take(() => controller.perform("replace", { agent: input("other-agent").value })));

  return () => {
    const { problem, match } = controller;
    if (problem === drawn) return;
    drawn = problem;
    byId("problem").hidden = !problem;
    byId("retry").hidden = !problem?.canRetry;
    byId("replacement").hidden = true;
    say("problem-text", problem?.text ?? null);
    if (problem?.code === "agent_failed" && !match.tournament && (match.failure || match.next === "computer"))
      offerAgents(match.sides[match.to_move].agent);
  };
}
