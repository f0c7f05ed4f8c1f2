/** Asks before something that cannot be undone. */

import { byId, dialog, input, say } from "./dom.js";

/**
 * @param {string} title @param {string} text @param {string} yes @param {string} [option]  A box to tick beside it.
 * @returns {Promise<{ticked: boolean} | null>} Null unless they agree.
 */
export function ask(title, text, yes, option = "", ticked = false) {
  const question = dialog("question");
  if (question.open) return Promise.resolve(null);
  say("question-title", title);
  say("question-text", text);
  say("question-yes", yes);
  say("question-tick-text", option);
  byId("question-option").hidden = !option;
  input("question-tick").checked = ticked;
  question.returnValue = "";
  question.showModal();
  return new Promise((resolve) => {
    question.onclose = () => resolve(question.returnValue ? { ticked: input("question-tick").checked } : null);
  });
}
