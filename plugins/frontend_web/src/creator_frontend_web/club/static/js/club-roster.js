/** Turns a class list, pasted or dropped, into players. */

import { showCards } from "./club-cards.js";
import { byId, input, onClick, say } from "./dom.js";
import { refusal, request } from "./request.js";
import { listed, tr, trn } from "./words.js";

const NAMES_TOLD = 10;

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");
/** Kept until a reply comes, so that pressing again after a lost one gives the same cards. */
let key = newKey();
let isSending = false;

/** @param {string[]} names */
function alreadyThere(names) {
  const untold = names.length - NAMES_TOLD;
  const more = untold > 0 ? [trn("{count} more", "{count} more", untold)] : [];
  return tr("On the roster already, with the same codes as before: {names}. For a namesake, add an initial.", {
    names: listed([...names.slice(0, NAMES_TOLD), ...more]),
  });
}

/** @param {unknown} error */
function complain(error) {
  const { code, message, line } = refusal(error);
  say("names-note", code === "unreachable" ? `${message} ${tr("Try again: nobody is added twice.")}` : message);
  if (!line) return;
  // The box has no line numbers.
  const lines = input("names").value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  input("names").focus();
  input("names").setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
}

async function enrol() {
  const reply = await request("club/roster", { names: input("names").value, key });
  key = newKey();
  input("names").value = "";
  const added = trn("Added {count} player.", "Added {count} players.", reply.players.length);
  say("enrolled", reply.already.length ? `${added} ${alreadyThere(reply.already)}` : added);
  showCards(reply);
}

/** It is only shown, to be looked over. @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  say("names-note", null);
  input("names").value = (await request("club/roster/file", file)).names;
  input("names").focus();
}

/** @param {() => unknown} onAdded */
export function mountRoster(onAdded) {
  byId("enrolling").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    for (const id of ["names-note", "enrolled"]) say(id, null);
    await enrol().then(onAdded, complain);
    isSending = false;
  });
  onClick("choose-file", () => input("file").click());
  input("file").addEventListener("change", async () => {
    await open(input("file").files?.[0]).catch(complain);
    input("file").value = "";
  });
  // Anywhere on the page, since the browser would leave it to show a file that missed.
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]).catch(complain);
  });
}
