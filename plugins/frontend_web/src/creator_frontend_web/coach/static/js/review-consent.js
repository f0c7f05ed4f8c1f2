/** A review during a match is help, however its page was reached. */

/** @import {CreatorMatch} from "api" */
import { acceptHelp, fetchUncounted } from "./api.js";
import { choose } from "./question.js";
import { ownTeams } from "./types.js";
import { tr } from "./words.js";

/** Settles once a review may be made. A player who declines is taken to their match instead. @param {CreatorMatch} match */
export async function askBeforeReview(match) {
  if (match.outcome || !match.can_analyse || !ownTeams(match).length) return;
  const { warning } = await fetchUncounted(match.id);
  if (!warning || (await choose(tr("Take help?"), warning, [[tr("Take help"), () => acceptHelp(match.id)]]))) return;
  location.replace("./");
  await new Promise(() => {});
}
