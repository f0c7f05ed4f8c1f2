/** The one way to ask, for a page that includes question.html. Cancel comes first. */

import { byId, dialog, html, input, say } from "./dom.js";
import { refusal } from "./request.js";
import { tr } from "./words.js";

/**
 * It stays open until an answer's action has succeeded, and shows a refusal itself.
 * @param {string} title @param {string} text
 * @param {[string, (code: string) => unknown][]} answers  Each one's words and action.
 * @param {{code?: string, option?: string, ticked?: boolean, kind?: string}} more  The labels of a code to type and of a box to tick, and the buttons' class.
 * @returns {Promise<boolean>} Whether it was answered.
 */
export function choose(title, text, answers, { code = "", option = "", ticked = false, kind = "" } = {}) {
  const [question, field] = [dialog("question"), input("question-code")];
  if (question.open) return Promise.resolve(false);
  say("question-title", title);
  say("question-text", text);
  say("question-problem", null);
  say("question-tick-text", option);
  say("question-field-text", code);
  byId("question-option").hidden = !option;
  input("question-tick").checked = ticked;
  byId("question-field").hidden = field.disabled = !code;
  field.value = "";
  const cancel = html("button", { type: "button", class: "button" }, tr("Cancel"));
  const buttons = answers.map(([words]) => html("button", { class: `button ${kind}` }, words));
  buttons[0].id = "question-yes";
  byId("question-answers").replaceChildren(cancel, ...buttons);
  // The second half of a double click on what opened the question is no answer.
  byId("question-answers").onclick = ({ detail: clicks, target }) => {
    if (clicks < 2 && target === cancel) question.close();
    return clicks < 2;
  };
  let isBusy = false;
  byId("question-form").onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await answers[buttons.indexOf(event.submitter ?? buttons[0])][1](field.value);
      if (cancel.isConnected) question.close("answered");
    } catch (error) {
      if (!cancel.isConnected) return;
      say("question-problem", refusal(error).message);
      // It may have been closed meanwhile.
      if (!question.open) question.showModal();
      if (code) field.focus();
    }
    isBusy = false;
  };
  question.returnValue = "";
  question.showModal();
  (code ? field : cancel).focus();
  return new Promise((resolve) => {
    question.onclose = () => question.open || resolve(Boolean(question.returnValue));
  });
}

/**
 * Asks before something that cannot be undone.
 * @param {string} title @param {string} text @param {string} yes @param {string} [option]  A box to tick beside it.
 * @returns {Promise<{ticked: boolean} | null>} Null unless they agree.
 */
export async function ask(title, text, yes, option = "", ticked = false) {
  const agrees = await choose(title, text, [[yes, () => {}]], { option, ticked, kind: "danger" });
  return agrees ? { ticked: input("question-tick").checked } : null;
}
